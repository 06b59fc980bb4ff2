# shellcheck shell=bash
# Completes commands, options and their values from what firenet itself prints.
_firenet() {
  local program=$1 current=$2 previous=$3 path=() word help commands words=

  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}" ""; do
    [[ $word == -- ]] && return
    help=$("$program" "${path[@]}" --help 2>/dev/null)
    commands=$(awk '/^Commands.*:$/ {on = 1; next} !NF {on = 0} on {print $1}' <<<"$help")
    [[ $word ]] && grep -qxF -e "$word" <<<"$commands" && path+=("$word")
  done

  if [[ $previous == --format ]]; then
    words=$(sed -n 's/.*--format .*One of \(.*\) (.*/\1/p' <<<"$help" | tr -d ,)
  elif [[ $previous == --solver || $previous == --solvers ]]; then
    words=$("$program" solvers | awk -v head="${current%"${current##*,}"}" '/^[^ ]/ {print head $1}')
  elif [[ $previous =~ ^--(family|by|max|min|where|measures?|mean|caption)$ ]]; then
    [[ $previous == --family ]] && word=Families: || word=Measures:
    words=$(awk -v title="$word" -v head="${current%"${current##*,}"}" \
      '$0 == title {on = 1; next} !NF {on = 0} on {print head $1}' < <("$program" survey --help))
  elif [[ $current == -* ]]; then
    words=$(sed -nE 's/^  (-., )?(--[a-z_-]+).*/\2/p' <<<"$help")
  else
    words=$commands
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _firenet firenet
