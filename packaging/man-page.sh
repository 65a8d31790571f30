#!/usr/bin/env bash
# Writes benchgate(1) from the program's own --help: man-page.sh PROGRAM FILE
set -euo pipefail
program=$1

# Turns a --help text into roff.
roff() {
    sed -E '
        s/\\/\\e/g
        s/^([.'\''])/\\\&\1/
        s/^Usage: (.*)/.B \1/
        /^(Commands|Options):$/,/^$/ {
            /^(Commands|Options):$/d
            s/^  ((-., )?[a-z-]+( [A-Z][A-Z\/.]* )?) *(.*)/.TP\
.B \1\
\4/
        }
        /^Examples:$/,$ s/^  (.*)/.br\
\\\&    \1/
        s/^$/.PP/
        s/-/\\-/g'
}

{
    echo ".TH BENCHGATE 1 \"\" \"$("$program" --version)\" \"User Commands\""
    printf '%s\n' '.SH NAME' 'benchgate \- a performance-regression gate for CI' '.SH SYNOPSIS'
    "$program" --help | roff
    echo '.SH COMMANDS'
    for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        echo ".SS $command"
        "$program" "$command" --help | roff
    done
    cat <<'ROFF'
.SH ENVIRONMENT
.TP
.B GITHUB_TOKEN
Used to post results and to push the perf branch. Builds and benchmarks do not inherit it.
.TP
.B NO_COLOR
If set and not empty, turns colour off.
.SH SEE ALSO
The manual, installed in
.IR share/doc/benchgate/ .
ROFF
} >"$2"
