#!/usr/bin/env bash
# Builds benchgate and runs it on its own corpus.
set -euo pipefail

usage() {
    cat <<'USAGE'
Usage: ./bench.sh [OPTION...]

Install missing packages, build benchgate, run the gate on benchmarks/, record the run on the
local perf branch, and build the dashboard in website/static/benchmarks/.

Options:
  --release        Run an optimised benchgate, from build/ (the default)
  --debug          Run a debug benchgate, from build/debug/
  --iterations N   Take at least N samples of each benchmark
  --output FILE    Also write the run to FILE
  --no-history     Do not record the run
  --no-confirm     Judge by history alone, without building and measuring the base commit

Example:
  ./bench.sh --iterations 10 --output run.json --no-history
USAGE
}

refuse() {
    echo "bench.sh: $1; see ./bench.sh --help" >&2
    exit 2
}

folder=build build_type=Release record=--record options=()
while (($#)); do
    case $1 in
    --release) folder=build build_type=Release ;;
    --debug) folder=build/debug build_type=Debug ;;
    --no-history) record=--no-record ;;
    --no-confirm) options+=("$1") ;;
    --iterations=* | --output=*) set -- "" "${1%%=*}" "${1#*=}" "${@:2}" ;;
    --iterations | --output)
        (($# > 1)) || refuse "$1 needs a value"
        case $1:$2 in
        --iterations:*) options+=(--iterations "$2") ;;
        --output:/*) options+=(--benchmark-json "$2") ;;
        *) options+=(--benchmark-json "$PWD/$2") ;;
        esac
        shift
        ;;
    -h | --help) usage && exit ;;
    *) refuse "unknown option '$1'" ;;
    esac
    shift
done

cd "$(dirname "$0")"
ci/install-packages.sh build bench
ci/build.sh "$folder" benchgate -DCMAKE_BUILD_TYPE="$build_type"

status=0
"$folder/benchgate" check "$record" ${options[@]+"${options[@]}"} || status=$?
if ((status <= 1)); then
    "$folder/benchgate" site -o website/static/benchmarks
fi
exit "$status"
