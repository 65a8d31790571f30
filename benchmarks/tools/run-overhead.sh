#!/usr/bin/env bash
# Compares 2,000 samples of `true` by `benchgate run` with a bare spawn loop and with hyperfine:
# each whole process's time, and what the two tools report. They take turns, so that all meet
# the same machine. Usage: benchmarks/tools/run-overhead.sh [BENCHGATE [ROUNDS]]
set -euo pipefail
export LC_ALL=C
samples=2000
benchgate=$(realpath "${1:-build/benchgate}")
rounds=${2:-11}
loop_source=$(realpath "$(dirname "$0")/spawn_loop.c")
true_program=$(type -P true)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cc -O2 "$loop_source" -o spawn_loop
mkdir benchmarks
printf '[[benchmark]]\nname = "true"\ncommand = "true"\n' >benchmarks/manifest.toml
git init --quiet
git add benchmarks
git -c user.name=Example -c user.email=example@example.com commit --quiet --message Start

seconds() {
    local TIMEFORMAT=%R
    { time "$@" >/dev/null 2>&1; } 2>&1
}

# report LABEL EXPRESSION: the median over the rounds of an awk expression.
report() {
    awk "{ print $2 }" rounds.txt | sort -n |
        awk -v label="$1" '{ v[NR] = $1 } END { printf "%-36s %.3f\n", label, v[int((NR + 1) / 2)] }'
}

for ((round = 0; round < rounds; round++)); do
    loop=$(seconds ./spawn_loop $samples "$true_program")
    ours=$(seconds "$benchgate" run --iterations $samples --benchmark-json run.json)
    theirs=$(seconds hyperfine -N --runs $samples --export-json hyperfine.json true)
    reported=$(node -p "
        const ours = require('./run.json').benchmarks[0];
        const theirs = require('./hyperfine.json').results[0];
        [ours.total_ms.mean, theirs.mean * 1000, Math.max(...ours.metrics.memory.samples)].join(' ')")
    echo "$loop $ours $theirs $reported"
done >rounds.txt

report "bare loop, seconds" "\$1"
report "benchgate run / bare loop" "\$2 / \$1"
report "hyperfine -N / bare loop" "\$3 / \$1"
report "time that benchgate reports, ms" "\$4"
report "time that hyperfine reports, ms" "\$5"
report "peak memory of true, MB" "\$6 / 1e6"
