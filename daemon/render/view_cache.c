#include "render/view_cache.h"

#include <assert.h>

#include "render/items/drawing_cache.h"
#include "render/map/mipmap_cache.h"
#include "render/paint_ring.h"
#include "scene/items/query.h"

/* A map pixel changes a whole pixel of a mipmap, and scaling spreads that to its neighbours. */
#define MIPMAP_REACH 3

/* What a frame may spend on changed items while the map is not sharp, and on deferred damage. */
#define CATCH_UP_BUDGET (8 * USEC_PER_MSEC)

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
	region_clear(&cache->arrivals);
	region_clear(&cache->item_damage);
	region_clear(&cache->paint->pending);
}

static void forget(struct view_cache *cache)
{
	invalidate_all(cache);
	cache->previous_frame.view = NOWHERE;
	region_clear(&cache->edits);
	mipmap_cache_clear(cache->paint->mipmaps);
}

void view_cache_clear(struct view_cache *cache)
{
	forget(cache);
	surface_free(&cache->ring.surface);
	surface_free(&cache->previous_frame.surface);
	cache->view = NOWHERE;
}

static struct projection turned_projection(const struct view_cache *cache)
{
	struct projection turned = cache->projection;

	for (unsigned i = 0; i < cache->paint->scene->display.rotation; i++)
		turned.origin = (struct vertex){ -turned.origin.y, turned.origin.x };
	return turned;
}

/*
 * The second ring is kept once it is made, as faulting it in takes many frames' time. Without
 * memory for it there is nothing to stretch, and the frame takes longer.
 */
static void change_projection(struct view_cache *cache, const struct scene *scene)
{
	struct surface old = cache->ring.surface, *spare = &cache->previous_frame.surface;

	if (!has_previous_frame(cache) && !scene->all_damaged && !rect_is_empty(cache->view) &&
	    (spare->pixels || surface_alloc(spare, old.format, old.size))) {
		cache->ring.surface = *spare;
		cache->previous_frame =
			(struct ring_picture){ old, cache->view, turned_projection(cache) };
	}
	cache->projection = camera_projection(&scene->camera);
	cache->view = NOWHERE;
	invalidate_all(cache);
	region_add(&cache->changed, EVERYWHERE);
}

/* With no region to put it off to, it is painted with whatever else the ring lacks. */
static void invalidate(struct view_cache *cache, struct rect world, struct region *later)
{
	struct rect rect =
		rect_rotated(rect_intersection(world, camera_view(&cache->paint->scene->camera)),
			     cache->paint->scene->display.rotation);

	if (later)
		region_add(later, rect);
	else
		valid_region_invalidate(&cache->sharp, rect);
}

/* Empties the region. */
static void take_world_damage(struct view_cache *cache, struct region *damage, struct region *later)
{
	for (int i = 0; i < damage->count; i++)
		invalidate(cache, damage->rects[i], later);
	region_clear(damage);
}

static void take_item_damage(struct view_cache *cache, struct scene *scene)
{
	bool may_be_slow = has_previous_frame(cache) || scene_uses_mipmaps(scene);
	struct items *items = scene->items;

	if (!has_previous_frame(cache))
		late_composite_update(&cache->late, items, cache->paint);
	items->lowest_changed = ABOVE_ALL_ITEMS;
	for (int i = 0; i < items->late_damage.count; i++)
		items->late_damage.rects[i] =
			rect_rotated(items->late_damage.rects[i], scene->display.rotation);
	region_add_region(&cache->changed, &items->late_damage);
	region_clear(&items->late_damage);
	take_world_damage(cache, &items->floating_damage, may_be_slow ? &cache->item_damage : NULL);
	take_world_damage(cache, &items->standing_damage, may_be_slow ? &cache->item_damage : NULL);
}

static void apply_edits(struct view_cache *cache)
{
	int32_t reach = scene_uses_mipmaps(cache->paint->scene) ? MIPMAP_REACH : 0;

	for (int i = 0; i < cache->edits.count; i++) {
		struct rect world = map_to_world(cache->edits.rects[i], cache->projection);

		mipmap_cache_invalidate(cache->paint->mipmaps, cache->edits.rects[i]);
		invalidate(cache, rect_grown(world, reach), NULL);
	}
	region_clear(&cache->edits);
}

static void take_map_damage(struct view_cache *cache, struct scene *scene)
{
	struct region *later = refine_needs_frames(&cache->refine) || has_previous_frame(cache)
				       ? &cache->deferred
				       : NULL;

	for (int i = 0; i < scene->damage.count; i++)
		invalidate(cache, map_to_world(scene->damage.rects[i], cache->projection), later);
	take_world_damage(cache, &cache->arrivals, later);
	region_add_region(&cache->edits, &scene->edited);
	if (!later)
		apply_edits(cache);
	region_clip(&cache->paint->pending, camera_view(&scene->camera));
	if (scene->retries_pending) {
		mipmap_cache_evict_pending(cache->paint->mipmaps);
		take_world_damage(cache, &cache->paint->pending, later);
	}
	if (cache->deferred.count == 0 && cache->edits.count == 0)
		cache->undeferred_serial = scene->serial;
	region_clear(&scene->damage);
	region_clear(&scene->edited);
}

