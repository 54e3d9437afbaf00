#include "map/formats/tiled/attributes.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "protocol/params.h"
#include "protocol/text.h"

const char *tag_text(const struct tag *tag, const char *name, const char *fallback)
{
	for (const char *const *pair = tag->attributes; pair[0]; pair += 2) {
		if (strcasecmp(pair[0], name) == 0)
			return pair[1];
	}
	return fallback;
}

/* An empty value counts as a missing attribute. */
static const char *value_of(const struct tag *tag, const char *name)
{
	const char *text = tag_text(tag, name, "");

	return text_is(text, "") ? NULL : text;
}

static void refuse(struct tag *tag, const struct param *wanted, enum error_code code)
{
	const char *text = value_of(tag, wanted->name);
	char description[256];

	if (!tag->ok)
		return;
	tag->ok = false;
	param_describe(wanted, description, sizeof(description));
	if (text)
		error_set(tag->error, code, "%s %s must be %s, not \"%.60s\"", tag->name,
			  wanted->name, wanted->help ? wanted->help : description, text);
	else
		error_set(tag->error, code, "%s has no %s", tag->name, wanted->name);
}

static double read_number(struct tag *tag, const struct param *wanted, double fallback)
{
	const char *text = value_of(tag, wanted->name);
	double number = fallback;

	if (!text && !isnan(fallback))
		return fallback;
	if (!text || !text_to_number(text, &number) || number < wanted->min ||
	    (wanted->type == PARAM_INTEGER && number != floor(number)))
		refuse(tag, wanted, ERROR_INVALID);
	else if (number > wanted->max)
		refuse(tag, wanted, wanted->type == PARAM_INTEGER ? ERROR_LIMIT : ERROR_INVALID);
	return tag->ok ? number : wanted->min;
}

double tag_number(struct tag *tag, const char *name, double fallback, double min, double max)
{
	return read_number(tag, &(struct param){ name, PARAM_NUMBER, .min = min, .max = max },
			   fallback);
}

int32_t tag_integer(struct tag *tag, const char *name, double fallback, int32_t min, int32_t max)
{
	return (int32_t)read_number(
		tag, &(struct param){ name, PARAM_INTEGER, .min = min, .max = max }, fallback);
}

struct rect tag_cells(struct tag *tag, double cols, double rows)
{
	int32_t col = tag_integer(tag, "x", 0, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
	int32_t row = tag_integer(tag, "y", 0, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
	struct size size;

	size.width = tag_integer(tag, "width", cols, 0, GRID_MAX_EXTENT);
	size.height = tag_integer(tag, "height", rows, 0, GRID_MAX_EXTENT);
	return rect_at(col, row, size);
}

uint32_t tag_gid(struct tag *tag)
{
	return (uint32_t)read_number(tag,
				     &(struct param){ "gid", PARAM_INTEGER, .max = UINT32_MAX }, 0);
}

bool tag_bool(struct tag *tag, const char *name, bool fallback)
{
	const char *text = value_of(tag, name);

	if (text && !text_to_bool(text, &fallback))
		refuse(tag, &(struct param){ name, PARAM_BOOL, .help = "0 or 1" }, ERROR_INVALID);
	return fallback;
}

int tag_choice(struct tag *tag, const char *name, const char *const *choices)
{
	const struct param wanted = { name, PARAM_CHOICE, .choices = choices };
	const char *text = value_of(tag, name);
	int choice = text ? param_choice(&wanted, text) : 0;

	if (choice >= 0)
		return choice;
	refuse(tag, &wanted, ERROR_INVALID);
	return 0;
}

uint32_t tag_color(struct tag *tag, const char *name, uint32_t fallback)
{
	const char *text = value_of(tag, name);
	char css[16];
	uint32_t color;

	if (!text)
		return fallback;
	snprintf(css, sizeof(css), "#%s", text + strspn(text, " #"));
	if (!text_to_color(css, &color)) {
		refuse(tag, &(struct param){ name, PARAM_COLOR, .help = "#RRGGBB or #AARRGGBB" },
		       ERROR_INVALID);
		return fallback;
	}
	/* CSS has the alpha last and Tiled has it first, so rotate the channels by one. */
	return strcspn(css, " ") == strlen("#AARRGGBB") ? color << 8 | color >> 24 : color;
}
