#!/bin/sh
# A wayfinder for a mall of two floors. Usage: wayfinder.sh [MILLISECONDS_UNTIL_IDLE]
set -eu
maps=$(dirname "$0")
exec >/dev/null # the replies; errors still show

show_floor() { # its number, the start's label, the button's text
	floor=$1
	tilepanctl remove 'way*'
	tilepanctl load "$maps/mall-$floor.tmx" --keep-camera --keep-items
	tilepanctl fit
	tilepanctl marker here Start --label "$2" --size 24 --z 1
	tilepanctl panel title 'Tap a shop' --anchor top-left --y 8 --size 20
	tilepanctl panel floor "$3" --anchor top-right --y 8 --size 20 --background '#1a73e8'
}
downstairs() { show_floor 0 'You are here' '▲ Upstairs'; }
upstairs() { show_floor 1 'From the lift' '▼ Downstairs'; }

show_way() { # the shop's place and name
	tilepanctl remove 'way*'
	tilepanctl area way-end "$1" --color '#1a73e830' --width 3
	if tilepanctl route Start "$1" --id way --diagonal; then
		tilepanctl panel title "This way to: $2"
	else
		tilepanctl panel title "No way to: $2"
	fi
}

tilepanctl --wait-daemon set idle_after="${1:-30000}" clamp=true
tilepanctl remove '*'
downstairs
tilepanctl watch tap idle --fields event,item,objects.0.class,objects.0.id,objects.0.name |
	while IFS=$(printf '\t') read -r event item class id name; do
		case $event,$item,$class in
		idle,*) downstairs ;;
		tap,floor,*) if [ "$floor" = 0 ]; then upstairs; else downstairs; fi ;;
		tap,*,shop) show_way "object:$id" "$name" ;;
		esac
	done
exit 1 # the daemon has gone, and tilepanctl has said so
