#include "render/ring.h"

#include <string.h>

#include "output/output.h"

/* A part of a rectangle that does not wrap round the ring, and where it lies in it. */
struct piece {
	struct rect rect;
	struct offset at;
};

static int split(const struct ring *ring, struct rect rect, struct piece pieces[4])
{
	struct size size = ring->surface.size;
	int32_t left = rect.x0 - floor_mod(rect.x0, size.width);
	int32_t top = rect.y0 - floor_mod(rect.y0, size.height);
	int count = 0;

	for (int32_t y = top; y < rect.y1; y += size.height) {
		for (int32_t x = left; x < rect.x1; x += size.width) {
			struct rect part = rect_intersection(rect, rect_at(x, y, size));

			pieces[count++] = (struct piece){ part, { part.x0 - x, part.y0 - y } };
		}
	}
	return count;
}

void ring_store(const struct ring *ring, const struct canvas *canvas)
{
	struct piece pieces[4];
	int count = split(ring, canvas->rect, pieces);

	for (int i = 0; i < count; i++)
		canvas_convert(canvas, pieces[i].rect, &ring->surface, pieces[i].at);
}

void ring_load(const struct ring *ring, const struct canvas *canvas)
{
	struct piece pieces[4];
	int count = split(ring, canvas->rect, pieces);

	for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
		for (int32_t y = 0; y < rect_height(piece->rect); y++)
			ring->surface.format->unpack(
				canvas_at(canvas, piece->rect.x0, piece->rect.y0 + y),
				surface_at(&ring->surface, piece->at.x, piece->at.y + y),
				rect_width(piece->rect));
	}
}

void ring_copy(const struct ring *ring, struct rect rect, const struct surface *to,
	       struct offset origin)
{
	struct piece pieces[4];
	int count = split(ring, rect, pieces);

	for (const struct piece *piece = pieces; piece < pieces + count; piece++)
		ring->kernels->stream(&(struct block){
			.to = surface_at(to, piece->rect.x0 - origin.x, piece->rect.y0 - origin.y),
			.from = surface_at(&ring->surface, piece->at.x, piece->at.y),
			.to_pitch = to->pitch,
			.from_pitch = ring->surface.pitch,
			.width = rect_width(piece->rect) * to->format->bytes,
			.height = rect_height(piece->rect),
		});
}

/* Where in the picture's ring the centre of a world pixel falls, or -1. */
static int32_t stretched(int32_t at, int32_t zoom, int32_t old_zoom, int32_t low, int32_t high)
{
	int64_t old = floor_div((2 * (int64_t)at + 1) * old_zoom, 2 * (int64_t)zoom);

	return old >= low && old < high ? floor_mod((int32_t)old, high - low) : -1;
}

/* The columns that are in the picture are one run, from `first` to `end`. */
struct stretch {
	size_t width, first, end;
	size_t from_ahead, to_ahead; /* in bytes */
	uint32_t color;
	uint16_t columns[OUTPUT_MAX_SIDE];
};

/* It stores whole vectors, and asks for the next rows meanwhile: memory is what takes the time. */
#define DEFINE_STRETCH_ROW(name, pixel, ...)                                                       \
	static void name(const struct stretch *stretch, void *to_row, const void *from_row)        \
	{                                                                                          \
		typedef pixel vector __attribute__((vector_size(16)));                             \
		const size_t lanes = sizeof(vector) / sizeof(pixel);                               \
		pixel *restrict to = to_row; /* NOLINT(bugprone-macro-parentheses) */              \
		const pixel *from = from_row;                                                      \
		size_t x = 0, width = stretch->width, end = from ? stretch->end : 0;               \
                                                                                                   \
		for (; x < stretch->first; x++)                                                    \
			to[x] = (pixel)stretch->color;                                             \
		for (; x + lanes <= end; x += lanes) {                                             \
			const uint16_t *at = &stretch->columns[x];                                 \
                                                                                                   \
			__builtin_prefetch((const char *)&from[at[0]] + stretch->from_ahead);      \
			__builtin_prefetch((const char *)&to[x] + stretch->to_ahead, 1);           \
			memcpy(&to[x], &(vector){ __VA_ARGS__ }, sizeof(vector));                  \
		}                                                                                  \
		for (; x < end; x++)                                                               \
			to[x] = from[stretch->columns[x]];                                         \
		for (; x < width; x++)                                                             \
			to[x] = (pixel)stretch->color;                                             \
	}
#define FOUR(i) from[at[i]], from[at[(i) + 1]], from[at[(i) + 2]], from[at[(i) + 3]]

DEFINE_STRETCH_ROW(stretch_row_32, uint32_t, FOUR(0))
DEFINE_STRETCH_ROW(stretch_row_16, uint16_t, FOUR(0), FOUR(4))

static void stretch_piece(const struct ring *ring, const struct piece *piece, int32_t zoom,
			  const struct ring_picture *picture, uint32_t color)
{
	struct rect view = picture->view;
	int bytes = ring->surface.format->bytes;
	struct stretch stretch = { .width = (size_t)rect_width(piece->rect),
				   .from_ahead = ring->surface.pitch *
						 (size_t)MAX(picture->zoom / zoom, 1),
				   .to_ahead = ring->surface.pitch,
				   .color = bytes == 2 ? pixel_to_rgb565(color) : color };
	int32_t above = -2;

	for (size_t x = 0; x < stretch.width; x++) {
		int32_t column = stretched(piece->rect.x0 + (int32_t)x, zoom, picture->zoom,
					   view.x0, view.x1);

		stretch.columns[x] = (uint16_t)column;
		stretch.first = column >= 0 && stretch.end == 0 ? x : stretch.first;
		stretch.end = column >= 0 ? x + 1 : stretch.end;
	}
	for (int32_t y = 0; y < rect_height(piece->rect); y++) {
		int32_t row = stretched(piece->rect.y0 + y, zoom, picture->zoom, view.y0, view.y1);
		uint8_t *to = surface_at(&ring->surface, piece->at.x, piece->at.y + y);
		const uint8_t *from = row >= 0 ? surface_at(&picture->surface, 0, row) : NULL;

		if (row == above)
			memcpy(to, to - ring->surface.pitch, stretch.width * bytes);
		else
			(bytes == 2 ? stretch_row_16 : stretch_row_32)(&stretch, to, from);
		above = row;
	}
}

void ring_stretch(const struct ring *ring, struct rect rect, int32_t zoom,
		  const struct ring_picture *picture, uint32_t color)
{
	struct piece pieces[4];
	int count = split(ring, rect, pieces);

	for (int i = 0; i < count; i++)
		stretch_piece(ring, &pieces[i], zoom, picture, color);
}
