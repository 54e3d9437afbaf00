#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/timer.h"
#include "render/items/drawing_cache.h"
#include "render/map/mipmap_cache.h"
#include "render/map/tile_cache.h"
#include "render/present.h"
#include "render/view_cache.h"

#define RETRY_DELAY USEC_PER_SEC
/* While a flip is awaited, the view is refined for this long at a time. */
#define REFINE_SLICE (2 * USEC_PER_MSEC)

struct frame {
	bool exists;
	bool is_final; /* another frame of the same scene would show no more */
	bool is_whole; /* it has the changes up to `whole_serial` sharp, and waits for no job */
	uint64_t serial, whole_serial;
	usec_t due;
	struct flip flip;
};

struct renderer {
	struct scene *scene;
	struct output *output;
	struct renderer_listener listener;
	sd_event_source *soon, *later; /* both start a frame */
	sd_event_source *refining;

	struct mipmap_cache mipmaps;
	struct drawing_cache drawings;
	struct tile_cache tiles;
	struct view_cache view_cache;
	struct overlays overlays;
	struct presenter presenter;

	struct frame flipping, shown;
	bool must_flip; /* for the display to go off or on */
	usec_t last_vblank;
	struct stats stats;
	struct paint_threads threads;
	struct paint_context paint;
};

static bool prepare_ring(struct renderer *renderer)
{
	const struct output *output = renderer->output;

	if (view_cache_prepare(&renderer->view_cache, output->buffers[0].format, output->size))
		return true;
	log_line("no memory to draw in; trying again");
	timer_set(renderer->later, clock_now() + RETRY_DELAY);
	return false;
}

static usec_t next_vblank(const struct renderer *renderer)
{
	usec_t period = renderer->output->period, now = clock_now();

	return now + period - (now - MIN(renderer->last_vblank, now)) % period;
}

/* Nobody sees animated tiles on a blank display. A move goes on, since clients wait for its end. */
static usec_t next_deadline(const struct renderer *renderer)
{
	return scene_deadline(renderer->scene, !renderer->output->blanked);
}

/* Once all is painted, which for items that are composited late is after the buffer is written. */
static void judge_frame(struct renderer *renderer, struct frame *frame)
{
	struct refine *refine = &renderer->view_cache.refine;

	refine_set_pending(refine, renderer->paint.pending.count > 0);
	frame->serial = renderer->scene->serial;
	frame->is_final = !refine_needs_frames(refine);
	frame->is_whole = renderer->view_cache.was_sharp && renderer->paint.pending.count == 0 &&
			  !tile_cache_is_busy(&renderer->tiles) &&
			  !scene_awaits_texts(renderer->scene);
	frame->whole_serial = renderer->view_cache.sharp_serial;
}

static void make_frame(struct renderer *renderer)
{
	struct scene *scene = renderer->scene;
	struct view_cache *cache = &renderer->view_cache;
	struct stats *stats = &renderer->stats;
	usec_t start = clock_thread_time();
	struct frame frame = { .exists = true, .due = next_vblank(renderer) };

	scene_advance(scene, frame.due);
	tile_cache_update(&renderer->tiles, map_tiles(scene->map), &scene->camera);

	uint64_t drawn = view_cache_update(cache, scene, clock_now());
	struct picture picture = {
		.view = cache->view,
		.ring = &cache->ring,
		.preview = cache->refine.state == REFINE_STRETCHING ? &cache->preview : NULL,
		.overlays = &renderer->overlays,
		.is_composited_late = late_composite_is_on(scene->items),
		.paint = &renderer->paint,
		.threads = drawn >= SHARED_PIXELS ? &renderer->threads : NULL,
	};

	overlays_update(&renderer->overlays, scene, stats->last_time,
			1 - (double)drawn / (double)rect_area(picture.view));

	bool differs = presenter_compare(&renderer->presenter, &picture, &cache->changed) ||
		       renderer->must_flip;

	/* While something moves, however slowly, or gets sharp, flips are what keeps the time. */
	if (!differs && !refine_needs_frames(&cache->refine) && renderer->shown.is_final &&
	    !scene_is_moving(scene)) {
		judge_frame(renderer, &renderer->shown);
		timer_set(renderer->later, next_deadline(renderer));
		renderer->listener.shown(renderer->listener.data);
		return;
	}

	stats->pixels_drawn += drawn;
	stats->pixels_copied +=
		presenter_write(&renderer->presenter, &picture, renderer->output, &frame.flip);
	judge_frame(renderer, &frame);
	/* A preview depends on the pieces that it was stretched in, so buffers can differ. */
	if (!frame.is_final)
		frame.flip.damage = NULL;
	renderer->flipping = frame;
	renderer->must_flip = false;
	output_flip(renderer->output, &frame.flip);
	if (!frame.is_final)
		sd_event_source_set_enabled(renderer->refining, SD_EVENT_ONESHOT);
	stats_count_frame(stats, clock_thread_time() - start);
}

