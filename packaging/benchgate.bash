# Bash completion for benchgate. It reads the program's own --help, so it cannot fall behind.

_benchgate() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices='' choice
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $previous == --format ]]; then
        choices='text markdown json'
        [[ ${COMP_WORDS[1]} != history ]] || choices+=' csv'
    elif [[ $previous == --better ]]; then
        choices='lower higher'
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n '/^Options:/,/^$/s/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $previous == history ]]; then
        choices='list export import push'
    elif [[ ${COMP_WORDS[1]} == @(compare|bisect) && $previous != --* ]]; then
        choices=$(git for-each-ref --format='%(refname:short)' 2>/dev/null)
    fi
    # Not compgen -W, which would expand a branch named like a command substitution.
    COMPREPLY=()
    for choice in $choices; do
        [[ $choice != "$word"* ]] || COMPREPLY+=("$(printf %q "$choice")")
    done
}

complete -o default -F _benchgate benchgate
