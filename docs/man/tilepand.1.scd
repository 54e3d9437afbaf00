tilepand(1)

# NAME

tilepand - show a live, touchable tile map on a display

# SYNOPSIS

*tilepand* [_OPTIONS_] [_MAP_]

# DESCRIPTION

*tilepand* shows _MAP_, which is a Tiled map, a picture or a tile pyramid, or else a built-in
town. It draws straight to a DRM display, reads touch panels, mice and
keyboards, and takes commands from *tilepanctl*(1) on a Unix socket. It stays in
the foreground and logs to standard error.

A Tiled map takes its classes' properties from the nearest _.tiled-project_ file,
in its folder or above. A file that the map names may be missing if nothing visible
needs it; *--check* prints a warning for each.

# OPTIONS

*--socket* _PATH_
	Where to listen. Else it is *$TILEPAN_SOCKET*, or
	_$XDG_RUNTIME_DIR/tilepan.sock_ for a user and _/run/tilepan/tilepan.sock_ for
	root. A socket that systemd passes comes before all of these.

*--device* _PATH_
	A DRM card, or a framebuffer such as _/dev/fb1_. By default, the first card with
	a display, else a framebuffer.

*--connector* _NAME_
	Such as HDMI-A-1. By default, a built-in panel, else the first that is connected.

*--mode* _WxH[@HZ]_|preferred
	The display's mode. By default, that of the kernel's video=, else its preferred
	one, or a faster one if that runs under 50 Hz.

*--headless* _WxH[@HZ]_
	Draw into memory, with no display.

*--window* _WxH[@HZ]_
	Show it in a window on the desktop. The Debian package is built without this.

*--format* xrgb8888|rgb565
	By default, the best that the display has memory for; rgb565 on an SPI panel.

*--present* auto|copy|pan
	Whether a scroll copies the screen, or moves the display's window over a
	larger buffer.

*--rotate* 0|90|180|270
	Turn the picture clockwise. By default, as the panel is mounted.

*--input* auto|none|_PATH_
	The input devices; repeatable. By default, auto on a display, else none.
	A joystick or a rotary encoder is used only if it is named.

*--calibration* _MATRIX_
	libinput's six numbers, for every touch panel. By default, udev's.
	*tilepanctl calibrate* measures them.

*--kiosk*
	No key quits or switches console, and a bad map or config file does not stop
	the daemon: the cause is shown on the screen.

*--set* _NAME_=_VALUE_
	A setting of *tilepand.conf*(5); repeatable.

*--memory-limit* _MIB_
	For maps, images, items, caches and large replies. By default, half of the memory.

*--state* _FILE_
	Keep what scripts set up in that file, and restore it at the start, over the
	config. *tilepanctl forget* empties it.

*--config* _FILE_
	Read *tilepand.conf*(5) from there. Flags win over it. SIGHUP then reads it
	and the map again.

*--check* _MAP_
	Load it, print its facts and warnings, and exit.

*--doctor*
	List the displays, inputs and permissions, and each fault with its fix, and exit.

*--help*, *--version*
	Print that, and exit.

# SERVICES

*tilepand.service*
	Runs the daemon on tty1 as the user tilepan, with _@CONFDIR@/tilepand.conf_,
	and starts it again if it ends or hangs. It cannot see _/home_ or _/tmp_: maps
	go in _/var/lib/tilepan_.

*tilepand.socket*
	Holds _/run/tilepan/tilepan.sock_, for members of the group tilepan.

*tilepan-script@*_NAME_*.service*
	Runs _@CONFDIR@/scripts/NAME_ as the user tilepan-script: after the daemon
	starts, whenever it restarts, and 2 seconds after the script fails.

# ENVIRONMENT

*TILEPAN_THREADS*
	How many threads paint large work, from 1 to 8. The default is one for each core.

# EXIT STATUS

0 when it is told to stop; 1 if the socket, a device or the map cannot be used;
2 if an option or the config file is wrong.

# SEE ALSO

*tilepanctl*(1), *tilepan*(3), *tilepand.conf*(5), and _kiosk.md_ in the manual,
which the Debian package puts in _/usr/share/doc/tilepan_.
