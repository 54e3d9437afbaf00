/* The JSON-RPC 2.0 envelope, and the limits of the wire. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/error.h"
#include "protocol/lines.h"

#define WIRE_MAX_LINE ((size_t)1024 * 1024)
#define WIRE_MAX_UNREAD ((size_t)1024 * 1024)
#define WIRE_MAX_BATCH 4096
#define WIRE_MAX_CLIENTS 256
#define WIRE_MAX_TEXT 4096
#define WIRE_MAX_ITEMS 65536
#define WIRE_MAX_POINTS 16384
/* The second is for a pyramid. The daemon holds a request to the limit of the map that is shown. */
#define WIRE_MAX_COORDINATE 1e9
#define WIRE_MAX_FAR 1e13
/* Even if a map then does not fit, since a pyramid is halved at most 30 times. */
#define WIRE_MIN_ZOOM 1e-9

/* How every value is written: on one line, and 0.1 as 0.1. */
#define WIRE_JSON_FLAGS (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

/* The parts of a request. They belong to the message that they were found in. */
struct request {
	json_t *id; /* NULL if no reply is wanted */
	const char *method;
	json_t *params; /* an object, or NULL */
};

/* One line as a new JSON value, or NULL. */
json_t *wire_parse(const char *line, size_t length, struct error *error);

/* On failure `request->id` is still set for the reply. It is null if no usable id was given. */
bool wire_open_request(json_t *message, struct request *request, struct error *error);

/* It carries the first of its error, its text and its result that is not NULL. */
struct reply {
	json_t *id;
	const struct error *error;
	json_t *result;
	struct lines *text; /* a result that is JSON already, for lines_append() */
};

/* Adds the reply, without a line end. Without memory it returns false, perhaps half way. */
bool wire_add_reply(struct lines *lines, const struct reply *reply);

/* A new message, or NULL without memory. It takes over `params`. */
json_t *wire_event(const char *name, json_t *params);

/* A new number, which is written without a fraction if it is whole. */
json_t *wire_number(double number);

/* From 0xAARRGGBB, not premultiplied. */
json_t *wire_color(uint32_t argb);
