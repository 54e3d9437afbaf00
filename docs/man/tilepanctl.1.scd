tilepanctl(1)

# NAME

tilepanctl - control the tilepan tile map display

# SYNOPSIS

*tilepanctl* [_OPTIONS_] _COMMAND_ [_ARGS_]

# DESCRIPTION

*tilepanctl* sends a command to *tilepand*(1) and prints the result. To reach the
system's service, be a member of the group tilepan.

*tilepanctl help* _COMMAND_ gives a command's parameters, result and an example. A
place is a cell as 3,4, a map pixel as 100,200px, a latitude and longitude as
geo:52.5,13.4, an object as object:17, or the
name of an object or an item. In a site, @FLOOR may follow any of them. An object's place lies inside its shape, and a route
to it goes to its middle if there is a way.

# COMMANDS

*status*
	Show the screen, the map, the camera and the input devices.

*load*
	Show a Tiled map, a picture, an SVG, a site or a tile pyramid; or keep the old one.

*demo*
	Show the built-in town.

*reload*
	Read the config file and the map again; a mistake in either changes nothing.

*new*
	Show an empty map with the layers ground and actors, for set-tiles to fill.

*set-tiles*
	Write a block of tiles into a layer.

*scroll*
	Move the view by a distance; a running move is extended.

*scroll-to*
	Bring a map pixel to the screen's top left.

*center*
	Bring a place to the middle of the screen.

*zoom*
	Zoom about a screen pixel, or the middle, within min_zoom and max_zoom.

*fit*
	Zoom and move to show the whole map, or all of an object or an item.

*pick*
	Tell what is at a screen pixel, or at a place.

*locate*
	Tell where a place is, on the map and on the screen.

*floor*
	Show another floor of a site, with the camera where it is; or list them.

*layer*
	Show, hide or fade a layer, or just describe it.

*objects*
	List the map's objects.

*marker*
	Put a dot, an image or a tile at a place, or change or move one.

*line*
	Draw a line through places, or change one.

*area*
	Fill a polygon or an object's shape, or change such an area.

*overlay*
	Draw a GeoJSON or GPX file on a geographic map, or replace such an overlay.

*labels*
	Label each object of a layer or an overlay, as far as there is room.

*panel*
	Fix a caption, a logo or a button to the screen, or change one.

*list*
	Fix a list that scrolls to the screen, or change one.

*keyboard*
	Fix a text field and its keys to the screen, or change them.

*remove*
	Remove markers, lines, panels and other items.

*items*
	List the markers, lines, panels and other items.

*route*
	Find the best way along paths or across cells, and draw it if it is given an id.

*walk*
	Send a marker the way that route would find.

*block*
	Close a door, a portal, a path or an area to routes, or open it; or list them.

*follow*
	Have the camera keep a marker in view.

*steer*
	Have keys and taps move a marker, which blocked cells stop.

*wait*
	Wait until the camera rests and every earlier change is on the display.

*screenshot*
	Take the frame that is on the display, as a PNG.

*redraw*
	Drop every reused pixel, and draw the next frame from nothing.

*blank*
	Turn the display off, or on again.

*stats*
	Count frames, pixels and the time that frames took.

*set*
	Change settings, and list them all.

*dump*
	List the requests that rebuild what scripts have set up.

*forget*
	Empty the file of --state, so that the next start is from the config.

*subscribe*
	Choose the events that this connection gets.

*touch*
	Act as a finger on the screen.

*key*
	Act as a key on a keyboard.

*calibrate*
	Show five targets to touch, and calibrate the touch panel by them.

*watch*
	Print events as they happen, until interrupted.

*-*
	Run a command from each line of standard input, as words or JSON.

*help*
	List the commands, or explain one.

# OPTIONS

They go before or after the command.

*--socket* _PATH_
	The daemon's socket. Else it is *$TILEPAN_SOCKET*, or
	_$XDG_RUNTIME_DIR/tilepan.sock_ and then _/run/tilepan/tilepan.sock_.

*--json*
	Print each result as one line of JSON.

*--fields* _NAMES_
	Print only these members, between tabs, as in event,col,objects.0.name.

*--timeout* _SECONDS_
	How long to wait for an answer, except in *wait*, *calibrate* and *watch*: 30 by
	default, and 0 is no limit.

*--wait-daemon*
	Keep trying to connect for that long.

*--help*, *--version*
	Print that, and exit.

# EXIT STATUS

0 done, 1 refused, 2 wrong usage, 3 no daemon or no answer.

# EXAMPLES

```
tilepanctl center 20,20 --zoom 2 --duration 300
tilepanctl marker me 20,20 --label "You are here"
tilepanctl watch tap --fields col,row
```

# SEE ALSO

*tilepand*(1), *tilepan*(3), *tilepand.conf*(5), and _commands.md_ in the manual,
which the Debian package puts in _/usr/share/doc/tilepan_.
