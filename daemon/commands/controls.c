/* `panel`, `list` and `keyboard`. */
#include <math.h>
#include <string.h>

#include "commands/item.h"
#include "ui/keyboard.h"
#include "ui/list.h"
#include "ui/list_rows.h"
#include "ui/panel.h"

/* Leaves the value as it is unless the parameter is given. Null is 0. */
static void read_pixels(const struct call *call, const char *name, int32_t *value, bool *is_given)
{
	if (!call_has(call, name))
		return;
	*value = (int32_t)lround(call_number(call, name));
	if (is_given)
		*is_given = !call_has_null(call, name);
}

static void read_anchoring(const struct call *call, const void *old, struct anchoring *anchoring)
{
	if (call_sets(call, old, "anchor"))
		anchoring->anchor = (enum anchor)call_choice(call, "anchor");
	read_pixels(call, "x", &anchoring->margin.x, &anchoring->has_x);
	read_pixels(call, "y", &anchoring->margin.y, &anchoring->has_y);
	read_pixels(call, "width", &anchoring->size.width, NULL);
	read_pixels(call, "height", &anchoring->size.height, NULL);
}

static void read_colors(const struct call *call, const void *old, uint32_t *color,
			uint32_t *background)
{
	if (call_sets(call, old, "color"))
		*color = call_color(call, "color");
	if (call_sets(call, old, "background"))
		*background = call_color(call, "background");
}

/* An image takes the place of a QR code, and the other way round. */
static bool read_picture(const struct call *call, struct item_source *source,
			 struct panel_style *style, struct error *error)
{
	const char *path = call_text(call, "image"), *qr = call_text(call, "qr");

	if (path && qr)
		return fail(error, ERROR_PARAMS, "give either image or qr");
	if (path && !(source->held = artwork_of_file(source->artworks, path, error)))
		return false;
	if (qr || call_has(call, "image"))
		style->image = source->held;
	if (path || call_has(call, "qr"))
		style->qr = qr;
	return style->text || style->image || style->qr ||
	       fail(error, ERROR_PARAMS, "a panel needs a text or an image, or a QR code");
}

static bool read_panel(const struct call *call, struct item_source *source, void *content,
		       struct error *error)
{
	struct panel_style *style = &((struct panel *)content)->style;

	read_anchoring(call, source->old, &style->anchoring);
	read_colors(call, source->old, &style->color, &style->background);
	read_pixels(call, "padding", &style->padding, &style->has_padding);
	read_pixels(call, "radius", &style->radius, &style->has_radius);
	read_pixels(call, "lines", &style->lines, NULL);
	if (call_has(call, "text"))
		style->text = call_text(call, "text");
	if (call_sets(call, source->old, "size"))
		style->size = call_number(call, "size");
	if (call_has(call, "align"))
		style->align = (enum panel_align)(call_choice(call, "align") + 1);
	if (call_has(call, "image_side"))
		style->image_side = (enum image_side)call_choice(call, "image_side");
	if (call_has(call, "bold"))
		style->bold = call_bool(call, "bold");
	if (call_has(call, "passive"))
		style->passive = call_bool(call, "passive");
	if (call_has(call, "pressed")) {
		style->pressed = call_color(call, "pressed");
		style->has_pressed = !call_has_null(call, "pressed");
	}
	return read_picture(call, source, style, error);
}

static void read_control(const struct call *call, const void *old, struct control_style *style)
{
	read_anchoring(call, old, &style->anchoring);
	read_colors(call, old, &style->color, &style->background);
	read_pixels(call, "size", &style->size, NULL);
}

static bool read_list(const struct call *call, struct item_source *source, void *content,
		      struct error *error)
{
	struct list *list = content;

	read_control(call, source->old, &list->style);
	if (call_sets(call, source->old, "rows"))
		list->rows = source->held = artwork_of_rows(
			source->artworks, json_object_get(call->params, "rows"), error);
	return list->rows != NULL;
}

static bool read_keyboard(const struct call *call, struct item_source *source, void *content,
			  struct error *error)
{
	const json_t *rows = json_object_get(call->params, "rows");
	struct keyboard *keyboard = content;

	if (!source->old)
		*keyboard = (struct keyboard){ .rows = { "qwertyuiop", "asdfghjkl", "zxcvbnm" },
					       .text = "" };
	read_control(call, source->old, &keyboard->style);
	if (call_has(call, "text"))
		keyboard->text = call_text(call, "text");
	if (rows && json_array_size(rows) == 0)
		return fail(error, ERROR_PARAMS, "rows must not be empty");
	if (json_array_size(rows) > KEYBOARD_MAX_ROWS)
		return fail(error, ERROR_LIMIT, "rows: a keyboard can have at most %d",
			    KEYBOARD_MAX_ROWS);
	for (size_t i = 0; rows && i < KEYBOARD_MAX_ROWS; i++)
		keyboard->rows[i] = json_string_value(json_array_get(rows, i));
	return true;
}

static const struct control {
	const struct item_kind *kind;
	item_reader *read;
} controls[] = { { &panel_kind, read_panel },
		 { &list_kind, read_list },
		 { &keyboard_kind, read_keyboard } };

static const struct control *control_of(const struct call *call)
{
	const struct control *control = controls;

	while (strcmp(control->kind->name, call->command->name) != 0)
		control++;
	return control;
}

void prepare_control(struct call *call)
{
	prepare_item(call, control_of(call)->kind, control_of(call)->read);
}

bool handle_control(struct call *call, struct error *error)
{
	return call_reply_item(
		call, put_item(call, control_of(call)->kind, control_of(call)->read, error), error);
}
