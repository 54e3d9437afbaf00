#include "render/canvas.h"

#include <string.h>

void canvas_fill(const struct canvas *canvas, struct rect rect, uint32_t color)
{
	rect = rect_intersection(rect, canvas->rect);
	if (rect_is_empty(rect))
		return;

	uint32_t *first = canvas_at(canvas, rect.x0, rect.y0);

	for (int32_t x = 0; x < rect_width(rect); x++)
		first[x] = color;
	for (int32_t y = rect.y0 + 1; y < rect.y1; y++)
		memcpy(canvas_at(canvas, rect.x0, y), first, (size_t)rect_width(rect) * 4);
}

static void blend(uint32_t *to, const uint32_t *from, int32_t count, uint8_t alpha)
{
	for (int32_t i = 0; i < count; i++)
		to[i] = pixel_over(alpha == 255 ? from[i] : pixel_scale(from[i], alpha), to[i]);
}

static void draw_sprite(const struct canvas *canvas, const struct sprite *sprite, int32_t x,
			int32_t y, uint8_t alpha)
{
	struct rect cut = rect_intersection(rect_at(x, y, rect_size(sprite->ink)), canvas->rect);

	if (rect_is_empty(cut))
		return;
	cut = rect_moved(cut, -x, -y);
	for (int32_t row = cut.y0; row < cut.y1; row++) {
		const uint32_t *from = &sprite->pixels[(size_t)row * sprite->stride];

		for (uint32_t i = sprite->row_runs[row]; i < sprite->row_runs[row + 1]; i++) {
			struct run run = sprite->runs[i];
			int32_t start = MAX(run.start, cut.x0),
				count = MIN(run.end, cut.x1) - start;

			if (count <= 0)
				continue;

			uint32_t *to = canvas_at(canvas, x + start, y + row);

			if (run.opaque && alpha == 255)
				memcpy(to, from + start, (size_t)count * 4);
			else
				blend(to, from + start, count, alpha);
		}
	}
}

static void draw_warped(const struct canvas *canvas, const struct figure *figure,
			struct offset foot, uint8_t alpha)
{
	struct rect cut = rect_intersection(rect_moved(figure->box, foot.x, foot.y), canvas->rect);
	uint32_t samples[256];

	for (int32_t y = cut.y0; y < cut.y1; y++) {
		for (int32_t x = cut.x0; x < cut.x1; x += (int32_t)LENGTH(samples)) {
			int32_t count = MIN(cut.x1 - x, (int32_t)LENGTH(samples));

			figure_sample(figure, x - foot.x, y - foot.y, count, samples);
			blend(canvas_at(canvas, x, y), samples, count, alpha);
		}
	}
}

void canvas_draw_figure(const struct canvas *canvas, const struct figure *figure,
			struct offset foot, uint8_t alpha)
{
	if (figure->warp)
		draw_warped(canvas, figure, foot, alpha);
	else if (!rect_is_empty(figure->box))
		draw_sprite(canvas, figure->sprite, foot.x + figure->box.x0,
			    foot.y + figure->box.y0, alpha);
}

void canvas_draw_canvas(const struct canvas *canvas, const struct canvas *above, int32_t dx,
			int32_t dy)
{
	struct rect cut = rect_intersection(rect_moved(above->rect, dx, dy), canvas->rect);

	for (int32_t y = cut.y0; cut.x0 < cut.x1 && y < cut.y1; y++)
		blend(canvas_at(canvas, cut.x0, y), canvas_at(above, cut.x0 - dx, y - dy),
		      rect_width(cut), 255);
}
