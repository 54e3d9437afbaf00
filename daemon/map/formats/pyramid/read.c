/* A pyramid as a map: one layer, on cells that are the tiles of its deepest level. */
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "map/formats/pyramid/survey.h"

/* These two are known only so that the error can say what to do. */
static bool refuse_geopackage(struct survey *survey, struct error *error)
{
	return fail(error, ERROR_INVALID,
		    "it is a GeoPackage; `gdal_translate -of MBTILES` makes tiles of it");
}

static bool refuse_zip(struct survey *survey, struct error *error)
{
	return fail(error, ERROR_INVALID, "it is a zip archive; unpack it, and load what it holds");
}

static const struct pyramid_format {
	const char *name;
	bool (*open)(struct survey *survey, struct error *error);
	bool is_geographic;
} mbtiles = { "MBTiles", mbtiles_open, true }, pmtiles = { "PMTiles", pmtiles_open, true },
  folder = { "z/x/y folder", tile_folder_open, true },
  deep_zoom = { "Deep Zoom", deep_zoom_open, false },
  geopackage = { "GeoPackage", refuse_geopackage, false }, zip = { "zip", refuse_zip, false };

static bool has_suffix(const char *path, const char *suffix)
{
	const char *dot = strrchr(path, '.');

	return dot && strcasecmp(dot, suffix) == 0;
}

/* By what it holds. A file that is damaged is known by its name, so that the error fits it. */
const struct pyramid_format *pyramid_format_of(const char *path)
{
	char start[1024] = "";
	struct stat status;

	if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
		return &folder;
	if (file_peek(path, start, sizeof(start) - 1, NULL) < 0)
		return NULL;
	if (strcmp(start, "SQLite format 3") == 0)
		return memcmp(start + 68, "GPKG", 4) == 0 ? &geopackage : &mbtiles;
	if (memcmp(start, "PK\3\4", 4) == 0)
		return &zip;
	if (strncmp(start, "PMTiles", 7) == 0 || strncmp(start, "PM\2", 3) == 0)
		return &pmtiles;
	if (*skip_blanks(start) == '<' && strstr(start, "<Image") && strstr(start, "TileSize"))
		return &deep_zoom;
	if (has_suffix(path, ".mbtiles"))
		return &mbtiles;
	if (has_suffix(path, ".pmtiles"))
		return &pmtiles;
	return has_suffix(path, ".dzi") ? &deep_zoom : NULL;
}

static bool find_levels(struct pyramid *pyramid, struct error *error)
{
	pyramid->min_level = -1;
	for (int level = 0; level <= PYRAMID_MAX_LEVEL; level++) {
		if (rect_is_empty(pyramid->tiles[level]))
			continue;
		pyramid->min_level = pyramid->min_level < 0 ? level : pyramid->min_level;
		pyramid->max_level = level;
	}
	return pyramid->min_level >= 0 ||
	       fail(error, ERROR_INVALID, "it has no tiles of levels 0 to %d", PYRAMID_MAX_LEVEL);
}

static bool build(struct map *map, struct error *error)
{
	const struct pyramid *pyramid = map->pyramid;
	struct layer *layer = map_add_layer(map, &pyramid_layer, "tiles", error);

	if (!layer)
		return false;
	if (pyramid_reading_size(pyramid) > MAX(map->pool.budget->limit, (size_t)24 << 20))
		return fail(error, ERROR_LIMIT,
			    "reading a tile of %d pixels a side needs a --memory-limit of %zu MiB",
			    pyramid->tile_side, (pyramid_reading_size(pyramid) >> 20) + 1);
	layer->id = 1;
	map->extent = pyramid_tiles_in(pyramid, pyramid->max_level, map->bounds);
	map->grid = (struct grid){ LAYOUT_ORTHOGONAL,
				   { pyramid->tile_side, pyramid->tile_side },
				   map->extent.x1,
				   .rows = map->extent.y1 };
	return true;
}

static bool survey_file(struct survey *survey, const struct pyramid_format *format,
			enum scheme scheme, struct error *error)
{
	if (!format->open(survey, error) || !find_levels(survey->pyramid, error))
		return false;
	if (!format->is_geographic)
		return true;
	if (scheme != SCHEME_OWN)
		survey->pyramid->rows_from_south = scheme == SCHEME_TMS;
	return survey_finish(survey, error);
}

bool pyramid_map_read(struct map *map, const struct pyramid_format *format, enum scheme scheme,
		      const atomic_bool *cancelled, struct error *error)
{
	struct pyramid *pyramid = map->pyramid = pyramid_create(map->pool.budget, error);
	struct survey survey = { map, pyramid, cancelled, .stated = NO_BOX };

	if (!pyramid || !(pyramid->path = pool_strdup(&pyramid->pool, map->path, error)))
		return false;
	pyramid->format = format->name;
	pyramid->is_geographic = format->is_geographic;
	if (survey_file(&survey, format, scheme, error) && build(map, error))
		return true;
	if (strncmp(error->message, map->path, MIN(strlen(map->path), 600)) != 0)
		error_locate(error, "%s", map->path);
	return false;
}
