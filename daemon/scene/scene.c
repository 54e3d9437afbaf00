#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"
#include "scene/items/query.h"
#include "scene/place.h"

/* A layer that is shown or hidden damages up to 2 to the power of this many rectangles. */
#define LAYER_HALVINGS 6
#define PLAN_MAX_ZOOM 10000
#define WHOLE_MAP ((struct rect){ -(1 << 30) + 1, -(1 << 30) + 1, 1 << 30, 1 << 30 })

/* Its map pixels may be of any size, so its zooms go by the screen. */
static bool is_plan(const struct map *map)
{
	return !map->pyramid && (map->plan || map->floor_name);
}

static double zoom_to_fit(const struct scene *scene, const struct camera_limits *limits,
			  struct box box)
{
	return camera_zoom_to_fit(limits, box_size(box), rect_size(camera_window(&scene->camera)));
}

/* The limits are those of the whole site, so that no change of floor moves the camera. */
static void confine(struct scene *scene)
{
	const struct settings *settings = &scene->settings;
	const struct map *map = scene->map;
	struct camera_limits limits = { .inset = settings->inset,
					.min_zoom = 1,
					.max_zoom = settings->max_zoom };

	scene->camera.limits.inset = limits.inset;
	if (map) {
		limits.clamps = settings->clamp;
		limits.bounds = scene->site->bounds;
		limits.pyramid_reach = map->pyramid ? pyramid_reach(map->pyramid) : 0;
		limits.min_zoom =
			clamp(zoom_to_fit(scene, &limits, limits.bounds), WIRE_MIN_ZOOM, 1);
	}
	for (size_t i = 0; map && !settings->has_max_zoom && i < scene->site->count; i++) {
		const struct map *floor = scene->site->floors[i];

		if (is_plan(floor))
			limits.max_zoom = clamp(settings->max_zoom *
							zoom_to_fit(scene, &limits, floor->bounds),
						limits.max_zoom, PLAN_MAX_ZOOM);
	}
	if (!isnan(settings->min_zoom))
		limits.min_zoom = settings->min_zoom;
	camera_limit(&scene->camera, &limits);
}

static void draw_attribution(struct scene *scene)
{
	const struct pyramid *pyramid = scene->map ? scene->map->pyramid : NULL;

	attribution_draw(&scene->attribution,
			 pyramid && scene->settings.attribution ? pyramid->attribution : NULL,
			 scene_font(scene), scene->camera.screen);
	scene_changed(scene);
}

static bool should_animate(const struct scene *scene)
{
	return scene->settings.animate && !scene_uses_mipmaps(scene);
}

static void restart_animations(struct scene *scene)
{
	animation_clock_reset(&scene->animation_clock,
			      should_animate(scene) ? clock_now() : USEC_NEVER);
}

static void on_item_ending(void *scene, struct item *item)
{
	motion_forget(scene, item);
}

static void redraw(struct scene *scene, unsigned traits)
{
	struct item_context context = scene_item_context(scene, &scene->new_texts);

	artwork_request_begin(&scene->new_texts);
	scene->redrawn_traits |= traits;
	items_redraw(scene->items, scene->redrawn_traits, &context);
	if (artwork_request_is_ready(&scene->new_texts)) {
		artwork_request_clear(&scene->new_texts);
		scene->redrawn_traits = 0;
	}
	scene_changed(scene);
}

/* After a change to the map, a layer or an overlay, which objects' labels follow. */
static void refresh_labels(struct scene *scene)
{
	scene->items->overlays_have_changed = false;
	if (scene->items->declutter.object_items > 0)
		redraw(scene, ITEM_HAS_LABELS);
}

void scene_settle_labels(struct scene *scene)
{
	if (scene->items->overlays_have_changed)
		refresh_labels(scene);
	if (declutter_settle(scene->items, camera_projection(&scene->camera),
			     motion_is_running(scene)))
		scene_changed(scene);
}

static void restart_texts(struct scene *scene)
{
	artwork_request_clear(&scene->new_texts);
	redraw(scene, ITEM_HAS_TEXT);
	draw_attribution(scene);
}

