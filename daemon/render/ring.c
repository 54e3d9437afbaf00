#include "render/ring.h"

#include "render/stream.h"

/* The rows of a rectangle in the ring. Each is a head, and a tail that has wrapped to column 0. */
struct rows {
	const struct surface *ring;
	int32_t y, head_count, tail_count;
	size_t head_offset;
	uint8_t *head, *tail;
};

static struct rows rows_start(const struct surface *ring, struct rect rect)
{
	int32_t x = floor_mod(rect.x0, ring->size.width);
	int32_t head_count = MIN(rect_width(rect), ring->size.width - x);

	return (struct rows){
		.ring = ring,
		.y = floor_mod(rect.y0, ring->size.height),
		.head_count = head_count,
		.tail_count = rect_width(rect) - head_count,
		.head_offset = (size_t)x * ring->format->bytes,
	};
}

static void rows_next(struct rows *rows)
{
	rows->tail = surface_at(rows->ring, 0, rows->y);
	rows->head = rows->tail + rows->head_offset;
	if (++rows->y == rows->ring->size.height)
		rows->y = 0;
}

void ring_store(const struct surface *ring, const struct canvas *canvas)
{
	struct rows rows = rows_start(ring, canvas->rect);

	for (int32_t y = canvas->rect.y0; y < canvas->rect.y1; y++) {
		const uint32_t *from = canvas_at(canvas, canvas->rect.x0, y);

		rows_next(&rows);
		ring->format->pack(rows.head, from, rows.head_count);
		if (rows.tail_count > 0)
			ring->format->pack(rows.tail, from + rows.head_count, rows.tail_count);
	}
}

void ring_load(const struct surface *ring, const struct canvas *canvas)
{
	struct rows rows = rows_start(ring, canvas->rect);

	for (int32_t y = canvas->rect.y0; y < canvas->rect.y1; y++) {
		uint32_t *to = canvas_at(canvas, canvas->rect.x0, y);

		rows_next(&rows);
		ring->format->unpack(to, rows.head, rows.head_count);
		ring->format->unpack(to + rows.head_count, rows.tail, rows.tail_count);
	}
}

void ring_copy(const struct surface *ring, struct rect rect, const struct surface *to,
	       struct offset origin)
{
	struct rows rows = rows_start(ring, rect);
	size_t head_size = (size_t)rows.head_count * ring->format->bytes;
	size_t tail_size = (size_t)rows.tail_count * ring->format->bytes;

	for (int32_t y = rect.y0; y < rect.y1; y++) {
		uint8_t *row = surface_at(to, rect.x0 - origin.x, y - origin.y);

		rows_next(&rows);

		const uint8_t *next = surface_at(ring, 0, rows.y);

		stream_copy(row, rows.head, head_size, next + rows.head_offset);
		stream_copy(row + head_size, rows.tail, tail_size, next);
	}
	stream_end();
}
