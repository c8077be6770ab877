# shellcheck shell=bash
# Each prints what its shell would make of the last word of a command line.

bash_offers() {
  # shellcheck source=share/bash-completion/completions/cuda-stack-check
  . share/bash-completion/completions/cuda-stack-check
  read -ra COMP_WORDS <<<"$1"
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _cuda_stack_check cuda-stack-check "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
}

fish_offers() {
  fish --no-config -c "source share/fish/vendor_completions.d/cuda-stack-check.fish; complete -C '$1'" | cut -f1
}

# Zsh completes only on a terminal, so the line is typed into one, with a tab, and a function prints its last word.
zsh_offers() {
  rm -f offered
  LINE=$1 zsh -f <<'END'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell 'fpath=($PWD/share/zsh/site-functions $fpath); autoload compinit; compinit -uD'
zpty -w shell 'cuda-stack-check() { print -r -- ${@[-1]} >offered; exit }'
zpty -w shell "$LINE"$'\t'
zpty -r shell >/dev/null
END
  cat offered
}
