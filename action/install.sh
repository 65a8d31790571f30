#!/usr/bin/env bash
# Leaves a working benchgate under $BENCHGATE_PREFIX, doing no more than the cache left undone.
set -euo pipefail

starts() {
    "$BENCHGATE_PREFIX/bin/benchgate" --version >/dev/null 2>&1
}

# A cached program still needs its shared libraries.
starts || "$GITHUB_ACTION_PATH/ci/install-packages.sh" build

if ! starts; then
    build=$(mktemp -d "$RUNNER_TEMP/benchgate-build.XXXXXX")
    trap 'rm -rf "$build"' EXIT
    # The job's compiler settings are meant for the code under test.
    unset CC CXX CFLAGS CXXFLAGS LDFLAGS
    cmake -S "$GITHUB_ACTION_PATH" -B "$build" -DCMAKE_BUILD_TYPE=Release
    cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"
    cmake --install "$build" --prefix "$BENCHGATE_PREFIX"
    echo "built=true" >>"$GITHUB_OUTPUT"
fi

echo "$BENCHGATE_PREFIX/bin" >>"$GITHUB_PATH"
