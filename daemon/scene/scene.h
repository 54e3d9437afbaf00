/*
 * What is shown: the map, the camera, the settings, the items and the pointer. Anyone may read
 * the fields. Change them through these functions, which note the damage and ask for a frame; or
 * move the camera, and then call scene_changed().
 */
#pragma once

#include "base/region.h"
#include "base/rotation.h"
#include "map/site.h"
#include "scene/animation_clock.h"
#include "scene/attribution.h"
#include "scene/camera.h"
#include "scene/items/controls.h"
#include "scene/items/motion.h"
#include "scene/settings.h"

/* The display before any rotation, which is what a touchscreen's coordinates follow. */
struct display_facts {
	struct size size;
	enum rotation rotation; /* from the screen to it */
	double pixels_per_mm;	/* 0 if unknown */
};

/* The target that a calibration asks the user to touch. While there is one, it hides the map. */
struct calibration_prompt {
	int number, count; /* the first is 1, and 0 is none */
	double x, y;	   /* as shares of the screen */
	bool after_miss;
};

/* The pixel in the middle of the target. */
static inline struct offset calibration_prompt_pixel(struct calibration_prompt prompt,
						     struct size screen)
{
	return (struct offset){ (int32_t)(prompt.x * screen.width),
				(int32_t)(prompt.y * screen.height) };
}

static inline bool calibration_prompts_differ(struct calibration_prompt a,
					      struct calibration_prompt b)
{
	return a.number != b.number || a.after_miss != b.after_miss;
}

struct scene {
	struct site *site; /* NULL until one has loaded */
	struct map *map;   /* the floor of it that is shown */
	json_t *closures;  /* its members' names are closed to routes. NULL if none ever was. */
	struct display_facts display;
	struct camera camera;
	struct settings settings;
	struct animation_clock animation_clock;
	struct items *items;
	struct motion motion;
	uint64_t next_marker_frame; /* on the animation clock */

	struct artwork_cache *artworks;
	/* After a change of font or screen, each item keeps its old text until the new is drawn. */
	struct artwork_request new_texts;
	unsigned redrawn_traits; /* of the items that this is for */
	unsigned controls;	 /* their states together, as of the last frame */
	struct attribution attribution;
	struct job_watch new_texts_watch;
	struct {
		bool visible;
		struct screen_point at;
	} pointer;
	struct calibration_prompt calibration_prompt;
	/* Why there is no map, for the screen to show; or empty. */
	struct error notice;

	/* Map pixels in view that have changed since the last frame, which clears both. */
	struct region damage;
	bool all_damaged;
	struct region edited; /* the same of tiles that were set, in view or not */
	bool retries_pending; /* see scene_retry_pending() */
	/* Counts changes, so that one can tell whether a frame shows a given one. */
	uint64_t serial;
	struct {
		void (*changed)(void *data);
		void *data;
	} listener, floor_listener;
};

struct scene *scene_create(struct budget *budget, struct jobs *jobs, struct error *error);
/* After the jobs. */
void scene_destroy(struct scene *scene);

void scene_changed(struct scene *scene);

/*
 * Takes over the site, and hands back the one before it, or NULL. Closures are kept with the items.
 * Those stay at their map pixels on the floor of the same name, or go if there is none, and markers
 * go on standing in the layer of the same name, if there is one. Between two geographic maps, the
 * items and the camera keep their places on the globe instead.
 */
struct site *scene_swap_site(struct scene *scene, struct site *site, bool keep_camera,
			     bool keep_items);
/* The floor that that will show: the first, or with the camera the one of the same name. */
struct map *scene_opening_floor(const struct scene *scene, const struct site *site,
				bool keep_camera);

/* The camera stays where it is. */
void scene_show_floor(struct scene *scene, const struct map *floor);

/* The floor that an item is on; for one that is on all, the floor that is shown. */
static inline struct map *scene_floor_of(const struct scene *scene, const struct item *item)
{
	int id = scene->site->count > 1 ? item->kind->floor(&item->content) : EVERY_FLOOR;
	struct map *floor = id == EVERY_FLOOR ? NULL : site_floor(scene->site, id);

	return floor ? floor : scene->map;
}

void scene_set_notice(struct scene *scene, const struct error *notice);
void scene_set_display(struct scene *scene, struct display_facts display);

/* Takes an object of settings that params_check() has passed. Fails if they clash. */
bool scene_configure(struct scene *scene, const json_t *changes, struct error *error);

void scene_set_layer(struct scene *scene, struct layer *layer, bool visible, double opacity);

/* Shows the mouse pointer there, or with NULL hides it. */
void scene_set_pointer(struct scene *scene, const struct screen_point *at);

void scene_set_calibration_prompt(struct scene *scene, struct calibration_prompt prompt);

/* For tiles that were set: these map pixels look different, whether in view or not. */
void scene_damage_tiles(struct scene *scene, struct rect rect);

/* Declares every pixel that was ever drawn of it out of date. */
void scene_damage_all(struct scene *scene);

/* A job has ended, so whatever was painted as pending is worth painting again. */
void scene_retry_pending(struct scene *scene);

static inline bool scene_awaits_texts(const struct scene *scene)
{
	return scene->new_texts.may_wait || attribution_is_awaited(&scene->attribution) ||
	       scene->controls & CONTROL_WAITING;
}

/* For whoever is about to tell, or to wait for, which labels are shown. */
void scene_settle_labels(struct scene *scene);

/* Zooms by that factor from where the camera is going, so that quick steps add up. */
void scene_zoom_step(struct scene *scene, double doublings, struct screen_point about,
		     usec_t duration, usec_t now);

/* Brings whatever moves to where it is at that time. */
void scene_advance(struct scene *scene, usec_t time);

static inline bool scene_is_moving(const struct scene *scene)
{
	return camera_is_moving(&scene->camera) || motion_is_running(scene) ||
	       scene->controls & CONTROL_MOVING;
}

/*
 * When it next needs advancing: 0 while anything moves, USEC_NEVER if nothing will. Animations
 * count only if they are seen.
 */
usec_t scene_deadline(const struct scene *scene, bool is_seen);

/* From this far the map is shown from reduced copies, in which animated tiles stand still. */
static inline bool scene_uses_mipmaps(const struct scene *scene)
{
	return scene->camera.pose.zoom < 0.25 && !map_tiles(scene->map);
}

static inline const char *scene_font(const struct scene *scene)
{
	return json_string_value(scene->settings.font);
}

static inline struct item_context scene_item_context(const struct scene *scene,
						     struct artwork_request *artworks)
{
	return (struct item_context){ artworks, scene_font(scene), scene->camera.screen, scene->map,
				      scene->items };
}

/* The opaque colour behind the map. */
uint32_t scene_background(const struct scene *scene);
