#include "map/walls/tiles.h"

#include "map/properties.h"
#include "map/walls/tile_shapes.h"

static bool note_cover(void *data, struct cell_span span)
{
	(void)span;
	*(bool *)data = true;
	return true;
}

/*
 * A tile lies alike on every cell, so cell 0,0 stands for all. The layer's offset does not count,
 * as it does not for a solid tile.
 */
static bool judge_shapes(const struct map *map, const struct layer *layer,
			 struct placed_tile *placed, struct error *error)
{
	const struct grid *grid = &map->grid;
	struct pool scratch = { .budget = map->pool.budget };
	struct raster raster = raster_start(grid, (struct rect){ 0, 0, 1, 1 }, &scratch, error);
	struct tile_transform transform =
		map_tile_transform(map, layer, placed->tile, placed->gid & GID_FLAGS);
	struct vertex center = vertex_of(grid_cell_center(grid, (struct cell){ 0, 0 }));
	struct vertex foot = { center.x - grid_box(grid).width / 2.0,
			       center.y + grid_box(grid).height / 2.0 };

	transform.pivot_x = transform.pivot_y = 0;
	return tile_shapes_cover(&raster, placed->tile, &transform, foot, note_cover,
				 &placed->blocks_cell);
}

bool tiles_judge(struct map *map, struct layer *layer, struct error *error)
{
	for (; layer->judged_count < layer->tile_count; layer->judged_count++) {
		struct placed_tile *placed = layer->tiles[layer->judged_count + 1];

		if (!properties_block(PROPERTIES_OF(placed->tile), &placed->blocks_cell, error) ||
		    !properties_walk_cost(map, PROPERTIES_OF(placed->tile), &placed->walk_cost,
					  error))
			return false;
		layer->has_costs |= placed->walk_cost != 1;
		placed->blocks_cell |= layer_is_for_collision(layer);
		if (!placed->blocks_cell && placed->tile->shapes &&
		    !judge_shapes(map, layer, placed, error))
			return false;
	}
	return true;
}

/* `blocks` has a 1 or a 0 for each number that a cell can hold. */
static bool add_chunk(struct bitmap walls, struct hash_slot chunk, const uint8_t *blocks,
		      struct error *error)
{
	const uint32_t *numbers = chunk.value;
	uint32_t rows[CHUNK_SIDE];

	for (int row = 0; row < CHUNK_SIDE; row++, numbers += CHUNK_SIDE) {
		uint32_t bits = 0;

#pragma GCC unroll 32
		for (int col = CHUNK_SIDE - 1; col >= 0; col--)
			bits = 2 * bits + blocks[numbers[col]];
		rows[row] = bits;
	}
	return bitmap_add_chunk(walls, chunk.key, rows, error);
}

bool tiles_block(const struct layer *layer, struct bitmap walls, struct error *error)
{
	const struct hash_table *chunks = &layer->cells.chunks;
	uint8_t *blocks = pool_alloc(walls.pool, (size_t)layer->tile_count + 1, 1, error);
	bool any = false, ok = blocks != NULL;

	for (uint32_t number = 1; ok && number <= layer->tile_count; number++) {
		blocks[number] = layer->tiles[number]->blocks_cell;
		any |= blocks[number];
	}
	for (size_t i = 0; ok && any && i < chunks->capacity; i++)
		ok = !chunks->slots[i].value || add_chunk(walls, chunks->slots[i], blocks, error);
	pool_free(walls.pool, blocks);
	return ok;
}

static void add_part_of_chunk(const struct layer *layer, struct bitmap walls, uint64_t key,
			      struct rect within)
{
	const uint32_t *numbers = hash_get(&layer->cells.chunks, key);
	uint32_t *rows = hash_get(walls.chunks, key);
	struct rect cells = rect_intersection(within, chunk_cells(key));

	for (int32_t row = cells.y0; numbers && row < cells.y1; row++) {
		for (int32_t col = cells.x0; col < cells.x1; col++) {
			uint32_t number = numbers[chunk_index((struct cell){ col, row })];

			if (number && layer->tiles[number]->blocks_cell)
				rows[row & (CHUNK_SIDE - 1)] |= 1U << (col & (CHUNK_SIDE - 1));
		}
	}
}

void tiles_block_within(const struct layer *layer, struct bitmap walls, struct rect cells)
{
	struct rect chunks = chunks_of(cells);

	for (uint64_t i = 0; i < rect_area(chunks); i++)
		add_part_of_chunk(layer, walls, chunk_key(chunk_first_cell(chunks, i)), cells);
}