static void on_jobs_done(struct job_watch *watch, bool is_stopping)
{
	struct scene *scene = CONTAINER_OF(watch, struct scene, new_texts_watch);

	if (is_stopping) {
		artwork_request_clear(&scene->new_texts);
		attribution_draw(&scene->attribution, NULL, NULL, scene->camera.screen);
		jobs_unwatch(watch);
		return;
	}
	if (scene->new_texts.may_wait && artwork_request_is_ready(&scene->new_texts))
		redraw(scene, 0);
	if (scene->controls & CONTROL_WAITING)
		scene_changed(scene);
	if (attribution_is_awaited(&scene->attribution) &&
	    artwork_request_is_ready(&scene->attribution.request))
		draw_attribution(scene);
}

struct scene *scene_create(struct budget *budget, struct jobs *jobs, struct error *error)
{
	struct scene *scene = calloc(1, sizeof(*scene));

	if (!scene)
		return no_memory(error);
	scene->camera.pose.zoom = 1;
	restart_animations(scene);
	TAILQ_INIT(&scene->motion.moving);
	scene->items = items_create(budget, error);
	scene->artworks = scene->new_texts.cache = scene->attribution.request.cache =
		artwork_cache_create(budget, jobs, error);
	if (!scene->items || !scene->artworks || !settings_init(&scene->settings, error)) {
		scene_destroy(scene);
		return NULL;
	}
	scene->items->listener.ending = on_item_ending;
	scene->items->listener.data = scene;
	scene->new_texts_watch.notify = on_jobs_done;
	jobs_watch(jobs, &scene->new_texts_watch);
	return scene;
}

void scene_destroy(struct scene *scene)
{
	if (!scene)
		return;
	items_destroy(scene->items);
	artwork_cache_destroy(scene->artworks);
	site_release(scene->site);
	json_decref(scene->closures);
	settings_clear(&scene->settings);
	free(scene);
}

void scene_changed(struct scene *scene)
{
	scene->serial++;
	if (scene->listener.changed)
		scene->listener.changed(scene->listener.data);
}

void scene_damage_all(struct scene *scene)
{
	scene->all_damaged = true;
	scene_changed(scene);
}

void scene_retry_pending(struct scene *scene)
{
	scene->retries_pending = true;
	scene_changed(scene);
}

void scene_damage_tiles(struct scene *scene, struct rect rect)
{
	region_add(&scene->edited, rect);
	animation_clock_search_again(&scene->animation_clock);
	motion_unstick(scene);
	scene_changed(scene);
}

/* A line stays if the floor that it shows does. */
static void carry_items_over(struct scene *scene, const struct site *site)
{
	for (struct item *item = TAILQ_FIRST(&scene->items->all), *next; item; item = next) {
		int id = item->kind->floor(&item->content);
		const struct map *floor = site_floor(site, id);

		next = TAILQ_NEXT(item, link);
		if (!floor && id != EVERY_FLOOR) {
			items_remove(scene->items, item);
		} else if (item->kind == &marker_kind) {
			motion_halt(scene, item);
			items_set_layer(scene->items, item,
					map_layer_like(floor, item->marker.style.layer));
		}
	}
	motion_unstick(scene);
}

static void rescale(struct scene *scene, double factor)
{
	items_rescale(scene->items, factor);
	scene->motion.followed_from = vertex_scaled(scene->motion.followed_from, factor);
	camera_stop(&scene->camera);
	scene->camera.pose.zoom /= factor;
}

/* An item from a pyramid can be further out than this map's arithmetic reaches. */
static void remove_items_out_of_reach(struct items *items, const struct map *map)
{
	struct box reach = box_grown((struct box){ 0 }, place_reach(map));

	for (struct item *item = TAILQ_FIRST(&items->all), *next; item; item = next) {
		next = TAILQ_NEXT(item, link);
		if (!(item->traits & (ITEM_ON_SCREEN | ITEM_HAS_LABELS)) &&
		    !box_holds(reach, item->kind->extent(&item->content)))
			items_remove(items, item);
	}
}

/* A plan, a site or a pyramid opens showing all that it has. */
static double first_zoom(const struct scene *scene)
{
	double zoom = zoom_to_fit(scene, &scene->camera.limits, scene->map->bounds);

	if (scene->map->pyramid)
		return MIN(zoom, 1);
	return is_plan(scene->map) ? zoom : 1;
}

static void set_map(struct scene *scene, struct map *map)
{
	scene->map = map;
	items_show_floor(scene->items, map->floor_id);
	restart_animations(scene);
	confine(scene);
	draw_attribution(scene);
	refresh_labels(scene);
	scene_damage_all(scene);
}

