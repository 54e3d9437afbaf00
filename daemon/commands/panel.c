/* `panel`. */
#include "ui/panel.h"
#include "commands/item.h"

static void read_place(const struct call *call, const void *old, struct panel_style *style)
{
	if (call_sets(call, old, "anchor"))
		style->anchor = (enum anchor)call_choice(call, "anchor");
	if (call_has(call, "x")) {
		style->margin.x = (int32_t)call_number(call, "x");
		style->has_x = true;
	}
	if (call_has(call, "y")) {
		style->margin.y = (int32_t)call_number(call, "y");
		style->has_y = true;
	}
	if (call_has(call, "width"))
		style->width = (int32_t)call_number(call, "width");
}

static bool read_style(const struct call *call, struct item_source *source, void *content,
		       struct error *error)
{
	struct panel_style *style = &((struct panel *)content)->style;
	const void *old = source->old;

	read_place(call, old, style);
	if (call_has(call, "text"))
		style->text = call_text(call, "text");
	if (call_sets(call, old, "size"))
		style->size = call_number(call, "size");
	if (call_sets(call, old, "color"))
		style->color = call_color(call, "color");
	if (call_sets(call, old, "background"))
		style->background = call_color(call, "background");
	if (call_has(call, "image") && !call_has_null(call, "image")) {
		source->image = artwork_of_file(source->artworks, call_text(call, "image"), error);
		if (!source->image)
			return false;
	}
	if (call_has(call, "image"))
		style->image = source->image;
	return style->text || style->image ||
	       fail(error, ERROR_PARAMS, "a panel needs a text or an image");
}

void prepare_panel(struct call *call)
{
	prepare_item(call, &panel_kind, read_style);
}

bool handle_panel(struct call *call, struct error *error)
{
	return call_reply_item(call, put_item(call, &panel_kind, read_style, error), error);
}
