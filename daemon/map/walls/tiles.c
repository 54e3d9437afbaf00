#include "map/walls/tiles.h"

#include "map/properties.h"
#include "map/walls/tile_shapes.h"

/* A placed tile has one for each kind of line: on a staggered grid, the even and the odd ones. */
struct tile_footprint {
	struct cell_span *spans; /* counted from the tile's cell */
	size_t count;
};

#define FOOTPRINT_COUNT 2

struct footprint_builder {
	struct pool *pool;
	struct error *error;
	struct cell cell;
	struct tile_footprint *footprint;
	struct rect reach;
};

static bool add_span(void *data, struct cell_span span)
{
	struct footprint_builder *builder = data;
	struct tile_footprint *footprint = builder->footprint;
	struct cell_span *spans = pool_grow(builder->pool, footprint->spans, footprint->count + 1,
					    sizeof(*spans), builder->error);

	if (!spans)
		return false;
	span.row -= builder->cell.row;
	span.first -= builder->cell.col;
	span.end -= builder->cell.col;
	footprint->spans = spans;
	spans[footprint->count++] = span;
	builder->reach = rect_hull(builder->reach,
				   (struct rect){ span.first, span.row, span.end, span.row + 1 });
	return true;
}

/* Shapes count up to the tile's own size beyond its edges, so they cost no more than painting it.
 */
static struct rect cells_near(const struct grid *grid, const struct tile *tile,
			      const struct tile_transform *transform, struct vertex foot)
{
	struct size size = tile_size(tile);
	struct rect cells = { 0 };

	for (int corner = 0; corner < 4; corner++) {
		double x = (corner & 1 ? 2.0 : -1.0) * size.width;
		double y = (corner & 2 ? 2.0 : -1.0) * size.height;

		tile_transform_point(tile, transform, &x, &y);
		x = clamp(foot.x + x, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
		y = clamp(foot.y + y, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);

		struct cell cell = cell_under(grid, (struct vertex){ x, y });

		cells = rect_hull(cells,
				  rect_at(cell.col - 1, cell.row - 1, (struct size){ 3, 3 }));
	}
	return cells;
}

static bool build_footprint(const struct map *map, const struct layer *layer,
			    const struct placed_tile *placed, struct footprint_builder *builder)
{
	const struct grid *grid = &map->grid;
	struct tile_transform transform =
		map_tile_transform(map, layer, placed->tile, placed->gid & GID_FLAGS);
	struct vertex center = vertex_of(grid_cell_center(grid, builder->cell));
	struct offset shift = layer_whole_shift(layer);
	struct vertex foot = { center.x - grid_box(grid).width / 2.0 + shift.x,
			       center.y + grid_box(grid).height / 2.0 + shift.y };
	struct raster raster = raster_start(grid, cells_near(grid, placed->tile, &transform, foot),
					    builder->pool, builder->error);

	return tile_shapes_cover(&raster, placed->tile, &transform, foot, add_span, builder);
}

static bool judge_shapes(struct map *map, struct layer *layer, struct placed_tile *placed,
			 struct error *error)
{
	struct pool pool = { .budget = map->pool.budget };
	struct tile_footprint *footprints =
		pool_alloc(&pool, FOOTPRINT_COUNT, sizeof(*footprints), error);
	struct footprint_builder builder = { &pool, .error = error };
	struct cell period = grid_period(&map->grid);
	bool ok = footprints != NULL;

	for (int32_t i = 0; ok && i < period.col * period.row; i++) {
		builder.cell = (struct cell){ i % period.col, i / period.col };
		builder.footprint = &footprints[i];
		ok = build_footprint(map, layer, placed, &builder);
	}
	if (ok && rect_equals(builder.reach, (struct rect){ 0, 0, 1, 1 })) {
		placed->blocks_cell = true;
	} else if (ok && !rect_is_empty(builder.reach)) {
		pool_adopt(&map->pool, footprints);
		for (int i = 0; i < FOOTPRINT_COUNT; i++) {
			if (footprints[i].spans)
				pool_adopt(&map->pool, footprints[i].spans);
		}
		placed->footprints = footprints;
		layer->footprint_reach = rect_hull(layer->footprint_reach, builder.reach);
	}
	pool_clear(&pool);
	return ok;
}

bool tiles_judge(struct map *map, struct layer *layer, struct error *error)
{
	for (; layer->judged_count < layer->tile_count; layer->judged_count++) {
		struct placed_tile *placed = layer->tiles[layer->judged_count + 1];

		if (!properties_block(PROPERTIES_OF(placed->tile), &placed->blocks_cell, error))
			return false;
		placed->blocks_cell |= layer_is_for_collision(layer);
		if (placed->tile->shapes && !judge_shapes(map, layer, placed, error))
			return false;
	}
	return true;
}

/* Where bits are set. */
struct target {
	struct bitmap walls;
	struct rect cells;
	struct cell period;
	struct error *error;
};

static bool add_footprint(const struct target *target, const struct placed_tile *placed,
			  struct cell cell)
{
	const struct tile_footprint *footprint =
		&placed->footprints[(cell.col & (target->period.col - 1)) |
				    (cell.row & (target->period.row - 1))];

	for (size_t i = 0; i < footprint->count; i++) {
		struct cell_span span = footprint->spans[i];

		span.row += cell.row;
		span.first += cell.col;
		span.end += cell.col;
		if (!bitmap_add_span(target->walls, span, target->cells, target->error))
			return false;
	}
	return true;
}

/* Adds the footprints of the tiles on these cells. */
static bool add_footprints(const struct target *target, const struct layer *layer,
			   struct rect cells)
{
	struct cells_cursor cursor = cells_cursor(&layer->cells);

	for (struct cell cell = { .row = cells.y0 }; cell.row < cells.y1; cell.row++) {
		for (cell.col = cells.x0; cell.col < cells.x1; cell.col++) {
			uint32_t number = cells_get(&cursor, cell);

			if (number && layer->tiles[number]->footprints &&
			    !add_footprint(target, layer->tiles[number], cell))
				return false;
		}
	}
	return true;
}

/* `blocks` has a 1 or a 0 for each number that a cell can hold. */
static bool add_own_cells(const struct target *target, struct hash_slot chunk,
			  const uint8_t *blocks)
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
	return bitmap_add_chunk(target->walls, chunk.key, rows, target->error);
}