static int on_refining(sd_event_source *source, void *data)
{
	struct renderer *renderer = data;
	usec_t now = clock_now();

	if (!renderer->flipping.exists || renderer->flipping.serial != renderer->scene->serial ||
	    now >= renderer->flipping.due || !view_cache_can_refine(&renderer->view_cache, now))
		return 0;
	renderer->stats.pixels_drawn += view_cache_refine(
		&renderer->view_cache, MIN(now + REFINE_SLICE, renderer->flipping.due));
	sd_event_source_set_enabled(source, SD_EVENT_ONESHOT);
	return 0;
}

static bool has_drawn(const struct renderer *renderer, uint64_t serial)
{
	return renderer->shown.exists && renderer->shown.is_final &&
	       renderer->shown.serial >= serial;
}

static void update(struct renderer *renderer)
{
	const struct scene *scene = renderer->scene;

	sd_event_source_set_enabled(renderer->soon, SD_EVENT_OFF);
	if (renderer->flipping.exists)
		return;
	if (!output_has_buffers(renderer->output))
		renderer->listener.shown(renderer->listener.data);
	else if (has_drawn(renderer, scene->serial) && next_deadline(renderer) > clock_now())
		timer_set(renderer->later, next_deadline(renderer));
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
	renderer->listener.shown(renderer->listener.data);
	update(renderer);
}

static void tell_scene_of_display(struct renderer *renderer)
{
	const struct output *output = renderer->output;

	scene_set_display(renderer->scene, (struct display_facts){ output->size, output->rotation,
								   output->pixels_per_mm });
}

static void on_buffers_replaced(void *data)
{
	struct renderer *renderer = data;

	view_cache_clear(&renderer->view_cache);
	overlays_clear(&renderer->overlays);
	memset(&renderer->presenter, 0, sizeof(renderer->presenter));
	renderer->flipping.exists = renderer->shown.exists = false;
	tell_scene_of_display(renderer);
}

static void on_blanking_changed(void *data)
{
	struct renderer *renderer = data;

	renderer->must_flip = true;
	scene_changed(renderer->scene);
}

static void on_raster_job_ended(void *data)
{
	struct renderer *renderer = data;

	if (renderer->paint.pending.count > 0)
		scene_retry_pending(renderer->scene);
}

static void on_tiles_changed(void *data, struct box box)
{
	struct renderer *renderer = data;
	struct view_cache *cache = &renderer->view_cache;

	region_add(&cache->arrivals, rect_round(project_box(cache->projection, box)));
}

static void on_tile_job_ended(void *data)
{
	struct renderer *renderer = data;

	if (renderer->view_cache.arrivals.count > 0 || !tile_cache_is_busy(&renderer->tiles))
		scene_changed(renderer->scene);
}

static void on_drawing_outdated(void *drawings, const struct drawing *drawing)
{
	drawing_cache_forget(drawings, drawing);
}

