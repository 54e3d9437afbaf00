#include "map/blocked_cells.h"

#include <stdlib.h>

#include "map/walls/costs.h"
#include "map/walls/objects.h"
#include "map/walls/tiles.h"

static struct walls *walls_create(struct budget *budget, struct error *error)
{
	struct walls *walls = calloc(1, sizeof(*walls));

	if (!walls)
		return no_memory(error);
	atomic_init(&walls->holders, 1);
	walls->pool.budget = budget;
	return walls;
}

void walls_release(struct walls *walls)
{
	if (!walls || atomic_fetch_sub(&walls->holders, 1) > 1)
		return;
	pool_clear(&walls->pool);
	free(walls);
}

static struct bitmap bitmap_of(struct walls *walls)
{
	return (struct bitmap){ &walls->chunks, &walls->pool };
}

bool map_find_blocked(struct map *map, struct error *error)
{
	map->walls = walls_create(map->pool.budget, error);
	if (!map->walls ||
	    !objects_block(map, (struct bitmap){ &map->object_walls, &map->pool }, error) ||
	    !bitmap_add_all(bitmap_of(map->walls), &map->object_walls, error))
		return false;
	for (size_t i = 0; i < map->layer_count; i++) {
		if (!tiles_judge(map, map->layers[i], error) ||
		    !tiles_block(map->layers[i], bitmap_of(map->walls), error))
			return false;
	}
	return costs_find(map, map->walls, error);
}

/* If a search holds the walls, gives the map its own copy, so that the search sees no change. */
static bool own_walls(struct map *map, struct error *error)
{
	if (atomic_load(&map->walls->holders) == 1)
		return true;

	struct walls *copy = walls_create(map->pool.budget, error);

	if (!copy || !bitmap_add_all(bitmap_of(copy), &map->walls->chunks, error) ||
	    !costs_copy(copy, map->walls, error)) {
		walls_release(copy);
		return false;
	}
	walls_release(map->walls);
	map->walls = copy;
	return true;
}

bool map_prepare_blocked(struct map *map, struct layer *layer, struct rect cells,
			 struct error *error)
{
	return tiles_judge(map, layer, error) && own_walls(map, error) &&
	       bitmap_reserve(bitmap_of(map->walls), cells, error) &&
	       costs_reserve(layer, map->walls, cells, error);
}

void map_refresh_blocked(struct map *map, struct rect cells)
{
	bitmap_copy(bitmap_of(map->walls), &map->object_walls, cells);
	for (size_t i = 0; i < map->layer_count; i++)
		tiles_block_within(map->layers[i], bitmap_of(map->walls), cells);
	bitmap_sweep(bitmap_of(map->walls), cells);
	costs_refresh(map, map->walls, cells);
}

uint32_t terrain_row(const struct terrain *terrain, struct cell cell)
{
	if (cell.row < terrain->extent.y0 || cell.row >= terrain->extent.y1)
		return UINT32_MAX;

	const uint32_t *rows = hash_get(&terrain->walls->chunks, chunk_key(cell));

	return (rows ? rows[cell.row & (CHUNK_SIDE - 1)] : 0) |
	       ~bitmap_columns(terrain->extent, cell.col & -CHUNK_SIDE);
}

bool terrain_is_blocked(const struct terrain *terrain, struct cell cell)
{
	return terrain_row(terrain, cell) >> (cell.col & (CHUNK_SIDE - 1)) & 1;
}

bool map_is_blocked(const struct map *map, struct cell cell)
{
	return terrain_is_blocked(&(struct terrain){ .extent = map->extent, .walls = map->walls },
				  cell);
}

struct terrain map_hold_terrain(const struct map *map)
{
	atomic_fetch_add(&map->walls->holders, 1);
	return (struct terrain){ map->grid, map->extent, map->walls };
}