void scene_show_floor(struct scene *scene, const struct map *floor)
{
	if (floor == scene->map)
		return;
	set_map(scene, site_floor(scene->site, floor->floor_id));
	if (scene->floor_listener.changed)
		scene->floor_listener.changed(scene->floor_listener.data);
}

struct map *scene_opening_floor(const struct scene *scene, const struct site *site,
				bool keep_camera)
{
	const char *name = keep_camera && scene->map ? scene->map->floor_name : NULL;
	struct map *namesake = name ? site_floor_named(site, name, NULL) : NULL;

	return namesake ? namesake : site->floors[0];
}

struct site *scene_swap_site(struct scene *scene, struct site *site, bool keep_camera,
			     bool keep_items)
{
	struct site *old_site = scene->site;
	struct map *old = scene->map, *map = scene_opening_floor(scene, site, keep_camera);

	if (keep_items && old) {
		site_inherit_floor_ids(site, old_site);
		carry_items_over(scene, site);
	} else if (!keep_items) {
		items_remove_all(scene->items);
		json_decref(scene->closures);
		scene->closures = NULL;
	}
	if (map_is_geographic(old) && map_is_geographic(map))
		rescale(scene, map->pyramid->size.x / old->pyramid->size.x);
	if (old && old->pyramid)
		remove_items_out_of_reach(scene->items, map);
	scene->site = site;
	scene->notice = (struct error){ 0 };
	set_map(scene, map);
	if (!keep_camera || !old)
		camera_center(&scene->camera, map_middle(map), first_zoom(scene), 0, 0);
	if (scene->motion.followed && !keep_camera)
		motion_follow(scene, scene->motion.followed);
	return old_site;
}

void scene_set_notice(struct scene *scene, const struct error *notice)
{
	scene->notice = *notice;
	scene_changed(scene);
}

void scene_set_display(struct scene *scene, struct display_facts display)
{
	scene->display = display;
	camera_resize(&scene->camera, size_rotated(display.size, display.rotation));
	region_add(&scene->items->screen_damage, rect_at(0, 0, scene->camera.screen));
	restart_texts(scene);
	confine(scene);
}

bool scene_configure(struct scene *scene, const json_t *changes, struct error *error)
{
	uint32_t background = scene_background(scene);
	struct settings before = scene->settings, *now = &scene->settings;
	const json_t *font = json_object_get(changes, "font");
	bool changes_font = font && !json_equal(font, before.font);

	if (!settings_update(now, changes, scene->camera.screen, error))
		return false;
	if (changes_font)
		restart_texts(scene);
	if (before.attribution != now->attribution)
		draw_attribution(scene);
	confine(scene);
	declutter_set(scene->items, now->declutter);
	if (before.animate != now->animate)
		restart_animations(scene);
	if (before.animate != now->animate || before.filter != now->filter ||
	    before.declutter != now->declutter || background != scene_background(scene))
		scene_damage_all(scene);
	scene_changed(scene);
	return true;
}

/* Damages the parts of the rectangle in which the layer has anything, halving it that often. */
static void damage_content(struct scene *scene, const struct layer *layer, struct rect rect,
			   int halvings)
{
	struct rect first = rect, second = rect;

	if (rect_is_empty(rect) || layer->kind->content(scene->map, layer, rect) == CONTENT_NONE)
		return;
	if (halvings == 0) {
		region_add(&scene->edited, rect);
		return;
	}
	if (rect_width(rect) > rect_height(rect))
		first.x1 = second.x0 = rect.x0 + rect_width(rect) / 2;
	else
		first.y1 = second.y0 = rect.y0 + rect_height(rect) / 2;
	damage_content(scene, layer, first, halvings - 1);
	damage_content(scene, layer, second, halvings - 1);
}

static void damage_layer(struct scene *scene, const struct layer *layer)
{
	struct rect rect = layer->kind->bounds(layer);
	/* In a far view of a large map, even a small tile is spread over its whole cell. */
	struct size cell = grid_box(&scene->map->grid);

	if (!rect_is_empty(rect))
		damage_content(scene, layer,
			       (struct rect){ rect.x0 - cell.width, rect.y0 - cell.height,
					      rect.x1 + cell.width, rect.y1 + cell.height },
			       LAYER_HALVINGS);
}

