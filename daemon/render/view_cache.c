#include "render/view_cache.h"

#include <math.h>

#include "render/items/paint_items.h"

/* For sharpening, in one frame: in step with the machine's speed, between these. */
#define LEAST_BUDGET (3 * USEC_PER_MSEC / 2)
#define MOST_BUDGET (12 * USEC_PER_MSEC)

#define FAR_REACH 3

#define EVERYWHERE ((struct rect){ INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX })
#define NOWHERE ((struct rect){ 0 })

/* What a frame does about the pixels that are not sharp. */
struct plan {
	struct rect spared; /* is left as the backdrop has it */
	usec_t deadline;    /* for the rest */
};

void view_cache_init(struct view_cache *cache, struct budget *budget)
{
	const struct kernels *kernels = kernels_best();

	cache->ring.kernels = cache->scratch.kernels = cache->upright.kernels = kernels;
	lens_init(&cache->lens, budget, kernels);
}

bool view_cache_prepare(struct view_cache *cache, const struct pixel_format *format,
			struct size size)
{
	return cache->ring.surface.pixels || surface_alloc(&cache->ring.surface, format, size);
}

static bool has_previous_frame(const struct view_cache *cache)
{
	return !rect_is_empty(cache->previous_frame.view);
}

static void forget(struct view_cache *cache)
{
	cache->previous_frame.view = NOWHERE;
	region_clear(&cache->deferred);
	valid_region_reset(&cache->sharp, NOWHERE);
	mipmap_cache_clear(&cache->lens.mipmap_cache);
}

void view_cache_clear(struct view_cache *cache)
{
	forget(cache);
	surface_free(&cache->ring.surface);
	surface_free(&cache->previous_frame.surface);
	cache->is_bypassed = false;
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
	valid_region_reset(&cache->sharp, NOWHERE);
	region_clear(&cache->deferred);
	region_add(&cache->changed, EVERYWHERE);
}

static void invalidate(struct view_cache *cache, const struct scene *scene, struct rect world,
		       bool defers)
{
	struct rect rect = rect_rotated(world, scene->display.rotation);

	if (defers)
		region_add(&cache->deferred, rect);
	else
		valid_region_invalidate(&cache->sharp, rect);
}

/* From far away, a tile has a say in whole pixels of a reduced copy, and in their neighbours. */
static void take_edit(struct view_cache *cache, const struct scene *scene, struct rect edited)
{
	struct rect world = map_to_world(edited, cache->zoom);

	mipmap_cache_evict(&cache->lens.mipmap_cache, edited);
	if (scene_uses_mipmaps(scene))
		world = (struct rect){ world.x0 - FAR_REACH, world.y0 - FAR_REACH,
				       world.x1 + FAR_REACH, world.y1 + FAR_REACH };
	invalidate(cache, scene, world, has_previous_frame(cache));
}

static void take_items_damage(struct view_cache *cache, const struct scene *scene)
{
	const struct region *damage = &scene->items->damage;

	if (late_composite_update(&cache->late_composite, scene, &cache->ring.surface,
				  has_previous_frame(cache))) {
		valid_region_reset(&cache->sharp, NOWHERE);
		region_add(&cache->changed, EVERYWHERE);
	} else if (cache->late_composite.is_on) {
		region_add_region(&cache->changed, damage);
	} else {
		for (int i = 0; i < damage->count; i++)
			invalidate(cache, scene, damage->rects[i],
				   has_previous_frame(cache) || scene_uses_mipmaps(scene));
	}
}

static void take_damage(struct view_cache *cache, struct scene *scene)
{
	if (scene->all_damaged)
		forget(cache);
	if (scene->camera.pose.zoom != cache->zoom)
		change_zoom(cache, scene);
	for (int i = 0; i < scene->damage.count; i++)
		invalidate(cache, scene, map_to_world(scene->damage.rects[i], cache->zoom),
			   has_previous_frame(cache));
	for (int i = 0; i < scene->edited.count; i++)
		take_edit(cache, scene, scene->edited.rects[i]);
	take_items_damage(cache, scene);
	region_clear(&scene->damage);
	region_clear(&scene->edited);
	region_clear(&scene->items->damage);
	scene->all_damaged = false;
}

static bool paint_upright(struct view_cache *cache, const struct scene *scene,
			  const struct canvas *band, usec_t deadline)
{
	if (!lens_paint(&cache->lens, scene, band, deadline))
		return false;
	if (!cache->late_composite.is_on)
		paint_items(scene, band);
	return true;
}

static bool paint_band(struct view_cache *cache, const struct scene *scene,
		       const struct canvas *band, usec_t deadline)
{
	enum rotation rotation = scene->display.rotation;

	if (rotation == ROTATE_0)
		return paint_upright(cache, scene, band, deadline);

	struct canvas upright =
		band_for(&cache->upright, rect_rotated(band->rect, rotation_inverse(rotation)));

	if (!paint_upright(cache, scene, &upright, deadline))
		return false;
	canvas_rotate(band, &upright, rotation);
	return true;
}

