#include "protocol/commands.h"

#include <string.h>

#include "protocol/wire.h"

const char *const event_names[EVENT_COUNT + 1] = {
	[EVENT_TAP] = "tap",   [EVENT_KEY] = "key",	    [EVENT_CAMERA] = "camera",
	[EVENT_MAP] = "map",   [EVENT_DROPPED] = "dropped", [EVENT_LONG_PRESS] = "long-press",
	[EVENT_IDLE] = "idle", [EVENT_ACTIVE] = "active",   [EVENT_INPUT] = "input",
};

static const char *const layouts[] = { "orthogonal", "diamond",	  "staggered",
				       "slide",	     "hexagonal", NULL };
static const char *const demo_layouts[] = { "orthogonal", "diamond", "staggered", "slide", NULL };
static const char *const filters[] = { "auto", "nearest", "smooth", NULL };
static const char *const phases[] = { "down", "move", "up", NULL };
static const char *const key_states[] = { "down", "up", "both", NULL };

#define DAY_MS 86400000
#define RANGE(low, high) .min = (low), .max = (high)
#define COORDINATE RANGE(-WIRE_MAX_COORDINATE, WIRE_MAX_COORDINATE)
#define ZOOM RANGE(0.0001, 10000)
#define ZOOM_LIMIT RANGE(0.0001, 64)
#define NEAR_SCREEN RANGE(-1000000, 1000000)

/* clang-format off */
#define PARAMS(...) (const struct param[]) { __VA_ARGS__, { 0 } }
#define NO_PARAMS (const struct param[]) { { 0 } }

#define DURATION \
	{ "duration", PARAM_NUMBER, 0, "how long the move takes, in milliseconds", "0", \
	  RANGE(0, DAY_MS) }
#define KEEP_CAMERA \
	{ "keep_camera", PARAM_BOOL, 0, "stay here instead of going to the new map's centre", \
	  .fallback = "false" }
#define MAP_RESULT \
	"the map: path, layout, cols, rows, first_col, first_row, tile_width, tile_height, bounds, " \
	"layers, properties, warnings"
#define CAMERA_RESULT "the camera where it will stop: x, y, zoom, moving"

