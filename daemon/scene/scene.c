#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

static void confine(struct scene *scene)
{
	const struct settings *settings = &scene->settings;
	struct camera_limits limits = { .min_zoom = ZOOM_UNIT,
					.max_zoom = zoom_from_factor(settings->max_zoom) };

	if (scene->map) {
		limits.clamps = settings->clamp;
		limits.bounds = scene->map->bounds;
		limits.min_zoom =
			MIN(zoom_to_fit(rect_size(limits.bounds), scene->camera.screen), ZOOM_UNIT);
	}
	if (!isnan(settings->min_zoom))
		limits.min_zoom = zoom_from_factor(settings->min_zoom);
	camera_limit(&scene->camera, &limits);
}

static bool should_animate(const struct scene *scene)
{
	return scene->settings.animate && !scene_is_far(scene);
}

static void restart_animations(struct scene *scene)
{
	tile_clock_reset(&scene->tile_clock, should_animate(scene) ? clock_now() : USEC_NEVER);
}

struct scene *scene_create(struct error *error)
{
	struct scene *scene = calloc(1, sizeof(*scene));

	if (!scene)
		return no_memory(error);
	scene->camera.pose.zoom = ZOOM_UNIT;
	restart_animations(scene);
	if (settings_init(&scene->settings, error))
		return scene;
	scene_destroy(scene);
	return NULL;
}

void scene_destroy(struct scene *scene)
{
	if (!scene)
		return;
	map_destroy(scene->map);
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

void scene_damage_tiles(struct scene *scene, struct rect rect)
{
	region_add(&scene->edited, rect);
	tile_clock_search_again(&scene->tile_clock);
	scene->motion.steering.is_stuck = false;
	scene_changed(scene);
}

struct map *scene_swap_map(struct scene *scene, struct map *map, bool keep_camera)
{
	struct map *old = scene->map;
	struct rect bounds = map->bounds;

	scene->map = map;
	scene->map_count++;
	scene->notice = (struct error){ 0 };
	restart_animations(scene);
	confine(scene);
	if (!keep_camera || !old)
		camera_center(&scene->camera,
			      (struct map_point){ bounds.x0 + bounds.x1, bounds.y0 + bounds.y1, 2 },
			      ZOOM_UNIT, 0, 0);
	scene_damage_all(scene);
	return old;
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
	confine(scene);
	scene_changed(scene);
}

bool scene_configure(struct scene *scene, const json_t *changes, struct error *error)
{
	uint32_t background = scene_background(scene);
	struct settings before = scene->settings, *now = &scene->settings;

	if (!settings_update(now, changes, error))
		return false;
	confine(scene);
	if (before.animate != now->animate)
		restart_animations(scene);
	if (before.animate != now->animate || before.filter != now->filter ||
	    background != scene_background(scene))
		scene_damage_all(scene);
	scene_changed(scene);
	return true;
}

void scene_set_layer(struct scene *scene, struct layer *layer, bool visible, double opacity)
{
	if (layer->visible == visible && layer->opacity == opacity)
		return;
	layer->visible = visible;
	layer->opacity = opacity;
	tile_clock_search_again(&scene->tile_clock);
	scene_damage_all(scene);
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

void scene_advance(struct scene *scene, usec_t time)
{
	scene->serial += camera_is_moving(&scene->camera);
	camera_advance(&scene->camera, time);
	/* Only a change of zoom makes them differ, and after that all is painted anew. */
	if (should_animate(scene) != (scene->tile_clock.start != USEC_NEVER))
		restart_animations(scene);
	if (scene->map)
		tile_clock_advance(
			&scene->tile_clock, scene->map,
			world_to_map(camera_view(&scene->camera), scene->camera.pose.zoom), time,
			&scene->damage);
}

usec_t scene_deadline(const struct scene *scene)
{
	return camera_is_moving(&scene->camera) ? 0 : tile_clock_deadline(&scene->tile_clock);
}

uint32_t scene_background(const struct scene *scene)
{
	uint32_t color = scene->map ? scene->map->background : 0;

	if (scene->settings.background.set)
		color = scene->settings.background.argb;
	return pixel_premultiply(color) | 0xff000000;
}
