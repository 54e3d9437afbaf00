tilepand.conf(5)

# NAME

tilepand.conf - the map, options and settings of tilepand

# SYNOPSIS

_@CONFDIR@/tilepand.conf_

# DESCRIPTION

Each line is _NAME_ = _VALUE_. Names take any letter case, and a hyphen for an
underscore. A value may be in quotes. True is also yes, on or 1. A comment starts
with a # or a semicolon, on its own line or after a value with a space on each side. Of two
lines with one name the last counts, but each *input* adds one.

*systemctl reload tilepand* reads the file and the map again. A mistake in either
changes nothing: the reload fails, and the journal names the line.

# THE MAP

*map*
	A Tiled map, a picture, an SVG, a site or a tile pyramid. A relative path starts at the file's folder.
	Without one, the built-in town.

# OPTIONS

These are as in *tilepand*(1). A change needs a restart.

*socket*, *device*, *connector*, *mode*, *headless*, *window*, *format*, *present*,
*rotate*, *input*, *calibration*, *kiosk*, *memory-limit*, *state*

# SETTINGS

Each is shown with its default. *tilepanctl set* changes them while the daemon
runs, and *tilepanctl help set* gives their ranges.

*clamp* = true
	Keep the view inside the map.

*background* = null
	The colour behind the map, as #rgb or #rrggbb. null is the map's own, else black.

*drag_gain* = 1
	Map movement per finger movement.

*key_speed* = 600
	Pixels a second while an arrow key is held.

*keys* = true
	Keys move the camera. Their events go out either way.

*hud* = false
	Show the frame time and the share of pixels reused.

*animate* = true
	Run animated tiles. false shows their first frame.

*min_zoom* = null
	How far out it can zoom. null is the whole map, or 1 if that is less.

*max_zoom* = 8
	How far in it can zoom. Left alone, a plan gets 8 times the zoom that fits it.

*filter* = auto
	How the map is scaled: auto, nearest or smooth.

*gestures* = true
	Fingers, wheels and keys move the camera.

*fling* = true
	The map glides on after a quick drag.

*idle_after* = 0
	Milliseconds without input until the idle event. 0 is never.

*idle_blank* = 0
	Milliseconds without input until the display goes off. 0 is never.

*home* = null
	Where to glide when idle: a place, as in *tilepanctl*(1). null stays.

*home_zoom* = 1
	The zoom at home.

*font* = sans
	The family of labels and panels.

*brightness* = null
	Of the backlight, from 0 to 1. Null leaves it alone.

*idle_dim* = 0
	Milliseconds without input until the backlight dims. 0 is never.

*blank_by* = display
	How the screen goes dark: display or backlight.

*attribution* = true
	Show the map's attribution in a corner.

*declutter* = false
	Hide the markers' labels that would overlap others.

*inset* = 0,0,0,0
	Screen pixels that controls cover, which the camera avoids: top, right,
	bottom and left.

# EXAMPLE

```
map = /var/lib/tilepan/museum/floor1.tmx
rotate = 90
home = Entrance
idle_after = 60000
```

# SEE ALSO

*tilepand*(1), *tilepanctl*(1)
