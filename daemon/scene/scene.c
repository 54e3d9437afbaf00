#include "scene/scene.h"

#include <stdlib.h>

static void confine(struct scene *scene)
{
	camera_confine(&scene->camera,
		       scene->map && scene->settings.clamp ? &scene->map->bounds : NULL);
}

static void restart_animations(struct scene *scene)
{
	tile_clock_reset(&scene->tile_clock, scene->settings.animate ? clock_now() : USEC_NEVER);
}

struct scene *scene_create(struct size screen, struct error *error)
{
	struct scene *scene = calloc(1, sizeof(*scene));

	if (!scene)
		return no_memory(error);
	scene->camera.screen = screen;
	restart_animations(scene);
	confine(scene);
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
	region_add(&scene->damage, (struct rect){ INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX });
	scene_changed(scene);
}

struct map *scene_swap_map(struct scene *scene, struct map *map, bool keep_camera)
{
	struct map *old = scene->map;
	struct rect bounds = map->bounds;

	scene->map = map;
	scene->notice = (struct error){ 0 };
	restart_animations(scene);
	confine(scene);
	if (!keep_camera || !old)
		camera_center(&scene->camera,
			      (struct map_point){ bounds.x0 + bounds.x1, bounds.y0 + bounds.y1, 2 },
			      0, 0);
	scene_damage_all(scene);
	return old;
}

void scene_set_notice(struct scene *scene, const struct error *notice)
{
	scene->notice = *notice;
	scene_changed(scene);
}

void scene_resize(struct scene *scene, struct size screen)
{
	camera_resize(&scene->camera, screen);
	confine(scene);
	scene_changed(scene);
}

void scene_configure(struct scene *scene, const json_t *changes)
{
	uint32_t background = scene_background(scene);
	bool animate = scene->settings.animate;

	settings_update(&scene->settings, changes);
	confine(scene);
	if (animate != scene->settings.animate)
		restart_animations(scene);
	if (animate != scene->settings.animate || background != scene_background(scene))
		scene_damage_all(scene);
	scene_changed(scene);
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
	if (scene->map)
		tile_clock_advance(&scene->tile_clock, scene->map, camera_view(&scene->camera),
				   time, &scene->damage);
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
