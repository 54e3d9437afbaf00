/*
 * GeoJSON. A tree of a file, or of one long coast, would take twenty times its size. So members are
 * found by their brackets and coordinates are read where they lie. Jansson gets the rest.
 */
#include <glib.h>
#include <stdlib.h>

#include "base/file.h"
#include "protocol/json_guard.h"
#include "protocol/text.h"
#include "scene/overlay/builder.h"

#define MAX_DEPTH 16 /* of collections */

struct geojson {
	struct builder *builder;
	struct error *error;
	const char *next, *end; /* after a failure, `next` is at the fault */
};

enum member {
	TYPE,
	CRS,
	FEATURES,
	GEOMETRY,
	GEOMETRIES,
	COORDINATES,
	PROPERTIES,
	MEMBER_COUNT
};

/* Where each member's value starts. NULL if it is absent, or null. */
struct members {
	const char *values[MEMBER_COUNT];
	char type[32];
};

static const struct geometry {
	const char *type;
	int depth; /* of the arrays round a position */
	enum {
		DOTS,
		LINES,
		RINGS
	} parts;
} geometries[] = {
	{ "Point", 0, DOTS },	    { "MultiPoint", 1, DOTS },
	{ "LineString", 1, LINES }, { "MultiLineString", 2, LINES },
	{ "Polygon", 2, RINGS },    { "MultiPolygon", 3, RINGS },
};

/* Past white space, and the separator that a sequence of texts may have. */
static char peek(struct geojson *json)
{
	while (json->next < json->end && *json->next && strchr(" \t\r\n\x1e", *json->next))
		json->next++;
	return json->next < json->end ? *json->next : '\0';
}

static bool accept(struct geojson *json, const char *word)
{
	size_t length = strlen(word);
	bool is_there = peek(json) && (size_t)(json->end - json->next) >= length &&
			memcmp(json->next, word, length) == 0;

	json->next += is_there ? length : 0;
	return is_there;
}

static bool fail_syntax(struct geojson *json, const char *cause)
{
	if (json->next == json->end)
		return fail(json->error, ERROR_INVALID, "the file ends too soon");
	return fail(json->error, ERROR_INVALID, "not valid JSON: %s", cause);
}

static bool expect(struct geojson *json, const char *word)
{
	char cause[] = "? is missing";

	*cause = *word;
	return accept(json, word) || fail_syntax(json, cause);
}

/* Where the value ends that starts next, if it is valid. */
static const char *end_of_value(struct geojson *json)
{
	bool is_quoted = false;
	size_t depth = 0;

	peek(json);
	for (const char *at = json->next; at < json->end; at++) {
		if (is_quoted && *at == '\\')
			at += at + 1 < json->end;
		else if (*at == '"')
			is_quoted = !is_quoted;
		else if (is_quoted)
			continue;
		else if (*at == '{' || *at == '[')
			depth++;
		else if (depth == 0 && (*at == ',' || *at == ':' || *at == '}' || *at == ']'))
			return at;
		else if ((*at == '}' || *at == ']') && --depth == 0)
			return at + 1;
	}
	return json->end;
}

struct parsing {
	const char *text;
	size_t length;
	json_error_t why;
};

/* An id can be too large for an integer. */
static void *parse(void *data)
{
	struct parsing *parsing = data;
	json_t *value = json_loadb(parsing->text, parsing->length, JSON_DECODE_ANY, &parsing->why);

	if (value || json_error_code(&parsing->why) != json_error_numeric_overflow)
		return value;
	return json_loadb(parsing->text, parsing->length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL,
			  &parsing->why);
}

static bool fail_parsing(struct geojson *json, const json_error_t *why)
{
	json->next += why->position;
	if (json_error_code(why) == json_error_invalid_utf8)
		return fail(json->error, ERROR_INVALID, "%s; save the file as UTF-8", why->text);
	return fail_syntax(json, json_error_code(why) == json_error_null_character
					 ? "a text holds \\u0000"
					 : why->text);
}

typedef bool value_reader(struct builder *builder, json_t *value, void *data);