/* Paints as much as there is time for, and leaves the rest stale. Returns the area painted. */
static uint64_t sharpen_rect(struct view_cache *cache, const struct scene *scene, struct rect rect,
			     usec_t deadline)
{
	struct bands bands = bands_start(rect, &cache->scratch);
	struct canvas band;

	if (scene_uses_mipmaps(scene))
		bands.size = (struct size){ LENS_FAR_WIDTH, LENS_FAR_HEIGHT };
	while (bands_next(&bands, &band)) {
		if ((deadline == USEC_NEVER || clock_now() < deadline) &&
		    paint_band(cache, scene, &band, deadline)) {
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

/* Where the ring has nothing at all yet. */
static void rough_in(struct view_cache *cache)
{
	struct rect filled = cache->is_bypassed ? NOWHERE : cache->view;
	usec_t start = clock_now();

	for (int i = 0; i < cache->sharp.stale.count; i++) {
		struct rect bare[4];
		int count = rect_subtract(cache->sharp.stale.rects[i], filled, bare);

		while (count-- > 0)
			ring_draw_preview(&cache->ring, bare[count], &cache->rough);
	}
	if (has_previous_frame(cache) && rect_is_empty(filled))
		cache->stretch_time = clock_now() - start;
}

static struct rect backdrop_rect(const struct view_cache *cache, struct rect view)
{
	struct rect old = cache->previous_frame.view;
	double ratio = (double)cache->zoom / cache->previous_frame.zoom;

	return (struct rect){ (int32_t)fmin(fmax(ceil(old.x0 * ratio), view.x0), view.x1),
			      (int32_t)fmin(fmax(ceil(old.y0 * ratio), view.y0), view.y1),
			      (int32_t)fmin(fmax(floor(old.x1 * ratio), view.x0), view.x1),
			      (int32_t)fmin(fmax(floor(old.y1 * ratio), view.y0), view.y1) };
}

/*
 * A glide can go where the backdrop has nothing, so it paints that. Once the backdrop is too little
 * of the view, or too coarse, it paints all, which makes the next backdrop.
 */
static struct plan plan_glide(const struct view_cache *cache, const struct scene *scene,
			      struct rect view)
{
	struct rect covered = backdrop_rect(cache, view);
	bool is_worn = 2 * rect_area(covered) < rect_area(view) ||
		       cache->zoom > 2 * cache->previous_frame.zoom;

	return (struct plan){ is_worn ? NOWHERE : covered,
			      scene_uses_mipmaps(scene) ? clock_now() + MOST_BUDGET : USEC_NEVER };
}

/* A frame that has the whole view to stretch has little time left. */
static usec_t budget_for(const struct view_cache *cache)
{
	bool stretches = cache->is_bypassed || rect_is_empty(cache->view);

	return stretches ? LEAST_BUDGET / 2
			 : MIN(MAX(cache->stretch_time * 3 / 2, LEAST_BUDGET), MOST_BUDGET);
}

static struct plan plan_frame(const struct view_cache *cache, const struct scene *scene,
			      struct rect view)
{
	if (!has_previous_frame(cache) && !scene_uses_mipmaps(scene))
		return (struct plan){ NOWHERE, USEC_NEVER };

	usec_t now = clock_now();

	if (!has_previous_frame(cache) || !camera_is_zooming(&scene->camera, now))
		return (struct plan){ NOWHERE, now + budget_for(cache) };
	if (scene->camera.glide.running &&
	    !(scene_uses_mipmaps(scene) && scene->map && scene->map->is_large))
		return plan_glide(cache, scene, view);
	return (struct plan){ view, now };
}

static uint64_t sharpen(struct view_cache *cache, const struct scene *scene, struct rect view,
			struct plan plan)
{
	uint64_t drawn = 0;

	valid_region_find_missing(&cache->sharp, view, &cache->dirty);
	valid_region_reset(&cache->sharp, view);
	for (int i = 0; i < cache->dirty.count; i++) {
		struct rect rect = cache->dirty.rects[i], parts[4];
		int count = rect_subtract(rect, plan.spared, parts);

		region_add(&cache->sharp.stale, rect_intersection(rect, plan.spared));
		for (int part = 0; part < count; part++)
			drawn += sharpen_rect(cache, scene, parts[part], plan.deadline);
	}
	return drawn;
}

uint64_t view_cache_update(struct view_cache *cache, struct scene *scene)
{
	struct rect view = rect_rotated(camera_view(&scene->camera), scene->display.rotation);

	region_clear(&cache->changed);
	take_damage(cache, scene);

	uint64_t drawn = sharpen(cache, scene, view, plan_frame(cache, scene, view));
	bool is_pinched = has_previous_frame(cache) && drawn == 0 &&
			  camera_is_zooming(&scene->camera, clock_now()) &&
			  (cache->is_bypassed || rect_is_empty(cache->view));

	cache->rough = (struct zoom_preview){ &cache->previous_frame, cache->zoom,
					      scene_background(scene) };
	if (!is_pinched)
		rough_in(cache);
	cache->is_bypassed = is_pinched;
	cache->view = view;
	if (view_cache_is_sharp(cache))
		cache->previous_frame.view = NOWHERE;
	if (view_cache_is_sharp(cache) && cache->deferred.count > 0) {
		valid_region_invalidate_region(&cache->sharp, &cache->deferred);
		region_clear(&cache->deferred);
		drawn += sharpen(cache, scene, view, (struct plan){ NOWHERE, USEC_NEVER });
	}
	if (!scene_uses_mipmaps(scene) && !has_previous_frame(cache))
		mipmap_cache_clear(&cache->lens.mipmap_cache);
	return drawn;
}
