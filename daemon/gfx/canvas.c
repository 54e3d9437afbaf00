#include "gfx/canvas.h"

#include <string.h>

#define PIECE 256 /* pixels of a warped row that are sampled at once */

/* The rectangle is within the canvas. */
static struct block block_to(const struct canvas *canvas, struct rect rect, const uint32_t *from,
			     size_t from_stride)
{
	return (struct block){
		.to = (uint8_t *)canvas_at(canvas, rect.x0, rect.y0),
		.from = (const uint8_t *)from,
		.to_pitch = canvas->stride * 4,
		.from_pitch = from_stride * 4,
		.width = rect_width(rect),
		.height = rect_height(rect),
	};
}

void canvas_fill(const struct canvas *canvas, struct rect rect, uint32_t color)
{
	rect = rect_intersection(rect, canvas->rect);
	if (rect_is_empty(rect))
		return;

	struct block block = block_to(canvas, rect, NULL, 0);

	canvas->kernels->fill(&block, color);
}

static void draw_warped(const struct canvas *canvas, const struct placed_sprite *picture,
			struct rect cut, struct offset foot, uint8_t alpha)
{
	uint32_t samples[PIECE + IMAGE_SLACK] = { 0 };

	for (int32_t y = cut.y0; y < cut.y1; y++) {
		for (int32_t x = cut.x0; x < cut.x1; x += PIECE) {
			struct rect row = { x, y, MIN(x + PIECE, cut.x1), y + 1 };
			struct block block = block_to(canvas, row, samples, 0);

			placed_sprite_sample(picture, x - foot.x, y - foot.y, block.width, samples);
			canvas->kernels->blend(&block, alpha);
		}
	}
}

void canvas_draw_sprite(const struct canvas *canvas, const struct placed_sprite *picture,
			struct offset foot, uint8_t alpha)
{
	const struct sprite *sprite = picture->sprite;
	struct rect box = rect_moved(picture->box, foot.x, foot.y);
	struct rect cut = rect_intersection(box, canvas->rect);

	if (rect_is_empty(cut))
		return;
	if (picture->warp) {
		draw_warped(canvas, picture, cut, foot, alpha);
		return;
	}

	int32_t x = cut.x0 - box.x0, y = cut.y0 - box.y0;
	size_t stride = (size_t)sprite->stride;
	struct block block = block_to(canvas, cut, &sprite->pixels[y * stride + x], stride);

	canvas->kernels->draw(&block, sprite, x, y, alpha);
}

void canvas_draw_canvas(const struct canvas *canvas, const struct canvas *above,
			struct offset shift, uint8_t alpha)
{
	struct rect cut =
		rect_intersection(rect_moved(above->rect, shift.x, shift.y), canvas->rect);

	if (rect_is_empty(cut))
		return;

	struct block block = block_to(
		canvas, cut, canvas_at(above, cut.x0 - shift.x, cut.y0 - shift.y), above->stride);

	canvas->kernels->blend(&block, alpha);
}

typedef uint32_t quad __attribute__((vector_size(16)));

/* A square of four pixels a side. The steps are from row to row. */
static void transpose(uint32_t *to, ptrdiff_t to_step, const uint32_t *from, ptrdiff_t from_step)
{
	quad in[4], pairs[4];

#pragma GCC unroll 4
	for (int i = 0; i < 4; i++)
		memcpy(&in[i], from + i * from_step, sizeof(quad));
#pragma GCC unroll 2
	for (int i = 0; i < 2; i++) {
		pairs[i] = __builtin_shufflevector(in[2 * i], in[2 * i + 1], 0, 4, 1, 5);
		pairs[i + 2] = __builtin_shufflevector(in[2 * i], in[2 * i + 1], 2, 6, 3, 7);
	}
#pragma GCC unroll 2
	for (int i = 0; i < 4; i += 2) {
		quad upper = __builtin_shufflevector(pairs[i], pairs[i + 1], 0, 1, 4, 5);
		quad lower = __builtin_shufflevector(pairs[i], pairs[i + 1], 2, 3, 6, 7);

		memcpy(to + i * to_step, &upper, sizeof(quad));
		memcpy(to + (i + 1) * to_step, &lower, sizeof(quad));
	}
}

