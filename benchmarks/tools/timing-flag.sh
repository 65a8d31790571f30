#!/bin/sh
# Prints the flag that makes the system's C compiler report the time of each pass.
set -eu
case $(cc --version) in
*clang*) echo -ftime-trace ;;
*) echo -ftime-report ;;
esac
