/*
 * GeoJSON. A tree of a whole file would take twenty times its size, so a collection's features are
 * found by their brackets, and jansson gets them one at a time.
 */
#include "base/file.h"
#include "protocol/json_guard.h"
#include "protocol/text.h"
#include "scene/overlay/builder.h"

struct geojson {
	struct builder *builder;
	struct error *error;
	const char *next, *end;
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

static bool is_type(const json_t *object, const char *type)
{
	const char *given = json_string_value(json_object_get(object, "type"));

	return given && text_is(given, type);
}

/* Any third number is a height. */
static bool read_coordinates(struct builder *builder, const struct geometry *geometry,
			     const json_t *array, int depth)
{
	const json_t *lon = json_array_get(array, 0), *lat = json_array_get(array, 1);

	if (!json_is_array(array) ||
	    (depth == 0 && lon && !(json_is_number(lon) && json_is_number(lat))))
		return fail(builder->error, ERROR_INVALID,
			    "the coordinates of a %s must be %.*slongitude, latitude%.*s",
			    geometry->type, geometry->depth + 1, "[[[[", geometry->depth + 1,
			    "]]]]");
	if (depth == 0)
		return !lon ||
		       builder_add_point(builder, (struct position){ json_number_value(lat),
								     json_number_value(lon) });
	for (size_t i = 0; i < json_array_size(array); i++) {
		if (!read_coordinates(builder, geometry, json_array_get(array, i), depth - 1))
			return false;
	}
	if (depth == 1 && geometry->parts == LINES)
		return builder_end_line(builder, false);
	if (depth < 3 && geometry->parts == RINGS)
		return depth == 1 ? builder_end_ring(builder) : builder_end_polygon(builder);
	return true;
}

/*
 * Old files may name another system than WGS 84's degrees. Those of Europe and America are as good.
 */
static bool check_crs(const json_t *crs, struct error *error)
{
	static const char *const degrees[] = { "CRS84", "4326", "4979", "4258", "4269",
					       "4283",	"7844", "4674", "6668" };
	const char *name =
		json_string_value(json_object_get(json_object_get(crs, "properties"), "name"));

	for (size_t i = 0; name && i < LENGTH(degrees); i++) {
		if (strcasestr(name, degrees[i]))
			return true;
	}
	return !name || fail(error, ERROR_INVALID,
			     "its crs is %.100s, so its coordinates are projected, or not WGS 84; "
			     "convert the "
			     "file with `ogr2ogr -t_srs EPSG:4326`",
			     name);
}

static bool read_geometry(struct builder *builder, const json_t *object)
{
	const json_t *members = json_object_get(object, "geometries"),
		     *coordinates = json_object_get(object, "coordinates");
	const char *type = json_string_value(json_object_get(object, "type"));

	if (!object || json_is_null(object) || json_is_null(coordinates))
		return true;
	if (!check_crs(json_object_get(object, "crs"), builder->error))
		return false;
	for (size_t i = 0; i < LENGTH(geometries); i++) {
		if (is_type(object, geometries[i].type))
			return read_coordinates(builder, &geometries[i], coordinates,
						geometries[i].depth) &&
			       (geometries[i].parts != DOTS || builder_end_dots(builder));
	}
	if (!is_type(object, "GeometryCollection"))
		return type ? fail(builder->error, ERROR_INVALID,
				   "\"%.60s\" is not one of GeoJSON's types", type)
			    : fail(builder->error, ERROR_INVALID,
				   "it is not GeoJSON, since it has no \"type\"");
	for (size_t i = 0; i < json_array_size(members); i++) {
		if (!read_geometry(builder, json_array_get(members, i)))
			return false;
	}
	return true;
}

/* A geometry by itself is a feature too. */
static bool read_feature(struct builder *builder, const json_t *object)
{
	const json_t *geometry = json_object_get(object, "geometry");
	json_t *properties = json_object_get(object, "properties");

	if (is_type(object, "FeatureCollection"))
		return fail(builder->error, ERROR_INVALID,
			    "a FeatureCollection needs a list of \"features\"");
	return check_crs(json_object_get(object, "crs"), builder->error) &&
	       read_geometry(builder, geometry || is_type(object, "Feature") ? geometry : object) &&
	       builder_end_feature(builder, "", json_is_object(properties) ? properties : NULL);
}

static bool read_crs(struct builder *builder, const json_t *crs)
{
	return check_crs(crs, builder->error);
}

/* Past white space, and the separator that a sequence of texts may have. */
static char peek(struct geojson *json)
{
	while (json->next < json->end && *json->next && strchr(" \t\r\n\x1e", *json->next))
		json->next++;
	return json->next < json->end ? *json->next : '\0';
}

static bool accept(struct geojson *json, char mark)
{
	bool is_there = peek(json) == mark;

	json->next += is_there;
	return is_there;
}

static bool expect(struct geojson *json, char mark)
{
	if (accept(json, mark))
		return true;
	if (json->next == json->end)
		return fail(json->error, ERROR_INVALID, "the file ends too soon");
	return fail(json->error, ERROR_INVALID, "not valid JSON: '%c' is missing", mark);
}

/* Where the value ends that starts next, if it is valid. */
static const char *end_of_value(struct geojson *json)
{
	const char *at = (peek(json), json->next);
	bool is_quoted = false;

	for (int depth = 0; at < json->end; at++) {
		if (is_quoted && *at == '\\' && at + 1 < json->end)
			at++;
		else if (*at == '"')
			is_quoted = !is_quoted;
		else if (is_quoted)
			continue;
		else if (*at == '{' || *at == '[')
			depth++;
		else if (depth == 0 && (*at == ',' || *at == ':' || *at == '}' || *at == ']'))
			break;
		else if ((*at == '}' || *at == ']') && --depth == 0)
			return at + 1;
	}
	return at;
}

struct parsing {
	const char *text;
	size_t length;
	json_error_t why;
};

static void *parse(void *data)
{
	struct parsing *parsing = data;

	return json_loadb(parsing->text, parsing->length, JSON_DECODE_ANY, &parsing->why);
}

/* After a failure, `next` is at the fault. With no reader, the value is only checked. */
static bool read_value(struct geojson *json,
		       bool (*read)(struct builder *builder, const json_t *value))
{
	struct budget *budget = json->builder->scratch.budget;
	const char *end = end_of_value(json);
	struct parsing parsing = { json->next, .length = (size_t)(end - json->next) };
	size_t borrowed = json_guard_tree_size(parsing.text, parsing.length);
	void *value = NULL;

	if (!budget_take(budget, borrowed, json->error))
		return false;

	bool ok = json_guard(parse, &parsing, &value) || fail_memory(json->error);

	if (ok && !value) {
		json->next += parsing.why.position;
		ok = end == json->end && json_error_code(&parsing.why) ==
						 json_error_premature_end_of_input
			     ? fail(json->error, ERROR_INVALID, "the file ends too soon")
			     : fail(json->error, ERROR_INVALID, "not valid JSON: %s",
				    parsing.why.text);
	}
	ok = ok && (!read || read(json->builder, value));
	json_decref(value);
	budget_give(budget, borrowed);
	if (ok)
		json->next = end;
	return ok;
}

static bool read_features(struct geojson *json)
{
	if (!expect(json, '['))
		return false;
	if (accept(json, ']'))
		return true;
	do {
		if (!read_value(json, read_feature))
			return false;
	} while (accept(json, ','));
	return expect(json, ']');
}

static bool is_key(struct geojson *json, const char *quoted)
{
	return peek(json) && (size_t)(json->end - json->next) >= strlen(quoted) &&
	       memcmp(json->next, quoted, strlen(quoted)) == 0;
}

/* Whether the object that starts next has a list of features. It does not move on. */
static bool is_collection(struct geojson json)
{
	for (char mark = '{'; accept(&json, mark); mark = ',') {
		bool is_features = is_key(&json, "\"features\"");

		json.next = end_of_value(&json);
		if (!accept(&json, ':'))
			return false;
		if (is_features)
			return peek(&json) == '[';
		json.next = end_of_value(&json);
	}
	return false;
}

static bool read_collection(struct geojson *json)
{
	for (char mark = '{'; accept(json, mark); mark = ',') {
		bool is_features = is_key(json, "\"features\""), is_crs = is_key(json, "\"crs\"");

		if (!read_value(json, NULL) || !expect(json, ':') ||
		    !(is_features ? read_features(json)
				  : read_value(json, is_crs ? read_crs : NULL)))
			return false;
	}
	return expect(json, '}');
}

/* Some programs write a bare list of features, or one on each line. */
static bool read_all(struct geojson *json)
{
	if (peek(json) != '{' && peek(json) != '[')
		return fail(json->error, ERROR_INVALID, "it is neither GeoJSON nor GPX");
	do {
		bool ok = peek(json) == '['	 ? read_features(json)
			  : is_collection(*json) ? read_collection(json)
						 : read_value(json, read_feature);

		if (!ok)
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

	size_t skipped = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	struct geojson json = { builder, builder->error, text + skipped, text + size };

	if (read_all(&json)) {
		pool_free(&builder->scratch, text);
		return true;
	}
	for (const char *each = text; each < json.next; each++)
		line += *each == '\n';
	error_locate(builder->error, "%s:%lu", path, line);
	return false;
}
