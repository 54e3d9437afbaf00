#include "ui/plate.h"

#include <math.h>

#define PIECE 256 /* pixels of a row that are blended at once */

static void blend_rect(const struct canvas *canvas, struct rect rect, uint32_t color)
{
	rect = rect_intersection(rect, canvas->rect);
	if (color >> 24 == 255) {
		canvas_fill(canvas, rect, color);
	} else if (color >> 24 > 0 && !rect_is_empty(rect)) {
		uint32_t row[PIECE + IMAGE_SLACK];

		for (size_t i = 0; i < LENGTH(row); i++)
			row[i] = color;
		for (int32_t x = rect.x0; x < rect.x1; x += PIECE) {
			struct canvas piece = { { x, rect.y0, MIN(x + PIECE, rect.x1), rect.y1 },
						row,
						.stride = 0 };

			canvas_draw_canvas(canvas, &piece, (struct offset){ 0, 0 }, 255);
		}
	}
}

/* How far the centre of a pixel lies beyond the straight part of a side. */
static double into_corner(int32_t at, int32_t low, int32_t high, int32_t radius)
{
	return MAX(low + radius - at, at + 1 - (high - radius)) - 0.5;
}

static void blend_corner(const struct canvas *canvas, struct plate plate, struct rect corner,
			 uint32_t color)
{
	struct rect rect = plate.rect, cut = rect_intersection(corner, canvas->rect);

	for (int32_t y = cut.y0; y < cut.y1; y++) {
		double down = into_corner(y, rect.y0, rect.y1, plate.radius);

		for (int32_t x = cut.x0; x < cut.x1; x++) {
			double across = into_corner(x, rect.x0, rect.x1, plate.radius);
			double cover = plate.radius + 0.5 - sqrt(across * across + down * down);
			uint32_t *pixel = canvas_at(canvas, x, y);

			*pixel = pixel_over(
				pixel_scale(color, (uint32_t)(255 * clamp(cover, 0, 1))), *pixel);
		}
	}
}

static int32_t radius_of(struct plate plate)
{
	return MIN(plate.radius, MIN(rect_width(plate.rect), rect_height(plate.rect)) / 2);
}

void plate_paint(const struct canvas *canvas, struct plate plate)
{
	uint32_t color = pixel_premultiply(plate.color);
	struct rect rect = plate.rect;
	int32_t radius = plate.radius = radius_of(plate);

	if (!rect_overlaps(rect, canvas->rect))
		return;
	blend_rect(canvas, rect_inset(rect, (struct sides){ .top = radius, .bottom = radius }),
		   color);
	for (int i = 0; i < 2; i++) {
		int32_t y0 = i ? rect.y1 - radius : rect.y0, y1 = y0 + radius;

		blend_corner(canvas, plate, (struct rect){ rect.x0, y0, rect.x0 + radius, y1 },
			     color);
		blend_rect(canvas, (struct rect){ rect.x0 + radius, y0, rect.x1 - radius, y1 },
			   color);
		blend_corner(canvas, plate, (struct rect){ rect.x1 - radius, y0, rect.x1, y1 },
			     color);
	}
}

struct rect plate_solid(struct plate plate)
{
	struct sides corners = { .top = radius_of(plate), .bottom = radius_of(plate) };

	return plate.color >> 24 == 255 ? rect_inset(plate.rect, corners) : (struct rect){ 0 };
}
