#include "render/ring.h"

#define CACHE_LINE 64
/* Short rows end before the processor sees a pattern, so they are fetched this many ahead. */
#define AHEAD 4

/* A part of a rectangle that does not wrap round the ring, and where it lies in it. */
struct ring_part {
	struct rect rect;
	struct offset at;
};

static int split(const struct ring *ring, struct rect rect, struct ring_part parts[4])
{
	struct size size = ring->surface.size;
	int32_t left = rect.x0 - floor_mod(rect.x0, size.width);
	int32_t top = rect.y0 - floor_mod(rect.y0, size.height);
	int count = 0;

	for (int32_t y = top; y < rect.y1; y += size.height) {
		for (int32_t x = left; x < rect.x1; x += size.width) {
			struct rect part = rect_intersection(rect, rect_at(x, y, size));

			parts[count++] = (struct ring_part){ part, { part.x0 - x, part.y0 - y } };
		}
	}
	return count;
}

void ring_store(const struct ring *ring, const struct canvas *canvas)
{
	struct ring_part parts[4];
	int count = split(ring, canvas->rect, parts);

	for (int i = 0; i < count; i++)
		canvas_convert(canvas, parts[i].rect, &ring->surface, parts[i].at);
}

static void fetch(const uint8_t *row, int32_t size)
{
	for (int32_t i = 0; i < size; i += CACHE_LINE)
		__builtin_prefetch(row + i);
	__builtin_prefetch(row + size - 1);
}

void ring_load(const struct ring *ring, const struct canvas *canvas)
{
	const struct surface *surface = &ring->surface;
	struct ring_part parts[4];
	int count = split(ring, canvas->rect, parts);

	for (const struct ring_part *ring_part = parts; ring_part < parts + count; ring_part++) {
		int32_t width = rect_width(ring_part->rect), height = rect_height(ring_part->rect);

		for (int32_t y = 0; y < height; y++) {
			const uint8_t *row =
				surface_at(surface, ring_part->at.x, ring_part->at.y + y);

			if (y + AHEAD < height)
				fetch(row + AHEAD * surface->pitch, width * surface->format->bytes);
			surface->format->unpack(
				canvas_at(canvas, ring_part->rect.x0, ring_part->rect.y0 + y), row,
				width);
		}
	}
}

void ring_copy(const struct ring *ring, struct rect rect, const struct surface *to,
	       struct offset origin)
{
	struct ring_part parts[4];
	int count = split(ring, rect, parts);

	for (const struct ring_part *ring_part = parts; ring_part < parts + count; ring_part++)
		ring->kernels->stream(&(struct block){
			.to = surface_at(to, ring_part->rect.x0 - origin.x,
					 ring_part->rect.y0 - origin.y),
			.from = surface_at(&ring->surface, ring_part->at.x, ring_part->at.y),
			.to_pitch = to->pitch,
			.from_pitch = ring->surface.pitch,
			.width = rect_width(ring_part->rect) * to->format->bytes,
			.height = rect_height(ring_part->rect),
		});
}

void ring_draw_preview(const struct ring *ring, struct rect rect,
		       const struct zoom_preview *preview)
{
	struct ring_part parts[4];
	int count = split(ring, rect, parts);

	for (int i = 0; i < count; i++)
		zoom_preview_draw(&ring->surface, parts[i].at, parts[i].rect, preview);
}
