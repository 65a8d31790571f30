#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test under ASan and UBSan.
# Arguments go to ctest: ci/test.sh -R cli/check
set -euo pipefail
cd "$(dirname "$0")/.."

ci/install-packages.sh build test
ci/build.sh build benchgate -DBENCHGATE_WERROR=ON
ci/build.sh build/sanitized tests -DBENCHGATE_WERROR=ON -DBENCHGATE_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug
PATH=$PATH:$PWD/build/tools/bin \
    ctest --test-dir build/sanitized --output-on-failure --no-tests=error --parallel 2 "$@"
