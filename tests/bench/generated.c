/* The geometry here is written apart from the daemon's, so that each is a check on the other. */
#include "generated.h"

#include <stdio.h>
#include <stdlib.h>

#include "art.h"
#include "tmx.h"

enum {
	GROUND,
	SPRITES
};

#define CELLS_PER_SPRITE 5

static bool make_tiles(struct generated *scene, struct error *error)
{
	const struct stage_plan *plan = &scene->plan;
	struct size tall = { plan->cell.width, plan->sprite_height };

	for (int variant = 0; variant < STAGE_VARIANTS; variant++) {
		struct picture *ground = &scene->tiles[GROUND * STAGE_VARIANTS + variant];
		struct picture *sprite = &scene->tiles[SPRITES * STAGE_VARIANTS + variant];

		if (!picture_alloc(ground, plan->cell, error) ||
		    !picture_alloc(sprite, tall, error))
			return false;
		(plan->diamond ? art_diamond : art_square)(ground, variant);
		art_sprite(sprite, variant);
	}
	return true;
}

static bool make_layer(struct generated *scene, int layer, struct error *error)
{
	int side = scene->plan.side;
	uint8_t *gid = scene->gids[layer] = calloc(side, side);

	if (!gid)
		return fail_memory(error);
	for (int row = 0; row < side; row++) {
		for (int col = 0; col < side; col++, gid++) {
			uint32_t noise = art_noise(col - side / 2, row - side / 2, layer);

			if (layer == GROUND || noise / STAGE_VARIANTS % CELLS_PER_SPRITE == 0)
				*gid = 1 + layer * STAGE_VARIANTS + noise % STAGE_VARIANTS;
		}
	}
	return true;
}

/* The tile whose cell's box is u steps right and v steps down, or -1. */
static int tile_at(const struct generated *scene, int layer, int u, int v)
{
	int side = scene->plan.side;
	int col = scene->plan.diamond ? (u + v - side + 1) / 2 : u;
	int row = scene->plan.diamond ? v - col : v;

	if (col < 0 || col >= side || row < 0 || row >= side)
		return -1;
	return scene->gids[layer][row * side + col] - 1;
}

static void paint_layer(const struct generated *scene, int layer, struct rect view,
			stage_painter *paint, void *data)
{
	const struct stage_plan *plan = &scene->plan;
	/* Diamonds lie on a lattice of half cells, at every other point. */
	int stride = plan->diamond ? 2 : 1;
	struct size step = { plan->cell.width / stride, plan->cell.height / stride };
	int overhang = layer == SPRITES ? plan->sprite_height - plan->cell.height : 0;
	int first_u = floor_div(view.x0 - plan->cell.width, step.width) + 1;
	int first_v = floor_div(view.y0 - plan->cell.height, step.height) + 1;

	for (int v = first_v; v * step.height - overhang < view.y1; v++) {
		int u = first_u + floor_mod(first_u + v - plan->side + 1, stride);

		for (; u * step.width < view.x1; u += stride) {
			int tile = tile_at(scene, layer, u, v);

			if (tile >= 0)
				paint(data, tile, u * step.width - view.x0,
				      v * step.height - overhang - view.y0);
		}
	}
}

static void paint_view(const struct stage *stage, struct rect view, stage_painter *paint,
		       void *data)
{
	for (int layer = 0; layer < STAGE_LAYERS; layer++)
		paint_layer((const struct generated *)stage, layer, view, paint, data);
}

static void destroy(struct stage *stage)
{
	struct generated *scene = (struct generated *)stage;

	for (int i = 0; i < STAGE_TILES; i++)
		picture_free(&scene->tiles[i]);
	for (int i = 0; i < STAGE_LAYERS; i++)
		free(scene->gids[i]);
	free(scene);
}

struct stage *generated_create(const struct stage_plan *plan, const char *directory,
			       struct error *error)
{
	struct generated *scene = calloc(1, sizeof(*scene));

	if (!scene)
		return no_memory(error);
	scene->plan = *plan;
	scene->stage = (struct stage){
		.name = plan->name,
		.center = { plan->side * plan->cell.width / 2, plan->side * plan->cell.height / 2 },
		.tiles = scene->tiles,
		.tile_count = STAGE_TILES,
		.paint = paint_view,
		.destroy = destroy,
	};
	snprintf(scene->stage.path, sizeof(scene->stage.path), "%s/%s-%d%s.tmx", directory,
		 plan->name, plan->side, plan->animation_ms ? "-animated" : "");
	if (make_tiles(scene, error) && make_layer(scene, GROUND, error) &&
	    make_layer(scene, SPRITES, error) && tmx_save(scene, scene->stage.path, error))
		return &scene->stage;
	destroy(&scene->stage);
	return NULL;
}