/* With no reader, the value is only checked. */
static bool read_value(struct geojson *json, value_reader *read, void *data)
{
	struct budget *budget = json->builder->scratch.budget;
	const char *end = end_of_value(json);
	struct parsing parsing = { json->next, .length = (size_t)(end - json->next) };
	size_t borrowed = json_guard_tree_size(parsing.text, parsing.length);
	void *value = NULL;

	if (!budget_take(budget, borrowed, json->error))
		return false;

	bool ok = (json_guard(parse, &parsing, &value) || fail_memory(json->error)) &&
		  (value || fail_parsing(json, &parsing.why)) &&
		  (!read || read(json->builder, value, data));

	json_decref(value);
	budget_give(budget, borrowed);
	if (ok)
		json->next = end;
	return ok;
}

static bool note_type(struct builder *builder, json_t *type, void *data)
{
	struct members *members = data;

	if (json_is_string(type))
		g_strlcpy(members->type, json_string_value(type), sizeof(members->type));
	return true;
}

/* Old files may name another system than WGS 84. The degrees of these are as good. */
static bool check_crs(struct builder *builder, json_t *crs, void *unused)
{
	static const char *const degrees[] = { "CRS84", "4326", "4979", "4258", "4269",
					       "4283",	"7844", "4674", "6668" };
	const char *name =
		json_string_value(json_object_get(json_object_get(crs, "properties"), "name"));

	for (size_t i = 0; name && i < LENGTH(degrees); i++) {
		if (strcasestr(name, degrees[i]))
			return true;
	}
	return !name || fail(builder->error, ERROR_INVALID,
			     "its crs, %.100s, is projected or not WGS 84; " OVERLAY_ADVICE, name);
}

static bool read_member(struct geojson *json, struct members *members)
{
	static const char *const keys[MEMBER_COUNT] = { "\"type\"",	  "\"crs\"",
							"\"features\"",	  "\"geometry\"",
							"\"geometries\"", "\"coordinates\"",
							"\"properties\"" };
	enum member member = 0;

	while (member < MEMBER_COUNT && !accept(json, keys[member]))
		member++;
	if (member == MEMBER_COUNT)
		return (peek(json) == '"' || expect(json, "\"")) && read_value(json, NULL, NULL) &&
		       expect(json, ":") && read_value(json, NULL, NULL);
	if (!expect(json, ":"))
		return false;
	if (accept(json, "null"))
		return true;
	members->values[member] = json->next;
	if (member == TYPE || member == CRS)
		return read_value(json, member == TYPE ? note_type : check_crs, members);
	json->next = end_of_value(json);
	return true;
}

static bool read_members(struct geojson *json, struct members *members)
{
	*members = (struct members){ 0 };
	if (!expect(json, "{"))
		return false;
	if (accept(json, "}"))
		return true;
	do {
		if (!read_member(json, members))
			return false;
	} while (accept(json, ","));
	return expect(json, "}");
}

/* The text ends with a 0, which stops strtod(). */
static bool read_number(struct geojson *json, double *number)
{
	char first = peek(json), *end;

	*number = strtod(json->next, &end);
	if ((first != '-' && !g_ascii_isdigit(first)) || end == json->next || !isfinite(*number))
		return false;
	json->next = end;
	return true;
}

static bool fail_shape(struct geojson *json, const struct geometry *geometry)
{
	return fail(json->error, ERROR_INVALID,
		    "the coordinates of a %s must be %.*slongitude, latitude%.*s", geometry->type,
		    geometry->depth + 1, "[[[[", geometry->depth + 1, "]]]]");
}

/* After its bracket. What follows the latitude, such as a height, is passed over. */
static bool read_position(struct geojson *json, const struct geometry *geometry)
{
	struct position position;

	if (!read_number(json, &position.lon) || !accept(json, ",") ||
	    !read_number(json, &position.lat))
		return fail_shape(json, geometry);
	while (accept(json, ",")) {
		if (!read_number(json, &(double){ 0 }) && !read_value(json, NULL, NULL))
			return false;
	}
	return builder_add_point(json->builder, position) && expect(json, "]");
}

