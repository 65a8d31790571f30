#!/usr/bin/env bash
# Runs benchgate with the action's inputs, which are split into words but never evaluated.
set -euo pipefail

readonly REGRESSION=1

# A job can afford to sit out a rate limit, which usually lasts a minute.
export BENCHGATE_GITHUB_PATIENCE=${BENCHGATE_GITHUB_PATIENCE:-90s}

# xargs reads quotes as a shell would, and fails on an unmatched one.
words=$(xargs printf '%s\n' <<<"$INPUT_COMMAND $INPUT_ARGS")
IFS=$'\n'

# The runner reads stdout and stderr separately. One stream keeps the benchmarks' text between the
# lines that switch workflow commands off and on.
status=0
# shellcheck disable=SC2086 # Split at the newlines, and expand patterns.
"$BENCHGATE_PREFIX/bin/benchgate" $words 2>&1 || status=$?

if [[ $status == "$REGRESSION" && $INPUT_FAIL_ON_REGRESSION == false ]]; then
    exit 0
fi
exit "$status"
