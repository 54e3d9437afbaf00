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

void easel_init(struct easel *easel, struct budget *budget)
{
	const struct kernels *kernels = kernels_best();

	easel->ring.kernels = easel->scratch.kernels = easel->upright.kernels = kernels;
	lens_init(&easel->lens, budget, kernels);
}

bool easel_prepare(struct easel *easel, const struct pixel_format *format, struct size size)
{
	return easel->ring.surface.pixels || surface_alloc(&easel->ring.surface, format, size);
}

static bool has_backdrop(const struct easel *easel)
{
	return !rect_is_empty(easel->backdrop.view);
}

static void forget(struct easel *easel)
{
	easel->backdrop.view = NOWHERE;
	region_clear(&easel->deferred);
	kept_reset(&easel->sharp, NOWHERE);
	overview_clear(&easel->lens.overview);
}

void easel_clear(struct easel *easel)
{
	forget(easel);
	surface_free(&easel->ring.surface);
	surface_free(&easel->backdrop.surface);
	easel->is_bypassed = false;
	easel->view = NOWHERE;
}

/*
 * The second ring is kept once it is made, as faulting it in takes many frames' time. Without
 * memory for it there is nothing to stretch, and the frame takes longer.
 */
static void change_zoom(struct easel *easel, const struct scene *scene)
{
	struct surface old = easel->ring.surface, *spare = &easel->backdrop.surface;

	if (!has_backdrop(easel) && !scene->all_damaged && !rect_is_empty(easel->view) &&
	    (spare->pixels || surface_alloc(spare, old.format, old.size))) {
		easel->ring.surface = *spare;
		easel->backdrop = (struct ring_picture){ old, easel->view, easel->zoom };
	}
	easel->zoom = scene->camera.pose.zoom;
	easel->view = NOWHERE;
	kept_reset(&easel->sharp, NOWHERE);
	region_clear(&easel->deferred);
	region_add(&easel->changed, EVERYWHERE);
}

static void spoil(struct easel *easel, const struct scene *scene, struct rect world, bool defers)
{
	struct rect rect = rect_rotated(world, scene->display.rotation);

	if (defers)
		region_add(&easel->deferred, rect);
	else
		kept_spoil(&easel->sharp, rect);
}

/* From far away, a tile has a say in whole pixels of a reduced copy, and in their neighbours. */
static void take_edit(struct easel *easel, const struct scene *scene, struct rect edited)
{
	struct rect world = map_to_world(edited, easel->zoom);

	overview_evict(&easel->lens.overview, edited);
	if (scene_is_far(scene))
		world = (struct rect){ world.x0 - FAR_REACH, world.y0 - FAR_REACH,
				       world.x1 + FAR_REACH, world.y1 + FAR_REACH };
	spoil(easel, scene, world, has_backdrop(easel));
}

static void take_items_damage(struct easel *easel, const struct scene *scene)
{
	const struct region *damage = &scene->items->damage;

	if (crowd_watch(&easel->crowd, scene, &easel->ring.surface, has_backdrop(easel))) {
		kept_reset(&easel->sharp, NOWHERE);
		region_add(&easel->changed, EVERYWHERE);
	} else if (easel->crowd.is_lifted) {
		region_add_region(&easel->changed, damage);
	} else {
		for (int i = 0; i < damage->count; i++)
			spoil(easel, scene, damage->rects[i],
			      has_backdrop(easel) || scene_is_far(scene));
	}
}

static void take_damage(struct easel *easel, struct scene *scene)
{
	if (scene->all_damaged)
		forget(easel);
	if (scene->camera.pose.zoom != easel->zoom)
		change_zoom(easel, scene);
	for (int i = 0; i < scene->damage.count; i++)
		spoil(easel, scene, map_to_world(scene->damage.rects[i], easel->zoom),
		      has_backdrop(easel));
	for (int i = 0; i < scene->edited.count; i++)
		take_edit(easel, scene, scene->edited.rects[i]);
	take_items_damage(easel, scene);
	region_clear(&scene->damage);
	region_clear(&scene->edited);
	region_clear(&scene->items->damage);
	scene->all_damaged = false;
}

static bool paint_upright(struct easel *easel, const struct scene *scene, const struct canvas *band,
			  usec_t deadline)
{
	if (!lens_paint(&easel->lens, scene, band, deadline))
		return false;
	if (!easel->crowd.is_lifted)
		paint_floating(scene, band);
	return true;
}

static bool paint_band(struct easel *easel, const struct scene *scene, const struct canvas *band,
		       usec_t deadline)
{
	enum rotation rotation = scene->display.rotation;

	if (rotation == ROTATE_0)
		return paint_upright(easel, scene, band, deadline);

	struct canvas upright =
		band_for(&easel->upright, rect_rotated(band->rect, rotation_inverse(rotation)));

	if (!paint_upright(easel, scene, &upright, deadline))
		return false;
	canvas_rotate(band, &upright, rotation);
	return true;
}