static bool read_coordinates(struct geojson *json, const struct geometry *geometry, int depth)
{
	if (!accept(json, "["))
		return fail_shape(json, geometry);
	if (accept(json, "]"))
		return true;
	if (depth == 0)
		return read_position(json, geometry);
	do {
		if (!read_coordinates(json, geometry, depth - 1))
			return false;
	} while (accept(json, ","));
	if (!expect(json, "]"))
		return false;
	if (depth == 1 && geometry->parts == LINES)
		return builder_end_line(json->builder, false);
	if (depth < 3 && geometry->parts == RINGS)
		return depth == 1 ? builder_end_ring(json->builder)
				  : builder_end_polygon(json->builder);
	return true;
}

typedef bool object_reader(struct geojson *json, const struct members *members, int depth);

static bool read_object(struct geojson *json, object_reader *read, int depth)
{
	struct members members;

	if (depth > MAX_DEPTH)
		return fail(json->error, ERROR_LIMIT, "its collections are more than %d deep",
			    MAX_DEPTH);
	if (!read_members(json, &members))
		return false;

	const char *end = json->next;

	json->next = members.values[TYPE] ? members.values[TYPE] : end;
	if (!read(json, &members, depth))
		return false;
	json->next = end;
	return true;
}

/* It may be NULL. */
static bool read_list(struct geojson *json, const char *list, object_reader *read, int depth)
{
	if (!list)
		return true;
	json->next = list;
	if (!expect(json, "["))
		return false;
	if (accept(json, "]"))
		return true;
	do {
		if (!accept(json, "null") && !read_object(json, read, depth + 1))
			return false;
	} while (accept(json, ","));
	return expect(json, "]");
}

static bool read_geometry(struct geojson *json, const struct members *members, int depth)
{
	for (const struct geometry *each = geometries; each < geometries + LENGTH(geometries);
	     each++) {
		if (!text_is(members->type, each->type))
			continue;
		if (!members->values[COORDINATES])
			return true;
		json->next = members->values[COORDINATES];
		return read_coordinates(json, each, each->depth) &&
		       (each->parts != DOTS || builder_end_dots(json->builder));
	}
	if (text_is(members->type, "GeometryCollection"))
		return read_list(json, members->values[GEOMETRIES], read_geometry, depth);
	if (!*members->type)
		return fail(json->error, ERROR_INVALID,
			    "it is not GeoJSON, since it has no \"type\"");
	return fail(json->error, ERROR_INVALID, "\"%s\" is not one of GeoJSON's types",
		    members->type);
}

static bool end_feature(struct builder *builder, json_t *properties, void *unused)
{
	return builder_end_feature(builder, "", json_is_object(properties) ? properties : NULL);
}

/* A feature, or a collection of them. A geometry by itself is a feature too. */
static bool read_feature(struct geojson *json, const struct members *members, int depth)
{
	const char *const *values = members->values;

	if (values[FEATURES] || text_is(members->type, "FeatureCollection"))
		return read_list(json, values[FEATURES], read_feature, depth);
	if (values[GEOMETRY]) {
		json->next = values[GEOMETRY];
		if (!read_object(json, read_geometry, depth + 1))
			return false;
	} else if (!text_is(members->type, "Feature") && !read_geometry(json, members, depth)) {
		return false;
	}
	if (!values[PROPERTIES])
		return end_feature(json->builder, NULL, NULL);
	json->next = values[PROPERTIES];
	return read_value(json, end_feature, NULL);
}

/* Some programs write a bare list of features, or one on each line. */
static bool read_all(struct geojson *json)
{
	if (peek(json) != '{' && peek(json) != '[')
		return fail(json->error, ERROR_INVALID, "it is neither GeoJSON nor GPX");
	do {
		if (!(peek(json) == '[' ? read_list(json, json->next, read_feature, 0)
					: read_object(json, read_feature, 0)))
			return false;
	} while (peek(json) || json->next < json->end);
	return true;
}

bool geojson_read(struct builder *builder, const char *path)
{
	size_t size;
	char *text = (char *)file_load(&builder->scratch, path, &size, builder->error);
	unsigned long line = 1;

	if (!text)
		return false;

	struct geojson json = { builder, builder->error, skip_blanks(text), text + size };

	if (read_all(&json)) {
		pool_free(&builder->scratch, text);
		return true;
	}
	for (const char *each = text; each < json.next; each++)
		line += *each == '\n';
	error_locate(builder->error, "%s:%lu", path, line);
	return false;
}
