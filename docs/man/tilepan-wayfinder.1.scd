tilepan-wayfinder(1)

# NAME

tilepan-wayfinder - a wayfinding kiosk from a floor plan and a spreadsheet

# SYNOPSIS

*tilepan-wayfinder* [*--socket* _PATH_] _FOLDER_

# DESCRIPTION

It turns the screen of *tilepand*(1) into a directory with routes. _FOLDER_ holds a
site or one map, _destinations.csv_, and perhaps _wayfinder.conf_ and _pictures_.
They are read again when they change. Mistakes go to standard error.

It waits for the daemon, and carries on when that restarts. Its service shows
_/var/lib/tilepan/wayfinder_. The files are described in _wayfinder.md_, among
tilepan's documents.

# OPTIONS

*--socket* _PATH_
	The daemon's socket, as for *tilepanctl*(1).

*--help*, *--version*
	Show the usage, or the version.

# SEE ALSO

*tilepand*(1), *tilepanctl*(1)
