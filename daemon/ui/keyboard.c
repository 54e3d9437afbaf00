#include "ui/keyboard.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/json_build.h"
#include "scene/artwork/cache.h"
#include "scene/items/controls.h"

/* These are multiples of the text's size. */
#define KEY_WIDTH 3.2
#define KEY_HEIGHT 2.4
#define NARROWEST 4 /* keys, for the field and the space bar */

/* And these are shares of its colour. */
#define KEY_SHARE 0.16
#define PRESSED_SHARE 0.5
#define FIELD_SHARE 0.06

#define SHOWN_CHARACTERS 100 /* of the text's end */
#define UTF8_SIZE 8
#define NON_JOINER 0x200c

struct keyboard_keys {
	struct artwork_request request; /* for the text that is being drawn */
	struct artwork *picture;	/* of the text, or of what it last was */
	bool is_outdated;
	int32_t size, gap;
	struct rect field;
	char text[KEYBOARD_MAX_TEXT + 1];
	char rows[KEYBOARD_MAX_ROWS][4 * KEYBOARD_MAX_COLUMNS + 1];
	int row_count, columns, count;
	struct key {
		gunichar character;
		struct rect cell; /* with half of the gap round it */
		struct artwork *cap;
	} all[KEYBOARD_MAX_ROWS * KEYBOARD_MAX_COLUMNS + 2];
};

static char *to_utf8(gunichar character, char *text)
{
	text[g_unichar_to_utf8(character, text)] = '\0';
	return text;
}

/* Of the invisible characters, Persian needs one. Emoji come with variation selectors. */
static bool is_typed(gunichar character)
{
	return character == NON_JOINER ||
	       (g_unichar_isgraph(character) && (character < 0xfe00 || character > 0xfe0f));
}

/* A letter and its accent make one key if Unicode has one character for them. Spaces make none. */
static bool read_row(struct keyboard_keys *keys, const char *row, struct error *error)
{
	char *end = keys->rows[keys->row_count];
	int count = 0;

	for (; *row; row = g_utf8_next_char(row)) {
		gunichar character = g_utf8_get_char(row), composed;

		while (g_unichar_compose(character, g_utf8_get_char(g_utf8_next_char(row)),
					 &composed)) {
			character = composed;
			row = g_utf8_next_char(row);
		}
		if (!is_typed(character))
			continue;
		if (++count > KEYBOARD_MAX_COLUMNS)
			return fail(error, ERROR_LIMIT, "rows[%d] has more than %d keys",
				    keys->row_count, KEYBOARD_MAX_COLUMNS);
		end += g_unichar_to_utf8(character, end);
	}
	keys->columns = MAX(keys->columns, count);
	return count > 0 ? ++keys->row_count
			 : fail(error, ERROR_PARAMS, "rows[%d] has no keys", keys->row_count);
}

/* The area is a grid with a row for the field, and two columns for each key. */
static struct rect cell_at(const struct keyboard_keys *keys, struct rect area, int row, int from,
			   int to)
{
	int rows = keys->row_count + 2, halves = 2 * keys->columns;

	return (struct rect){ area.x0 + rect_width(area) * from / halves,
			      area.y0 + rect_height(area) * row / rows,
			      area.x0 + rect_width(area) * to / halves,
			      area.y0 + rect_height(area) * (row + 1) / rows };
}

static void add_key(struct keyboard_keys *keys, gunichar character, struct rect cell)
{
	keys->all[keys->count++] = (struct key){ character, cell, NULL };
}

static void lay_out_keys(struct keyboard_keys *keys, struct rect area)
{
	int halves = 2 * keys->columns, backspace = MAX(halves / 5, 2), indent = halves / 8;

	keys->field = cell_at(keys, area, 0, 0, halves);
	for (int row = 0; row < keys->row_count; row++) {
		int half = keys->columns - (int)g_utf8_strlen(keys->rows[row], -1);

		for (const char *next = keys->rows[row]; *next;
		     next = g_utf8_next_char(next), half += 2)
			add_key(keys, g_utf8_get_char(next),
				cell_at(keys, area, row + 1, half, half + 2));
	}
	add_key(keys, ' ',
		cell_at(keys, area, keys->row_count + 1, indent, halves - indent - backspace));
	add_key(keys, '\b',
		cell_at(keys, area, keys->row_count + 1, halves - indent - backspace,
			halves - indent));
}

