#include "protocol/commands.h"

#include <stdint.h>
#include <string.h>

#include "protocol/wire.h"

const char *const event_names[EVENT_COUNT + 1] = {
	[EVENT_TAP] = "tap",	   [EVENT_KEY] = "key",		[EVENT_CAMERA] = "camera",
	[EVENT_MAP] = "map",	   [EVENT_DROPPED] = "dropped", [EVENT_LONG_PRESS] = "long-press",
	[EVENT_IDLE] = "idle",	   [EVENT_ACTIVE] = "active",	[EVENT_INPUT] = "input",
	[EVENT_ARRIVE] = "arrive", [EVENT_ENTER] = "enter",	[EVENT_LEAVE] = "leave",
	[EVENT_STEP] = "step",	   [EVENT_DISPLAY] = "display", [EVENT_SCAN] = "scan",
	[EVENT_TEXT] = "text",	   [EVENT_FLOOR] = "floor",
};

static const char *const layouts[] = { "orthogonal", "diamond",	  "staggered",
				       "slide",	     "hexagonal", NULL };
static const char *const demo_layouts[] = { "orthogonal", "diamond", "staggered", "slide", NULL };
static const char *const schemes[] = { "xyz", "tms", NULL };
static const char *const filters[] = { "auto", "nearest", "smooth", NULL };
static const char *const blankers[] = { "display", "backlight", NULL };
static const char *const anchors[] = { "top-left",     "top",	"top-right",   "left",
				       "center",       "right", "bottom-left", "bottom",
				       "bottom-right", NULL };
static const char *const alignments[] = { "left", "center", "right", "start", NULL };
static const char *const sides[] = { "top", "right", "bottom", "left", NULL };
static const char *const grounds[] = { "paths", "cells", NULL };
static const char *const portal_kinds[] = { "stairs", "lift", "escalator", "ramp", NULL };
static const char *const phases[] = { "down", "move", "up", NULL };
static const char *const key_states[] = { "down", "up", "both", NULL };

#define DAY_MS 86400000
#define RANGE(low, high) .min = (low), .max = (high)
#define COORDINATE RANGE(-WIRE_MAX_COORDINATE, WIRE_MAX_COORDINATE)
#define FAR RANGE(-WIRE_MAX_FAR, WIRE_MAX_FAR)
#define ZOOM RANGE(WIRE_MIN_ZOOM, 10000)
#define ZOOM_LIMIT RANGE(WIRE_MIN_ZOOM, 64)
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
#define KEEP_ITEMS \
	{ "keep_items", PARAM_BOOL, 0, "keep the markers, lines, panels and other items", \
	  .fallback = "false" }
#define ITEM_ID \
	{ "id", PARAM_TEXT, PARAM_REQUIRED, \
	  .help = "its name; naming it again changes only what is given" }
#define Z_AND_TTL \
	{ "z", PARAM_NUMBER, 0, "higher is on top; then the newer", "0", COORDINATE }, \
	{ "ttl", PARAM_NUMBER, 0, "milliseconds from its last change until it goes; 0 is never", "0", \
	  RANGE(0, 365.0 * DAY_MS) }
#define POINTS(text) { "points", PARAM_PLACE, PARAM_POSITIONAL | PARAM_LIST, .help = (text) }
#define LINE_STYLE \
	{ "color", PARAM_COLOR, 0, "the line's colour", .fallback = "#1a73e8" }, \
	{ "width", PARAM_NUMBER, 0, "the line's width in screen pixels", "6", RANGE(0, 256) }
#define LINE_PATTERN \
	{ "dash", PARAM_NUMBER, 0, "the length of its dashes and gaps; 0 is solid", "0", RANGE(0, 4096) }, \
	{ "outline", PARAM_COLOR, PARAM_NULLABLE, "the colour of an edge round it", .fallback = "null" }, \
	{ "arrows", PARAM_BOOL, 0, "show its direction with arrowheads", .fallback = "false" }
#define LABEL_SIZE RANGE(4, 128)
#define PRIORITY \
	{ "priority", PARAM_NUMBER, 0, "of labels that would overlap, the higher is shown", "0", \
	  COORDINATE }
