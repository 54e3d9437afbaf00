/*
 * The one table of commands. The daemon validates from it; the CLI parses and prints help from it.
 */
#pragma once

#include "protocol/params.h"

enum command_id {
	COMMAND_STATUS,
	COMMAND_LOAD,
	COMMAND_DEMO,
	COMMAND_RELOAD,
	COMMAND_NEW,
	COMMAND_SET_TILES,
	COMMAND_SCROLL,
	COMMAND_SCROLL_TO,
	COMMAND_CENTER,
	COMMAND_ZOOM,
	COMMAND_FIT,
	COMMAND_PICK,
	COMMAND_LOCATE,
	COMMAND_FLOOR,
	COMMAND_LAYER,
	COMMAND_OBJECTS,
	COMMAND_MARKER,
	COMMAND_LINE,
	COMMAND_AREA,
	COMMAND_OVERLAY,
	COMMAND_LABELS,
	COMMAND_PANEL,
	COMMAND_LIST,
	COMMAND_KEYBOARD,
	COMMAND_REMOVE,
	COMMAND_ITEMS,
	COMMAND_ROUTE,
	COMMAND_WALK,
	COMMAND_BLOCK,
	COMMAND_FOLLOW,
	COMMAND_STEER,
	COMMAND_WAIT,
	COMMAND_SCREENSHOT,
	COMMAND_REDRAW,
	COMMAND_BLANK,
	COMMAND_STATS,
	COMMAND_SET,
	COMMAND_DUMP,
	COMMAND_FORGET,
	COMMAND_SUBSCRIBE,
	COMMAND_TOUCH,
	COMMAND_KEY,
	COMMAND_CALIBRATE,
	COMMAND_COUNT,
};

enum event_id {
	EVENT_TAP,
	EVENT_KEY,
	EVENT_CAMERA,
	EVENT_MAP,
	EVENT_DROPPED,
	EVENT_LONG_PRESS,
	EVENT_IDLE,
	EVENT_ACTIVE,
	EVENT_INPUT,
	EVENT_ARRIVE,
	EVENT_ENTER,
	EVENT_LEAVE,
	EVENT_STEP,
	EVENT_DISPLAY,
	EVENT_SCAN,
	EVENT_TEXT,
	EVENT_FLOOR,
	EVENT_COUNT,
};

struct command {
	const char *name;
	const char *summary;
	const struct param *params;
	const char *result;
	const char *example; /* the words after "tilepanctl" */
};

/* Indexed by command_id. The parameters of `set` are the table of settings. */
extern const struct command commands[COMMAND_COUNT];

/* Indexed by event_id, and ends with NULL. */
extern const char *const event_names[EVENT_COUNT + 1];

/* NULL if there is none. */
const struct command *command_find(const char *name);