/* Without a size, the text suits the keys, whose size may have been given. */
static void lay_out(struct keyboard *keyboard, struct size screen)
{
	const struct control_style *style = &keyboard->style;
	struct keyboard_keys *keys = keyboard->keys;
	struct size room = anchoring_room(&style->anchoring, screen);
	int32_t size = style->size > 0 ? style->size : usual_text_size(screen),
		rows = keys->row_count + 2;
	int32_t width = (int32_t)(MAX(keys->columns, NARROWEST) * KEY_WIDTH * size);
	int32_t height = (int32_t)(rows * KEY_HEIGHT * size);

	keys->columns = MAX(keys->columns, 2);
	keyboard->rect =
		anchoring_place(&style->anchoring, screen,
				(struct size){ MIN(width, room.width), MIN(height, room.height) });

	struct size key = { rect_width(keyboard->rect) / keys->columns,
			    rect_height(keyboard->rect) / rows };
	int32_t most = MIN(key.width * 2 / 3, key.height * 3 / 5);

	keys->size = (int32_t)clamp(MIN(style->size > 0 ? size : key.height / 2, most), 1, 256);
	keys->gap = (MIN(key.width, key.height) + 6) / 16;
	lay_out_keys(keys, rect_grown(keyboard->rect, -2 * keys->gap));
}

static struct artwork *get_text(const struct keyboard *keyboard, const char *text,
				const struct item_context *context, struct error *error)
{
	struct text_look look = { .size = keyboard->keys->size,
				  .color = keyboard->style.color,
				  .max_lines = 1 };

	return artwork_of_text(context->artworks, text, context->font, &look, error);
}

static struct artwork *get_field(const struct keyboard *keyboard,
				 const struct item_context *context, struct error *error)
{
	const char *text = keyboard->keys->text;

	return get_text(
		keyboard,
		g_utf8_offset_to_pointer(text, MAX(g_utf8_strlen(text, -1) - SHOWN_CHARACTERS, 0)),
		context, error);
}

/* A mark that stands alone is shown on a dotted circle. It asks for them all, whichever fail. */
static bool get_caps(const struct keyboard *keyboard, const struct item_context *context,
		     struct error *error)
{
	struct keyboard_keys *keys = keyboard->keys;
	bool ok = true;

	for (struct key *key = keys->all; key < keys->all + keys->count; key++) {
		const char *sign = key->character == '\b'	      ? "⌫"
				   : key->character == NON_JOINER     ? "¦"
				   : g_unichar_ismark(key->character) ? "◌"
								      : "";
		char text[2 * UTF8_SIZE];

		to_utf8(key->character == '\b' ? 0 : key->character, stpcpy(text, sign));
		key->cap = get_text(keyboard, text, context, error);
		ok &= key->cap != NULL;
	}
	keys->picture = get_field(keyboard, context, error);
	return ok && keys->picture;
}

static void keyboard_clear(void *content)
{
	struct keyboard_keys *keys = ((struct keyboard *)content)->keys;

	for (int i = 0; i < keys->count; i++)
		artwork_release(keys->all[i].cap);
	artwork_release(keys->picture);
	artwork_request_clear(&keys->request);
	pool_free(&keys->request.cache->pool, keys);
}

static bool keyboard_init(void *content, const struct item_context *context, struct error *error)
{
	struct keyboard *keyboard = content;
	struct artwork_cache *cache = context->artworks->cache;
	struct keyboard_keys *keys = keyboard->keys =
		pool_alloc(&cache->pool, 1, sizeof(*keys), error);

	if (!keys)
		return false;
	keys->request.cache = cache;

	bool ok = g_strlcpy(keys->text, keyboard->text, sizeof(keys->text)) < sizeof(keys->text) ||
		  fail(error, ERROR_LIMIT, "text is longer than %d bytes", KEYBOARD_MAX_TEXT);

	keyboard->text = keys->text;
	for (int i = 0; ok && keyboard->rows[i]; i++) {
		ok = read_row(keys, keyboard->rows[i], error);
		keyboard->rows[i] = keys->rows[i];
	}
	if (ok)
		lay_out(keyboard, context->screen);
	if (ok && get_caps(keyboard, context, error))
		return true;
	keyboard_clear(keyboard);
	return false;
}

static unsigned keyboard_traits(const void *content)
{
	return ITEM_ON_SCREEN | ITEM_HAS_TEXT | ITEM_UPDATES;
}

bool keyboard_type(struct keyboard *keyboard, uint32_t character)
{
	struct keyboard_keys *keys = keyboard->keys;
	char typed[UTF8_SIZE], *end = keys->text + strlen(keys->text);

	if (character == '\b' && end > keys->text)
		*g_utf8_prev_char(end) = '\0';
	else if (character != '\b' &&
		 end + strlen(to_utf8(character, typed)) < keys->text + sizeof(keys->text))
		to_utf8(character, end);
	else
		return false;
	return keys->is_outdated = true;
}

/* The field keeps its last picture until a job has drawn the next. Each frame tries again. */
static unsigned keyboard_update(void *content, const struct item_context *context, usec_t time)
{
	struct keyboard_keys *keys = ((struct keyboard *)content)->keys;
	struct item_context own = *context;
	struct error error;

	if (!keys->is_outdated)
		return 0;
	own.artworks = &keys->request;
	artwork_request_begin(own.artworks);

	struct artwork *picture = get_field(content, &own, &error);

	if (!picture && error.code == ERROR_NOT_NOW)
		return CONTROL_WAITING;
	artwork_request_clear(own.artworks);
	if (!picture)
		return 0;
	artwork_release(keys->picture);
	keys->picture = picture;
	keys->is_outdated = false;
	return CONTROL_CHANGED;
}