#define MIN_ZOOM \
	{ "min_zoom", PARAM_NUMBER, PARAM_NULLABLE, "it is hidden below this zoom", "null", ZOOM }
#define ANCHORING(usual) \
	{ "anchor", PARAM_CHOICE, 0, "where on the screen", usual, .choices = anchors }, \
	{ "x", PARAM_INTEGER, 0, "its margin from that side, or shift from the middle", "16", \
	  RANGE(-8192, 8192) }, \
	{ "y", PARAM_INTEGER, 0, "the same, up and down", "16", RANGE(-8192, 8192) }
#define EXTENT(name, help) { name, PARAM_INTEGER, PARAM_NULLABLE, help, "null", RANGE(1, 8192) }
#define CONTROL_STYLE \
	EXTENT("width", "its width; null suits its size"), \
	EXTENT("height", "its height; null suits its rows"), \
	{ "size", PARAM_NUMBER, PARAM_NULLABLE, "the text's size in pixels; null suits the screen", \
	  "null", RANGE(4, 256) }, \
	{ "color", PARAM_COLOR, 0, "the text's colour", .fallback = "#fff" }, \
	{ "background", PARAM_COLOR, 0, "the colour behind it", .fallback = "#202124" }, \
	Z_AND_TTL
#define CONTROL_RESULT "the item, with its rect on the screen: x, y, width, height"
#define DIAGONAL \
	{ "diagonal", PARAM_BOOL, 0, "also step across corners, where both sides are free", \
	  .fallback = "false" }
#define SPEED { "speed", PARAM_NUMBER, 0, "cells a second", "4", RANGE(0.001, 100000) }
#define ROUTING \
	{ "over", PARAM_CHOICE, 0, "follow the lines of a paths layer, or cross free cells", \
	  .choices = grounds }, \
	{ "avoid", PARAM_CHOICE, PARAM_LIST, "the kinds of portal not to use", .choices = portal_kinds }, \
	{ "smooth", PARAM_BOOL, 0, "cross cells in straight runs at any angle", .fallback = "false" }, \
	{ "clearance", PARAM_INTEGER, 0, "cells to keep from walls, where there is room", "0", \
	  RANGE(0, 32) }, \
	{ "nearest", PARAM_BOOL, 0, "to is a name or a class; take the cheapest to reach", \
	  .fallback = "false" }
#define ROUTE_RESULT \
	"cells, length, metres, seconds, object, and legs: each with floor, points, length, via"
#define MAP_RESULT \
	"the map: path, layout, cols, rows, first_col, first_row, tile_width, tile_height, bounds, " \
	"layers, properties, warnings, levels, geographic, attribution, floors, floor"
#define CAMERA_RESULT "the camera where it will stop: x, y, zoom, moving; level, lat, lon"

