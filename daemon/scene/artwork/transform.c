/* An artwork scaled and turned about its anchor, smoothly. */
#include <cairo.h>
#include <math.h>

#include "scene/artwork/cache.h"

/*
 * Below this scale a picture is drawn from one of half its size. Cairo's filter would skip pixels
 * of a large one, and an icon that keeps turning would have all of them read each time.
 */
#define MIN_SCALE 0.25

struct pose_order {
	struct artwork *source;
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

static bool draw_frame(struct piece *piece, uint32_t frame, const cairo_matrix_t *matrix,
		       struct error *error)
{
	const struct piece *source = piece_of(piece->source);
	struct image *image = image_create(&piece->pool, rect_size(piece->canvas), error);

	if (!image)
		return false;

	cairo_surface_t *to = surface_of(image), *from = surface_of(source->images[frame]);
	cairo_t *cairo = cairo_create(to);

	cairo_translate(cairo, -piece->canvas.x0, -piece->canvas.y0);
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
	return piece_set_frame(piece, frame, image, error);
}

static bool make_posed(struct piece *piece, const void *data, struct error *error)
{
	const struct pose_order *order = data;
	const struct piece *source = piece_of(order->source);
	const cairo_matrix_t *matrix = &order->matrix;
	bool only_moves = matrix->xx == 1 && matrix->yy == 1 && matrix->xy == 0 && matrix->yx == 0;
	bool ok = piece_start(piece, &source->artwork.animation, rect_under(matrix, source->canvas),
			      error);

	piece->source = artwork_hold(order->source);
	piece->artwork.lag_x = order->lag_x;
	piece->artwork.lag_y = order->lag_y;
	for (uint32_t i = 0; ok && i < piece_frame_count(piece); i++) {
		if (only_moves)
			piece_share_frame(piece, i, source->images[i], source->figures[i].sprite);
		else
			ok = draw_frame(piece, i, matrix, error);
	}
	return ok;
}

/* Its sides stay on whole pixels, so the scales are a half only if they are even. */
static bool halve(struct studio *studio, struct pose_order *order, struct error *error)
{
	struct rect canvas = piece_of(order->source)->canvas;
	struct size size = rect_size(canvas),
		    half = { (size.width + 1) / 2, (size.height + 1) / 2 };
	struct recipe recipe = { .kind = PIECE_HALF, .numbers = { (uintptr_t)order->source } };
	struct pose_order step = { .source = order->source };

	cairo_matrix_init_scale(&step.matrix, (double)half.width / size.width,
				(double)half.height / size.height);
	cairo_matrix_translate(&step.matrix, -canvas.x0, -canvas.y0);
	order->source = studio_obtain(studio, &recipe, make_posed, &step, error);
	artwork_release(step.source);
	cairo_matrix_invert(&step.matrix);
	cairo_matrix_multiply(&order->matrix, &step.matrix, &order->matrix);
	return order->source != NULL;
}

static double scale_of(const cairo_matrix_t *matrix)
{
	return fmin(hypot(matrix->xx, matrix->yx), hypot(matrix->xy, matrix->yy));
}

static bool make_from_halves(struct piece *piece, const void *data, struct error *error)
{
	struct pose_order order = *(const struct pose_order *)data;
	bool ok = true;

	artwork_hold(order.source);
	while (ok && scale_of(&order.matrix) < MIN_SCALE &&
	       rect_area(piece_of(order.source)->canvas) > 1)
		ok = halve(piece->studio, &order, error);
	ok = ok && make_posed(piece, &order, error);
	artwork_release(order.source);
	return ok;
}

static bool lies_on_cell(const struct piece *source, const struct posture *posture)
{
	return source->recipe.kind == PIECE_TILE && posture->stands &&
	       posture->anchor == ANCHOR_NONE;
}

/* Where the source's body goes before it is turned: on whole pixels, to keep its edges sharp. */
static struct rect posed_body(const struct piece *source, const struct posture *posture)
{
	struct size own = rect_size(source->body);
	double scale = isnan(posture->size) ? 1 : posture->size / MAX(own.width, own.height);
	struct size size = { (int32_t)fmax(round(own.width * scale), 1),
			     (int32_t)fmax(round(own.height * scale), 1) };
	enum anchor anchor = posture->anchor;

	if (lies_on_cell(source, posture))
		return rect_at((int32_t)lround(source->body.x0 * scale),
			       (int32_t)lround(source->body.y0 * scale), size);
	if (anchor == ANCHOR_NONE)
		anchor = posture->stands ? ANCHOR_BOTTOM : ANCHOR_CENTER;

	struct offset corner = anchored_corner(anchor, size);

	return rect_at(corner.x, corner.y, size);
}

struct artwork *artwork_pose(struct studio *studio, struct artwork *source,
			     const struct posture *posture, struct error *error)
{
	struct rect own = piece_of(source)->body, body = posed_body(piece_of(source), posture);
	double degrees = fmod(fmod(posture->degrees, 360) + 360, 360);
	struct turn turn = turn_by(degrees);
	bool on_cell = lies_on_cell(piece_of(source), posture);
	struct pose_order order = {
		.source = source,
		.matrix = { turn.cos, turn.sin, -turn.sin, turn.cos, 0, 0 },
		.lag_x = on_cell ? source->lag_x : 0,
		.lag_y = on_cell ? source->lag_y : 0,
	};
	struct recipe recipe = {
		.kind = PIECE_POSE,
		.numbers = { (uintptr_t)source, table_key(body.x0, body.y0),
			     table_key(body.x1, body.y1), bits_of(degrees), on_cell },
	};

	cairo_matrix_translate(&order.matrix, body.x0, body.y0);
	cairo_matrix_scale(&order.matrix, (double)rect_width(body) / rect_width(own),
			   (double)rect_height(body) / rect_height(own));
	cairo_matrix_translate(&order.matrix, -own.x0, -own.y0);
	return studio_obtain(studio, &recipe, make_from_halves, &order, error);
}
