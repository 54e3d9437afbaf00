/* Deep Zoom: NAME.dzi gives the image's size, and NAME_files/z/x_y.jpg are its tiles. */
#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/xml.h"
#include "map/formats/pyramid/survey.h"
#include "map/formats/pyramid/tile_files.h"
#include "protocol/text.h"

#define MAX_OVERLAP 256

struct description {
	struct error *error;
	double tile_side, overlap, width, height;
	char suffix[16];
};

static bool read_number(const char **attributes, const char *name, double least, double most,
			double *number, struct error *error)
{
	const char *text = xml_attribute(attributes, name);

	if (!text)
		return least == 0 || fail(error, ERROR_INVALID, "%s is missing", name);
	if (!text_to_number(text, number) || *number != floor(*number) || *number < least)
		return fail(error, ERROR_INVALID,
			    "%s must be a whole number from %.0f, not \"%.40s\"", name, least,
			    text);
	return *number <= most ||
	       fail(error, ERROR_LIMIT, "%s is %.40s, and can be at most %.0f", name, text, most);
}

static bool read_format(struct description *image, const char *format)
{
	int length = 0;

	if (format)
		sscanf(format, " %8[a-zA-Z0-9] %n", image->suffix + 1, &length);
	return (length > 0 && !format[length]) ||
	       fail(image->error, ERROR_INVALID, "Format must be the tiles' suffix, such as jpg");
}

static bool on_element(void *data, const char *name, const char **attributes)
{
	const double longest = 1 << PYRAMID_MAX_LEVEL;
	struct description *image = data;
	struct error *error = image->error;

	if (image->tile_side == 0 && !xml_name_is(name, "Image"))
		return fail(error, ERROR_INVALID,
			    "it starts with <%.40s>, not with Deep Zoom's <Image>", name);
	if (image->tile_side == 0)
		return read_number(attributes, "TileSize", 1, PYRAMID_MAX_TILE, &image->tile_side,
				   error) &&
		       read_number(attributes, "Overlap", 0, MIN(image->tile_side, MAX_OVERLAP),
				   &image->overlap, error) &&
		       read_format(image, xml_attribute(attributes, "Format"));
	return !xml_name_is(name, "Size") ||
	       (read_number(attributes, "Width", 1, longest, &image->width, error) &&
		read_number(attributes, "Height", 1, longest, &image->height, error));
}

static bool find_folder(const char *path, char folder[PATH_MAX], struct error *error)
{
	const char *name = basename(path), *dot = strrchr(name, '.');
	char reference[PATH_MAX];

	snprintf(reference, sizeof(reference), "%.*s_files",
		 (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
	if (!file_resolve(path, reference, folder, error))
		return false;
	return access(folder, X_OK) == 0 ||
	       fail(error, ERROR_UNREADABLE, "its folder of tiles, %.600s, cannot be read", folder);
}

/* With a last tile, whether the level's folder has that. */
static bool has_level(const struct tile_files *files, int level, const struct rect *tiles)
{
	char path[PATH_MAX + 64];
	int length =
		snprintf(path, sizeof(path), "%s/%d", files->folder, level + files->level_shift);

	if (tiles)
		snprintf(path + length, sizeof(path) - (size_t)length, "/%d_%d%s", tiles->x1 - 1,
			 tiles->y1 - 1, files->suffixes[0]);
	return access(path, F_OK) == 0;
}

/* `vips dzsave --depth onetile` leaves out the first levels, and numbers the others from 0. */
static void find_levels(struct pyramid *pyramid, struct tile_files *files, struct box all)
{
	int deepest = pyramid->max_level;
	struct rect tiles = pyramid_tiles_in(pyramid, deepest, all);

	while (files->level_shift > -deepest && !has_level(files, deepest, NULL))
		files->level_shift--;
	if (!has_level(files, deepest, &tiles))
		files->level_shift = 0;
	for (int level = -files->level_shift; level <= deepest; level++) {
		/* The deepest level gives the map its pixels, even if it is not there. */
		if (level == deepest || has_level(files, level, NULL))
			pyramid->tiles[level] = pyramid_tiles_in(pyramid, level, all);
	}
}

/* A folder that is empty, or is another image's, would otherwise be a blank screen. */
static bool check_tiles(const struct survey *survey, struct error *error)
{
	const struct pyramid *pyramid = survey->pyramid;
	struct tile_reading reading = { .pool.budget = pyramid->pool.budget };

	for (int level = 0; level <= pyramid->max_level && reading.read_count == 0; level++) {
		struct rect tiles = pyramid->tiles[level];

		if (!rect_is_empty(tiles) &&
		    pyramid_decode(pyramid, (struct tile_key){ level, 0, 0 }, &reading) !=
			    TILE_READ)
			pyramid_decode(pyramid,
				       (struct tile_key){ level, tiles.x1 / 2, tiles.y1 / 2 },
				       &reading);
	}
	pool_clear(&reading.pool);
	if (reading.has_failed)
		*error = reading.error;
	else
		error_set(error, ERROR_INVALID, "its folder has no tiles such as 0/0_0%s",
			  ((const struct tile_files *)pyramid->source)->suffixes[0]);
	return reading.read_count > 0;
}

bool deep_zoom_open(struct survey *survey, struct error *error)
{
	struct pyramid *pyramid = survey->pyramid;
	struct description image = { error, .suffix = "." };
	char folder[PATH_MAX];

	if (!xml_read_file(&(struct xml_reader){ on_element, .data = &image }, pyramid->path,
			   error))
		return false;
	if (image.width == 0)
		return fail(error, ERROR_INVALID, "it has no <Size>");

	struct tile_files *files = find_folder(pyramid->path, folder, error)
					   ? tile_files_create(pyramid, folder, '_', error)
					   : NULL;

	if (!files)
		return false;
	tile_files_add_suffix(files, image.suffix);
	for (int upper = 0; upper < 2; upper++) {
		for (char *letter = image.suffix; *letter; letter++)
			*letter = (char)(upper ? toupper : tolower)(*letter);
		tile_files_add_suffix(files, image.suffix);
	}
	pyramid->tile_side = (int32_t)image.tile_side;
	pyramid->overlap = (int32_t)image.overlap;
	pyramid->size = (struct vertex){ image.width, image.height };
	while (ldexp(1, pyramid->max_level) < MAX(image.width, image.height))
		pyramid->max_level++;
	survey->map->bounds = (struct box){ .high = pyramid->size };
	find_levels(pyramid, files, survey->map->bounds);
	return check_tiles(survey, error);
}