struct renderer *renderer_create(sd_event *loop, struct scene *scene, struct output *output,
				 struct budget *budget, struct jobs *jobs,
				 struct renderer_listener listener, struct error *error)
{
	struct renderer *renderer = calloc(1, sizeof(*renderer));

	if (!renderer)
		return no_memory(error);
	renderer->scene = scene;
	renderer->output = output;
	renderer->listener = listener;
	tell_scene_of_display(renderer);
	paint_threads_init(&renderer->threads, jobs);
	mipmap_cache_init(&renderer->mipmaps, budget, 1 + renderer->threads.helper_count);
	renderer->drawings = (struct drawing_cache){ jobs, on_raster_job_ended, .data = renderer };
	drawing_cache_limit(&renderer->drawings, budget);
	paint_context_init(&renderer->paint, scene, &renderer->mipmaps, &renderer->drawings);
	renderer->tiles = (struct tile_cache){ jobs,
					       { on_tiles_changed, on_tile_job_ended, renderer },
					       .stats = &renderer->stats };
	tile_cache_init(&renderer->tiles, budget);
	renderer->paint.tiles = &renderer->tiles;
	renderer->view_cache.paint = &renderer->paint;
	renderer->view_cache.threads = &renderer->threads;
	renderer->overlays.found = renderer->paint.items;
	renderer->later = timer_add(loop, on_later, renderer, error);
	renderer->soon = defer_add(loop, on_soon, renderer, error);
	renderer->refining = defer_add(loop, on_refining, renderer, error);
	if (!renderer->later || !renderer->soon || !renderer->refining) {
		renderer_destroy(renderer);
		return NULL;
	}
	sd_event_source_set_priority(renderer->refining, SD_EVENT_PRIORITY_IDLE);
	scene->listener.changed = on_scene_changed;
	scene->listener.data = renderer;
	scene->items->drawing_listener =
		(struct drawing_listener){ on_drawing_outdated, &renderer->drawings };
	output->listener = (struct output_listener){ on_flipped, on_buffers_replaced,
						     on_blanking_changed, renderer };
	return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
	if (!renderer)
		return;
	renderer->scene->listener.changed = NULL;
	renderer->scene->items->drawing_listener.outdated = NULL;
	sd_event_source_disable_unref(renderer->soon);
	sd_event_source_disable_unref(renderer->later);
	sd_event_source_disable_unref(renderer->refining);
	overlays_clear(&renderer->overlays);
	view_cache_clear(&renderer->view_cache);
	paint_threads_clear(&renderer->threads);
	drawing_cache_clear(&renderer->drawings);
	tile_cache_update(&renderer->tiles, NULL, NULL);
	free(renderer);
}

bool renderer_has_shown(const struct renderer *renderer, uint64_t serial)
{
	return renderer->shown.exists && renderer->shown.is_whole &&
	       renderer->shown.whole_serial >= serial;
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

void renderer_rasterize(struct renderer *renderer, const struct drawing *drawing)
{
	const struct camera *camera = &renderer->scene->camera;

	drawing_cache_set_view(&renderer->drawings, camera_view(camera), camera_projection(camera));
	drawing_cache_prepare(&renderer->drawings, drawing);
}

bool renderer_is_rasterizing(const struct renderer *renderer, const struct drawing *drawing)
{
	return drawing_cache_is_busy(&renderer->drawings, drawing);
}

bool renderer_drop_cache(struct renderer *renderer)
{
	if (renderer->mipmaps.budget.used > renderer->mipmaps.budget.exempt)
		mipmap_cache_clear(&renderer->mipmaps);
	else if (renderer->drawings.entries.count > 0)
		drawing_cache_clear(&renderer->drawings);
	else
		return tile_cache_trim(&renderer->tiles);
	return true;
}

struct stats *renderer_stats(struct renderer *renderer)
{
	return &renderer->stats;
}

size_t renderer_tile_memory(const struct renderer *renderer)
{
	return renderer->tiles.size;
}
