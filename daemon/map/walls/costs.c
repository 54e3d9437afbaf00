#include "map/walls/costs.h"

#include <string.h>

static float *open_chunk(struct walls *walls, uint64_t key, struct error *error)
{
	float *costs = hash_get(&walls->costs, key);

	if (costs)
		return costs;
	costs = pool_alloc(&walls->pool, CHUNK_CELLS, sizeof(*costs), error);
	if (!costs || !hash_put(&walls->costs, &walls->pool, key, costs, error))
		return NULL;
	for (size_t i = 0; i < CHUNK_CELLS; i++)
		costs[i] = 1;
	return costs;
}

static void refresh_chunk(const struct map *map, struct walls *walls, uint64_t key, float *costs)
{
	for (size_t i = 0; i < CHUNK_CELLS; i++)
		costs[i] = 1;
	for (size_t i = 0; i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];
		const uint32_t *numbers =
			layer->has_costs ? hash_get(&layer->cells.chunks, key) : NULL;

		for (size_t j = 0; numbers && j < CHUNK_CELLS; j++) {
			if (numbers[j])
				costs[j] = (float)clamp(
					costs[j] * layer->tiles[numbers[j]]->walk_cost, 1e-6, 1e9);
			walls->has_cheap_tiles |= costs[j] < 1;
		}
	}
}

bool costs_find(const struct map *map, struct walls *walls, struct error *error)
{
	for (size_t i = 0; i < map->layer_count; i++) {
		const struct hash_table *chunks = &map->layers[i]->cells.chunks;

		for (size_t j = 0; map->layers[i]->has_costs && j < chunks->capacity; j++) {
			if (chunks->slots[j].value &&
			    !open_chunk(walls, chunks->slots[j].key, error))
				return false;
		}
	}
	for (size_t i = 0; i < walls->costs.capacity; i++) {
		struct hash_slot slot = walls->costs.slots[i];

		if (slot.value)
			refresh_chunk(map, walls, slot.key, slot.value);
	}
	return true;
}

bool costs_copy(struct walls *to, const struct walls *from, struct error *error)
{
	to->has_cheap_tiles = from->has_cheap_tiles;
	for (size_t i = 0; i < from->costs.capacity; i++) {
		struct hash_slot slot = from->costs.slots[i];
		float *costs = slot.value ? open_chunk(to, slot.key, error) : NULL;

		if (costs)
			memcpy(costs, slot.value, CHUNK_CELLS * sizeof(*costs));
		else if (slot.value)
			return false;
	}
	return true;
}

bool costs_reserve(const struct layer *layer, struct walls *walls, struct rect cells,
		   struct error *error)
{
	struct rect chunks = chunks_of(cells);

	for (uint64_t i = 0; layer->has_costs && i < rect_area(chunks); i++) {
		if (!open_chunk(walls, chunk_key(chunk_first_cell(chunks, i)), error))
			return false;
	}
	return true;
}

void costs_refresh(const struct map *map, struct walls *walls, struct rect cells)
{
	struct rect chunks = chunks_of(cells);

	for (uint64_t i = 0; walls->costs.count > 0 && i < rect_area(chunks); i++) {
		uint64_t key = chunk_key(chunk_first_cell(chunks, i));
		float *costs = hash_get(&walls->costs, key);

		if (costs)
			refresh_chunk(map, walls, key, costs);
	}
}