bool tiles_block(const struct map *map, const struct layer *layer, struct bitmap walls,
		 struct error *error)
{
	const struct target target = { walls, map->extent, grid_period(&map->grid), error };
	const struct hash_table *chunks = &layer->cells.chunks;
	uint8_t *blocks = pool_alloc(walls.pool, (size_t)layer->tile_count + 1, 1, error);
	bool any = false, ok = blocks != NULL;

	for (uint32_t number = 1; ok && number <= layer->tile_count; number++) {
		blocks[number] = layer->tiles[number]->blocks_cell;
		any |= blocks[number];
	}
	for (size_t i = 0; ok && i < chunks->capacity; i++) {
		struct hash_slot chunk = chunks->slots[i];

		if (chunk.value && any)
			ok = add_own_cells(&target, chunk, blocks);
		if (chunk.value && ok && !rect_is_empty(layer->footprint_reach))
			ok = add_footprints(&target, layer, chunk_cells(chunk.key));
	}
	pool_free(walls.pool, blocks);
	return ok;
}

static void add_own_cells_within(const struct target *target, const struct layer *layer,
				 uint64_t key)
{
	const uint32_t *numbers = hash_get(&layer->cells.chunks, key);
	uint32_t *rows = hash_get(target->walls.chunks, key);
	struct rect cells = rect_intersection(target->cells, chunk_cells(key));

	for (int32_t row = cells.y0; numbers && row < cells.y1; row++) {
		for (int32_t col = cells.x0; col < cells.x1; col++) {
			uint32_t number = numbers[chunk_index((struct cell){ col, row })];

			if (number && layer->tiles[number]->blocks_cell)
				rows[row & (CHUNK_SIDE - 1)] |= 1U << (col & (CHUNK_SIDE - 1));
		}
	}
}

void tiles_block_within(const struct map *map, const struct layer *layer, struct bitmap walls,
			struct rect cells)
{
	const struct target target = { walls, cells, grid_period(&map->grid), NULL };
	struct rect chunks = chunks_of(cells), reach = layer->footprint_reach;

	for (uint64_t i = 0; i < rect_area(chunks); i++)
		add_own_cells_within(&target, layer, chunk_key(chunk_first_cell(chunks, i)));
	if (!rect_is_empty(reach))
		add_footprints(&target, layer,
			       rect_intersection(layer->filled, feet_reaching(cells, reach)));
}
