/* An artwork scaled and rotated about its anchor, smoothly. */
#include <cairo.h>
#include <math.h>

#include "scene/artwork/cache.h"

/*
 * Below this scale a picture is drawn from one of half its size. Cairo's filter would skip pixels
 * of a large one, and an icon that keeps turning would have all of them read each time.
 */
#define MIN_SCALE 0.25

struct transform_args {
	cairo_matrix_t matrix; /* from the source's places to the new ones */
	double lag_x, lag_y;
};

static struct rect rect_under(const cairo_matrix_t *matrix, struct rect rect)
{
	const double hair = 1e-6, far = 1 << 28;
	double x0 = far, y0 = far, x1 = -far, y1 = -far;

	for (int corner = 0; corner < 4; corner++) {
		double x = corner & 1 ? rect.x1 : rect.x0, y = corner & 2 ? rect.y1 : rect.y0;

		cairo_matrix_transform_point(matrix, &x, &y);
		x0 = fmin(x0, fmax(x, -far));
		y0 = fmin(y0, fmax(y, -far));
		x1 = fmax(x1, fmin(x, far));
		y1 = fmax(y1, fmin(y, far));
	}
	return (struct rect){ (int32_t)floor(x0 + hair), (int32_t)floor(y0 + hair),
			      (int32_t)ceil(x1 - hair), (int32_t)ceil(y1 - hair) };
}

static cairo_surface_t *surface_of(const struct image *image)
{
	return cairo_image_surface_create_for_data((unsigned char *)image->pixels,
						   CAIRO_FORMAT_ARGB32, image->size.width,
						   image->size.height, image->size.width * 4);
}

static bool draw_frame(struct cache_entry *entry, uint32_t frame, const cairo_matrix_t *matrix,
		       struct error *error)
{
	const struct cache_entry *source = entry_of(entry->sources[0]);
	struct image *image = image_create(&entry->pool, rect_size(entry->canvas), error);

	if (!image)
		return false;

	cairo_surface_t *to = surface_of(image), *from = surface_of(source->images[frame]);
	cairo_t *cairo = cairo_create(to);

	cairo_translate(cairo, -entry->canvas.x0, -entry->canvas.y0);
	cairo_transform(cairo, matrix);
	cairo_translate(cairo, source->canvas.x0, source->canvas.y0);
	cairo_set_source_surface(cairo, from, 0, 0);
	/* Or its edges would fade over as many pixels as it is enlarged by. */
	cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
	cairo_rectangle(cairo, 0, 0, rect_width(source->canvas), rect_height(source->canvas));
	cairo_fill(cairo);

	cairo_status_t status = cairo_status(cairo);

	cairo_destroy(cairo);
	cairo_surface_destroy(from);
	cairo_surface_destroy(to);
	if (status != CAIRO_STATUS_SUCCESS)
		return fail(error, ERROR_LIMIT, "cannot draw the picture: %s",
			    cairo_status_to_string(status));
	return entry_set_frame(entry, frame, image, error);
}

static bool only_moves(const cairo_matrix_t *matrix)
{
	return matrix->xx == 1 && matrix->yy == 1 && matrix->xy == 0 && matrix->yx == 0;
}

static bool build_transformed(struct cache_entry *entry, const void *data, struct error *error)
{
	const struct transform_args *args = data;
	const struct cache_entry *source = entry_of(entry->sources[0]);
	const cairo_matrix_t *matrix = &args->matrix;
	bool ok = entry_start(entry, &source->artwork.animation, rect_under(matrix, source->canvas),
			      error);

	entry->artwork.lag_x = args->lag_x;
	entry->artwork.lag_y = args->lag_y;
	for (uint32_t i = 0; ok && i < entry_frame_count(entry); i++) {
		if (only_moves(matrix))
			entry_share_frame(entry, i, source->images[i], source->sprites[i].sprite);
		else
			ok = draw_frame(entry, i, matrix, error);
	}
	return ok;
}

/* It may share its source's pixels, and keeps the halves of it for the next size or angle. */
static const struct artwork_type transformed = { build_transformed, .keeps_sources = true };

static struct artwork *obtain(struct artwork_request *request, const struct cache_key *key,
			      struct artwork *source, const struct transform_args *args,
			      struct error *error)
{
	const struct cache_entry *from = entry_of(source);
	uint64_t area =
		rect_area(from->canvas) + rect_area(rect_under(&args->matrix, from->canvas));
	uint64_t work = MIN(area, WORK_UNKNOWN) * entry_frame_count(from);

	return artwork_cache_obtain(
		request, key,
		&(struct build_args){ args,
				      sizeof(*args),
				      { source },
				      .work = only_moves(&args->matrix) ? 0 : work },
		error);
}

