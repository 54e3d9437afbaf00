/* The geometry here is written apart from the daemon's, so that each is a check on the other. */
#include "stage.h"

#include <stdlib.h>

#include "art.h"

enum {
	GROUND,
	SPRITES
};

#define CELLS_PER_SPRITE 5

static bool make_tiles(struct stage *stage, struct error *error)
{
	const struct stage_plan *plan = stage->plan;
	struct size tall = { plan->cell.width, plan->sprite_height };

	for (int variant = 0; variant < STAGE_VARIANTS; variant++) {
		struct picture *ground = &stage->tiles[GROUND * STAGE_VARIANTS + variant];
		struct picture *sprite = &stage->tiles[SPRITES * STAGE_VARIANTS + variant];

		if (!picture_alloc(ground, plan->cell, error) ||
		    !picture_alloc(sprite, tall, error))
			return false;
		(plan->diamond ? art_diamond : art_square)(ground, variant);
		art_sprite(sprite, variant);
	}
	return true;
}

static bool make_layer(struct stage *stage, int layer, struct error *error)
{
	int side = stage->plan->side;
	uint8_t *gid = stage->gids[layer] = calloc(side, side);

	if (!gid)
		return fail_memory(error);
	for (int row = 0; row < side; row++) {
		for (int col = 0; col < side; col++, gid++) {
			uint32_t noise = art_noise(col, row, layer);

			if (layer == GROUND || noise / STAGE_VARIANTS % CELLS_PER_SPRITE == 0)
				*gid = 1 + layer * STAGE_VARIANTS + noise % STAGE_VARIANTS;
		}
	}
	return true;
}

struct stage *stage_create(const struct stage_plan *plan, struct error *error)
{
	struct stage *stage = calloc(1, sizeof(*stage));

	if (!stage)
		return no_memory(error);
	stage->plan = plan;
	if (make_tiles(stage, error) && make_layer(stage, GROUND, error) &&
	    make_layer(stage, SPRITES, error))
		return stage;
	stage_destroy(stage);
	return NULL;
}

void stage_destroy(struct stage *stage)
{
	if (!stage)
		return;
	for (int i = 0; i < STAGE_TILES; i++)
		picture_free(&stage->tiles[i]);
	for (int i = 0; i < STAGE_LAYERS; i++)
		free(stage->gids[i]);
	free(stage);
}

struct offset stage_center(const struct stage *stage)
{
	const struct stage_plan *plan = stage->plan;

	return (struct offset){ plan->side * plan->cell.width / 2,
				plan->side * plan->cell.height / 2 };
}

/* The tile whose cell's box is u steps right and v steps down, or -1. */
static int tile_at(const struct stage *stage, int layer, int u, int v)
{
	int side = stage->plan->side;
	int col = stage->plan->diamond ? (u + v - side + 1) / 2 : u;
	int row = stage->plan->diamond ? v - col : v;

	if (col < 0 || col >= side || row < 0 || row >= side)
		return -1;
	return stage->gids[layer][row * side + col] - 1;
}

static void paint_layer(const struct stage *stage, int layer, struct rect view,
			stage_painter *paint, void *data)
{
	const struct stage_plan *plan = stage->plan;
	/* Diamonds lie on a lattice of half cells, at every other point. */
	int stride = plan->diamond ? 2 : 1;
	struct size step = { plan->cell.width / stride, plan->cell.height / stride };
	int overhang = layer == SPRITES ? plan->sprite_height - plan->cell.height : 0;
	int first_u = floor_div(view.x0 - plan->cell.width, step.width) + 1;
	int first_v = floor_div(view.y0 - plan->cell.height, step.height) + 1;

	for (int v = first_v; v * step.height - overhang < view.y1; v++) {
		int u = first_u + floor_mod(first_u + v - plan->side + 1, stride);

		for (; u * step.width < view.x1; u += stride) {
			int tile = tile_at(stage, layer, u, v);

			if (tile >= 0)
				paint(data, tile, u * step.width - view.x0,
				      v * step.height - overhang - view.y0);
		}
	}
}

void stage_paint(const struct stage *stage, struct rect view, stage_painter *paint, void *data)
{
	for (int layer = 0; layer < STAGE_LAYERS; layer++)
		paint_layer(stage, layer, view, paint, data);
}
