#include "doctor/check_map.h"

#include <stdio.h>

#include "base/log.h"
#include "map/formats/load.h"
#include "map/layers/kind.h"
#include "map/mercator.h"
#include "protocol/text.h"

static void print_name(const char *name)
{
	char shown[PATH_MAX];

	snprintf(shown, sizeof(shown), "%s", name);
	text_make_printable(shown);
	fputs(shown, stdout);
}

static void print_layer(const struct layer *layer)
{
	for (const struct layer *outer = layer->group; outer; outer = outer->group)
		fputs("  ", stdout);
	printf("  %d \"", layer->id);
	print_name(layer->name);
	printf("\": %s", layer->kind->name);
	if (layer->kind == &object_layer)
		printf(" (%zu)", layer->objects.count);
	if (layer->opacity < 1)
		printf(", opacity %g", layer->opacity);
	printf("%s%s\n", layer->animated ? ", animated" : "", layer->visible ? "" : ", hidden");
}

static void print_pyramid(const struct map *map)
{
	const struct pyramid *pyramid = map->pyramid;
	struct box box = box_scaled(map->bounds, 1 / pyramid->size.x);
	struct position first = mercator_to(box.low), last = mercator_to(box.high);

	printf("format: %s\nlevels: %d to %d", pyramid->format, pyramid->min_level,
	       pyramid->max_level);
	for (int level = pyramid->min_level; level < pyramid->max_level; level++) {
		if (rect_is_empty(pyramid->tiles[level]))
			printf(", not %d", level);
	}
	putchar('\n');
	if (pyramid->is_geographic)
		printf("scheme: %s\nlatitude: %.5f to %.5f\nlongitude: %.5f to %.5f\n",
		       pyramid->rows_from_south ? "tms" : "xyz", last.lat, first.lat, first.lon,
		       last.lon);
	if (pyramid->attribution)
		printf("attribution: %s\n", pyramid->attribution);
}

static void print_facts(const struct map *map, size_t memory)
{
	const struct grid *grid = &map->grid;

	fputs("path: ", stdout);
	print_name(map->path);
	printf("\nlayout: %s%s\n", layout_name(grid->layout), map->infinite ? ", infinite" : "");
	printf("cells: %dx%d, of %dx%d pixels\n", rect_width(map->extent), rect_height(map->extent),
	       grid->tile.width, grid->tile.height);
	printf("bounds: %.0fx%.0f pixels, from %.0f,%.0f\n", box_size(map->bounds).x,
	       box_size(map->bounds).y, map->bounds.low.x, map->bounds.low.y);
	if (map->pyramid)
		print_pyramid(map);
	printf("memory: %zu MiB\ntilesets: %zu\nlayers: %zu\n", howmany(memory, (size_t)1 << 20),
	       map->tileset_count, map->layer_count);
	for (size_t i = 0; i < map->layer_count; i++)
		print_layer(map->layers[i]);
	for (size_t i = 0; i < map->warning_count; i++)
		printf("warning: %s\n", map->warnings[i]);
}

bool check_map(const char *path, size_t memory_limit)
{
	struct budget budget = { .limit = memory_limit };
	atomic_bool cancelled = false;
	struct error error;
	struct map *map =
		map_load(&budget, &(struct map_request){ .path = path }, &cancelled, &error);

	if (!map) {
		log_line("%s", error.message);
		return false;
	}
	print_facts(map, budget.used);
	map_destroy(map);
	return true;
}
