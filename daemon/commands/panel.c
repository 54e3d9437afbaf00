/* `panel`. */
#include "commands/item.h"
#include "commands/table.h"

static void read_place(const struct call *call, const struct item *old, struct panel_style *style)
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
	if (!style->has_x)
		style->margin.x = panel_usual_margin(style->anchor).x;
	if (!style->has_y)
		style->margin.y = panel_usual_margin(style->anchor).y;
	if (call_has(call, "width"))
		style->width = (int32_t)call_number(call, "width");
}

static void read_look(const struct call *call, const struct item *old, struct panel_style *style)
{
	if (call_has(call, "text")) {
		style->text = call_text(call, "text");
		style->is_plain = false; /* a user's text can be in any script */
	}
	if (call_sets(call, old, "size"))
		style->size = call_number(call, "size");
	if (call_sets(call, old, "color"))
		style->color = call_color(call, "color");
	if (call_sets(call, old, "background"))
		style->background = call_color(call, "background");
}

static struct panel *create(const struct call *call, const struct panel_style *style,
			    struct error *error)
{
	const struct scene *scene = call->scene;

	if (!style->text && !style->image)
		return fail_null(error, ERROR_PARAMS, "a panel needs a text or an image");
	return panel_create(call->control->rooms.budget, scene->items->artwork_cache, style,
			    scene_font(scene), scene->camera.screen, error);
}

bool handle_panel(struct call *call, struct error *error)
{
	struct items *items = call->scene->items;
	const struct item *old = call_item(call, ITEM_PANEL);
	struct panel_style style = old ? old->panel->style : (struct panel_style){ 0 };
	struct artwork *image = NULL;

	read_place(call, old, &style);
	read_look(call, old, &style);
	if (call_has(call, "image") && !call_has_null(call, "image")) {
		image = artwork_of_file(items->artwork_cache, call_text(call, "image"), error);
		if (!image)
			return false;
	}
	if (call_has(call, "image"))
		style.image = image;

	struct item_common common = call_common(call, old);
	struct panel *panel = create(call, &style, error);

	artwork_release(image);
	return panel && call_reply_item(call, items_put_panel(items, &common, panel, error), error);
}
