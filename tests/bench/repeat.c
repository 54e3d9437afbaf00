#include "repeat.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 512

static void write_attribute(FILE *file, const char *text)
{
	for (; *text; text++) {
		if (strchr("&<'", *text))
			fprintf(file, "&#%d;", *text);
		else
			fputc(*text, file);
	}
}

static void write_layer(FILE *file, const struct layer *layer, struct size cells)
{
	fprintf(file, " <layer width='%d' height='%d'>\n  <data encoding='csv'>", SIDE, SIDE);
	for (int i = 0; i < SIDE * SIDE; i++) {
		struct cell cell = { i % SIDE % cells.width, i / SIDE % cells.height };
		const struct placed_tile *placed = layer_tile_at(layer, cell);

		fprintf(file, "%s%s%u", i ? "," : "", i % SIDE ? "" : "\n",
			placed ? placed->gid : 0);
	}
	fputs("\n  </data>\n </layer>\n", file);
}

bool repeat_save(const struct map *map, const char *tileset, const char *path, struct error *error)
{
	struct size cells = rect_size(map->extent);
	char absolute[PATH_MAX];

	if (!realpath(tileset, absolute))
		return fail(error, ERROR_INTERNAL, "%s: %s", tileset, strerror(errno));

	FILE *file = fopen(path, "we");

	if (!file)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
	fprintf(file,
		"<?xml version='1.0' encoding='UTF-8'?>\n"
		"<map version='1.8' orientation='orthogonal' width='%d' height='%d'"
		" tilewidth='%d' tileheight='%d'>\n <tileset firstgid='1' source='",
		SIDE, SIDE, rect_width(rect_round(map->bounds)) / cells.width,
		rect_height(rect_round(map->bounds)) / cells.height);
	write_attribute(file, absolute);
	fputs("'/>\n", file);
	for (size_t i = 0; i < map->layer_count; i++) {
		if (map->layers[i]->kind == &tile_layer)
			write_layer(file, map->layers[i], cells);
	}
	fputs("</map>\n", file);
	return fclose(file) == 0 || fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
}
