/* GPX. Each waypoint, route and track is a feature, and each of a track's segments is a line. */
#include <glib.h>
#include <string.h>

#include "base/xml.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "scene/overlay/builder.h"

static const struct kind {
	const char *element, *class_name, *point;
} kinds[] = { { "wpt", "waypoint", NULL },
	      { "rte", "route", "rtept" },
	      { "trk", "track", "trkpt" } };

/* The children of a feature that become its properties. */
static const char *const fields[] = { "name", "desc", "cmt",  "type",  "sym",
				      "src",  "ele",  "time", "number" };

struct gpx {
	struct builder *builder;
	int depth;		 /* of the element in hand: 1 is <gpx> */
	const struct kind *kind; /* of the feature in hand, or NULL */
	bool is_in_segment;
	json_t *properties;
	const char *field; /* whose text this is, or NULL */
	size_t length;
	char text[WIRE_MAX_TEXT + 1];
};

static bool read_point(struct builder *builder, const char *name, const char **attributes)
{
	const char *lat = xml_attribute(attributes, "lat"), *lon = xml_attribute(attributes, "lon");
	struct position position;

	if (!lat || !lon || !text_to_number(lat, &position.lat) ||
	    !text_to_number(lon, &position.lon))
		return fail(builder->error, ERROR_INVALID,
			    "<%.20s> needs lat and lon in degrees, not \"%.40s\" and \"%.40s\"",
			    name, lat ? lat : "", lon ? lon : "");
	return builder_add_point(builder, position);
}

static bool open_feature(struct gpx *gpx, const char *name, const char **attributes)
{
	for (size_t i = 0; i < LENGTH(kinds); i++) {
		if (xml_name_is(name, kinds[i].element))
			gpx->kind = &kinds[i];
	}
	if (!gpx->kind)
		return true;
	gpx->properties = json_object();
	if (!gpx->properties)
		return fail_memory(gpx->builder->error);
	return gpx->kind->point ||
	       (read_point(gpx->builder, name, attributes) && builder_end_dots(gpx->builder));
}

static bool on_open(void *data, const char *name, const char **attributes)
{
	struct gpx *gpx = data;

	if (++gpx->depth == 1)
		return xml_name_is(name, "gpx") ||
		       fail(gpx->builder->error, ERROR_INVALID,
			    "it starts with <%.40s>, and is neither GeoJSON nor GPX", name);
	if (gpx->depth == 2)
		return open_feature(gpx, name, attributes);
	if (!gpx->kind || gpx->depth > 3 + gpx->is_in_segment)
		return true;
	if (gpx->kind->point && xml_name_is(name, gpx->kind->point))
		return read_point(gpx->builder, name, attributes);
	if (gpx->depth > 3)
		return true;
	gpx->is_in_segment = xml_name_is(name, "trkseg");
	gpx->length = 0;
	for (size_t i = 0; i < LENGTH(fields); i++) {
		if (xml_name_is(name, fields[i]))
			gpx->field = fields[i];
	}
	return true;
}

static bool on_text(void *data, const char *text, size_t length)
{
	struct gpx *gpx = data;

	length = gpx->field ? MIN(length, WIRE_MAX_TEXT - gpx->length) : 0;
	memcpy(gpx->text + gpx->length, text, length);
	gpx->length += length;
	return true;
}

static bool close_field(struct gpx *gpx)
{
	const char *field = gpx->field, *end;
	double number;

	/* A text that was too long may have been cut inside a character. */
	g_utf8_validate(gpx->text, (gssize)gpx->length, &end);
	gpx->text[end - gpx->text] = '\0';
	gpx->field = NULL;
	g_strstrip(gpx->text);

	bool is_number = (strcmp(field, "ele") == 0 || strcmp(field, "number") == 0) &&
			 text_to_number(gpx->text, &number);

	return json_object_set_new(gpx->properties, field,
				   is_number ? wire_number(number) : json_string(gpx->text)) == 0 ||
	       fail_memory(gpx->builder->error);
}

static bool on_close(void *data)
{
	struct gpx *gpx = data;
	int depth = gpx->depth--;

	if (!gpx->kind || depth > 3)
		return true;
	if (depth == 3 && gpx->field)
		return close_field(gpx);
	if ((depth == 2 || gpx->is_in_segment) && !builder_end_line(gpx->builder, true))
		return false;
	gpx->is_in_segment = false;
	if (depth == 3)
		return true;

	bool ok = builder_end_feature(gpx->builder, gpx->kind->class_name, gpx->properties);

	json_decref(gpx->properties);
	gpx->properties = NULL;
	gpx->kind = NULL;
	return ok;
}

bool gpx_read(struct builder *builder, const char *path)
{
	struct gpx gpx = { .builder = builder };
	bool ok = xml_read_file(&(struct xml_reader){ on_open, on_text, on_close, .data = &gpx },
				path, builder->error);

	json_decref(gpx.properties);
	return ok;
}
