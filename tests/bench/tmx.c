#include "tmx.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define ANIMATED_GID (STAGE_TILES + 1)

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

static bool write_tileset(FILE *file, const struct generated *scene, int layer,
			  const char *map_path, struct error *error)
{
	const struct picture *tiles = &scene->tiles[layer * STAGE_VARIANTS];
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

/* On the sprites' sheet again, so that no other sprite is animated. */
static void write_animation(FILE *file, const struct stage_plan *plan, const char *map_path)
{
	fprintf(file,
		" <tileset firstgid='%d' name='animated' tilewidth='%d' tileheight='%d'>\n"
		"  <image source='%s.%d.png'/>\n"
		"  <tile id='0'><animation>\n",
		ANIMATED_GID, plan->cell.width, plan->sprite_height, basename(map_path),
		STAGE_LAYERS - 1);
	for (int i = 0; i < STAGE_VARIANTS; i++)
		fprintf(file, "   <frame tileid='%d' duration='%d'/>\n", i, plan->animation_ms);
	fputs("  </animation></tile>\n </tileset>\n", file);
}

static void write_layer(FILE *file, const struct generated *scene, int layer)
{
	int side = scene->plan.side;
	bool animated = scene->plan.animation_ms && layer == STAGE_LAYERS - 1;

	fprintf(file, " <layer id='%d' name='layer %d' width='%d' height='%d'>\n", layer + 1, layer,
		side, side);
	fputs("  <data encoding='csv'>", file);
	for (int i = 0; i < side * side; i++) {
		int gid = animated && i == side / 2 * (side + 1) ? ANIMATED_GID
								 : scene->gids[layer][i];

		/* By hand, as fprintf() takes seconds over millions of cells. */
		if (i > 0)
			fputc_unlocked(',', file);
		if (i % side == 0)
			fputc_unlocked('\n', file);
		if (gid >= 10)
			fputc_unlocked('0' + gid / 10, file);
		fputc_unlocked('0' + gid % 10, file);
	}
	fputs("\n  </data>\n </layer>\n", file);
}

bool tmx_save(const struct generated *scene, const char *path, struct error *error)
{
	const struct stage_plan *plan = &scene->plan;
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
		ok = write_tileset(file, scene, layer, path, error);
	if (plan->animation_ms)
		write_animation(file, plan, path);
	for (int layer = 0; layer < STAGE_LAYERS; layer++)
		write_layer(file, scene, layer);
	fputs("</map>\n", file);
	if (fclose(file) != 0 && ok)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
	return ok;
}
