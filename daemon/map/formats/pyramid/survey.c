#include "map/formats/pyramid/survey.h"

#include <string.h>

/* A level that is not a rectangle, or has no coarser one to check it by, gets the closer look. */
#define SAMPLED_COLUMNS 16
#define CLOSER_COLUMNS 512
/* The size of the tiles is settled once this many more have it than any other. */
#define LEAD 2

bool fail_vector_tiles(struct error *error)
{
	return fail(
		error, ERROR_INVALID,
		"it holds vector tiles, and only raster tiles can be shown; open it in QGIS, and "
		"make those with \"Generate XYZ tiles\"");
}

bool fail_not_mercator(const char *profile, struct error *error)
{
	return fail(error, ERROR_INVALID,
		    "its tiles have the profile \"%.60s\", and only Web Mercator's can be shown",
		    profile);
}

static void add_sample(struct survey *survey, struct tile_key key)
{
	if (survey->sample_count < SURVEY_SAMPLES)
		survey->samples[survey->sample_count++] = key;
}

void survey_note(struct survey *survey, int level, struct rect tiles)
{
	struct rect *all = &survey->pyramid->tiles[level];

	*all = rect_hull(*all, tiles);
	add_sample(survey, (struct tile_key){ level, tiles.x0, tiles.y0 });
	if (rect_area(tiles) > 1)
		add_sample(survey, (struct tile_key){ level, tiles.x1 - 1, tiles.y1 - 1 });
}

struct columns {
	int level;
	int32_t last;
	column_finder *find;
	void *data;
	bool are_alike;
};

static bool sample_columns(struct survey *survey, struct columns *columns, int count,
			   struct error *error)
{
	const struct rect *all = &survey->pyramid->tiles[columns->level];

	for (int32_t from = 0; from <= columns->last;) {
		struct rect column;

		if (!columns->find(columns->data, columns->level, from, &column, error))
			return false;
		if (rect_is_empty(column))
			break;
		columns->are_alike &=
			rect_is_empty(*all) || (column.y0 == all->y0 && column.y1 == all->y1);
		survey_note(survey, columns->level, column);
		count--;
		from = column.x0 + MAX((columns->last - column.x0) / MAX(count, 1), 1);
	}
	return true;
}

bool survey_columns(struct survey *survey, int level, int32_t last, column_finder *find, void *data,
		    struct error *error)
{
	struct columns columns = { level, last, find, data, .are_alike = survey->sample_count > 0 };

	if (!sample_columns(survey, &columns, SAMPLED_COLUMNS, error))
		return false;

	int32_t width = rect_width(survey->pyramid->tiles[level]);

	return columns.are_alike || width <= SAMPLED_COLUMNS ||
	       sample_columns(survey, &columns, CLOSER_COLUMNS, error);
}

/* As they are stored: packed, or as a protocol buffer that starts with a layer. */
static bool is_vector_tile(struct image_file file)
{
	return file.size >= 2 && (file.bytes[0] == 0x1a || memcmp(file.bytes, "\x1f\x8b", 2) == 0);
}

/* 0 if the tile is of no use. */
static int32_t measure(const struct survey *survey, struct tile_key key, struct error *error)
{
	struct tile_source *source = survey->pyramid->source;
	struct pool pool = { .budget = survey->pyramid->pool.budget };
	struct image_file file = { 0 };
	const struct image *image = NULL;
	enum tile_status status = source->read(source, key, &pool, &file, error);

	if (status == TILE_ABSENT || (status == TILE_READ && file.size == 0))
		error_set(error, ERROR_INVALID, "it is empty");
	else if (status == TILE_READ && is_vector_tile(file))
		fail_vector_tiles(error);
	else if (status == TILE_READ)
		image = image_decode(&pool, &file, PYRAMID_MAX_TILE, error);

	struct size size = image ? image->size : (struct size){ 0 };

	pool_clear(&pool);
	if (size.width == size.height)
		return size.width;
	error_set(error, ERROR_INVALID, "it is %dx%d pixels, and tiles must be square", size.width,
		  size.height);
	return 0;
}

