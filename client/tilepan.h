/*
 * libtilepan: drive a tilepan daemon from C.
 *
 * A call sends one command and waits for its reply. One that fails returns NULL (or -1), and
 * tilepan_error_code() and tilepan_error_message() say why. The library never exits, prints or
 * raises SIGPIPE, and a signal does not cut a call short.
 *
 * Results belong to the connection. They last until the next command on it, and may be that
 * command's arguments. Later versions add members at the end of these structs; a program never
 * allocates one for the library to fill, so it needs no rebuilding.
 *
 * A connection is for one thread at a time. Connections share nothing. All text is UTF-8.
 */
#ifndef TILEPAN_H
#define TILEPAN_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct tilepan;

enum tilepan_error {
	TILEPAN_OK = 0,

	/* The command was refused and changed nothing. The connection stays usable. */
	TILEPAN_ERROR_UNREADABLE = 1, /* a file cannot be read */
	TILEPAN_ERROR_INVALID = 2,    /* a file's content is wrong */
	TILEPAN_ERROR_NO_SUCH = 3,
	TILEPAN_ERROR_LIMIT = 4, /* over a limit, or out of memory */
	TILEPAN_ERROR_NOT_NOW = 5,
	TILEPAN_ERROR_PARSE = -32700,
	TILEPAN_ERROR_REQUEST = -32600,
	TILEPAN_ERROR_METHOD = -32601,
	TILEPAN_ERROR_PARAMS = -32602,
	TILEPAN_ERROR_INTERNAL = -32603,

	/* The connection is lost for good: close it and connect again. */
	TILEPAN_ERROR_DISCONNECTED = -1,
	/* No reply came in time. The command may yet run. The connection stays usable. */
	TILEPAN_ERROR_TIMEOUT = -2,
};

enum tilepan_load_flag {
	TILEPAN_LOAD_KEEP_CAMERA = 1 << 0, /* instead of going to the new map's centre */
	TILEPAN_LOAD_KEEP_ITEMS = 1 << 1,  /* markers, lines, areas and panels */
};

struct tilepan_map {
	const char *json;   /* the whole result, with layers, properties and warnings */
	const char *layout; /* "orthogonal", "diamond", ... */
	int cols, rows;
	int tile_width, tile_height;
	double x, y, width, height; /* the bounds, in map pixels */
	int warning_count;
};

struct tilepan_camera {
	double x, y; /* the map pixel at the screen's top left */
	double zoom;
	bool moving;
};

struct tilepan_spot {
	const char *json; /* the whole result, with every tile and its properties */
	int col, row;	  /* they go on counting outside the map */
	bool inside;
	double map_x, map_y;
	unsigned gid; /* of the topmost tile on the cell, or 0 */
};

struct tilepan_event {
	const char *name;		     /* "tap", "key", "camera", "map", "dropped", ... */
	const char *json;		     /* its parameters, an object */
	const struct tilepan_camera *camera; /* for "camera", else NULL */
	const struct tilepan_spot *pick;     /* for "tap" and "long-press", else NULL */
	double x, y;			     /* for those two: the screen pixel */
};

/*
 * Connects to the socket at `path`. NULL means $TILEPAN_SOCKET if that is set, else
 * $XDG_RUNTIME_DIR/tilepan.sock and then /run/tilepan/tilepan.sock.
 *
 * Returns a connection for tilepan_close(), or NULL with errno set: ENOENT or ECONNREFUSED if no
 * daemon runs, EACCES without permission, ETIMEDOUT if it takes no connection for 30 seconds,
 * EINVAL or ENAMETOOLONG if the path cannot be a socket's.
 */
struct tilepan *tilepan_connect(const char *path);

/* Frees the connection, with its results, events and descriptor. NULL is fine. */
void tilepan_close(struct tilepan *tilepan);

/*
 * How long each command, "wait" too, may take: 30000 at first, and without limit if negative.
 * A reply that comes too late is discarded.
 */
void tilepan_set_timeout(struct tilepan *tilepan, int milliseconds);

/* The outcome of the last command or tilepan_next_event(): an enum tilepan_error. */
int tilepan_error_code(const struct tilepan *tilepan);

/* The same as a sentence without control characters, or "". It lasts until the next such call. */
const char *tilepan_error_message(const struct tilepan *tilepan);

/*
 * Shows a map; on failure the old one stays up. A relative path starts at the caller's working
 * directory, but it is the daemon that opens the file. `flags` is a set of enum tilepan_load_flag.
 */
const struct tilepan_map *tilepan_load(struct tilepan *tilepan, const char *path, unsigned flags);

/*
 * These start a move that takes `duration` milliseconds (0 jumps), and return at once with the
 * camera where it will stop. They move the view by screen pixels, bring a map pixel to the screen's
 * top left, and bring a cell to the screen's middle.
 */
const struct tilepan_camera *tilepan_scroll(struct tilepan *tilepan, double dx, double dy,
					    int duration);
const struct tilepan_camera *tilepan_scroll_to(struct tilepan *tilepan, double x, double y,
					       int duration);
const struct tilepan_camera *tilepan_center(struct tilepan *tilepan, double col, double row,
					    int duration);

/* What is at this screen pixel. */
const struct tilepan_spot *tilepan_pick(struct tilepan *tilepan, int x, int y);

/* What is at the item of this id, or else the object of this name, on screen or not. */
const struct tilepan_spot *tilepan_pick_at(struct tilepan *tilepan, const char *name);

/*
 * Runs any command. `params` is the text of a JSON object, or NULL for none; relative paths in it
 * are made absolute. Returns the result as one line of JSON.
 */
const char *tilepan_call(struct tilepan *tilepan, const char *method, const char *params);

/*
 * The same, with `params` made by printf(3). Nothing is escaped, so %s is for text that is known to
 * be fit for JSON. Numbers have a decimal point, whatever the locale.
 */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
const char *
tilepan_callf(struct tilepan *tilepan, const char *method, const char *format, ...);

/*
 * A descriptor for poll(2) or an event loop. It is readable whenever tilepan_next_event() has
 * something to report, events that arrived during a command included. Do not read or close it.
 */
int tilepan_get_fd(const struct tilepan *tilepan);

/*
 * Takes the next event, waiting up to `timeout` milliseconds: not at all if 0, without limit if
 * negative. Events come only after tilepan_call(tilepan, "subscribe", ...).
 *
 * Returns 1 and sets `*event`, which lasts until the next call of this function, whatever commands
 * run meanwhile. Returns 0 if none came, and -1 on failure. A lost connection is reported after the
 * events that came before it.
 *
 * The newest 1024 events are kept; a "dropped" event gives the `count` of older ones.
 */
int tilepan_next_event(struct tilepan *tilepan, int timeout, const struct tilepan_event **event);

#ifdef __cplusplus
}
#endif

#endif
