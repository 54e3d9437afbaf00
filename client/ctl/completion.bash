# Completes tilepanctl and tilepand, with bash-completion. The programs know their own words.
# shellcheck shell=bash

_tilepanctl() {
	# shellcheck disable=SC2034 # _init_completion sets all four
	local cur prev words cword program=${1/#\~\//$HOME/}
	_init_completion -n =: || return

	mapfile -t COMPREPLY < <("$program" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
	case ${COMPREPLY[0]-} in
	'<files>')
		COMPREPLY=()
		[[ $cur == --*=* ]] && cur=${cur#*=}
		_filedir
		;;
	*=) compopt -o nospace ;;
	esac
}

complete -F _tilepanctl tilepanctl
complete -o default -F _longopt tilepand