/* By a vote, so that one odd tile does not decide. */
static bool find_tile_side(struct survey *survey, struct error *error)
{
	int32_t *side = &survey->pyramid->tile_side;
	struct error cause;
	int lead = 0;

	for (int i = 0; i < survey->sample_count && lead < LEAD; i++) {
		struct tile_key key = survey->samples[i];
		int32_t found = measure(survey, key, &cause);

		if (found == 0 && (i == 0 || cause.code == ERROR_LIMIT)) {
			*error = cause;
			error_locate(error, "tile %d/%d/%d", key.level, key.x, key.y);
			if (cause.code == ERROR_LIMIT)
				return false;
		}
		if (found > 0 && lead == 0)
			*side = found;
		if (found > 0)
			lead += found == *side ? 1 : -1;
	}
	return *side > 0;
}

static struct box box_of_level(const struct pyramid *pyramid, int level)
{
	return pyramid_box_of(pyramid, level, pyramid->tiles[level]);
}

/* The deepest level's tiles, or a coarser level's if it has more than those that lie over them. */
static struct box box_of_tiles(const struct pyramid *pyramid)
{
	struct box box = box_of_level(pyramid, pyramid->max_level);

	for (int level = pyramid->max_level - 1; level >= pyramid->min_level; level--) {
		if (!rect_is_empty(pyramid->tiles[level]) &&
		    !rect_contains(pyramid_tiles_in(pyramid, level, box), pyramid->tiles[level]))
			box = box_hull(box, box_of_level(pyramid, level));
	}
	return box;
}

/* Bounds are believed if the deepest level has little more than a tile's margin round them. */
static bool fits_tiles(const struct pyramid *pyramid, struct box stated)
{
	struct box deepest = box_of_level(pyramid, pyramid->max_level);
	struct vertex all = box_size(deepest), shared = box_size(box_intersection(deepest, stated));
	double margins = 2.0 * pyramid->tile_side;

	return shared.x > 0 && shared.y > 0 && shared.x >= (all.x - margins) * 0.75 &&
	       shared.y >= (all.y - margins) * 0.75;
}

static bool find_bounds(struct survey *survey, struct error *error)
{
	const struct pyramid *pyramid = survey->pyramid;
	struct box stated = box_scaled(survey->stated, pyramid->size.x),
		   box = box_of_tiles(pyramid);
	struct box mirrored = { { stated.low.x, pyramid->size.y - stated.high.y },
				{ stated.high.x, pyramid->size.y - stated.low.y } };
	struct box first = box_of_level(pyramid, pyramid->min_level);

	/*
	 * They may be wider than the detail, if the first level has something to show all over
	 * them.
	 */
	if (fits_tiles(pyramid, stated))
		box = box_intersection(box_holds(box_grown(first, 1), stated) ? first : box,
				       stated);
	survey->map->bounds = (struct box){ { round(box.low.x), round(box.low.y) },
					    { MAX(round(box.high.x), round(box.low.x) + 1),
					      MAX(round(box.high.y), round(box.low.y) + 1) } };
	if (box_is_empty(stated) || fits_tiles(pyramid, stated))
		return true;
	if (fits_tiles(pyramid, mirrored))
		return map_warn(survey->map, error,
				"its bounds fit the rows the other way up; try loading it with the "
				"scheme %s",
				pyramid->rows_from_south ? "xyz" : "tms");
	return map_warn(survey->map, error, "its bounds do not fit its tiles, and are ignored");
}

bool survey_finish(struct survey *survey, struct error *error)
{
	struct pyramid *pyramid = survey->pyramid;

	if (!find_tile_side(survey, error))
		return false;
	pyramid->size.x = pyramid->size.y = ldexp(pyramid->tile_side, pyramid->max_level);
	for (int level = 0; pyramid->rows_from_south && level <= pyramid->max_level; level++) {
		struct rect *tiles = &pyramid->tiles[level];

		*tiles = (struct rect){ tiles->x0, (1 << level) - tiles->y1, tiles->x1,
					(1 << level) - tiles->y0 };
	}
	return find_bounds(survey, error);
}
