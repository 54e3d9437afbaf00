#include "scene/overlay/overlay_file.h"

#include <string.h>

#include "base/json_build.h"

static const char *const warnings[WARNING_COUNT] = {
	[WARNING_NO_GEOMETRY] = "features that have no geometry are left out",
	[WARNING_TOO_FEW_POINTS] = "rings of fewer than 3 points are left out",
	[WARNING_STYLE] = "some colours, widths or opacities cannot be read, and are ignored",
	[WARNING_ANTIMERIDIAN] = "steps of over 330 degrees are drawn across the antimeridian",
	[WARNING_POLAR] = "points beyond 85.05 degrees are drawn at the map's edge",
	[WARNING_EMPTY] = "it has nothing to draw",
};

void overlay_file_describe(const struct overlay_file *file, json_t **object)
{
	json_t *list = json_array();

	for (int i = 0; i < WARNING_COUNT; i++) {
		if (file->warnings >> i & 1)
			list_append(&list, json_string(warnings[i]));
	}
	object_put(object, "feature_count", json_integer((json_int_t)file->count));
	object_put(object, "warnings", list);
}

/* How many names come before that one; or with a `most` of 0, not after it. */
static size_t count_before(const struct overlay_file *file, const char *name, int most)
{
	size_t low = 0, high = file->count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (strcmp(file->texts + file->features[file->by_name[middle]].name, name) <= most)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

size_t overlay_file_find(const struct overlay_file *file, const char *name, size_t *first)
{
	*first = count_before(file, name, -1);
	return count_before(file, name, 0) - *first;
}

const struct feature *overlay_feature_of(const struct drawing *drawing, const struct polyline *path)
{
	const struct feature *features = drawing->file->features;
	size_t low = 0, high = drawing->file->count;

	while (high - low > 1) {
		size_t middle = (low + high) / 2;

		if (&drawing->paths[features[middle].first_path] <= path)
			low = middle;
		else
			high = middle;
	}
	return &features[low];
}

struct box overlay_feature_box(const struct drawing *drawing, const struct feature *feature)
{
	bool is_last = feature == &drawing->file->features[drawing->file->count - 1];
	struct box box = NO_BOX;

	for (size_t i = feature->first_path; i < (is_last ? drawing->count : feature[1].first_path);
	     i++)
		box = box_hull(box, drawing->paths[i].box);
	return overlay_cut(box);
}
