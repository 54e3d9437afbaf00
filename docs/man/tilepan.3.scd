tilepan(3)

# NAME

tilepan - drive the tilepan tile map display from C

# SYNOPSIS

*#include <tilepan.h>*

cc program.c $(pkg-config --cflags --libs tilepan)

# DESCRIPTION

A call sends one command to *tilepand*(1) and waits for its reply. One that fails
returns NULL or -1. Results belong to the connection, and last until its next
command. A connection is for one thread at a time. _tilepan.h_ is the contract
for each call.

*tilepan_connect*(), *tilepan_close*(), *tilepan_set_timeout*()
	Open and end a connection, and limit how long each command may take.

*tilepan_error_code*(), *tilepan_error_message*()
	Why the last call failed.

*tilepan_load*()
	Show a map.

*tilepan_scroll*(), *tilepan_scroll_to*(), *tilepan_center*()
	Move the camera.

*tilepan_pick*(), *tilepan_pick_at*()
	What is at a screen pixel, or at an item or a named object.

*tilepan_call*(), *tilepan_callf*()
	Run any command of *tilepanctl*(1), with its parameters and result as JSON.

*tilepan_next_event*(), *tilepan_get_fd*()
	Take the events that were subscribed to, and wait for them in *poll*(2).

# EXAMPLES

_center_taps.c_ and _maze.c_ are in _@EXAMPLEDIR@_.

# SEE ALSO

*tilepanctl*(1), *tilepand*(1)
