/* Places, as requests give them. */
#pragma once

#include <jansson.h>

#include "scene/overlay/features.h"
#include "scene/scene.h"

struct place {
	const struct map *floor;
	struct map_point point;
	/* What to pick: the point itself, or the centre of the pixel that it names. */
	struct map_point probe;
	struct box box;		      /* round what it names, in map pixels */
	const struct object *object;  /* if that is what it names */
	struct shown_feature feature; /* or that */
	struct offset pixel;	      /* of the screen, with a control */
	const struct item *control;   /* over it, if it is a point of the screen */
};

/* The ids of things that share a name, for an error to list. All zeroes is empty. */
struct id_list {
	size_t count;
	char text[256];
};

void id_list_add(struct id_list *list, int32_t id);

/*
 * How far from the origin a place on this map can be. The second fails if a parameter is further.
 */
double place_reach(const struct map *map);
bool place_check_reach(const struct map *map, const char *name, double value, struct error *error);

/* The value has passed as a PARAM_PLACE, and the scene has a map. */
bool place_find(const struct scene *scene, const json_t *value, struct place *place,
		struct error *error);

/*
 * The name that such a value gives, or NULL; and the floor, or NULL if it gives none. With "@" and
 * a floor's name at its end, the name is cut there, unless something has all of it as its name.
 */
struct place_name {
	const char *text;
	const struct map *floor;
	char cut[256];
};

bool place_read_name(const struct scene *scene, const json_t *value, struct place_name *name,
		     struct error *error);

/* The middle of the object's box. A place that names it lies inside its shape instead. */
struct place place_of_box(const struct map *floor, const struct object *object);
/* Not of one on the screen. */
struct place place_of_item(const struct scene *scene, const struct item *item);
struct place place_of_feature(const struct map *map, struct shown_feature shown);
struct place place_on_screen(const struct scene *scene, struct screen_point point);
