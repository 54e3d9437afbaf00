#include "render/items/paint_paths.h"

#include "render/items/coverage.h"

struct painting {
	const struct canvas *canvas;
	struct projection projection; /* the drawing's own */
	struct rect drawn;
	uint32_t uniform; /* the colour of all pixels, until any has been drawn on */
};

static void start_on(struct painting *painting, struct rect rect)
{
	const struct canvas *canvas = painting->canvas;

	if (rect_is_empty(painting->drawn))
		canvas_fill(canvas, canvas->rect, painting->uniform);
	painting->drawn = painting->uniform ? canvas->rect : rect_hull(painting->drawn, rect);
}

static void blend_all(struct painting *painting, uint32_t color)
{
	uint32_t row[COVERAGE_SIDE + IMAGE_SLACK];

	color = pixel_premultiply(color);
	if (rect_is_empty(painting->drawn)) {
		painting->uniform = pixel_over(color, painting->uniform);
		return;
	}
	for (size_t x = 0; x < LENGTH(row); x++)
		row[x] = color;
	painting->drawn = painting->canvas->rect;
	canvas_draw_canvas(painting->canvas, &(struct canvas){ painting->drawn, .pixels = row },
			   (struct offset){ 0, 0 }, 255);
}

static void blend(uint32_t *pixel, uint32_t color, uint32_t cover)
{
	if (cover > 0)
		*pixel = pixel_over(cover == 255 ? color : pixel_scale(color, cover), *pixel);
}

static void blend_mask(struct painting *painting, const struct coverage_mask *mask, uint32_t color)
{
	start_on(painting, mask->rect);
	color = pixel_premultiply(color);
	for (int32_t y = 0; y < rect_height(mask->rect); y++) {
		uint32_t *row = canvas_at(painting->canvas, mask->rect.x0, mask->rect.y0 + y);

		for (int32_t x = 0; x < rect_width(mask->rect); x++)
			blend(&row[x], color, mask->cover[y][x]);
	}
}

static uint32_t cover_of(float depth)
{
	return (uint32_t)(255 * MIN(MAX(depth + 0.5F, 0), 1) + 0.5F);
}

/* Cairo would take twenty times as long, and an overlay can have very many. */
static void paint_dot(struct painting *painting, const struct polyline *dot, struct rect rect)
{
	struct vertex center = project(painting->projection, dot->points[0]);
	float left = (float)(rect.x0 + 0.5 - center.x), top = (float)(rect.y0 + 0.5 - center.y);
	float radius = (float)dot->style.width / 2, rim = (float)outline_width(&dot->style);
	uint32_t color = pixel_premultiply(dot->style.color),
		 outline = pixel_premultiply(dot->style.outline);

	start_on(painting, rect);
	for (int32_t y = 0; y < rect_height(rect); y++) {
		uint32_t *row = canvas_at(painting->canvas, rect.x0, rect.y0 + y);

		for (int32_t x = 0; x < rect_width(rect); x++) {
			float dx = left + (float)x, dy = top + (float)y;
			float depth = radius - sqrtf(dx * dx + dy * dy);

			blend(&row[x], outline, cover_of(depth + rim));
			blend(&row[x], color, cover_of(depth));
		}
	}
}

/* With a width of 0 it fills. */
static void paint_part(struct painting *painting, const struct polyline *path, struct rect rect,
		       double width, uint32_t color)
{
	struct coverage_mask mask = { .rect = rect };
	enum coverage coverage = width > 0
					 ? coverage_stroke(&mask, path, painting->projection, width)
					 : coverage_fill(&mask, path, painting->projection);

	if (coverage == COVERS_ALL && rect_equals(rect, painting->canvas->rect))
		blend_all(painting, color);
	else if (coverage != COVERS_NONE)
		blend_mask(painting, &mask, color);
}

static void paint_path(void *data, const struct polyline *path)
{
	struct painting *painting = data;
	const struct polyline_style *style = &path->style;
	struct rect rect = rect_intersection(polyline_bounds(path, painting->projection),
					     painting->canvas->rect);

	if (rect_is_empty(rect))
		return;
	if (style->is_dot) {
		paint_dot(painting, path, rect);
	} else if (style->is_area) {
		paint_part(painting, path, rect, 0, style->color);
	} else if (style->width > 0) {
		if (style->outline)
			paint_part(painting, path, rect, style->width + 2 * outline_width(style),
				   style->outline);
		paint_part(painting, path, rect, style->width, style->color);
	}
}

struct rect paint_paths(struct canvas *canvas, const struct drawing *drawing,
			struct projection projection)
{
	struct painting painting = { canvas,
				     .projection = drawing_projection(drawing, projection) };

	drawing_visit(drawing, projection, canvas->rect, paint_path, &painting);
	if (!painting.uniform || !rect_is_empty(painting.drawn))
		return painting.drawn;
	canvas->stride = 0;
	for (int32_t x = 0; x < rect_width(canvas->rect); x++)
		canvas->pixels[x] = painting.uniform;
	return canvas->rect;
}