void canvas_rotate(const struct canvas *canvas, const struct canvas *from, enum rotation rotation)
{
	/* Where the first row starts in `from`, and the way along a row and down a column there. */
	ptrdiff_t stride = (ptrdiff_t)from->stride;
	ptrdiff_t right = rect_width(from->rect) - 1,
		  bottom = (rect_height(from->rect) - 1) * stride;
	const struct {
		ptrdiff_t start, along, down;
	} ways[] = {
		[ROTATE_0] = { 0, 1, stride },
		[ROTATE_90] = { bottom, -stride, 1 },
		[ROTATE_180] = { bottom + right, -1, -stride },
		[ROTATE_270] = { right, stride, -1 },
	}, *way = &ways[rotation];
	ptrdiff_t width = rect_width(canvas->rect), height = rect_height(canvas->rect),
		  along = way->along;

	/* The last squares of a row or a column overlap those before them. */
	if (rotation % 2 == 1 && width >= 4 && height >= 4) {
		ptrdiff_t to_stride = (ptrdiff_t)canvas->stride;

		for (ptrdiff_t top = 0; top < height; top += 4) {
			ptrdiff_t y = MIN(top, height - 4) + (way->down < 0 ? 3 : 0);

			for (ptrdiff_t left = 0; left < width; left += 4) {
				ptrdiff_t x = MIN(left, width - 4);

				transpose(&canvas->pixels[y * to_stride + x], way->down * to_stride,
					  &from->pixels[way->start + y * way->down + x * along],
					  along);
			}
		}
		return;
	}
	for (ptrdiff_t y = 0; y < height; y++) {
		const uint32_t *source = &from->pixels[way->start + y * way->down];
		uint32_t *row = &canvas->pixels[(size_t)y * canvas->stride];

		for (ptrdiff_t x = 0; x < width; x++)
			row[x] = source[x * along];
	}
}

/* The compiler turns each group into vectors. */
void canvas_round_to_rgb565(const struct canvas *canvas, struct rect rect)
{
	rect = rect_intersection(rect, canvas->rect);
	for (int32_t y = rect.y0; y < rect.y1; y++) {
		for (int32_t x = rect.x0; x < rect.x1; x += IMAGE_SLACK) {
			uint32_t *group = canvas_at(canvas, x, y);

			for (int i = 0; i < IMAGE_SLACK; i++)
				group[i] = (group[i] & 0xfff8fcf8) | (group[i] >> 5 & 0x070007) |
					   (group[i] >> 6 & 0x000300);
		}
	}
}

static void convert(const struct canvas *canvas, struct rect rect, const struct surface *to,
		    struct offset at, void (*copy)(const struct block *block))
{
	struct block block = {
		.to = surface_at(to, at.x, at.y),
		.from = (const uint8_t *)canvas_at(canvas, rect.x0, rect.y0),
		.to_pitch = to->pitch,
		.from_pitch = canvas->stride * 4,
		.width = rect_width(rect),
		.height = rect_height(rect),
	};

	if (to->format == &pixel_formats[PIXEL_RGB565]) {
		canvas->kernels->pack_rgb565(&block);
	} else {
		block.width *= 4;
		copy(&block);
	}
}

void canvas_convert(const struct canvas *canvas, struct rect rect, const struct surface *to,
		    struct offset at)
{
	convert(canvas, rect, to, at, canvas->kernels->copy);
}

void canvas_send(const struct canvas *canvas, const struct surface *to, struct offset at)
{
	convert(canvas, canvas->rect, to, at, canvas->kernels->stream);
}