const struct command commands[COMMAND_COUNT] = {
	[COMMAND_STATUS] = {
		"status", "Show the screen, the map, the camera and the input devices",
		NO_PARAMS,
		"version, uptime, screen, map, camera, inputs, idle, error",
		"status",
	},
	[COMMAND_LOAD] = {
		"load", "Show a Tiled map, or a PNG or JPEG; if it cannot be read, the old one stays up",
		PARAMS({ "path", PARAM_PATH, PARAM_REQUIRED, .help = "the map's file" },
		       { "layout", PARAM_CHOICE, 0, "lay the cells out this way, whatever the file says",
			 .choices = layouts },
		       KEEP_CAMERA),
		MAP_RESULT,
		"load town.tmx",
	},
	[COMMAND_DEMO] = {
		"demo", "Show the built-in town",
		PARAMS({ "layout", PARAM_CHOICE, PARAM_POSITIONAL, "the town's grid", "diamond",
			 .choices = demo_layouts },
		       KEEP_CAMERA),
		MAP_RESULT,
		"demo orthogonal",
	},
	[COMMAND_SCROLL] = {
		"scroll", "Move the view by a distance; a running move is extended",
		PARAMS({ "dx", PARAM_NUMBER, PARAM_REQUIRED, "screen pixels to the right", COORDINATE },
		       { "dy", PARAM_NUMBER, PARAM_REQUIRED, "screen pixels down", COORDINATE },
		       DURATION),
		CAMERA_RESULT,
		"scroll -120 40 --duration 300",
	},
	[COMMAND_SCROLL_TO] = {
		"scroll-to", "Bring a map pixel to the screen's top left",
		PARAMS({ "x", PARAM_NUMBER, PARAM_REQUIRED, "the map pixel's x", COORDINATE },
		       { "y", PARAM_NUMBER, PARAM_REQUIRED, "the map pixel's y", COORDINATE },
		       DURATION),
		CAMERA_RESULT,
		"scroll-to 0 0",
	},
	[COMMAND_CENTER] = {
		"center", "Bring a place to the middle of the screen",
		PARAMS({ "at", PARAM_PLACE, PARAM_REQUIRED, .help = "the place" },
		       DURATION,
		       { "zoom", PARAM_NUMBER, 0, "the zoom to end at, instead of the present one", ZOOM }),
		CAMERA_RESULT,
		"center 12,30 --duration 500",
	},
	[COMMAND_ZOOM] = {
		"zoom", "Zoom about a screen pixel, or the middle, within min_zoom and max_zoom",
		PARAMS({ "factor", PARAM_NUMBER, PARAM_REQUIRED, "screen pixels per map pixel", ZOOM },
		       { "x", PARAM_NUMBER, PARAM_POSITIONAL, "the x that stays", NEAR_SCREEN },
		       { "y", PARAM_NUMBER, PARAM_POSITIONAL, "the y that stays", NEAR_SCREEN },
		       DURATION),
		CAMERA_RESULT,
		"zoom 2 --duration 300",
	},
	[COMMAND_FIT] = {
		"fit", "Zoom and move to show the whole map, or all of an object",
		PARAMS({ "at", PARAM_PLACE, PARAM_POSITIONAL, .help = "the object; else the map" },
		       { "padding", PARAM_INTEGER, 0, "screen pixels to leave on each side", "0",
			 RANGE(0, 4096) },
		       DURATION),
		CAMERA_RESULT,
		"fit --duration 500",
	},
	[COMMAND_PICK] = {
		"pick", "Tell what is at a screen pixel, or at a place",
		PARAMS({ "x", PARAM_INTEGER, PARAM_POSITIONAL, "the screen pixel's x", NEAR_SCREEN },
		       { "y", PARAM_INTEGER, PARAM_POSITIONAL, "the screen pixel's y", NEAR_SCREEN },
		       { "at", PARAM_PLACE, 0, .help = "a place, on screen or not, instead of x and y" }),
		"col, row, inside, map_x, map_y, tiles, objects, top",
		"pick 400 240",
	},
	[COMMAND_LOCATE] = {
		"locate", "Tell where a place is, on the map and on the screen",
		PARAMS({ "at", PARAM_PLACE, PARAM_REQUIRED, .help = "the place" }),
		"col, row, inside, map_x, map_y, screen_x, screen_y, visible",
		"locate 3,4",
	},
	[COMMAND_LAYER] = {
		"layer", "Show, hide or fade a layer, or just describe it",
		PARAMS({ "name", PARAM_NAME, PARAM_REQUIRED, .help = "the layer's name, or its id" },
		       { "visible", PARAM_BOOL, 0, .help = "whether it is shown" },
		       { "opacity", PARAM_NUMBER, 0, "from clear to solid", RANGE(0, 1) }),
		"the layer: id, name, kind, visible, opacity, group, properties",
		"layer roofs --visible false",
	},
	[COMMAND_OBJECTS] = {
		"objects", "List the map's objects",
		PARAMS({ "match", PARAM_TEXT, PARAM_POSITIONAL,
			 .help = "a glob on the name or the class, in any letter case" }),
		"objects: each with id, name, class, layer, shape, visible, col, row, inside, map_x, "
		"map_y, properties",
		"objects 'shop*'",
	},
	[COMMAND_WAIT] = {
		"wait", "Wait until the camera rests and every earlier change is on the display",
		PARAMS({ "max", PARAM_NUMBER, 0, "give up after this many milliseconds", "60000",
			 RANGE(0, DAY_MS) }),
		"the camera, and done: false if the move was cut short or max ran out",
		"wait --max 5000",
	},
	[COMMAND_SCREENSHOT] = {
		"screenshot", "Take the frame that is on the display, as a PNG",
		NO_PARAMS,
		"width, height, png (base64)",
		"screenshot now.png",
	},
	[COMMAND_REDRAW] = {
		"redraw", "Drop every reused pixel, and draw the next frame from nothing",
		NO_PARAMS,
		"nothing",
		"redraw",
	},
	[COMMAND_BLANK] = {
		"blank", "Turn the display off, or on again",
		PARAMS({ "on", PARAM_BOOL, PARAM_REQUIRED,
			 .help = "true blanks the display, false wakes it" }),
		"blanked",
		"blank false",
	},
	[COMMAND_STATS] = {
		"stats", "Count frames, pixels and the time that frames took",
		PARAMS({ "reset", PARAM_BOOL, 0, "start again from zero after answering",
			 .fallback = "false" }),
		"frames, late_frames, pixels_drawn, pixels_copied, frame_us",
		"stats --reset",
	},
	[COMMAND_SET] = {
		"set", "Change settings, and list them all",
		PARAMS({ "clamp", PARAM_BOOL, 0, "keep the view inside the map", .fallback = "true" },
		       { "background", PARAM_COLOR, PARAM_NULLABLE,
			 "the colour behind the map; null is the map's own, else black",
			 .fallback = "null" },
		       { "drag_gain", PARAM_NUMBER, 0, "map movement per finger movement", "1",
			 RANGE(0, 100) },
		       { "key_speed", PARAM_NUMBER, 0, "pixels a second while an arrow key is held", "600",
			 RANGE(0, 100000) },
		       { "hud", PARAM_BOOL, 0, "show the frame time and the share of pixels reused",
			 .fallback = "false" },
		       { "animate", PARAM_BOOL, 0, "run animated tiles; false shows their first frame",
			 .fallback = "true" },
		       { "min_zoom", PARAM_NUMBER, PARAM_NULLABLE,
			 "how far out it can zoom; null is the whole map, or 1 if that is less", "null",
			 ZOOM_LIMIT },
		       { "max_zoom", PARAM_NUMBER, 0, "how far in it can zoom", "8", ZOOM_LIMIT },
		       { "filter", PARAM_CHOICE, 0, "how the map is scaled", "auto", .choices = filters },
		       { "gestures", PARAM_BOOL, 0, "fingers, wheels and keys move the camera",
			 .fallback = "true" },
		       { "fling", PARAM_BOOL, 0, "the map glides on after a quick drag", .fallback = "true" },
		       { "idle_after", PARAM_NUMBER, 0,
			 "milliseconds without input until the idle event; 0 is never", "0",
			 RANGE(0, DAY_MS) },
		       { "idle_blank", PARAM_NUMBER, 0,
			 "milliseconds without input until the display goes off; 0 is never", "0",
			 RANGE(0, DAY_MS) },
		       { "home", PARAM_PLACE, PARAM_NULLABLE, "where to glide when idle; null stays",
			 .fallback = "null" },
		       { "home_zoom", PARAM_NUMBER, 0, "the zoom at home", "1", ZOOM_LIMIT }),
		"all settings",
		"set hud=true background=#203040",
	},
	[COMMAND_SUBSCRIBE] = {
		"subscribe", "Choose the events that this connection gets",
		PARAMS({ "events", PARAM_CHOICE, PARAM_POSITIONAL | PARAM_LIST,
			 "the events; all of them if left out", .choices = event_names }),
		"events",
		"subscribe tap key",
	},
	[COMMAND_TOUCH] = {
		"touch", "Act as a finger on the screen",
		PARAMS({ "phase", PARAM_CHOICE, PARAM_REQUIRED, "what the finger does",
			 .choices = phases },
		       { "x", PARAM_NUMBER, PARAM_REQUIRED, "the screen pixel's x", NEAR_SCREEN },
		       { "y", PARAM_NUMBER, PARAM_REQUIRED, "the screen pixel's y", NEAR_SCREEN },
		       { "slot", PARAM_INTEGER, 0, "which finger", "0", RANGE(0, 9) }),
		"the camera",
		"touch down 400 240",
	},
	[COMMAND_KEY] = {
		"key", "Act as a key on a keyboard",
		PARAMS({ "name", PARAM_TEXT, PARAM_REQUIRED,
			 .help = "the key's evdev name without KEY_, in any letter case" },
		       { "state", PARAM_CHOICE, PARAM_POSITIONAL, "press it, release it, or both", "both",
			 .choices = key_states }),
		"the camera",
		"key left down",
	},
};
/* clang-format on */

const struct command *command_find(const char *name)
{
	for (int i = 0; i < COMMAND_COUNT; i++) {
		if (strcmp(commands[i].name, name) == 0)
			return &commands[i];
	}
	return NULL;
}
