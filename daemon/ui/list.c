#include "ui/list.h"

#include <math.h>

#include "base/json_build.h"
#include "scene/artwork/cache.h"
#include "scene/camera.h"
#include "scene/items/controls.h"
#include "ui/list_rows.h"

/* These are multiples of the text's size. */
#define USUAL_WIDTH 15
#define ROW_HEIGHT 2.3
#define DETAILED_ROW_HEIGHT 3.0
#define DETAIL_SIZE 0.75
#define MARGIN 0.7
#define RADIUS 0.4

/* And these are shares of its colour. */
#define DETAIL_SHARE 0.7
#define RULE_SHARE 0.12
#define PRESSED_SHARE 0.2
#define THUMB_SHARE 0.45

#define ROWS_AHEAD 8

struct list_pictures {
	struct artwork_request request; /* for the texts that are being drawn */
	struct artwork **thumbnails; /* one for each of the rows' images; they follow the slots */
	size_t slot_count;
	struct slot {
		size_t row;
		struct artwork *text, *detail; /* NULL until they are drawn */
	} slots[]; /* a row has the one of its number, modulo their count */
};

struct row_range {
	size_t first, end;
};

static int32_t scaled(const struct list *list, double sizes)
{
	return (int32_t)lround(list->size * sizes);
}

static struct plate plate_of(const struct list *list)
{
	return (struct plate){ list->rect, scaled(list, RADIUS), list->style.background };
}

/* The rows keep clear of the corners. */
static struct rect viewport_of(const struct list *list)
{
	int32_t radius = MIN(scaled(list, RADIUS), rect_height(list->rect) / 4);

	return rect_inset(list->rect, (struct sides){ .top = radius, .bottom = radius });
}

static int32_t height_of_rows(const struct list *list)
{
	return (int32_t)list_rows_of(list->rows)->count * list->row_height;
}

static int32_t most_scroll(const struct list *list)
{
	return MAX(height_of_rows(list) - rect_height(viewport_of(list)), 0);
}

static int32_t scroll_of(const struct list *list)
{
	return (int32_t)lround(list->scroll);
}

static struct row_range rows_in_view(const struct list *list, int32_t more)
{
	int32_t first = scroll_of(list) / list->row_height - more;
	int64_t end =
		ceil_div(scroll_of(list) + rect_height(viewport_of(list)), list->row_height) + more;

	return (struct row_range){ (size_t)MAX(first, 0),
				   MIN((size_t)end, list_rows_of(list->rows)->count) };
}

static int32_t thumbnail_side(const struct list *list)
{
	return list->row_height * 3 / 4;
}

/* The images have a column of their own, if any row has one. */
static int32_t text_indent(const struct list *list)
{
	int32_t margin = scaled(list, MARGIN);

	return margin +
	       (list_rows_of(list->rows)->image_count > 0 ? thumbnail_side(list) + margin : 0);
}

bool list_can_scroll(const struct list *list)
{
	return most_scroll(list) > 0;
}

void list_scroll(struct list *list, double pixels)
{
	list->fling.duration = 0;
	list->scroll = clamp(list->scroll + pixels, 0, most_scroll(list));
}

/* It brakes as the map does, and harder for an end. */
void list_fling(struct list *list, double speed, usec_t now)
{
	list->fling.from = list->scroll;
	list->fling.to =
		clamp(list->scroll + speed * fling_seconds(fabs(speed)) / 2, 0, most_scroll(list));
	list->fling.start = now;
	list->fling.duration =
		speed == 0 ? 0
			   : (usec_t)(2 * (list->fling.to - list->scroll) / speed * USEC_PER_SEC);
}

static void advance_fling(struct list *list, usec_t time)
{
	double t = fmin(
		(double)(time - MIN(list->fling.start, time)) / (double)list->fling.duration, 1);

	list->scroll = clamp(list->fling.from + (list->fling.to - list->fling.from) * t * (2 - t),
			     0, most_scroll(list));
	if (t == 1)
		list->fling.duration = 0;
}

static void clear_slot(struct slot *slot, size_t row)
{
	artwork_release(slot->text);
	artwork_release(slot->detail);
	*slot = (struct slot){ .row = row };
}

/* Returns CONTROL_CHANGED if it has just got the picture. */
static unsigned get_text(const struct list *list, struct artwork **picture, const char *text,
			 bool is_detail, const struct item_context *context, struct error *error)
{
	if (*picture || !text)
		return 0;

	struct text_look look = {
		.size = is_detail ? scaled(list, DETAIL_SIZE) : list->size,
		.color = color_faded(list->style.color, is_detail ? DETAIL_SHARE : 1),
		.max_lines = 1,
		.room = { MAX(rect_width(list->rect) - text_indent(list) - scaled(list, MARGIN), 1),
			  list->row_height },
	};

	*picture = artwork_of_text(context->artworks, text, context->font, &look, error);
	return *picture ? CONTROL_CHANGED : error->code == ERROR_NOT_NOW ? CONTROL_WAITING : 0;
}

