#include "doctor/check_map.h"

#include <stdio.h>

#include "base/log.h"
#include "map/formats/load.h"
#include "map/layers/kind.h"
#include "map/mercator.h"
#include "nav/site_check.h"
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

	if (map->floor_name) {
		fputs("\nfloor: ", stdout);
		print_name(map->floor_name);
		putchar('\n');
	}
	fputs("path: ", stdout);
	print_name(map->path);
	printf("\nlayout: %s%s\n", layout_name(grid->layout), map->infinite ? ", infinite" : "");
	printf("cells: %dx%d, of %dx%d pixels\n", rect_width(map->extent), rect_height(map->extent),
	       grid->tile.width, grid->tile.height);
	printf("bounds: %.0fx%.0f pixels, from %.0f,%.0f\n", box_size(map->bounds).x,
	       box_size(map->bounds).y, map->bounds.low.x, map->bounds.low.y);
	if (map->pyramid)
		print_pyramid(map);
	if (!map->floor_name)
		printf("memory: %zu MiB\n", howmany(memory, (size_t)1 << 20));
	printf("tilesets: %zu\nlayers: %zu\n", map->tileset_count, map->layer_count);
	for (size_t i = 0; i < map->layer_count; i++)
		print_layer(map->layers[i]);
	for (size_t i = 0; i < map->warning_count; i++)
		printf("warning: %s\n", map->warnings[i]);
}

static void print_site(const struct site *site, size_t memory)
{
	fputs("site: ", stdout);
	print_name(site->path);
	printf("\nfloors: %zu\nmemory: %zu MiB\n", site->count, howmany(memory, (size_t)1 << 20));
	if (site->metres_per_pixel > 0)
		printf("scale: %g metres a pixel\n", site->metres_per_pixel);
	else if (!map_is_geographic(site->floors[0]))
		puts("scale: none, so routes have no metres or seconds; give metres_per_pixel");
}

static void print_warning(void *data, const char *sentence)
{
	printf("warning: %s\n", sentence);
}

bool check_map(const char *path, size_t memory_limit)
{
	struct budget budget = { .limit = memory_limit };
	atomic_bool cancelled = false;
	struct error error;
	struct site *site =
		site_load(&budget, &(struct map_request){ .path = path }, &cancelled, &error);

	if (site && site_has_floors(site))
		print_site(site, budget.used);
	for (size_t i = 0; site && i < site->count; i++)
		print_facts(site->floors[i], budget.used);

	bool ok = site && site_check(site, print_warning, NULL, &error);

	if (!ok)
		log_line("%s", error.message);
	site_release(site);
	return ok;
}