static bool is_within(const struct layer *layer, const struct layer *group)
{
	while (layer && layer != group)
		layer = layer->group;
	return layer != NULL;
}

void scene_set_layer(struct scene *scene, struct layer *layer, bool visible, double opacity)
{
	const struct map *map = scene->map;

	if (layer->visible == visible && layer->opacity == opacity)
		return;
	layer->visible = visible;
	layer->opacity = opacity;
	for (size_t i = 0; i < map->layer_count; i++) {
		/* How a far view shows a repeating image depends on what else is shown. */
		if (map->layers[i]->repeats_x || map->layers[i]->repeats_y)
			region_add(&scene->edited, WHOLE_MAP);
		else if (is_within(map->layers[i], layer))
			damage_layer(scene, map->layers[i]);
	}
	if (map_tiles(map))
		scene_damage_all(scene);
	if (scene->items->standing_count > 0)
		region_add(&scene->damage, WHOLE_MAP);
	scene->items->declutter.is_changed |= scene->items->standing_count > 0;
	refresh_labels(scene);
	animation_clock_search_again(&scene->animation_clock);
	scene_changed(scene);
}

void scene_set_pointer(struct scene *scene, const struct screen_point *at)
{
	if (!at && !scene->pointer.visible)
		return;
	scene->pointer.visible = at != NULL;
	if (at)
		scene->pointer.at = *at;
	scene_changed(scene);
}

void scene_set_calibration_prompt(struct scene *scene, struct calibration_prompt prompt)
{
	if (!calibration_prompts_differ(prompt, scene->calibration_prompt))
		return;
	scene->calibration_prompt = prompt;
	scene_changed(scene);
}

static void animate(struct scene *scene, usec_t time)
{
	struct animation_clock *clock = &scene->animation_clock;
	struct rect view =
		world_to_map(camera_view(&scene->camera), camera_projection(&scene->camera));

	/* Only a change of zoom makes them differ, and after that all is painted anew. */
	if (should_animate(scene) != (clock->start != USEC_NEVER))
		restart_animations(scene);

	uint64_t before = clock->time;

	if (scene->map)
		animation_clock_advance(clock, scene->map, view, time, &scene->damage);
	scene->next_marker_frame = items_animate(scene->items, before, clock->time);
}

/* A pyramid's lettering is crisp only at whole levels, so a step that ends near one goes there. */
void scene_zoom_step(struct scene *scene, double doublings, struct screen_point about,
		     usec_t duration, usec_t now)
{
	struct camera *camera = &scene->camera;
	double zoom = camera_target(camera).zoom * exp2(doublings), whole = round(log2(zoom));

	if (camera->limits.pyramid_reach > 0 && fabs(log2(zoom) - whole) <= fabs(doublings) / 2)
		zoom = exp2(whole);
	camera_zoom(camera, zoom, about, duration, now);
	scene_changed(scene);
}

static usec_t next_item_change(const struct scene *scene)
{
	return MIN(items_next_expiry(scene->items), declutter_deadline(scene->items));
}

void scene_advance(struct scene *scene, usec_t time)
{
	struct item_context context = scene_item_context(scene, &scene->new_texts);
	usec_t now = clock_now();

	scene->serial += scene_is_moving(scene) || next_item_change(scene) <= now;
	items_expire(scene->items, now);
	if (scene->items->overlays_have_changed)
		refresh_labels(scene);
	camera_advance(&scene->camera, time);
	motion_advance(scene, time);
	items_set_view(scene->items, camera_view(&scene->camera),
		       camera_projection(&scene->camera));
	declutter_advance(scene->items, now);
	scene->controls = controls_update(scene->items, &context, time);
	animate(scene, time);
}

usec_t scene_deadline(const struct scene *scene, bool is_seen)
{
	const struct animation_clock *clock = &scene->animation_clock;
	usec_t change = animation_clock_when(clock, MIN(clock->next, scene->next_marker_frame));

	if (scene_is_moving(scene))
		return 0;
	return MIN(is_seen ? change : USEC_NEVER, next_item_change(scene));
}

uint32_t scene_background(const struct scene *scene)
{
	uint32_t color = scene->map ? scene->map->background : 0;

	if (scene->settings.background.set)
		color = scene->settings.background.argb;
	return pixel_premultiply(color) | 0xff000000;
}