/* It asks for them all, whichever fail. */
static unsigned get_rows(const struct list *list, struct row_range range,
			 const struct item_context *context, struct error *error)
{
	const struct list_row *rows = list_rows_of(list->rows)->all;
	unsigned state = 0;

	for (size_t row = range.first; row < range.end; row++) {
		struct slot *slot = &list->pictures->slots[row % list->pictures->slot_count];

		if (slot->row != row)
			clear_slot(slot, row);
		state |= get_text(list, &slot->text, rows[row].text, false, context, error);
		state |= get_text(list, &slot->detail, rows[row].detail, true, context, error);
	}
	return state;
}

/* A new request takes the place of the last, so rows that have gone by are not drawn. */
static unsigned list_update(void *content, const struct item_context *context, usec_t time)
{
	struct list *list = content;
	struct artwork_request last = list->pictures->request;
	struct item_context own = *context;
	struct error error;
	unsigned state = list_is_flinging(list) ? CONTROL_CHANGED : 0;

	if (list_is_flinging(list))
		advance_fling(list, time);
	own.artworks = &list->pictures->request;
	*own.artworks = (struct artwork_request){ last.cache, .may_wait = true };
	state |= get_rows(list, rows_in_view(list, 0), &own, &error);
	get_rows(list, rows_in_view(list, ROWS_AHEAD), &own, &error);
	artwork_request_clear(&last);
	/* It would keep a failure too, and that text is to be tried again in a later frame. */
	if (artwork_request_is_ready(own.artworks))
		artwork_request_clear(own.artworks);
	return state | (list_is_flinging(list) ? CONTROL_MOVING : 0);
}

/*
 * Without a height, it takes up to two thirds of the room, and ends in half a row if there are
 * more.
 */
static void lay_out(struct list *list, struct size screen)
{
	const struct control_style *style = &list->style;
	const struct list_rows *rows = list_rows_of(list->rows);
	struct size room = anchoring_room(&style->anchoring, screen);

	list->size = style->size > 0 ? style->size : usual_text_size(screen);
	list->row_height = scaled(list, rows->has_details ? DETAILED_ROW_HEIGHT : ROW_HEIGHT);

	int32_t most =
		room.height * 2 / 3 / list->row_height * list->row_height + list->row_height / 2;
	int32_t height =
		rows->count > 0 ? MIN(height_of_rows(list), most) + 2 * scaled(list, RADIUS) : 0;

	list->rect = anchoring_place(
		&style->anchoring, screen,
		(struct size){ MIN(scaled(list, USUAL_WIDTH), room.width), height });
	if (list->ids_hash != rows->ids_hash)
		list_scroll(list, -INFINITY);
	list->scroll = MIN(list->scroll, most_scroll(list));
	list->ids_hash = rows->ids_hash;
}

static void list_clear(void *content)
{
	struct list *list = content;
	struct list_pictures *pictures = list->pictures;

	for (size_t i = 0; i < pictures->slot_count; i++)
		clear_slot(&pictures->slots[i], 0);
	for (size_t i = 0; i < list_rows_of(list->rows)->image_count; i++)
		artwork_release(pictures->thumbnails[i]);
	artwork_request_clear(&pictures->request);
	pool_free(&pictures->request.cache->pool, pictures);
	artwork_release(list->rows);
}

static bool list_init(void *content, const struct item_context *context, struct error *error)
{
	struct list *list = content;
	const struct list_rows *rows = list_rows_of(list->rows);
	struct artwork_cache *cache = context->artworks->cache;
	struct error failure = { 0 };

	lay_out(list, context->screen);

	size_t slots = (size_t)rect_height(list->rect) / list->row_height + 2 + 2 * ROWS_AHEAD;
	struct list_pictures *pictures = list->pictures =
		pool_alloc(&cache->pool, 1,
			   sizeof(*pictures) + slots * sizeof(struct slot) +
				   rows->image_count * sizeof(struct artwork *),
			   error);

	if (!pictures)
		return false;
	*pictures = (struct list_pictures){ { .cache = cache },
					    (struct artwork **)&pictures->slots[slots],
					    slots };
	artwork_hold(list->rows);
	get_rows(list, rows_in_view(list, 0), context, &failure);
	for (size_t i = 0;
	     i < rows->image_count && (!failure.code || failure.code == ERROR_NOT_NOW); i++)
		pictures->thumbnails[i] = artwork_of_thumbnail(context->artworks, rows->images[i],
							       thumbnail_side(list), &failure);
	if (!failure.code)
		return true;
	*error = failure;
	list_clear(list);
	return false;
}

static unsigned list_traits(const void *content)
{
	return ITEM_ON_SCREEN | ITEM_HAS_TEXT | ITEM_UPDATES;
}

static uint64_t part_of(const struct list_row *row)
{
	return hash_text(row->id) | 1;
}

