#!/usr/bin/env bash
# Configures and builds in a folder, quietly unless that fails: ci/build.sh DIR TARGET [CMAKE_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$1 target=$2
shift 2
echo "Building $target in $folder/" >&2
log=$(cmake -B "$folder" "$@" 2>&1 &&
    cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" 2>&1) || {
    echo "$log" >&2
    exit 2
}
