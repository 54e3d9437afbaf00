#include "render/view_cache.h"

#include <assert.h>

#include "render/items/polyline_cache.h"
#include "render/map/mipmap_cache.h"
#include "scene/items/query.h"

/* A map pixel changes a whole pixel of a mipmap, and scaling spreads that to its neighbours. */
#define MIPMAP_REACH 3

/* A change to or from compositing late paints the whole view, so it waits for a streak. */
#define LATE_LEAST_RECTS 64
#define LATE_FRAMES_TO_START 4
#define LATE_FRAMES_TO_END 60

#define EVERYWHERE ((struct rect){ INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX })
#define NOWHERE ((struct rect){ 0 })

bool view_cache_prepare(struct view_cache *cache, const struct pixel_format *format,
			struct size size)
{
	cache->ring.kernels = cache->paint->band.kernels;
	cache->paint->format = format;
	return cache->ring.surface.pixels || surface_alloc(&cache->ring.surface, format, size);
}

static bool has_previous_frame(const struct view_cache *cache)
{
	return !rect_is_empty(cache->previous_frame.view);
}

static bool is_sharp(const struct view_cache *cache)
{
	return cache->sharp.stale.count == 0;
}

static void invalidate_all(struct view_cache *cache)
{
	valid_region_reset(&cache->sharp, NOWHERE);
	region_clear(&cache->deferred);
	region_clear(&cache->paint->pending);
}

static void forget(struct view_cache *cache)
{
	invalidate_all(cache);
	cache->previous_frame.view = NOWHERE;
	mipmap_cache_clear(cache->paint->mipmaps);
}

void view_cache_clear(struct view_cache *cache)
{
	forget(cache);
	surface_free(&cache->ring.surface);
	surface_free(&cache->previous_frame.surface);
	cache->view = NOWHERE;
}

/*
 * The second ring is kept once it is made, as faulting it in takes many frames' time. Without
 * memory for it there is nothing to stretch, and the frame takes longer.
 */
static void change_zoom(struct view_cache *cache, const struct scene *scene)
{
	struct surface old = cache->ring.surface, *spare = &cache->previous_frame.surface;

	if (!has_previous_frame(cache) && !scene->all_damaged && !rect_is_empty(cache->view) &&
	    (spare->pixels || surface_alloc(spare, old.format, old.size))) {
		cache->ring.surface = *spare;
		cache->previous_frame = (struct ring_picture){ old, cache->view, cache->zoom };
	}
	cache->zoom = scene->camera.pose.zoom;
	cache->view = NOWHERE;
	invalidate_all(cache);
	region_add(&cache->changed, EVERYWHERE);
}

static void invalidate(struct view_cache *cache, struct rect world, bool defers)
{
	struct rect rect = rect_rotated(world, cache->paint->scene->display.rotation);

	if (defers)
		region_add(&cache->deferred, rect);
	else
		valid_region_invalidate(&cache->sharp, rect);
}

/* Empties the region. */
static void take_world_damage(struct view_cache *cache, struct region *damage)
{
	bool defers = has_previous_frame(cache) || scene_uses_mipmaps(cache->paint->scene);

	for (int i = 0; i < damage->count; i++)
		invalidate(cache, damage->rects[i], defers);
	region_clear(damage);
}

static void take_floating_damage(struct view_cache *cache, struct region *damage)
{
	enum rotation rotation = cache->paint->scene->display.rotation;
	bool is_busy = damage->count >= LATE_LEAST_RECTS;

	cache->streak = is_busy == cache->composites_late || has_previous_frame(cache)
				? 0
				: cache->streak + 1;
	if (cache->streak == (is_busy ? LATE_FRAMES_TO_START : LATE_FRAMES_TO_END)) {
		cache->composites_late = is_busy;
		cache->streak = 0;
		invalidate_all(cache);
		region_add(&cache->changed, EVERYWHERE);
	} else if (cache->composites_late) {
		for (int i = 0; i < damage->count; i++)
			damage->rects[i] = rect_rotated(damage->rects[i], rotation);
		region_add_region(&cache->changed, damage);
	} else {
		take_world_damage(cache, damage);
	}
	region_clear(damage);
}

static void take_edit(struct view_cache *cache, struct rect edited)
{
	struct rect world = map_to_world(edited, cache->zoom);
	int32_t reach = scene_uses_mipmaps(cache->paint->scene) ? MIPMAP_REACH : 0;

	mipmap_cache_evict(cache->paint->mipmaps, edited);
	invalidate(cache,
		   (struct rect){ world.x0 - reach, world.y0 - reach, world.x1 + reach,
				  world.y1 + reach },
		   has_previous_frame(cache));
}

static void take_damage(struct view_cache *cache, struct scene *scene)
{
	if (scene->all_damaged)
		forget(cache);
	if (scene->camera.pose.zoom != cache->zoom)
		change_zoom(cache, scene);
	for (int i = 0; i < scene->damage.count; i++)
		invalidate(cache, map_to_world(scene->damage.rects[i], cache->zoom),
			   has_previous_frame(cache));
	for (int i = 0; i < scene->edited.count; i++)
		take_edit(cache, scene->edited.rects[i]);
	take_floating_damage(cache, &scene->items->floating_damage);
	take_world_damage(cache, &scene->items->standing_damage);
	region_clip(&cache->paint->pending, camera_view(&scene->camera));
	if (scene->retries_pending) {
		mipmap_cache_evict_pending(cache->paint->mipmaps);
		take_world_damage(cache, &cache->paint->pending);
	}
	region_clear(&scene->damage);
	region_clear(&scene->edited);
	scene->all_damaged = scene->retries_pending = false;
}

