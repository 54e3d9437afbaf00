/* The features of the overlays that are shown. Each is an object, with an id that no other has. */
#pragma once

#include "scene/items/store.h"
#include "scene/overlay/overlay_file.h"

#define MAX_OVERLAYS 256

/* With no overlay, it is none. */
struct shown_feature {
	const struct item *overlay;
	const struct drawing *drawing;
	const struct feature *feature;
};

static inline int32_t feature_id(struct shown_feature shown)
{
	return shown.drawing->file->first_id +
	       (int32_t)(shown.feature - shown.drawing->file->features);
}

static inline const char *feature_text(struct shown_feature shown, uint32_t offset)
{
	return shown.drawing->file->texts + offset;
}

/* Gives a new overlay the lowest ids that are free once `old`, which may be NULL, has gone. */
bool features_give_ids(const struct items *items, const struct item *old, struct overlay_file *file,
		       struct error *error);

/* The one that has that id, or else the next higher. */
struct shown_feature features_from_id(const struct items *items, int32_t id);

/* Visits at most that many of each overlay's, and returns how many there are in all. */
size_t features_named(const struct items *items, const char *name, size_t most,
		      void (*visit)(void *data, struct shown_feature shown), void *data);

/* Visits, from the lowest, those that are drawn at a point of the map, whatever lies over them. */
void features_at(const struct items *items, double zoom, struct vertex point,
		 void (*visit)(void *data, struct shown_feature shown), void *data);
