#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "base/alarm.h"
#include "base/log.h"
#include "render/band.h"
#include "render/paint.h"
#include "render/present.h"
#include "render/ring.h"

#define RETRY_DELAY USEC_PER_SEC

struct frame {
	bool exists;
	uint64_t serial;
	usec_t due;
	struct flip flip;
};

struct renderer {
	struct scene *scene;
	struct output *output;
	struct renderer_listener listener;
	sd_event_source *soon, *later; /* both start a frame */

	struct ring ring;
	struct kept painted;
	struct region dirty;
	struct overlays overlays;
	struct presenter presenter;

	struct frame flipping, shown;
	usec_t last_vblank;
	struct stats stats;
	struct band_store scratch;
};

static bool prepare_ring(struct renderer *renderer)
{
	const struct output *output = renderer->output;

	if (renderer->ring.surface.pixels ||
	    surface_alloc(&renderer->ring.surface, output->buffers[0].format, output->size))
		return true;
	log_line("no memory to draw in; trying again");
	alarm_set(renderer->later, clock_now() + RETRY_DELAY);
	return false;
}

/* Returns the number of pixels that it had to paint. */
static uint64_t paint_ring(struct renderer *renderer, struct rect view)
{
	struct scene *scene = renderer->scene;

	kept_spoil_region(&renderer->painted, &scene->damage);
	kept_find_missing(&renderer->painted, view, &renderer->dirty);
	for (int i = 0; i < renderer->dirty.count; i++) {
		struct bands bands = bands_start(renderer->dirty.rects[i], &renderer->scratch);
		struct canvas band;

		while (bands_next(&bands, &band)) {
			paint_scene(scene, &band);
			ring_store(&renderer->ring, &band);
		}
	}
	kept_reset(&renderer->painted, view);
	return region_area(&renderer->dirty);
}

static usec_t next_vblank(const struct renderer *renderer)
{
	usec_t period = renderer->output->period, now = clock_now();

	return now + period - (now - MIN(renderer->last_vblank, now)) % period;
}

static void announce(struct renderer *renderer)
{
	if (renderer->listener.shown)
		renderer->listener.shown(renderer->listener.data);
}

static void make_frame(struct renderer *renderer)
{
	struct scene *scene = renderer->scene;
	struct stats *stats = &renderer->stats;
	usec_t start = clock_thread_time();
	struct frame frame = { .exists = true, .due = next_vblank(renderer) };

	scene_advance(scene, frame.due);
	frame.serial = scene->serial;

	struct picture picture = { camera_view(&scene->camera), &renderer->ring,
				   &renderer->overlays };
	uint64_t drawn = paint_ring(renderer, picture.view);

	overlays_update(&renderer->overlays, scene, stats->last_time,
			1 - (double)drawn / (double)rect_area(picture.view));

	bool differs = presenter_compare(&renderer->presenter, &picture, &scene->damage);

	region_clear(&scene->damage);
	/* While something moves, however slowly, flips are what keeps the time. */
	if (!differs && !camera_is_moving(&scene->camera)) {
		renderer->shown.serial = frame.serial;
		alarm_set(renderer->later, scene_deadline(scene));
		announce(renderer);
		return;
	}

	stats->pixels_drawn += drawn;
	stats->pixels_copied += presenter_write(&renderer->presenter, &picture, renderer->output,
						&renderer->scratch, &frame.flip);
	renderer->flipping = frame;
	output_flip(renderer->output, &frame.flip);
	stats_count_frame(stats, clock_thread_time() - start);
}

static void update(struct renderer *renderer)
{
	const struct scene *scene = renderer->scene;

	sd_event_source_set_enabled(renderer->soon, SD_EVENT_OFF);
	if (renderer->flipping.exists)
		return;
	if (renderer_has_shown(renderer, scene->serial) && scene_deadline(scene) > clock_now())
		alarm_set(renderer->later, scene_deadline(scene));
	else if (prepare_ring(renderer))
		make_frame(renderer);
}

static int on_soon(sd_event_source *source, void *renderer)
{
	update(renderer);
	return 0;
}

static int on_later(sd_event_source *source, usec_t time, void *renderer)
{
	update(renderer);
	return 0;
}

/* Not at once, so that the requests and input that came together make one frame. */
static void on_scene_changed(void *data)
{
	struct renderer *renderer = data;

	if (!renderer->flipping.exists)
		sd_event_source_set_enabled(renderer->soon, SD_EVENT_ONESHOT);
}

static void on_flipped(void *data, usec_t time)
{
	struct renderer *renderer = data;

	/* The first flip sets the mode, and the time of the next tick is not known before it. */
	if (renderer->shown.exists && time > renderer->flipping.due + renderer->output->period / 2)
		renderer->stats.late_frames++;
	renderer->last_vblank = time;
	renderer->shown = renderer->flipping;
	renderer->flipping.exists = false;
	announce(renderer);
	update(renderer);
}

static void on_buffers_replaced(void *data)
{
	struct renderer *renderer = data;

	surface_free(&renderer->ring.surface);
	kept_reset(&renderer->painted, (struct rect){ 0 });
	overlays_clear(&renderer->overlays);
	memset(&renderer->presenter, 0, sizeof(renderer->presenter));
	renderer->flipping.exists = renderer->shown.exists = false;
	scene_resize(renderer->scene, renderer->output->size);
}

struct renderer *renderer_create(sd_event *loop, struct scene *scene, struct output *output,
				 struct error *error)
{
	struct renderer *renderer = calloc(1, sizeof(*renderer));

	if (!renderer)
		return no_memory(error);
	renderer->scene = scene;
	renderer->output = output;
	renderer->ring.kernels = renderer->scratch.kernels = kernels_best();
	renderer->later = alarm_create(loop, on_later, renderer, error);
	renderer->soon = errand_create(loop, on_soon, renderer, error);
	if (!renderer->later || !renderer->soon) {
		renderer_destroy(renderer);
		return NULL;
	}
	scene->listener.changed = on_scene_changed;
	scene->listener.data = renderer;
	output->listener = (struct output_listener){ on_flipped, on_buffers_replaced, renderer };
	return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
	if (!renderer)
		return;
	renderer->scene->listener.changed = NULL;
	sd_event_source_disable_unref(renderer->soon);
	sd_event_source_disable_unref(renderer->later);
	overlays_clear(&renderer->overlays);
	surface_free(&renderer->ring.surface);
	free(renderer);
}

void renderer_listen(struct renderer *renderer, const struct renderer_listener *listener)
{
	renderer->listener = *listener;
}

bool renderer_has_shown(const struct renderer *renderer, uint64_t serial)
{
	return renderer->shown.exists && renderer->shown.serial >= serial;
}

bool renderer_capture(const struct renderer *renderer, struct surface *copy, struct error *error)
{
	const struct surface *buffer = &renderer->output->buffers[renderer->shown.flip.buffer];
	struct offset source = renderer->shown.flip.source;
	struct size size = renderer->output->size;

	if (!surface_alloc(copy, buffer->format, size))
		return fail_memory(error);
	surface_copy(copy, (struct offset){ 0, 0 }, buffer, rect_at(source.x, source.y, size));
	return true;
}

struct stats *renderer_stats(struct renderer *renderer)
{
	return &renderer->stats;
}