const struct command commands[COMMAND_COUNT] = {
	[COMMAND_STATUS] = {
		"status", "Show the screen, the map, the camera and the input devices",
		NO_PARAMS,
		"version, uptime, screen, map, camera, inputs, idle, error",
		"status",
	},
	[COMMAND_LOAD] = {
		"load", "Show a Tiled map, a picture, an SVG, a site or a tile pyramid; or keep the old one",
		PARAMS({ "path", PARAM_PATH, PARAM_REQUIRED, .help = "the map's file, or a z/x/y folder" },
		       { "layout", PARAM_CHOICE, 0, "lay the cells out this way, whatever the file says",
			 .choices = layouts },
		       KEEP_CAMERA, KEEP_ITEMS,
		       { "scheme", PARAM_CHOICE, 0, "geographic tiles' rows count from the north, or the south",
			 .choices = schemes }),
		MAP_RESULT,
		"load town.tmx",
	},
	[COMMAND_DEMO] = {
		"demo", "Show the built-in town",
		PARAMS({ "layout", PARAM_CHOICE, PARAM_POSITIONAL, "the town's grid", "diamond",
			 .choices = demo_layouts },
		       KEEP_CAMERA, KEEP_ITEMS),
		MAP_RESULT,
		"demo orthogonal",
	},
	[COMMAND_RELOAD] = {
		"reload", "Read the config file and the map again; a mistake in either changes nothing",
		NO_PARAMS,
		"map, and needs_restart: the options that changed and are not yet in force",
		"reload",
	},
	[COMMAND_NEW] = {
		"new", "Show an empty map with the layers ground and actors, for set-tiles to fill",
		PARAMS({ "layout", PARAM_CHOICE, PARAM_REQUIRED, "the grid", .choices = layouts },
		       { "cols", PARAM_INTEGER, PARAM_REQUIRED, "its columns", RANGE(1, 1e9) },
		       { "rows", PARAM_INTEGER, PARAM_REQUIRED, "its rows", RANGE(1, 1e9) },
		       { "tile_width", PARAM_INTEGER, PARAM_REQUIRED, "a cell's width in pixels",
			 RANGE(1, 32767) },
		       { "tile_height", PARAM_INTEGER, PARAM_REQUIRED, "a cell's height in pixels",
			 RANGE(1, 32767) },
		       { "tileset", PARAM_PATH, PARAM_REQUIRED,
			 .help = "an image to cut into tiles of that size, or a Tiled tileset" },
		       KEEP_CAMERA, KEEP_ITEMS),
		MAP_RESULT,
		"new orthogonal 40 30 32 32 tiles.png",
	},
	[COMMAND_SET_TILES] = {
		"set-tiles", "Write a block of tiles into a layer",
		PARAMS({ "layer", PARAM_NAME, PARAM_REQUIRED, .help = "the layer's name, or its id" },
		       { "col", PARAM_INTEGER, PARAM_REQUIRED, "the block's left column", COORDINATE },
		       { "row", PARAM_INTEGER, PARAM_REQUIRED, "its top row", COORDINATE },
		       { "gids", PARAM_ROW, PARAM_REQUIRED | PARAM_LIST,
			 "its rows, all as long; a gid of 0 empties the cell", RANGE(0, UINT32_MAX) }),
		"changed: the number of cells that now have another tile",
		"set-tiles ground 3 4 1,1,2 1,2,2",
	},
	[COMMAND_SCROLL] = {
		"scroll", "Move the view by a distance; a running move is extended",
		PARAMS({ "dx", PARAM_NUMBER, PARAM_REQUIRED, "screen pixels to the right", FAR },
		       { "dy", PARAM_NUMBER, PARAM_REQUIRED, "screen pixels down", FAR },
		       DURATION),
		CAMERA_RESULT,
		"scroll -120 40 --duration 300",
	},
	[COMMAND_SCROLL_TO] = {
		"scroll-to", "Bring a map pixel to the screen's top left",
		PARAMS({ "x", PARAM_NUMBER, PARAM_REQUIRED, "the map pixel's x", FAR },
		       { "y", PARAM_NUMBER, PARAM_REQUIRED, "the map pixel's y", FAR },
		       DURATION),
		CAMERA_RESULT,
		"scroll-to 0 0",
	},
	[COMMAND_CENTER] = {
		"center", "Bring a place to the middle of the screen",
		PARAMS({ "at", PARAM_PLACE, PARAM_REQUIRED, .help = "the place" },
		       DURATION,
		       { "zoom", PARAM_NUMBER, 0, "the zoom to end at, instead of the present one", ZOOM },
		       { "level", PARAM_NUMBER, 0, "the same as a level of a tile pyramid", RANGE(-30, 40) }),
		CAMERA_RESULT,
		"center 12,30 --duration 500",
	},
	[COMMAND_ZOOM] = {
		"zoom", "Zoom about a screen pixel, or the middle, within min_zoom and max_zoom",
		PARAMS({ "factor", PARAM_NUMBER, PARAM_POSITIONAL, "screen pixels per map pixel", ZOOM },
		       { "x", PARAM_NUMBER, PARAM_POSITIONAL, "the x that stays", NEAR_SCREEN },
		       { "y", PARAM_NUMBER, PARAM_POSITIONAL, "the y that stays", NEAR_SCREEN },
		       DURATION,
		       { "by", PARAM_NUMBER, 0, "multiply the zoom by this, instead of a factor", ZOOM }),
		CAMERA_RESULT,
		"zoom 2 --duration 300",
	},
	[COMMAND_FIT] = {
		"fit", "Zoom and move to show the whole map, or all of an object or an item",
		PARAMS({ "at", PARAM_PLACE, PARAM_POSITIONAL, .help = "the object or item; else the map" },
		       { "padding", PARAM_INTEGER, 0, "screen pixels to leave on each side", "0",
			 RANGE(0, 4096) },
		       DURATION,
		       { "match", PARAM_TEXT, 0, .help = "a glob on ids: show all of those items" }),
		CAMERA_RESULT,
		"fit --duration 500",
	},
	[COMMAND_PICK] = {
		"pick", "Tell what is at a screen pixel, or at a place",
		PARAMS({ "x", PARAM_INTEGER, PARAM_POSITIONAL, "the screen pixel's x", NEAR_SCREEN },
		       { "y", PARAM_INTEGER, PARAM_POSITIONAL, "the screen pixel's y", NEAR_SCREEN },
		       { "at", PARAM_PLACE, 0, .help = "a place, on screen or not, instead of x and y" }),
		"col, row, inside, map_x, map_y, tiles, objects, top, item, blocked, floor",
		"pick 400 240",
	},
	[COMMAND_LOCATE] = {
		"locate", "Tell where a place is, on the map and on the screen",
		PARAMS({ "at", PARAM_PLACE, PARAM_REQUIRED, .help = "the place" }),
		"col, row, inside, map_x, map_y, screen_x, screen_y, visible, floor",
		"locate 3,4",
	},
	[COMMAND_FLOOR] = {
		"floor", "Show another floor of a site, with the camera where it is; or list them",
		PARAMS({ "name", PARAM_TEXT, PARAM_POSITIONAL, .help = "the floor, in any letter case" }),
		"floors, and floor: the one that is shown",
		"floor",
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
		"map_y, floor, properties",
		"objects 'shop*'",
	},
	[COMMAND_MARKER] = {
		"marker", "Put a dot, an image or a tile at a place, or change or move one",
		PARAMS(ITEM_ID,
		       { "at", PARAM_PLACE, PARAM_POSITIONAL, .help = "the place; a new marker needs it" },
		       { "image", PARAM_PATH, PARAM_NULLABLE, .help = "a PNG, JPEG, WebP or SVG to show" },
		       { "gid", PARAM_INTEGER, PARAM_NULLABLE, "a tile of the map to show",
			 RANGE(1, UINT32_MAX) },
		       { "color", PARAM_COLOR, 0, "the dot's colour", .fallback = "#e8412c" },
		       { "label", PARAM_TEXT, PARAM_NULLABLE, .help = "text to show under it" },
		       { "size", PARAM_NUMBER, PARAM_NULLABLE,
			 "its longer side in pixels; 0 leaves only the label, null is its own",
			 RANGE(0, 4096) },
		       { "angle", PARAM_NUMBER, 0, "degrees clockwise, about its anchor", "0", COORDINATE },
		       { "anchor", PARAM_CHOICE, PARAM_NULLABLE, "the point of it that is at the place",
			 .choices = anchors },
		       { "layer", PARAM_NAME, PARAM_NULLABLE,
			 .help = "stand among this layer's tiles; null floats above the map" },
		       DURATION, Z_AND_TTL,
		       { "label_size", PARAM_NUMBER, 0, "the label's size in pixels", "15", LABEL_SIZE },
		       { "label_color", PARAM_COLOR, 0, "the label's colour", .fallback = "#202124" },
		       { "halo", PARAM_COLOR, PARAM_NULLABLE, "a colour round its letters; null is a plate",
			 .fallback = "null" },
		       PRIORITY, MIN_ZOOM,
		       { "max_zoom", PARAM_NUMBER, PARAM_NULLABLE, "and above this", "null", ZOOM }),
		"the item, with its label_rect on the screen",
		"marker me 12,30 --label 'You are here'",
	},
	[COMMAND_LINE] = {
		"line", "Draw a line through places, or change one",
		PARAMS(ITEM_ID, POINTS("the places; a new line needs two"), LINE_STYLE, Z_AND_TTL,
		       LINE_PATTERN),
		"the item",
		"line fence 3,4 9,4 9,12 --width 3",
	},
	[COMMAND_AREA] = {
		"area", "Fill a polygon or an object's shape, or change such an area",
		PARAMS(ITEM_ID, POINTS("three or more corners, or one object or cell"),
		       { "color", PARAM_COLOR, 0, "the fill; the edge is the same, solid",
			 .fallback = "#1a73e860" },
		       { "width", PARAM_NUMBER, 0, "the edge's width in screen pixels", "0",
			 RANGE(0, 256) },
		       Z_AND_TTL),
		"the item",
		"area closed 3,4 9,4 9,12 --color '#ff000080'",
	},
	[COMMAND_OVERLAY] = {
		"overlay", "Draw a GeoJSON or GPX file on a geographic map, or replace such an overlay",
		PARAMS({ "id", PARAM_TEXT, PARAM_REQUIRED, .help = "its name; naming it again replaces it" },
		       { "path", PARAM_PATH, PARAM_REQUIRED, .help = "the file" },
		       { "color", PARAM_COLOR, 0, "the colour of features that have none",
			 .fallback = "#1a73e8" },
		       { "width", PARAM_NUMBER, 0, "the same for the width of lines", "3", RANGE(0, 256) },
		       Z_AND_TTL),
		"the item, with feature_count and warnings",
		"overlay trail walk.gpx --color '#d03020'",
	},
	[COMMAND_LABELS] = {
		"labels", "Label each object of a layer or an overlay, as far as there is room",
		PARAMS(ITEM_ID,
		       { "layer", PARAM_NAME, PARAM_POSITIONAL,
			 .help = "an object layer's name or id, or an overlay's id; new labels need it" },
		       { "text", PARAM_TEXT, PARAM_NULLABLE, "the property to show; null is the name",
			 .fallback = "null" },
		       { "size", PARAM_NUMBER, 0, "the text's size in pixels", "15", LABEL_SIZE },
		       { "color", PARAM_COLOR, 0, "the text's colour", .fallback = "#202124" },
		       { "halo", PARAM_COLOR, PARAM_NULLABLE, "a colour round the letters; null is a plate",
			 .fallback = "#fff" },
		       PRIORITY, MIN_ZOOM, Z_AND_TTL),
		"the item, with label_count and shown_count",
		"labels names places --size 18",
	},
	[COMMAND_PANEL] = {
		"panel", "Fix a caption, a logo or a button to the screen, or change one",
		PARAMS(ITEM_ID,
		       { "text", PARAM_TEXT, PARAM_POSITIONAL,
			 .help = "its text; a new panel needs this or an image" },
		       { "image", PARAM_PATH, PARAM_NULLABLE, .help = "a PNG, JPEG, WebP or SVG, beside the text" },
		       ANCHORING("top-left"),
		       EXTENT("width", "its width, at which text wraps; null is as the text needs"),
		       { "size", PARAM_NUMBER, 0, "the text's size in pixels", "24", RANGE(1, 1024) },
		       { "color", PARAM_COLOR, 0, "the text's colour", .fallback = "#fff" },
		       { "background", PARAM_COLOR, 0, "the colour behind it", .fallback = "#202124e0" },
		       Z_AND_TTL,
		       EXTENT("height", "its height; null is as the text needs"),
		       { "align", PARAM_CHOICE, PARAM_NULLABLE,
			 "where its lines go; start is the right for right-to-left text", "null",
			 .choices = alignments },
		       { "padding", PARAM_INTEGER, PARAM_NULLABLE, "the space inside its edge", "null",
			 RANGE(0, 4096) },
		       { "radius", PARAM_INTEGER, PARAM_NULLABLE, "of its corners", "null", RANGE(0, 4096) },
		       { "bold", PARAM_BOOL, 0, "set the text in bold", .fallback = "false" },
		       { "lines", PARAM_INTEGER, PARAM_NULLABLE, "cut the text after this many", "null",
			 RANGE(1, 4096) },
		       { "image_side", PARAM_CHOICE, 0, "where the image goes", "top", .choices = sides },
		       { "pressed", PARAM_COLOR, PARAM_NULLABLE,
			 "the background under a finger; null shades it", .fallback = "null" },
		       { "passive", PARAM_BOOL, 0, "touches go through it", .fallback = "false" },
		       { "qr", PARAM_TEXT, PARAM_NULLABLE,
			 .help = "text to show as a QR code, in place of an image" }),
		CONTROL_RESULT,
		"panel title 'Ground floor' --anchor top",
	},
	[COMMAND_LIST] = {
		"list", "Fix a list that scrolls to the screen, or change one",
		PARAMS(ITEM_ID,
		       { "rows", PARAM_RECORD, PARAM_POSITIONAL | PARAM_LIST, "its rows",
			 .members = PARAMS({ "id", PARAM_TEXT, PARAM_REQUIRED, .help = "" },
					   { "text", PARAM_TEXT, PARAM_REQUIRED, .help = "" },
					   { "detail", PARAM_TEXT, PARAM_NULLABLE, .help = "" },
					   { "image", PARAM_PATH, PARAM_NULLABLE, .help = "" }) },
		       ANCHORING("top-left"), CONTROL_STYLE),
		CONTROL_RESULT "; row_count, scroll",
		"list places Bakery Inn Windmill",
	},
	[COMMAND_KEYBOARD] = {
		"keyboard", "Fix a text field and its keys to the screen, or change them",
		PARAMS(ITEM_ID,
		       { "rows", PARAM_TEXT, PARAM_POSITIONAL | PARAM_LIST,
			 .help = "the characters of each row of keys; a new keyboard has QWERTY" },
		       { "text", PARAM_TEXT, 0, .help = "what the field holds" },
		       ANCHORING("bottom"), CONTROL_STYLE),
		CONTROL_RESULT "; rows, text",
		"keyboard pin 123 456 789 0",
	},
	[COMMAND_REMOVE] = {
		"remove", "Remove markers, lines, panels and other items",
		PARAMS({ "id", PARAM_TEXT, PARAM_REQUIRED, .help = "an id, or a glob" }),
		"removed: how many",
		"remove 'bus-*'",
	},
	[COMMAND_ITEMS] = {
		"items", "List the markers, lines, panels and other items",
		PARAMS({ "id", PARAM_TEXT, PARAM_POSITIONAL, .help = "an id, or a glob" }),
		"items: each with id, kind, z, ttl, col, row, and what its kind has",
		"items 'bus-*'",
	},
	[COMMAND_ROUTE] = {
		"route", "Find the best way along paths or across cells, and draw it if it is given an id",
		PARAMS({ "from", PARAM_PLACE, PARAM_REQUIRED, .help = "where it starts" },
		       { "to", PARAM_PLACE, PARAM_REQUIRED, .help = "where it ends" },
		       { "id", PARAM_TEXT, 0, .help = "the line to draw it as" },
		       DIAGONAL, LINE_STYLE, Z_AND_TTL, LINE_PATTERN, ROUTING),
		ROUTE_RESULT,
		"route hero 12,15 --id way",
	},
	[COMMAND_WALK] = {
		"walk", "Send a marker the way that route would find",
		PARAMS({ "id", PARAM_TEXT, PARAM_REQUIRED, .help = "the marker" },
		       { "to", PARAM_PLACE, PARAM_REQUIRED, .help = "where to" },
		       SPEED, DIAGONAL, ROUTING),
		ROUTE_RESULT,
		"walk hero 12,15 --speed 6",
	},
	[COMMAND_BLOCK] = {
		"block", "Close a door, a portal, a path or an area to routes, or open it; or list them",
		PARAMS({ "name", PARAM_TEXT, PARAM_POSITIONAL, .help = "the name of the objects" },
		       { "on", PARAM_BOOL, PARAM_POSITIONAL, "false opens them again", .fallback = "true" }),
		"blocked: the names of all that are closed",
		"block Fountain",
	},
	[COMMAND_FOLLOW] = {
		"follow", "Have the camera keep a marker in view",
		PARAMS({ "id", PARAM_TEXT, PARAM_POSITIONAL | PARAM_NULLABLE,
			 .help = "the marker; none stops it" }),
		"the camera, and id",
		"follow hero",
	},
	[COMMAND_STEER] = {
		"steer", "Have keys and taps move a marker, which blocked cells stop",
		PARAMS({ "id", PARAM_TEXT, PARAM_POSITIONAL | PARAM_NULLABLE,
			 .help = "the marker; none stops it" },
		       SPEED, DIAGONAL),
		"id",
		"steer hero",
	},
	[COMMAND_WAIT] = {
		"wait", "Wait until the camera rests and every earlier change is on the display",
		PARAMS({ "id", PARAM_TEXT, PARAM_POSITIONAL, .help = "a marker that must rest too" },
		       { "max", PARAM_NUMBER, 0, "give up after this many milliseconds", "60000",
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
		"frames, late_frames, pixels_drawn, pixels_copied, frame_us, tiles",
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
		       { "keys", PARAM_BOOL, 0, "keys move the camera", .fallback = "true" },
		       { "hud", PARAM_BOOL, 0, "show the frame time and the share of pixels reused",
			 .fallback = "false" },
		       { "animate", PARAM_BOOL, 0, "run animated tiles; false shows their first frame",
			 .fallback = "true" },
		       { "min_zoom", PARAM_NUMBER, PARAM_NULLABLE,
			 "how far out it can zoom; null is the whole map, or 1 if that is less", "null",
			 ZOOM_LIMIT },
		       { "max_zoom", PARAM_NUMBER, PARAM_NULLABLE,
			 "how far in it can zoom; left alone or null, a plan gets more", "8", ZOOM_LIMIT },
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
		       { "home_zoom", PARAM_NUMBER, 0, "the zoom at home", "1", ZOOM_LIMIT },
		       { "font", PARAM_TEXT, 0, "the family of labels and panels", .fallback = "sans" },
		       { "brightness", PARAM_NUMBER, PARAM_NULLABLE, "of the backlight; null leaves it alone",
			 "null", RANGE(0, 1) },
		       { "idle_dim", PARAM_NUMBER, 0,
			 "milliseconds without input until the backlight dims; 0 is never", "0",
			 RANGE(0, DAY_MS) },
		       { "blank_by", PARAM_CHOICE, 0, "how the screen goes dark", "display",
			 .choices = blankers },
		       { "attribution", PARAM_BOOL, 0, "show the map's attribution in a corner",
			 .fallback = "true" },
		       { "declutter", PARAM_BOOL, 0, "hide the markers' labels that would overlap others",
			 .fallback = "false" },
		       { "inset", PARAM_SIDES, 0, "screen pixels that controls cover, which the camera avoids",
			 "0,0,0,0", RANGE(0, 16384) }),
		"all settings",
		"set hud=true background=#203040",
	},
	[COMMAND_DUMP] = {
		"dump", "List the requests that rebuild what scripts have set up",
		NO_PARAMS,
		"requests, which tilepanctl prints as lines for tilepanctl - to run",
		"dump",
	},
	[COMMAND_FORGET] = {
		"forget", "Empty the file of --state, so that the next start is from the config",
		NO_PARAMS,
		"nothing",
		"forget",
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
	[COMMAND_CALIBRATE] = {
		"calibrate", "Show five targets to touch, and calibrate the touch panel by them",
		PARAMS({ "max", PARAM_NUMBER, 0, "give up after this many milliseconds", "60000",
			 RANGE(0, DAY_MS) }),
		"matrix: six numbers, which tilepanctl prints as a line for the config",
		"calibrate",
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
