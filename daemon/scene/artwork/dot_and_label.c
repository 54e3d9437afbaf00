/* The artworks that need no source: dots and labels. */
#include <glib.h>
#include <math.h>

#include "scene/artwork/cache.h"
#include "text/layout.h"

#define WHITE 0xffffffffU
#define EDGE_COLOR 0x58000000U

#define DOT_SIZE 16
#define SMALLEST_RIMMED_DOT 6

/* These are for a label of the usual size, and grow with it. */
#define LABEL_WRAP_WIDTH 200
#define PLATE_RADIUS 5
#define DARK_PLATE 0xff202124U
#define WIDEST_HALO 4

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

static bool is_light(uint32_t color)
{
	return 3 * (color >> 16 & 255) + 6 * (color >> 8 & 255) + (color & 255) > 1700;
}

/* It is opaque, so that painting a label is mostly copying. */
static void put_plate_under(struct image *image, int32_t radius, uint32_t color)
{
	struct size size = image->size;
	uint32_t *pixel = image->pixels;

	for (int32_t y = 0; y < size.height; y++) {
		for (int32_t x = 0; x < size.width; x++, pixel++) {
			double dx = radius - 0.5 - MIN(x, size.width - 1 - x);
			double dy = radius - 0.5 - MIN(y, size.height - 1 - y);
			double out = dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : MAX(dx, dy);
			double depth = radius - out;

			*pixel = pixel_over(*pixel,
					    depth >= 1.5 ? color : rimmed(depth, 1, 0, color));
		}
	}
}

/* Each pixel of ink stamps a disc, which is smaller if the pixel is only partly inked. */
static void stamp_halo(const struct image *image, int32_t radius, uint8_t *halo)
{
	int32_t depths[2 * WIDEST_HALO + 1][2 * WIDEST_HALO + 1], width = image->size.width;

	for (int32_t dy = -radius; dy <= radius; dy++) {
		for (int32_t dx = -radius; dx <= radius; dx++)
			depths[dy + radius][dx + radius] =
				(int32_t)(255 * (radius - hypot(dx, dy)));
	}
	for (size_t i = 0; i < image_pixel_count(image); i++) {
		int32_t ink = (int32_t)(image->pixels[i] >> 24);

		if (ink < 32)
			continue;

		struct rect disc = rect_grown(
			rect_at((int32_t)(i % width), (int32_t)(i / width), (struct size){ 1, 1 }),
			radius);
		struct rect cut = rect_intersection(disc, rect_at(0, 0, image->size));

		for (int32_t y = cut.y0; y < cut.y1; y++) {
			for (int32_t x = cut.x0; x < cut.x1; x++) {
				int32_t cover = MIN(depths[y - disc.y0][x - disc.x0] + ink, 255);

				halo[y * width + x] = (uint8_t)MAX(halo[y * width + x], cover);
			}
		}
	}
}

static bool put_halo_under(struct image *image, int32_t radius, uint32_t color, struct pool *pool,
			   struct error *error)
{
	uint8_t *halo = pool_alloc(pool, image_pixel_count(image), 1, error);

	if (!halo)
		return false;
	stamp_halo(image, radius, halo);
	for (size_t i = 0; i < image_pixel_count(image); i++)
		image->pixels[i] = pixel_over(image->pixels[i], pixel_scale(color, halo[i]));
	pool_free(pool, halo);
	return true;
}

struct image *label_draw(struct cache_entry *entry, const char *text, const char *family,
			 struct label_style label, int32_t max_lines, struct error *error)
{
	g_autofree char *stripped = g_strstrip(g_strdup(text));
	struct text_style style = {
		.text = stripped,
		.family = family,
		.pixel_size = label.size,
		.color = label.color,
		.kerning = true,
		.wrap = true,
		.across = ALIGN_CENTER,
		.max_lines = max_lines,
		.is_of_any_size = true,
	};
	int32_t usual = USUAL_LABEL.size, radius = PLATE_RADIUS * label.size / usual;
	int32_t halo = MIN(1 + label.size / 10, WIDEST_HALO);
	struct size padding = { label.halo ? halo + 1 : radius,
				label.halo ? halo - 1 : label.size / usual };

	if (!*stripped)
		return image_create(&entry->pool, (struct size){ 0, 0 }, error);

	struct image *image =
		text_draw_block(entry->fonts, &entry->pool, &style,
				LABEL_WRAP_WIDTH * label.size / usual, padding, error);

	if (image && !label.halo)
		put_plate_under(image, radius, is_light(label.color) ? DARK_PLATE : WHITE);
	else if (image &&
		 !put_halo_under(image, halo, pixel_premultiply(label.halo), &entry->pool, error))
		return NULL;
	return image;
}

static bool build_label(struct cache_entry *entry, const void *style, struct error *error)
{
	const struct image *image = label_draw(entry, entry->key.texts[0], entry->key.texts[1],
					       *(const struct label_style *)style, 0, error);

	if (!image)
		return false;

	struct offset corner = anchored_corner(ANCHOR_TOP, image->size);

	/* With its padding, so that its place does not depend on its letters. */
	entry->artwork.reach = rect_at(corner.x, corner.y, image->size);
	return entry_start(entry, NULL, entry->artwork.reach, error) &&
	       entry_set_frame(entry, 0, image, error);
}

struct artwork *artwork_of_label(struct artwork_request *request, const char *text,
				 const char *family, struct label_style style, struct error *error)
{
	static const struct artwork_type type = { build_label, .uses_fonts = true };
	struct cache_key key = { &type, { style.size, style.color, style.halo }, { text, family } };

	return artwork_cache_obtain(
		request, &key, &(struct build_args){ &style, sizeof(style), .work = WORK_UNKNOWN },
		error);
}
