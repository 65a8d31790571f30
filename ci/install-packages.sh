#!/usr/bin/env bash
# Installs whatever is missing of the given groups, saying so first.
#
#   ci/install-packages.sh build [bench] [test] [lint]
#
# Knows apt (Debian, Ubuntu) and Homebrew. Does nothing, and needs no rights, when all is there.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }
has_browser() { has chromium || has chromium-browser || has google-chrome; }
has_toml() { has_library tomlplusplus || [[ -d /usr/include/toml++ ]]; }
has_sanitizers() { [[ -n $(find "$(clang -print-resource-dir 2>/dev/null)/lib/" -name '*fuzzer*' 2>/dev/null) ]]; }

missing=()

# need APT_PACKAGE BREW_FORMULA TEST...: notes the package ("-" for none) unless TEST passes.
need() {
    local package=$1
    has apt-get || package=$2
    shift 2
    [[ $package == - ]] || "$@" || missing+=("$package")
}

need_build() {
    need gcc - has cc
    need g++ - has c++
    need make - has make
    need git git has git
    need cmake cmake has cmake
    need pkg-config pkgconf has pkg-config
    need libglib2.0-dev glib has_library glib-2.0
    need libgsl-dev gsl has_library gsl
    need libjansson-dev jansson has_library jansson
    need libcurl4-openssl-dev - has_library libcurl
    need libtomlplusplus-dev tomlplusplus has_toml
    need libjs-chart.js - test -f /usr/share/javascript/chart.js/chart.min.js
    need - node has npm
}

# The corpus makes its larger inputs with Node.
need_bench() {
    need nodejs node has node
}

need_test() {
    need_bench
    need npm node has npm
    need chromium - has_browser
    need clang - has clang
    need libclang-rt-dev - has_sanitizers
    need valgrind - has valgrind
    need cmark-gfm cmark-gfm has cmark-gfm
    need zsh - has zsh
    need dpkg-dev - has dpkg-shlibdeps
    need file - has file
}

need_lint() {
    need clang-format clang-format has clang-format
    need clang-tidy llvm has clang-tidy
    need shellcheck shellcheck has shellcheck
    need - actionlint has actionlint
}

install_missing() {
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    if has apt-get; then
        local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        "${apt[@]}" update >&2
        "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
    elif has brew; then
        brew install "${missing[@]}" >&2
    else
        echo "Found neither apt nor Homebrew: install those, or their equivalents, and run this again." >&2
        return 2
    fi
}

install_node_modules() {
    [[ -d node_modules/@octokit/openapi && ! package-lock.json -nt node_modules/.package-lock.json ]] && return
    echo "Installing the Node packages of package.json into node_modules/" >&2
    npm ci --no-audit --no-fund >&2
}

# Homebrew has no Chart.js, so there the build takes it from its makers' npm package.
install_chart_js() {
    has apt-get || [[ -d node_modules/chart.js ]] && return
    echo "Installing Chart.js into node_modules/" >&2
    npm ci --omit=dev --no-audit --no-fund >&2
}

# Debian has no actionlint.
install_actionlint() {
    has actionlint || [[ -x build/tools/bin/actionlint ]] && return
    echo "Installing actionlint into build/tools/" >&2
    if has micromamba; then
        micromamba create --yes --quiet --prefix "$PWD/build/tools" --channel conda-forge actionlint >&2
    else
        GOBIN=$PWD/build/tools/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
    fi
}

for group in "$@"; do "need_$group"; done
install_missing
for group in "$@"; do
    case $group in
    build) install_chart_js ;;
    test) install_node_modules && install_actionlint ;;
    lint) install_node_modules && install_actionlint ;;
    esac
done
