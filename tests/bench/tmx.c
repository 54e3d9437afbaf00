#include "tmx.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* One column of tiles. */
static bool save_sheet(const struct picture *tiles, const char *path, struct error *error)
{
	struct size size = { tiles->size.width, tiles->size.height * STAGE_VARIANTS };
	struct picture sheet;

	if (!picture_alloc(&sheet, size, error))
		return false;
	for (int i = 0; i < STAGE_VARIANTS; i++)
		memcpy(sheet.pixels + i * picture_area(tiles), tiles[i].pixels,
		       picture_bytes(tiles));

	bool ok = picture_save(&sheet, path, error);

	picture_free(&sheet);
	return ok;
}

static bool write_tileset(FILE *file, const struct stage *stage, int layer, const char *map_path,
			  struct error *error)
{
	const struct picture *tiles = &stage->tiles[layer * STAGE_VARIANTS];
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s.%d.png", map_path, layer);
	fprintf(file,
		" <tileset firstgid='%d' name='sheet %d' tilewidth='%d' tileheight='%d'"
		" tilecount='%d' columns='1'>\n"
		"  <image source='%s' width='%d' height='%d'/>\n"
		" </tileset>\n",
		1 + layer * STAGE_VARIANTS, layer, tiles->size.width, tiles->size.height,
		STAGE_VARIANTS, basename(path), tiles->size.width,
		tiles->size.height * STAGE_VARIANTS);
	return save_sheet(tiles, path, error);
}

static void write_layer(FILE *file, const struct stage *stage, int layer)
{
	int side = stage->plan->side;

	fprintf(file, " <layer id='%d' name='layer %d' width='%d' height='%d'>\n", layer + 1, layer,
		side, side);
	fputs("  <data encoding='csv'>", file);
	for (int i = 0; i < side * side; i++)
		fprintf(file, "%s%s%d", i ? "," : "", i % side ? "" : "\n", stage->gids[layer][i]);
	fputs("\n  </data>\n </layer>\n", file);
}

bool tmx_save(const struct stage *stage, const char *path, struct error *error)
{
	const struct stage_plan *plan = stage->plan;
	FILE *file = fopen(path, "we");
	bool ok = true;

	if (!file)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
	fprintf(file,
		"<?xml version='1.0' encoding='UTF-8'?>\n"
		"<map version='1.8' orientation='%s' renderorder='right-down' width='%d'"
		" height='%d' tilewidth='%d' tileheight='%d'>\n",
		plan->diamond ? "isometric" : "orthogonal", plan->side, plan->side,
		plan->cell.width, plan->cell.height);
	for (int layer = 0; ok && layer < STAGE_LAYERS; layer++)
		ok = write_tileset(file, stage, layer, path, error);
	for (int layer = 0; layer < STAGE_LAYERS; layer++)
		write_layer(file, stage, layer);
	fputs("</map>\n", file);
	if (fclose(file) != 0 && ok)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
	return ok;
}
