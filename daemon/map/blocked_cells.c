#include "map/blocked_cells.h"

#include <stdlib.h>
#include <string.h>

#include "map/properties.h"
#include "protocol/text.h"

static const char *const blocking_names[] = { "blocked", "solid", "collides" };

/* Tiled's new properties are strings unless one picks a type, so "true" and "1" count too. */
static bool is_true(const json_t *value)
{
	bool truth = false;

	if (json_is_string(value))
		return text_to_bool(json_string_value(value), &truth) && truth;
	return json_is_true(value) || json_number_value(value) != 0;
}

static bool judge_tile(struct tile *tile, struct error *error)
{
	for (size_t i = 0; tile->properties && i < LENGTH(blocking_names); i++) {
		if (!strcasestr(tile->properties, blocking_names[i]))
			continue;

		json_t *properties = properties_parse(tile->properties, error), *value;
		const char *name;

		if (!properties)
			return false;
		json_object_foreach(properties, name, value)
			tile->blocks |= text_is(name, blocking_names[i]) && is_true(value);
		json_decref(properties);
	}
	return true;
}

static bool judge_tiles(const struct map *map, struct error *error)
{
	for (size_t i = 0; i < map->tileset_count; i++) {
		const struct hash_table *tiles = &map->tilesets[i].tileset->tiles;

		for (size_t j = 0; j < tiles->capacity; j++) {
			if (tiles->slots[j].value && !judge_tile(tiles->slots[j].value, error))
				return false;
		}
	}
	return true;
}

static bool is_for_collision(const struct layer *layer)
{
	static const char prefix[] = "collision";

	for (; layer; layer = layer->group) {
		const char *name = layer->name + strspn(layer->name, " \t");

		if (strncasecmp(name, prefix, strlen(prefix)) == 0)
			return true;
	}
	return false;
}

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

static uint32_t *open_chunk(struct walls *walls, uint64_t key, struct error *error)
{
	uint32_t *rows = hash_get(&walls->chunks, key);

	if (rows)
		return rows;
	rows = pool_alloc(&walls->pool, CHUNK_SIDE, sizeof(*rows), error);
	return rows && hash_put(&walls->chunks, &walls->pool, key, rows, error) ? rows : NULL;
}

static bool is_clear(const uint32_t *rows)
{
	return memcmp(rows, (uint32_t[CHUNK_SIDE]){ 0 }, CHUNK_SIDE * sizeof(*rows)) == 0;
}

static bool add_rows(struct walls *walls, uint64_t key, const uint32_t *added, struct error *error)
{
	if (is_clear(added))
		return true;

	uint32_t *rows = open_chunk(walls, key, error);

	for (int i = 0; rows && i < CHUNK_SIDE; i++)
		rows[i] |= added[i];
	return rows != NULL;
}

/* `blocks` has a 1 or a 0 for each number that a cell can hold. */
static bool add_chunk(struct walls *walls, struct hash_slot chunk, const uint8_t *blocks,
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
	return add_rows(walls, chunk.key, rows, error);
}

static bool add_layer(struct walls *walls, const struct layer *layer, struct error *error)
{
	const struct hash_table *chunks = &layer->cells.chunks;
	uint8_t *blocks = pool_alloc(&walls->pool, (size_t)layer->tile_count + 1, 1, error);
	bool all = is_for_collision(layer), any = false, ok = blocks != NULL;

	for (uint32_t number = 1; ok && number <= layer->tile_count; number++) {
		blocks[number] = all || layer->tiles[number]->tile->blocks;
		any |= blocks[number];
	}
	for (size_t i = 0; ok && any && i < chunks->capacity; i++)
		ok = !chunks->slots[i].value || add_chunk(walls, chunks->slots[i], blocks, error);
	pool_free(&walls->pool, blocks);
	return ok;
}

bool map_find_blocked(struct map *map, struct error *error)
{
	walls_release(map->walls);
	map->walls = walls_create(map->pool.budget, error);
	if (!map->walls || !judge_tiles(map, error))
		return false;
	for (size_t i = 0; i < map->layer_count; i++) {
		if (!add_layer(map->walls, map->layers[i], error))
			return false;
	}
	return true;
}