/* Paints as much as there is time for, and leaves the rest stale. Returns the area painted. */
static uint64_t sharpen_rect(struct easel *easel, const struct scene *scene, struct rect rect,
			     usec_t deadline)
{
	struct bands bands = bands_start(rect, &easel->scratch);
	struct canvas band;

	if (scene_is_far(scene))
		bands.size = (struct size){ LENS_FAR_WIDTH, LENS_FAR_HEIGHT };
	while (bands_next(&bands, &band)) {
		if ((deadline == USEC_NEVER || clock_now() < deadline) &&
		    paint_band(easel, scene, &band, deadline)) {
			ring_store(&easel->ring, &band);
			continue;
		}

		struct rect row = band.rect;
		const struct rect done[] = { { rect.x0, rect.y0, rect.x1, row.y0 },
					     { rect.x0, row.y0, row.x0, row.y1 } };

		region_add(&easel->sharp.stale, (struct rect){ row.x0, row.y0, rect.x1, row.y1 });
		region_add(&easel->sharp.stale, (struct rect){ rect.x0, row.y1, rect.x1, rect.y1 });
		region_add(&easel->changed, rect_intersection(done[0], easel->view));
		region_add(&easel->changed, rect_intersection(done[1], easel->view));
		return rect_area(done[0]) + rect_area(done[1]);
	}
	region_add(&easel->changed, rect_intersection(rect, easel->view));
	return rect_area(rect);
}

/* Where the ring has nothing at all yet. */
static void rough_in(struct easel *easel)
{
	struct rect filled = easel->is_bypassed ? NOWHERE : easel->view;
	usec_t start = clock_now();

	for (int i = 0; i < easel->sharp.stale.count; i++) {
		struct rect bare[4];
		int count = rect_subtract(easel->sharp.stale.rects[i], filled, bare);

		while (count-- > 0)
			ring_stretch(&easel->ring, bare[count], &easel->rough);
	}
	if (has_backdrop(easel) && rect_is_empty(filled))
		easel->stretch_time = clock_now() - start;
}

static struct rect backdrop_rect(const struct easel *easel, struct rect view)
{
	struct rect old = easel->backdrop.view;
	double ratio = (double)easel->zoom / easel->backdrop.zoom;

	return (struct rect){ (int32_t)fmin(fmax(ceil(old.x0 * ratio), view.x0), view.x1),
			      (int32_t)fmin(fmax(ceil(old.y0 * ratio), view.y0), view.y1),
			      (int32_t)fmin(fmax(floor(old.x1 * ratio), view.x0), view.x1),
			      (int32_t)fmin(fmax(floor(old.y1 * ratio), view.y0), view.y1) };
}

/*
 * A glide can go where the backdrop has nothing, so it paints that. Once the backdrop is too little
 * of the view, or too coarse, it paints all, which makes the next backdrop.
 */
static struct plan plan_glide(const struct easel *easel, const struct scene *scene,
			      struct rect view)
{
	struct rect covered = backdrop_rect(easel, view);
	bool is_worn =
		2 * rect_area(covered) < rect_area(view) || easel->zoom > 2 * easel->backdrop.zoom;

	return (struct plan){ is_worn ? NOWHERE : covered,
			      scene_is_far(scene) ? clock_now() + MOST_BUDGET : USEC_NEVER };
}

/* A frame that has the whole view to stretch has little time left. */
static usec_t budget_for(const struct easel *easel)
{
	bool stretches = easel->is_bypassed || rect_is_empty(easel->view);

	return stretches ? LEAST_BUDGET / 2
			 : MIN(MAX(easel->stretch_time * 3 / 2, LEAST_BUDGET), MOST_BUDGET);
}

static struct plan plan_frame(const struct easel *easel, const struct scene *scene,
			      struct rect view)
{
	if (!has_backdrop(easel) && !scene_is_far(scene))
		return (struct plan){ NOWHERE, USEC_NEVER };

	usec_t now = clock_now();

	if (!has_backdrop(easel) || !camera_is_zooming(&scene->camera, now))
		return (struct plan){ NOWHERE, now + budget_for(easel) };
	if (scene->camera.glide.running &&
	    !(scene_is_far(scene) && scene->map && scene->map->is_vast))
		return plan_glide(easel, scene, view);
	return (struct plan){ view, now };
}

static uint64_t sharpen(struct easel *easel, const struct scene *scene, struct rect view,
			struct plan plan)
{
	uint64_t drawn = 0;

	kept_find_missing(&easel->sharp, view, &easel->dirty);
	kept_reset(&easel->sharp, view);
	for (int i = 0; i < easel->dirty.count; i++) {
		struct rect rect = easel->dirty.rects[i], parts[4];
		int count = rect_subtract(rect, plan.spared, parts);

		region_add(&easel->sharp.stale, rect_intersection(rect, plan.spared));
		for (int part = 0; part < count; part++)
			drawn += sharpen_rect(easel, scene, parts[part], plan.deadline);
	}
	return drawn;
}

uint64_t easel_update(struct easel *easel, struct scene *scene)
{
	struct rect view = rect_rotated(camera_view(&scene->camera), scene->display.rotation);

	region_clear(&easel->changed);
	take_damage(easel, scene);

	uint64_t drawn = sharpen(easel, scene, view, plan_frame(easel, scene, view));
	bool is_pinched = has_backdrop(easel) && drawn == 0 &&
			  camera_is_zooming(&scene->camera, clock_now()) &&
			  (easel->is_bypassed || rect_is_empty(easel->view));

	easel->rough =
		(struct stretching){ &easel->backdrop, easel->zoom, scene_background(scene) };
	if (!is_pinched)
		rough_in(easel);
	easel->is_bypassed = is_pinched;
	easel->view = view;
	if (easel_is_sharp(easel))
		easel->backdrop.view = NOWHERE;
	if (easel_is_sharp(easel) && easel->deferred.count > 0) {
		kept_spoil_region(&easel->sharp, &easel->deferred);
		region_clear(&easel->deferred);
		drawn += sharpen(easel, scene, view, (struct plan){ NOWHERE, USEC_NEVER });
	}
	if (!scene_is_far(scene) && !has_backdrop(easel))
		overview_clear(&easel->lens.overview);
	return drawn;
}