/*
 * The source at half its size, for which the matrix is changed. Its sides stay on whole pixels, so
 * the scales are a half only if they are even.
 */
static struct artwork *halve(struct artwork_request *request, struct artwork *source,
			     cairo_matrix_t *matrix, struct error *error)
{
	struct rect canvas = entry_of(source)->canvas;
	struct size size = rect_size(canvas),
		    half = { (size.width + 1) / 2, (size.height + 1) / 2 };
	struct cache_key key = { &transformed, .numbers = { entry_of(source)->serial } };
	struct transform_args step = { 0 };

	cairo_matrix_init_scale(&step.matrix, (double)half.width / size.width,
				(double)half.height / size.height);
	cairo_matrix_translate(&step.matrix, -canvas.x0, -canvas.y0);

	struct artwork *halved = obtain(request, &key, source, &step, error);

	cairo_matrix_invert(&step.matrix);
	cairo_matrix_multiply(matrix, &step.matrix, matrix);
	return halved;
}

static double scale_of(const cairo_matrix_t *matrix)
{
	return fmin(hypot(matrix->xx, matrix->yx), hypot(matrix->xy, matrix->yy));
}

static struct artwork *obtain_from_halves(struct artwork_request *request,
					  const struct cache_key *key, struct artwork *source,
					  struct transform_args *args, struct error *error)
{
	if (scale_of(&args->matrix) >= MIN_SCALE || rect_area(entry_of(source)->canvas) <= 1 ||
	    artwork_cache_find(request, key))
		return obtain(request, key, source, args, error);

	struct artwork *half = halve(request, source, &args->matrix, error);
	struct artwork *artwork = half ? obtain_from_halves(request, key, half, args, error) : NULL;

	artwork_release(half);
	return artwork;
}

static bool lies_on_cell(const struct cache_entry *source, const struct marker_transform *transform)
{
	return source->is_tile && transform->stands && transform->anchor == ANCHOR_NONE;
}

/* Where the source's body goes before it is turned: on whole pixels, to keep its edges sharp. */
static struct rect transformed_body(const struct cache_entry *source,
				    const struct marker_transform *transform)
{
	struct size own = rect_size(source->body);
	double scale = isnan(transform->size) ? 1 : transform->size / MAX(own.width, own.height);
	struct size size = { (int32_t)fmax(round(own.width * scale), 1),
			     (int32_t)fmax(round(own.height * scale), 1) };
	enum anchor anchor = transform->anchor;

	if (lies_on_cell(source, transform))
		return rect_at((int32_t)lround(source->body.x0 * scale),
			       (int32_t)lround(source->body.y0 * scale), size);
	if (anchor == ANCHOR_NONE)
		anchor = transform->stands ? ANCHOR_BOTTOM : ANCHOR_CENTER;

	struct offset corner = anchored_corner(anchor, size);

	return rect_at(corner.x, corner.y, size);
}

static struct artwork *transform_pixels(struct artwork_request *request, struct artwork *source,
					const struct marker_transform *transform,
					struct error *error)
{
	struct rect own = entry_of(source)->body,
		    body = transformed_body(entry_of(source), transform);
	double degrees = fmod(fmod(transform->degrees, 360) + 360, 360);
	struct angle angle = angle_of(degrees);
	bool on_cell = lies_on_cell(entry_of(source), transform);
	struct transform_args args = {
		.matrix = { angle.cos, angle.sin, -angle.sin, angle.cos, 0, 0 },
		.lag_x = on_cell ? source->lag_x : 0,
		.lag_y = on_cell ? source->lag_y : 0,
	};
	struct cache_key key = {
		.type = &transformed,
		.numbers = { entry_of(source)->serial, hash_key(body.x0, body.y0),
			     hash_key(body.x1, body.y1), bits_of(degrees), on_cell },
	};

	cairo_matrix_translate(&args.matrix, body.x0, body.y0);
	cairo_matrix_scale(&args.matrix, (double)rect_width(body) / rect_width(own),
			   (double)rect_height(body) / rect_height(own));
	cairo_matrix_translate(&args.matrix, -own.x0, -own.y0);
	return obtain_from_halves(request, &key, source, &args, error);
}

struct artwork *artwork_transform(struct artwork_request *request, struct artwork *source,
				  const struct marker_transform *transform, struct error *error)
{
	struct size own = rect_size(entry_of(source)->body),
		    size = rect_size(transformed_body(entry_of(source), transform));
	int32_t side = MAX(size.width, size.height);

	if (!entry_of(source)->svg || side == MAX(own.width, own.height))
		return transform_pixels(request, source, transform, error);

	struct artwork *sharp = artwork_of_svg(request, source, side, error);
	struct artwork *artwork = sharp ? transform_pixels(request, sharp, transform, error) : NULL;

	artwork_release(sharp);
	return artwork;
}
