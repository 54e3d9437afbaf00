#include "scene/overlay/features.h"

#include "scene/items/line_area.h"

static struct shown_feature feature_at(const struct item *overlay, size_t index)
{
	const struct drawing *drawing = drawing_of(&overlay->content);

	return (struct shown_feature){ overlay, drawing, &drawing->file->features[index] };
}

static int64_t end_of(const struct overlay_file *file)
{
	return file->first_id + (int64_t)file->count;
}

bool features_give_ids(const struct items *items, const struct item *old, struct overlay_file *file,
		       struct error *error)
{
	const struct item *item;
	int count = 0;

	TAILQ_FOREACH(item, &items->overlays, other_link)
		count += item != old;
	if (count >= MAX_OVERLAYS)
		return fail(error, ERROR_LIMIT, "there can be at most %d overlays", MAX_OVERLAYS);
	file->first_id = 1;
	for (bool has_moved = true; has_moved;) {
		has_moved = false;
		TAILQ_FOREACH(item, &items->overlays, other_link) {
			const struct overlay_file *other = drawing_of(&item->content)->file;

			if (item != old && other->first_id < end_of(file) &&
			    file->first_id < end_of(other)) {
				file->first_id = (int32_t)end_of(other);
				has_moved = true;
			}
		}
	}
	return true;
}

struct shown_feature features_from_id(const struct items *items, int32_t id)
{
	struct shown_feature best = { 0 };
	const struct item *item;

	TAILQ_FOREACH(item, &items->overlays, other_link) {
		const struct overlay_file *file = drawing_of(&item->content)->file;
		int32_t first = MAX(id, file->first_id);

		if (first < end_of(file) && (!best.overlay || first < feature_id(best)))
			best = feature_at(item, (size_t)(first - file->first_id));
	}
	return best;
}

size_t features_named(const struct items *items, const char *name, size_t most,
		      void (*visit)(void *data, struct shown_feature shown), void *data)
{
	const struct item *item;
	size_t total = 0;

	TAILQ_FOREACH(item, &items->overlays, other_link) {
		const struct overlay_file *file = drawing_of(&item->content)->file;
		size_t first, count = overlay_file_find(file, name, &first);

		for (size_t i = 0; i < MIN(count, most); i++)
			visit(data, feature_at(item, file->by_name[first + i]));
		total += count;
	}
	return total;
}

struct probe {
	struct projection projection; /* in which the point is in pixel (0, 0) */
	struct shown_feature last;
	void (*visit)(void *data, struct shown_feature shown);
	void *data;
};

static void try_path(void *data, const struct polyline *path)
{
	struct probe *probe = data;
	const struct drawing *drawing = probe->last.drawing;
	const struct feature *feature = overlay_feature_of(drawing, path);

	if (feature != probe->last.feature &&
	    polyline_holds(path, drawing_projection(drawing, probe->projection),
			   (struct offset){ 0, 0 })) {
		probe->last.feature = feature;
		probe->visit(probe->data, probe->last);
	}
}

void features_at(const struct items *items, double zoom, struct vertex point,
		 void (*visit)(void *data, struct shown_feature shown), void *data)
{
	/*
	 * The point is that pixel's centre, so that a place picks its own feature from any
	 * distance.
	 */
	struct probe probe = { { zoom, { point.x * zoom - 0.5, point.y * zoom - 0.5 } },
			       .visit = visit,
			       data };
	const struct item *sorted[MAX_OVERLAYS], *item;
	size_t count = 0, i;

	TAILQ_FOREACH(item, &items->overlays, other_link) {
		for (i = count++; i > 0 && item_is_above(sorted[i - 1], item); i--)
			sorted[i] = sorted[i - 1];
		sorted[i] = item;
	}
	for (i = 0; i < count; i++) {
		probe.last =
			(struct shown_feature){ sorted[i], drawing_of(&sorted[i]->content), NULL };
		drawing_visit(probe.last.drawing, probe.projection, (struct rect){ 0, 0, 1, 1 },
			      try_path, &probe);
	}
}
