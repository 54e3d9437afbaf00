/* The artworks that need no source: dots and labels. Both are light, with a faint dark edge. */
#include <glib.h>
#include <math.h>

#include "scene/artwork/cache.h"
#include "text/layout.h"

#define WHITE 0xffffffffU
#define EDGE_COLOR 0x58000000U

#define DOT_SIZE 16
#define SMALLEST_RIMMED_DOT 6

#define LABEL_PIXEL_SIZE 15
#define LABEL_COLOR 0xff202124U
#define LABEL_WRAP_WIDTH 200
#define PLATE_PADDING ((struct size){ 5, 1 })
#define PLATE_RADIUS 5

/* How much of a pixel, out of 255, is in a shape whose outline is that far beyond its centre. */
static uint32_t coverage(double depth)
{
	return depth >= 0.5 ? 255 : depth <= -0.5 ? 0 : (uint32_t)((depth + 0.5) * 255 + 0.5);
}

/* A pixel that far inside an outline, within which come the edge, a white rim, and the fill. */
static uint32_t rimmed(double depth, double edge, double rim, uint32_t fill)
{
	uint32_t all = coverage(depth), light = coverage(depth - edge);
	uint32_t core = coverage(depth - edge - rim);

	return pixel_scale(EDGE_COLOR, all - light) + pixel_scale(WHITE, light - core) +
	       pixel_scale(fill, core);
}

struct dot_args {
	uint32_t color;
	struct rect box;
};

static bool build_dot(struct cache_entry *entry, const void *data, struct error *error)
{
	const struct dot_args *args = data;
	int32_t size = rect_width(args->box);
	double radius = size / 2.0, edge = 0, rim = 0;
	uint32_t fill = pixel_premultiply(args->color);

	if (!entry_start(entry, NULL, args->box, error))
		return false;

	struct image *image = image_create(&entry->pool, rect_size(args->box), error);

	if (size >= SMALLEST_RIMMED_DOT) {
		edge = fmin(size / 16.0, 1);
		rim = fmin(size / 10.0, 3);
	}
	for (int32_t y = 0; image && y < size; y++) {
		for (int32_t x = 0; x < size; x++) {
			double dx = x + 0.5 - radius, dy = y + 0.5 - radius;
			double depth = size > 2 ? radius - sqrt(dx * dx + dy * dy) : 1;

			image->pixels[(size_t)y * size + x] = rimmed(depth, edge, rim, fill);
		}
	}
	return image && entry_set_frame(entry, 0, image, error);
}

/* Turning a dot only takes it round its anchor. */
static struct rect dot_box(const struct marker_transform *transform)
{
	int32_t side = isnan(transform->size) ? DOT_SIZE : (int32_t)fmax(round(transform->size), 1);
	struct size size = { side, side };
	struct offset centred = anchored_corner(ANCHOR_CENTER, size);
	struct offset corner = transform->anchor == ANCHOR_NONE
				       ? centred
				       : anchored_corner(transform->anchor, size);
	double x = corner.x - centred.x, y = corner.y - centred.y;

	rotate_point(angle_of(transform->degrees), &x, &y);
	return rect_at(centred.x + (int32_t)lround(x), centred.y + (int32_t)lround(y), size);
}

struct artwork *artwork_of_dot(struct artwork_request *request, uint32_t color,
			       const struct marker_transform *transform, struct error *error)
{
	static const struct artwork_type type = { .build = build_dot };
	struct dot_args args = { color, dot_box(transform) };
	struct cache_key key = {
		.type = &type,
		.numbers = { color, hash_key(args.box.x0, args.box.y0),
			     hash_key(args.box.x1, args.box.y1) },
	};

	return artwork_cache_obtain(
		request, &key,
		&(struct build_args){ &args, sizeof(args), .work = rect_area(args.box) }, error);
}

/* It is opaque, so that painting a label is mostly copying. */
static void put_plate_under(struct image *image)
{
	struct size size = image->size;
	uint32_t *pixel = image->pixels;

	for (int32_t y = 0; y < size.height; y++) {
		for (int32_t x = 0; x < size.width; x++, pixel++) {
			double dx = PLATE_RADIUS - 0.5 - MIN(x, size.width - 1 - x);
			double dy = PLATE_RADIUS - 0.5 - MIN(y, size.height - 1 - y);
			double out = dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : MAX(dx, dy);
			double depth = PLATE_RADIUS - out;

			*pixel = pixel_over(*pixel,
					    depth >= 1.5 ? WHITE : rimmed(depth, 1, 0, WHITE));
		}
	}
}

static const struct image *draw_label(struct cache_entry *entry, const char *text,
				      const char *family, struct error *error)
{
	struct text_style style = {
		.text = text,
		.family = family,
		.pixel_size = LABEL_PIXEL_SIZE,
		.color = LABEL_COLOR,
		.kerning = true,
		.wrap = true,
		.across = ALIGN_CENTER,
	};

	if (!*text)
		return image_create(&entry->pool, (struct size){ 0, 0 }, error);

	struct image *image = text_draw_block(entry->fonts, &entry->pool, &style, LABEL_WRAP_WIDTH,
					      PLATE_PADDING, error);

	if (image)
		put_plate_under(image);
	return image;
}

static bool build_label(struct cache_entry *entry, const void *data, struct error *error)
{
	const struct cache_key *key = &entry->key;
	g_autofree char *text = g_strstrip(g_strdup(key->texts[0]));
	const struct image *image = draw_label(entry, text, key->texts[1], error);

	if (!image)
		return false;

	struct offset corner = anchored_corner(ANCHOR_TOP, image->size);

	return entry_start(entry, NULL, rect_at(corner.x, corner.y, image->size), error) &&
	       entry_set_frame(entry, 0, image, error);
}

struct artwork *artwork_of_label(struct artwork_request *request, const char *text,
				 const char *family, struct error *error)
{
	static const struct artwork_type type = { build_label, .uses_fonts = true };
	struct cache_key key = { &type, .texts = { text, family } };

	return artwork_cache_obtain(request, &key, &(struct build_args){ "", .work = WORK_UNKNOWN },
				    error);
}