/* A row whose text is right to left is mirrored. */
static void paint_row(const struct list *list, const struct canvas *canvas, size_t row,
		      struct rect rect)
{
	const struct slot *slot = &list->pictures->slots[row % list->pictures->slot_count];
	int32_t image = list_rows_of(list->rows)->all[row].image;

	if (slot->row != row || !slot->text)
		return;

	const struct artwork *lines[] = { slot->text, slot->detail };
	bool is_mirrored = artwork_text_metrics(slot->text).is_right_to_left;
	int32_t indent = text_indent(list),
		middle = scaled(list, MARGIN) + thumbnail_side(list) / 2;
	int32_t y = rect.y0 + rect.y1;

	if (image >= 0)
		canvas_draw_sprite(
			canvas, list->pictures->thumbnails[image]->sprites,
			(struct offset){ is_mirrored ? rect.x1 - middle : rect.x0 + middle,
					 (int32_t)floor_div(y, 2) },
			255);
	for (size_t i = 0; i < LENGTH(lines) && lines[i]; i++)
		y -= artwork_text_metrics(lines[i]).size.height;
	y = (int32_t)floor_div(y, 2);
	for (size_t i = 0; i < LENGTH(lines) && lines[i]; i++) {
		struct text_metrics metrics = artwork_text_metrics(lines[i]);
		int32_t x = is_mirrored ? rect.x1 - indent - metrics.right
					: rect.x0 + indent - metrics.left;

		canvas_draw_sprite(canvas, lines[i]->sprites, (struct offset){ x, y }, 255);
		y += metrics.size.height;
	}
}

static void paint_scroll_bar(const struct list *list, const struct canvas *canvas)
{
	struct rect track = viewport_of(list);
	int32_t width = MAX(list->size / 5, 2), height = rect_height(track),
		most = most_scroll(list);

	if (most == 0)
		return;

	int32_t length =
		MIN(MAX((int32_t)((int64_t)height * height / height_of_rows(list)), 2 * list->size),
		    height / 2);
	int32_t top = track.y0 + (int32_t)((int64_t)(height - length) * scroll_of(list) / most);

	plate_paint(
		canvas,
		(struct plate){ rect_at(track.x1 - 2 * width, top, (struct size){ width, length }),
				width / 2, color_faded(list->style.color, THUMB_SHARE) });
}

static void list_paint(const void *content, const struct item_painter *painter)
{
	const struct list *list = content;
	const struct list_rows *rows = list_rows_of(list->rows);
	struct rect viewport = viewport_of(list);
	struct canvas canvas = canvas_part(painter->canvas, viewport);
	struct row_range range = rows_in_view(list, 0);
	int32_t margin = scaled(list, MARGIN);

	plate_paint(painter->canvas, plate_of(list));
	for (size_t row = range.first; row < range.end; row++) {
		int32_t top = viewport.y0 + (int32_t)row * list->row_height - scroll_of(list);
		struct rect rect = { viewport.x0, top, viewport.x1, top + list->row_height };
		struct rect rule =
			rect_inset(rect, (struct sides){ list->row_height - 1, margin, 0, margin });

		if (control_is_pressed(painter, content, part_of(&rows->all[row])))
			plate_paint(&canvas, (struct plate){ rect, 0,
							     color_faded(list->style.color,
									 PRESSED_SHARE) });
		else if (row + 1 < rows->count)
			plate_paint(&canvas,
				    (struct plate){ rule, 0,
						    color_faded(list->style.color, RULE_SHARE) });
		paint_row(list, &canvas, row, rect);
	}
	paint_scroll_bar(list, &canvas);
}

static void list_describe(const void *content, json_t **object)
{
	const struct list *list = content;

	object_put(object, "rect", describe_box(box_of_rect(list->rect)));
	object_put(object, "row_count", json_integer((json_int_t)list_rows_of(list->rows)->count));
	object_put(object, "row_height", json_integer(list->row_height));
	object_put(object, "scroll", json_integer(scroll_of(list)));
}

static struct rect list_solid(const void *content)
{
	return plate_solid(plate_of(content));
}

/* The edges above and below the rows count as the row that they touch. */
static const struct list_row *row_at(const struct list *list, struct offset pixel)
{
	const struct list_rows *rows = list_rows_of(list->rows);
	struct rect viewport = viewport_of(list);
	int32_t y = MAX(MIN(pixel.y, viewport.y1 - 1) - viewport.y0, 0) + scroll_of(list);

	return rect_holds(list->rect, pixel.x, pixel.y) && y < height_of_rows(list)
		       ? &rows->all[y / list->row_height]
		       : NULL;
}

static uint64_t list_part_at(const void *content, struct offset pixel)
{
	const struct list_row *row = row_at(content, pixel);

	return row ? part_of(row) : 0;
}

static void list_describe_part(const void *content, struct offset pixel, json_t **object)
{
	const struct list_row *row = row_at(content, pixel);

	object_put(object, "row_id", row ? json_string(row->id) : json_null());
}

static const struct control_kind list_control = { list_solid, list_part_at, list_describe_part,
						  list_update };

CONTROL_KIND(list);
