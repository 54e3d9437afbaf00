#include "render/paint_ring.h"

/* Bands are numbered row by row. */
struct band_queue {
	const struct ring_paint *paint;
	struct rect whole;
	struct size size;
	int columns, count;
	atomic_int next, unfinished_count;
	int unfinished[JOBS_MAX_THREADS];
};

static struct rect band_rect(const struct band_queue *queue, int number)
{
	return rect_intersection(
		rect_at(queue->whole.x0 + number % queue->columns * queue->size.width,
			queue->whole.y0 + number / queue->columns * queue->size.height,
			queue->size),
		queue->whole);
}

static void paint_bands(void *data, struct paint_context *context)
{
	struct band_queue *queue = data;
	usec_t deadline = queue->paint->deadline;

	for (int number; (number = queue->next++) < queue->count;) {
		struct canvas band = band_for(&context->band, band_rect(queue, number));

		if ((deadline != USEC_NEVER && context->clock() >= deadline) ||
		    !paint_band(context, &band, BAND_RING, deadline)) {
			queue->unfinished[queue->unfinished_count++] = number;
			return;
		}
		ring_store(queue->paint->ring, &band);
	}
}

/* Zoomed out, each pixel is made of several of the map's. */
static bool is_worth_sharing(const struct scene *scene, struct rect rect)
{
	double zoom = map_tiles(scene->map) ? 1 : clamp(scene->camera.pose.zoom, 0.25, 1);

	return (double)rect_area(rect) >= SHARED_PIXELS * zoom * zoom;
}

/* Adds the bands from the first to before the end, and returns their area. */
static uint64_t add_bands(struct region *region, const struct band_queue *queue, int first, int end)
{
	uint64_t area = 0;

	while (first < end) {
		int in_row = first % queue->columns,
		    whole_rows = in_row ? 0 : (end - first) / queue->columns;
		int count = whole_rows ? whole_rows * queue->columns
				       : MIN(queue->columns - in_row, end - first);
		struct rect rect =
			rect_hull(band_rect(queue, first), band_rect(queue, first + count - 1));

		region_add(region, rect);
		area += rect_area(rect);
		first += count;
	}
	return area;
}

uint64_t paint_ring(const struct ring_paint *paint, struct rect rect)
{
	const struct scene *scene = paint->context->scene;
	struct size size = scene_uses_mipmaps(scene) ? MIPMAP_BAND : bands_start(rect, NULL).size;
	int columns = howmany(rect_width(rect), size.width);
	struct band_queue queue = {
		paint,	  rect, size, columns, columns * howmany(rect_height(rect), size.height),
		.next = 0
	};

	if (rect_is_empty(rect))
		return 0;

	bool has_time = paint->deadline == USEC_NEVER || paint->context->clock() < paint->deadline;

	paint_threads_run(has_time && is_worth_sharing(scene, rect) ? paint->threads : NULL,
			  paint->context, paint_bands, &queue);

	int begun = MIN(queue.next, queue.count), done = 0;
	uint64_t area = 0;

	for (int number = 0; number < begun && queue.unfinished_count > 0; number++) {
		for (int i = 0; i < queue.unfinished_count; i++) {
			if (queue.unfinished[i] != number)
				continue;
			area += add_bands(paint->changed, &queue, done, number);
			done = number + 1;
			add_bands(paint->left, &queue, number, done);
		}
	}
	add_bands(paint->left, &queue, begun, queue.count);
	return area + add_bands(paint->changed, &queue, done, begun);
}
