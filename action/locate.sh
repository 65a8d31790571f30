#!/usr/bin/env bash
# Sets two step outputs: where benchgate is installed, and the cache key of that installation.
set -euo pipefail

# A tag can move, so the key comes from the sources. Git is the one hashing tool on every runner.
cd "$GITHUB_ACTION_PATH"
sources=$(find CMakeLists.txt cmake packaging src website -type f -print0 | LC_ALL=C sort -z |
    xargs -0 git hash-object --no-filters | git hash-object --stdin)

{
    echo "prefix=$RUNNER_TEMP/benchgate-$sources"
    echo "key=benchgate-program-${ImageOS:-$(uname -s)}-${ImageVersion:-0}-$(uname -m)-$sources"
} >>"$GITHUB_OUTPUT"
