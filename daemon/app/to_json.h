/* The daemon's state as the JSON of results and events. Each gives a new value, or NULL. */
#pragma once

#include "app/app.h"
#include "base/json_build.h"
#include "scene/place.h"

json_t *describe_screen(const struct output *output);
json_t *describe_status(const struct app *app);
json_t *describe_stats(const struct app *app);
json_t *describe_camera(const struct scene *scene, struct camera_pose pose);
json_t *describe_map(const struct map *map);
json_t *describe_floors(const struct map *shown);
json_t *describe_layer(const struct layer *layer);
json_t *describe_object(const struct map *map, const struct object *object);
json_t *describe_feature(const struct map *map, struct shown_feature shown);
json_t *describe_item(const struct scene *scene, const struct item *item);
json_t *describe_location(const struct scene *scene, struct place place);
json_t *describe_pick(const struct scene *scene, struct place place);
json_t *describe_tap(const struct scene *scene, struct tap tap);