static void take_damage(struct view_cache *cache, struct scene *scene)
{
	if (scene->all_damaged)
		forget(cache);
	if (!projections_equal(camera_projection(&scene->camera), cache->projection))
		change_projection(cache, scene);
	take_map_damage(cache, scene);
	take_item_damage(cache, scene);
	scene->all_damaged = scene->retries_pending = false;
}

/* Paints as much as there is time for, and adds the rest to `left`. Returns the area painted. */
static uint64_t paint_rect(struct view_cache *cache, struct rect rect, usec_t deadline,
			   struct region *left)
{
	return paint_ring(&(struct ring_paint){ &cache->ring, cache->paint, cache->threads,
						deadline, left, &cache->changed },
			  rect);
}

static uint64_t paint_item_damage(struct view_cache *cache, usec_t deadline)
{
	uint64_t painted = 0;

	region_clip(&cache->item_damage, cache->view);
	region_tidy(&cache->item_damage);
	region_clear(&cache->missing);
	region_add_region(&cache->missing, &cache->item_damage);
	region_clear(&cache->item_damage);
	for (int i = 0; i < cache->missing.count; i++)
		painted +=
			paint_rect(cache, cache->missing.rects[i], deadline, &cache->item_damage);
	return painted;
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
			painted +=
				paint_rect(cache, parts[part], plan.deadline, &cache->sharp.stale);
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

		.previous_view = cache->previous_frame.view,
		.from_previous = projection_between(cache->previous_frame.projection,
						    turned_projection(cache)),
		.is_zooming = camera_is_zooming(&scene->camera, now),
		.is_gliding = scene->camera.glide.running,
		.uses_mipmaps = scene_uses_mipmaps(scene),
		.is_large_map = scene->map && scene->map->is_large,
	};
}

/* The view is sharp but for what was put off. From mipmaps, that too can take several frames. */
static uint64_t paint_deferred(struct view_cache *cache, const struct refine_input *input)
{
	usec_t deadline =
		input->uses_mipmaps ? cache->paint->clock() + CATCH_UP_BUDGET : USEC_NEVER;
	uint64_t serial = cache->paint->scene->serial;

	cache->previous_frame.view = NOWHERE;
	valid_region_invalidate_region(&cache->sharp, &cache->deferred);
	region_clear(&cache->deferred);
	apply_edits(cache);

	uint64_t painted =
		paint_missing(cache, input->view, (struct refine_plan){ NOWHERE, deadline });

	cache->sharp_serial = is_sharp(cache) ? serial : cache->undeferred_serial;
	cache->undeferred_serial = serial;
	if (!is_sharp(cache))
		cache->refine.state = REFINE_PARTIAL;
	return painted;
}

uint64_t view_cache_update(struct view_cache *cache, struct scene *scene, usec_t now)
{
	region_clear(&cache->changed);
	region_add_region(&cache->changed, &cache->refined);
	region_clear(&cache->refined);
	take_damage(cache, scene);
	drawing_cache_set_view(cache->paint->drawings, camera_view(&scene->camera),
			       cache->projection);

	struct refine_input input = refine_input_of(cache, now);
	struct refine_plan plan = refine_plan(&cache->refine, &input, now);

	assert(rect_width(input.view) == cache->ring.surface.size.width &&
	       rect_height(input.view) == cache->ring.surface.size.height);
	if (!rect_contains(plan.spared, input.view) || late_composite_is_on(scene->items) ||
	    cache->deferred.count > 0 || cache->edits.count > 0 || cache->item_damage.count > 0)
		items_index(scene->items);

	/* From here to the end of the frame, the scene is only read. */
	uint64_t painted = paint_missing(cache, input.view, plan);

	refine_painted(&cache->refine, &input, painted, is_sharp(cache));
	cache->preview = (struct zoom_preview){ &cache->previous_frame, turned_projection(cache),
						scene_background(scene) };
	if (cache->refine.state == REFINE_PARTIAL)
		draw_preview(cache, input.filled);
	cache->view = input.view;
	cache->was_sharp = is_sharp(cache);
	if (cache->was_sharp)
		painted += paint_deferred(cache, &input);
	if (cache->was_sharp || !input.is_zooming)
		painted += paint_item_damage(cache, cache->was_sharp ? USEC_NEVER
								     : cache->paint->clock() +
									       CATCH_UP_BUDGET);
	if (!input.uses_mipmaps && !has_previous_frame(cache))
		mipmap_cache_clear(cache->paint->mipmaps);
	return painted;
}

bool view_cache_can_refine(const struct view_cache *cache, usec_t now)
{
	return cache->refine.state == REFINE_PARTIAL && !is_sharp(cache) &&
	       !camera_is_zooming(&cache->paint->scene->camera, now);
}

uint64_t view_cache_refine(struct view_cache *cache, usec_t deadline)
{
	region_clear(&cache->changed);
	items_index(cache->paint->scene->items);

	uint64_t painted =
		paint_missing(cache, cache->view, (struct refine_plan){ NOWHERE, deadline });

	region_add_region(&cache->refined, &cache->changed);
	return painted;
}