/* Paints as much as there is time for, and leaves the rest stale. Returns the area painted. */
static uint64_t paint_rect(struct view_cache *cache, struct rect rect, usec_t deadline)
{
	struct paint_context *paint = cache->paint;
	enum band_parts parts = cache->composites_late ? BAND_MAP : BAND_MAP | BAND_ITEMS;
	struct bands bands = bands_start(rect, &paint->band);
	struct canvas band;

	if (scene_uses_mipmaps(paint->scene))
		bands.size = MIPMAP_BAND;
	while (bands_next(&bands, &band)) {
		if ((deadline == USEC_NEVER || paint->clock() < deadline) &&
		    paint_band(paint, &band, parts, deadline)) {
			ring_store(&cache->ring, &band);
			continue;
		}

		struct rect row = band.rect;
		const struct rect done[] = { { rect.x0, rect.y0, rect.x1, row.y0 },
					     { rect.x0, row.y0, row.x0, row.y1 } };

		region_add(&cache->sharp.stale, (struct rect){ row.x0, row.y0, rect.x1, row.y1 });
		region_add(&cache->sharp.stale, (struct rect){ rect.x0, row.y1, rect.x1, rect.y1 });
		region_add(&cache->changed, rect_intersection(done[0], cache->view));
		region_add(&cache->changed, rect_intersection(done[1], cache->view));
		return rect_area(done[0]) + rect_area(done[1]);
	}
	region_add(&cache->changed, rect_intersection(rect, cache->view));
	return rect_area(rect);
}

static uint64_t paint_missing(struct view_cache *cache, struct rect view, struct refine_plan plan)
{
	uint64_t painted = 0;

	valid_region_find_missing(&cache->sharp, view, &cache->missing);
	valid_region_reset(&cache->sharp, view);
	for (int i = 0; i < cache->missing.count; i++) {
		struct rect rect = cache->missing.rects[i], parts[4];
		int count = rect_subtract(rect, plan.spared, parts);

		region_add(&cache->sharp.stale, rect_intersection(rect, plan.spared));
		for (int part = 0; part < count; part++)
			painted += paint_rect(cache, parts[part], plan.deadline);
	}
	return painted;
}

/* Where the ring has no pixels at all yet. */
static void draw_preview(struct view_cache *cache, struct rect filled)
{
	usec_t start = cache->paint->clock();

	for (int i = 0; i < cache->sharp.stale.count; i++) {
		struct rect bare[4];
		int count = rect_subtract(cache->sharp.stale.rects[i], filled, bare);

		while (count-- > 0)
			ring_draw_preview(&cache->ring, bare[count], &cache->preview);
	}
	if (has_previous_frame(cache) && rect_is_empty(filled))
		cache->refine.stretch_time = cache->paint->clock() - start;
}

static struct refine_input refine_input_of(const struct view_cache *cache, usec_t now)
{
	const struct scene *scene = cache->paint->scene;

	return (struct refine_input){
		.view = rect_rotated(camera_view(&scene->camera), scene->display.rotation),
		.filled = cache->refine.state == REFINE_STRETCHING ? NOWHERE : cache->view,
		.zoom = cache->zoom,
		.previous_view = cache->previous_frame.view,
		.previous_zoom = cache->previous_frame.zoom,
		.is_zooming = camera_is_zooming(&scene->camera, now),
		.is_gliding = scene->camera.glide.running,
		.uses_mipmaps = scene_uses_mipmaps(scene),
		.is_large_map = scene->map && scene->map->is_large,
	};
}

uint64_t view_cache_update(struct view_cache *cache, struct scene *scene, usec_t now)
{
	region_clear(&cache->changed);
	take_damage(cache, scene);
	polyline_cache_set_view(cache->paint->polylines, camera_view(&scene->camera), cache->zoom);

	struct refine_input input = refine_input_of(cache, now);
	struct refine_plan plan = refine_plan(&cache->refine, &input, now);

	assert(rect_width(input.view) == cache->ring.surface.size.width &&
	       rect_height(input.view) == cache->ring.surface.size.height);
	if (!rect_contains(plan.spared, input.view) || cache->composites_late ||
	    cache->deferred.count > 0)
		items_index(scene->items);

	/* From here to the end of the frame, the scene is only read. */
	uint64_t painted = paint_missing(cache, input.view, plan);

	refine_painted(&cache->refine, &input, painted, is_sharp(cache));
	cache->preview = (struct zoom_preview){ &cache->previous_frame, cache->zoom,
						scene_background(scene) };
	if (cache->refine.state == REFINE_PARTIAL)
		draw_preview(cache, input.filled);
	cache->view = input.view;
	if (is_sharp(cache)) {
		cache->previous_frame.view = NOWHERE;
		valid_region_invalidate_region(&cache->sharp, &cache->deferred);
		region_clear(&cache->deferred);
		painted += paint_missing(cache, input.view,
					 (struct refine_plan){ NOWHERE, USEC_NEVER });
		assert(is_sharp(cache));
	}
	if (!input.uses_mipmaps && !has_previous_frame(cache))
		mipmap_cache_clear(cache->paint->mipmaps);
	return painted;
}
