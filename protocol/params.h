/* Parameters described as data, and the checking of JSON values and typed words against them. */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

enum param_type {
	PARAM_BOOL,
	PARAM_INTEGER, /* 3.0 is one too */
	PARAM_NUMBER,
	PARAM_TEXT,
	PARAM_NAME, /* text, or a number that is an id */
	PARAM_PATH, /* text that a client makes absolute */
	PARAM_CHOICE,
	PARAM_COLOR,
	PARAM_PLACE,
	PARAM_ROW,    /* an array of whole numbers, typed with commas between */
	PARAM_SIDES,  /* such a row of four: top, right, bottom and left */
	PARAM_RECORD, /* an object with `members`; only in a list */
};

enum param_flag {
	PARAM_REQUIRED = 1 << 0,   /* and goes by position on a command line */
	PARAM_POSITIONAL = 1 << 1, /* optional, yet may go by position */
	PARAM_NULLABLE = 1 << 2,   /* null is a value of its own */
	PARAM_LIST = 1 << 3,	   /* an array of the type */
};

/* A table of these ends with a row that has no name. */
struct param {
	const char *name;
	enum param_type type;
	unsigned flags;
	const char *help;
	/* The default, as a user would type it, or NULL. */
	const char *fallback;
	double min, max;
	const char *const *choices; /* ends with NULL */
	const struct param *members;
};

/* Letter case does not count, and '-' is '_'. NULL if there is none. */
const struct param *param_find(const struct param *params, const char *name);

/* The index of `text` among the choices, in any letter case, or -1. */
int param_choice(const struct param *param, const char *text);

/* Whether the value has the parameter's type and is in its range. The error names the parameter. */
bool param_check(const struct param *param, const json_t *value, struct error *error);

/* Checks each member of an object, and that none is unknown or missing. NULL has no members. */
bool params_check(const struct param *params, const json_t *object, struct error *error);

/*
 * A typed word as a new JSON value of the parameter's type (for a list, one element), or NULL if
 * it cannot be one. Ranges and choices are left to param_check().
 */
json_t *param_from_word(const struct param *param, const char *word, struct error *error);

/* Adds a typed "NAME=VALUE" to the object. */
bool params_assign(const struct param *params, json_t *object, const char *assignment,
		   struct error *error);

/* What the parameter takes, to follow "must be": "a whole number from 0 to 9". */
void param_describe(const struct param *param, char *text, size_t size);
