#!/usr/bin/env bash
# Runs benchgate with the action's inputs, which are split into words but never evaluated.
set -euo pipefail

readonly REGRESSION=1

# A job can afford to sit out a rate limit, which usually lasts a minute.
export BENCHGATE_GITHUB_PATIENCE=${BENCHGATE_GITHUB_PATIENCE:-90s}

if [[ $INPUT_ARGS == *$'\n'* ]]; then
    IFS=$'\n'
fi

# The runner reads stdout and stderr separately. One stream keeps the benchmarks' text between the
# lines that switch workflow commands off and on.
status=0
# shellcheck disable=SC2086 # Splitting and pattern expansion are the point.
"$BENCHGATE_PREFIX/bin/benchgate" $INPUT_COMMAND $INPUT_ARGS 2>&1 || status=$?

if [[ $status == "$REGRESSION" && $INPUT_FAIL_ON_REGRESSION == false ]]; then
    exit 0
fi
exit "$status"
