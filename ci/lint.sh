#!/usr/bin/env bash
# Runs every linter over the tracked files, or over the files given: ci/lint.sh [FILE...]
set -euo pipefail
cd "$(dirname "$0")/.."

PATH=$PATH:$PWD/build/tools/bin
if (($#)); then files=("$@"); else mapfile -t files < <(git ls-files); fi

# lint PATTERN COMMAND...: runs COMMAND on the files whose paths match PATTERN.
lint() {
    local pattern=$1
    shift
    echo "lint: $*" >&2
    printf '%s\n' "${files[@]}" | { grep -E "$pattern" || true; } | xargs -r "$@"
}

cmake -B build >/dev/null

lint '\.(c|h|cpp)$' clang-format --dry-run --Werror
lint '\.(c|cpp)$' -n 4 -P "${LINT_JOBS:-2}" clang-tidy --quiet -p build --extra-arg=-fno-caret-diagnostics
lint '\.(sh|bash)$|^\.ci/run$' shellcheck --external-sources
lint '^\.github/workflows/' actionlint
lint '\.m?js$' npx --no-install eslint --no-warn-ignored
if [[ -f website/tsconfig.json ]]; then npx --no-install tsc --project website; fi
