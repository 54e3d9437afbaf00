/* Mapbox's simplestyle: the properties that say how a feature looks. */
#include <pango/pango.h>
#include <stdio.h>

#include "map/properties.h"
#include "protocol/text.h"
#include "scene/overlay/builder.h"

#define DOT_WIDTH 12
#define MAX_WIDTH 256
/* Of a fill whose colour is given, as simplestyle has it; and of one that is the line's. */
#define FILL_OPACITY 0.6
#define USUAL_FILL_OPACITY 0.25

struct styling {
	json_t *properties;
	bool is_valid;
};

/* The # may be left out, and CSS's names will do. */
static bool parse_color(const char *text, uint32_t *color)
{
	char hashed[16];
	PangoColor named;

	snprintf(hashed, sizeof(hashed), "#%s", text);
	if (text_to_color(text, color) || text_to_color(hashed, color))
		return true;
	*color = 0;
	if (text_is(text, "none") || text_is(text, "transparent"))
		return true;
	if (!pango_color_parse(&named, text))
		return false;
	*color = 0xff000000 |
		 (uint32_t)(named.red >> 8 << 16 | named.green >> 8 << 8 | named.blue >> 8);
	return true;
}

/* These two leave the value as it is unless the property has one. */
static bool read_color(struct styling *styling, const char *name, uint32_t *color)
{
	const json_t *value = property_named(styling->properties, name);
	uint32_t found;

	if (json_is_string(value) && parse_color(json_string_value(value), &found)) {
		*color = found;
		return true;
	}
	styling->is_valid &= !value;
	return false;
}

static void read_number(struct styling *styling, const char *name, double most, double *number)
{
	const json_t *value = property_named(styling->properties, name);
	double found = json_number_value(value);

	if ((json_is_number(value) ||
	     (json_is_string(value) && text_to_number(json_string_value(value), &found))) &&
	    found >= 0 && found <= most)
		*number = found;
	else
		styling->is_valid &= !value;
}

static uint32_t faded(uint32_t color, double opacity)
{
	return (uint32_t)lround((color >> 24) * opacity) << 24 | (color & 0xffffff);
}

static double dot_width(json_t *properties)
{
	const char *size = json_string_value(property_named(properties, "marker-size"));

	if (size && text_is(size, "small"))
		return DOT_WIDTH * 2.0 / 3;
	return size && text_is(size, "large") ? DOT_WIDTH * 1.5 : DOT_WIDTH;
}

bool simplestyle_apply(struct polyline *paths, size_t count, struct polyline_style usual,
		       json_t *properties)
{
	struct styling styling = { properties, true };
	struct polyline_style line = usual, fill = { .is_area = true, .color = usual.color };
	struct polyline_style dot = { .is_dot = true,
				      .color = usual.color,
				      .outline = 0xffffffff,
				      .width = dot_width(properties) };
	double line_opacity = 1;
	double fill_opacity =
		read_color(&styling, "fill", &fill.color) ? FILL_OPACITY : USUAL_FILL_OPACITY;

	read_color(&styling, "marker-color", &dot.color);
	read_color(&styling, "stroke", &line.color);
	read_number(&styling, "stroke-width", MAX_WIDTH, &line.width);
	read_number(&styling, "stroke-opacity", 1, &line_opacity);
	read_number(&styling, "fill-opacity", 1, &fill_opacity);
	line.color = faded(line.color, line_opacity);
	fill.color = faded(fill.color, fill_opacity);
	for (size_t i = 0; i < count; i++)
		paths[i].style = paths[i].style.is_area ? fill : paths[i].style.is_dot ? dot : line;
	return styling.is_valid;
}