/* If a search holds the walls, gives the map its own copy, so that the search sees no change. */
static bool own_walls(struct map *map, struct error *error)
{
	if (atomic_load(&map->walls->holders) == 1)
		return true;

	const struct hash_table *chunks = &map->walls->chunks;
	struct walls *copy = walls_create(map->pool.budget, error);

	if (!copy)
		return false;
	for (size_t i = 0; i < chunks->capacity; i++) {
		struct hash_slot chunk = chunks->slots[i];

		if (chunk.value && !add_rows(copy, chunk.key, chunk.value, error)) {
			walls_release(copy);
			return false;
		}
	}
	walls_release(map->walls);
	map->walls = copy;
	return true;
}

bool map_prepare_blocked(struct map *map, struct rect cells, struct error *error)
{
	if (!own_walls(map, error))
		return false;
	for (int32_t row = cells.y0 & -CHUNK_SIDE; row < cells.y1; row += CHUNK_SIDE) {
		for (int32_t col = cells.x0 & -CHUNK_SIDE; col < cells.x1; col += CHUNK_SIDE) {
			if (!open_chunk(map->walls, chunk_key((struct cell){ col, row }), error))
				return false;
		}
	}
	return true;
}

/* The bits of the chunk that starts at column `first` which stand for columns of the rectangle. */
static uint32_t columns_in(struct rect cells, int32_t first)
{
	int64_t from = MAX((int64_t)cells.x0 - first, 0);
	int64_t to = MIN((int64_t)cells.x1 - first, CHUNK_SIDE);

	return from < to ? (uint32_t)(((uint64_t)1 << to) - ((uint64_t)1 << from)) : 0;
}

/* The cells are all in one chunk. */
static void refresh_chunk(struct map *map, struct rect cells)
{
	uint64_t key = chunk_key((struct cell){ cells.x0, cells.y0 });
	uint32_t *rows = hash_get(&map->walls->chunks, key);

	for (int32_t row = cells.y0; row < cells.y1; row++)
		rows[row & (CHUNK_SIDE - 1)] &= ~columns_in(cells, cells.x0 & -CHUNK_SIDE);
	for (size_t i = 0; i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];
		const uint32_t *numbers = hash_get(&layer->cells.chunks, key);
		bool all = numbers && is_for_collision(layer);

		for (int32_t row = cells.y0; numbers && row < cells.y1; row++) {
			for (int32_t col = cells.x0; col < cells.x1; col++) {
				uint32_t number = numbers[chunk_index((struct cell){ col, row })];

				if (number && (all || layer->tiles[number]->tile->blocks))
					rows[row & (CHUNK_SIDE - 1)] |= 1U
									<< (col & (CHUNK_SIDE - 1));
			}
		}
	}
	if (is_clear(rows)) {
		hash_remove(&map->walls->chunks, key);
		pool_free(&map->walls->pool, rows);
	}
}

void map_refresh_blocked(struct map *map, struct rect cells)
{
	const struct size size = { CHUNK_SIDE, CHUNK_SIDE };

	for (int32_t row = cells.y0 & -CHUNK_SIDE; row < cells.y1; row += CHUNK_SIDE) {
		for (int32_t col = cells.x0 & -CHUNK_SIDE; col < cells.x1; col += CHUNK_SIDE)
			refresh_chunk(map, rect_intersection(cells, rect_at(col, row, size)));
	}
}

uint32_t terrain_row(const struct terrain *terrain, struct cell cell)
{
	if (cell.row < terrain->extent.y0 || cell.row >= terrain->extent.y1)
		return UINT32_MAX;

	const uint32_t *rows = hash_get(&terrain->walls->chunks, chunk_key(cell));

	return (rows ? rows[cell.row & (CHUNK_SIDE - 1)] : 0) |
	       ~columns_in(terrain->extent, cell.col & -CHUNK_SIDE);
}

bool map_is_blocked(const struct map *map, struct cell cell)
{
	struct terrain terrain = { .extent = map->extent, .walls = map->walls };

	return terrain_row(&terrain, cell) >> (cell.col & (CHUNK_SIDE - 1)) & 1;
}

struct terrain map_hold_terrain(const struct map *map)
{
	atomic_fetch_add(&map->walls->holders, 1);
	return (struct terrain){ map->grid, map->extent, map->walls };
}