static struct plate plate_of(const struct keyboard *keyboard)
{
	return (struct plate){ keyboard->rect, 4 * keyboard->keys->gap,
			       keyboard->style.background };
}

static struct plate plate_in(const struct keyboard *keyboard, struct rect cell, double share)
{
	int32_t gap = keyboard->keys->gap;

	return (struct plate){ rect_grown(cell, -gap), 2 * gap + 1,
			       color_faded(keyboard->style.color, share) };
}

/* The text starts at its script's side, and slides out there so that the caret stays in view. */
static void paint_field(const struct keyboard *keyboard, const struct canvas *whole)
{
	const struct keyboard_keys *keys = keyboard->keys;
	struct plate plate = plate_in(keyboard, keys->field, FIELD_SHARE);
	struct rect inner = rect_inset(
		plate.rect, (struct sides){ .left = keys->size / 2, .right = keys->size / 2 });
	struct canvas canvas = canvas_part(whole, inner);

	plate_paint(whole, plate);

	struct text_metrics metrics = artwork_text_metrics(keys->picture);
	struct size caret = { MAX(keys->size / 12, 1), keys->size * 6 / 5 };
	int32_t length = MIN(metrics.right - metrics.left, rect_width(inner) - caret.width);
	int32_t end = metrics.is_right_to_left ? inner.x1 - length : inner.x0 + length,
		middle = inner.y0 + rect_height(inner) / 2;

	canvas_draw_sprite(
		&canvas, keys->picture->sprites,
		(struct offset){ end - (metrics.is_right_to_left ? metrics.left : metrics.right),
				 middle - metrics.size.height / 2 },
		255);
	plate_paint(&canvas,
		    (struct plate){ rect_at(end - (metrics.is_right_to_left ? caret.width : 0),
					    middle - caret.height / 2, caret),
				    0, keyboard->style.color });
}

static uint64_t part_of(const struct keyboard_keys *keys, const struct key *key)
{
	return hash_key((int32_t)(key - keys->all), (int32_t)key->character);
}

static void keyboard_paint(const void *content, const struct item_painter *painter)
{
	const struct keyboard *keyboard = content;
	const struct keyboard_keys *keys = keyboard->keys;
	struct canvas canvas = canvas_part(painter->canvas, keyboard->rect);

	plate_paint(&canvas, plate_of(keyboard));
	paint_field(keyboard, &canvas);
	for (const struct key *key = keys->all; key < keys->all + keys->count; key++) {
		bool is_pressed = control_is_pressed(painter, content, part_of(keys, key));
		struct size cap = artwork_text_metrics(key->cap).size;

		plate_paint(&canvas,
			    plate_in(keyboard, key->cell, is_pressed ? PRESSED_SHARE : KEY_SHARE));
		canvas_draw_sprite(
			&canvas, key->cap->sprites,
			(struct offset){ key->cell.x0 + (rect_width(key->cell) - cap.width) / 2,
					 key->cell.y0 + (rect_height(key->cell) - cap.height) / 2 },
			255);
	}
}

static void keyboard_describe(const void *content, json_t **object)
{
	const struct keyboard *keyboard = content;
	json_t *rows = json_array();

	for (int i = 0; keyboard->rows[i]; i++)
		list_append(&rows, json_string(keyboard->rows[i]));
	object_put(object, "rect", describe_box(box_of_rect(keyboard->rect)));
	object_put(object, "rows", rows);
	object_put(object, "text", json_string(keyboard->text));
}

static struct rect keyboard_solid(const void *content)
{
	return plate_solid(plate_of(content));
}

/* Below the field, a pixel belongs to the nearest key. */
static uint64_t keyboard_part_at(const void *content, struct offset pixel)
{
	const struct keyboard_keys *keys = ((const struct keyboard *)content)->keys;
	const struct key *nearest = keys->all;
	double least = INFINITY;

	if (!control_holds(content, UNZOOMED, pixel) || pixel.y < keys->field.y1)
		return 0;
	for (const struct key *key = keys->all; key < keys->all + keys->count; key++) {
		struct rect cell = key->cell;
		double distance = hypot(MAX(MAX(cell.x0 - pixel.x, pixel.x + 1 - cell.x1), 0),
					MAX(MAX(cell.y0 - pixel.y, pixel.y + 1 - cell.y1), 0));

		nearest = distance < least ? key : nearest;
		least = MIN(distance, least);
	}
	return part_of(keys, nearest);
}

static void keyboard_describe_part(const void *content, struct offset pixel, json_t **object)
{
	gunichar character = keyboard_character(keyboard_part_at(content, pixel));
	char text[UTF8_SIZE];

	object_put(object, "key",
		   character
			   ? json_string(character == '\b' ? "backspace" : to_utf8(character, text))
			   : json_null());
}

static const struct control_kind keyboard_control = { keyboard_solid, keyboard_part_at,
						      keyboard_describe_part, keyboard_update };

CONTROL_KIND(keyboard);
