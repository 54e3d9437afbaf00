/* A folder of z/x/y.png, as gdal2tiles, QGIS and mb-util write it. */
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/xml.h"
#include "map/formats/pyramid/survey.h"
#include "map/formats/pyramid/tile_files.h"

/* Listing a column of more tiles than this costs much more than looking for its two ends. */
#define SHORT_COLUMN 32

struct folder {
	struct survey *survey;
	struct tile_files *files;
	struct error *error;
	struct pool scratch;
	int32_t *columns; /* of the level in hand, in order */
	size_t column_count;
	struct rect rows; /* of the column in hand */
	bool has_vectors, has_strays, has_other_profile;
};

static const char *const suffixes[] = { ".png", ".jpg", ".webp", ".jpeg" };

/* Visits each name that starts with a number below `end`. A folder that is not there has none. */
static bool list_numbers(struct folder *folder, const char *path, int32_t end,
			 bool (*visit)(struct folder *folder, int32_t number, const char *rest))
{
	DIR *directory = opendir(path);
	bool ok = true;

	if (!directory && errno == ENOMEM)
		return fail_memory(folder->error);
	if (!directory)
		return errno == ENOENT || errno == ENOTDIR || file_fail(path, errno, folder->error);
	for (struct dirent *entry; ok && (entry = readdir(directory));) {
		char *rest;
		long number = strtol(entry->d_name, &rest, 10);

		if (!isdigit((unsigned char)*entry->d_name) ||
		    (*entry->d_name == '0' && rest > entry->d_name + 1))
			continue;
		if (number < end)
			ok = visit(folder, (int32_t)number, rest);
		else
			folder->has_strays = true;
	}
	closedir(directory);
	return ok;
}

static bool note_column(struct folder *folder, int32_t number, const char *rest)
{
	if (*rest)
		return true;
	folder->columns = pool_grow(&folder->scratch, folder->columns, folder->column_count + 1,
				    sizeof(number), folder->error);
	if (folder->columns)
		folder->columns[folder->column_count++] = number;
	return folder->columns != NULL;
}

/* A name may go on as in "5@2x.png" or "5.png.tile". "5.png.aux.xml" is no tile. */
static bool note_row(struct folder *folder, int32_t number, const char *rest)
{
	const char *suffix = rest + (strncasecmp(rest, "@2x", 3) == 0 ? 3 : 0);
	bool is_image = !*rest;

	folder->has_vectors |= strcasestr(rest, ".pbf") || strcasestr(rest, ".mvt");
	for (size_t i = 0; i < LENGTH(suffixes) && !is_image; i++) {
		size_t length = strlen(suffixes[i]);

		is_image = strncasecmp(suffix, suffixes[i], length) == 0 &&
			   (!suffix[length] || strcmp(suffix + length, ".tile") == 0);
	}
	if (is_image) {
		tile_files_add_suffix(folder->files, rest);
		folder->rows = rect_hull(folder->rows, (struct rect){ 0, number, 1, number + 1 });
	}
	return true;
}

/* Whether the column's tiles stop at that row, or at the next one inwards, which it then gives. */
static bool find_end(const struct folder *folder, int level, int32_t x, int32_t *y, int inwards)
{
	if (tile_files_has(folder->files, (struct tile_key){ level, x, *y }))
		return !tile_files_has(folder->files, (struct tile_key){ level, x, *y - inwards });
	*y += inwards;
	return tile_files_has(folder->files, (struct tile_key){ level, x, *y });
}

/* A long column mostly ends where the level above it does, and then need not be listed. */
static bool guess_rows(struct folder *folder, int level, int32_t x)
{
	struct rect above =
		level > 0 ? folder->survey->pyramid->tiles[level - 1] : (struct rect){ 0 };
	int32_t first = 2 * above.y0, last = 2 * above.y1 - 1;

	if (last - first < SHORT_COLUMN || !find_end(folder, level, x, &first, 1) ||
	    !find_end(folder, level, x, &last, -1))
		return false;
	folder->rows = (struct rect){ 0, first, 1, last + 1 };
	return true;
}

static bool find_column(void *data, int level, int32_t from, struct rect *column,
			struct error *error)
{
	struct folder *folder = data;
	char path[PATH_MAX + 32];

	*column = folder->rows = (struct rect){ 0 };
	for (size_t i = 0;
	     i < folder->column_count && rect_is_empty(*column) && !folder->has_vectors; i++) {
		if (folder->columns[i] < from)
			continue;
		snprintf(path, sizeof(path), "%s/%d/%d", folder->files->folder, level,
			 folder->columns[i]);
		if (!guess_rows(folder, level, folder->columns[i]) &&
		    !list_numbers(folder, path, 1 << level, note_row))
			return false;
		*column = rect_moved(folder->rows, folder->columns[i], 0);
	}
	return true;
}

static int ascending(const void *a, const void *b)
{
	return *(const int32_t *)a - *(const int32_t *)b;
}

static bool survey_level(struct folder *folder, int level)
{
	char path[PATH_MAX + 32];

	folder->column_count = 0;
	snprintf(path, sizeof(path), "%s/%d", folder->files->folder, level);
	if (!list_numbers(folder, path, 1 << level, note_column))
		return false;
	if (folder->column_count == 0)
		return true;
	qsort(folder->columns, folder->column_count, sizeof(*folder->columns), ascending);
	return survey_columns(folder->survey, level, folder->columns[folder->column_count - 1],
			      find_column, folder, folder->error);
}

static bool on_resource_element(void *data, const char *name, const char **attributes)
{
	struct folder *folder = data;
	const char *profile = xml_attribute(attributes, "profile");

	folder->has_other_profile =
		profile && !survey_metadata(folder->survey, "profile", profile, folder->error);
	return !folder->has_other_profile;
}

static bool find_beside(const struct folder *folder, const char *name, char path[PATH_MAX])
{
	char from[PATH_MAX];

	snprintf(from, sizeof(from), "%s/", folder->files->folder);
	return file_resolve(from, name, path, NULL) && access(path, F_OK) == 0;
}

static bool read_descriptions(struct folder *folder)
{
	char path[PATH_MAX];
	size_t size;

	if (find_beside(folder, "blank.png", path))
		return fail(folder->error, ERROR_INVALID,
			    "its blank.png marks it as z/y/x from `vips dzsave --layout google`; "
			    "leave that option out, and load the .dzi");
	folder->survey->pyramid->rows_from_south = find_beside(folder, "tilemapresource.xml", path);
	/* Only its profile matters, so a flaw in the rest does not. */
	if (folder->survey->pyramid->rows_from_south &&
	    !xml_read_file(&(struct xml_reader){ on_resource_element, .data = folder }, path,
			   folder->error) &&
	    (folder->error->code != ERROR_INVALID || folder->has_other_profile))
		return false;
	if (!find_beside(folder, "metadata.json", path))
		return true;

	const uint8_t *text = file_load(&folder->scratch, path, &size, folder->error);

	return text && survey_json_metadata(folder->survey, text, size, folder->error);
}

static bool survey_folder(struct folder *folder)
{
	struct survey *survey = folder->survey;

	if (!read_descriptions(folder))
		return false;
	for (int level = 0; level <= PYRAMID_MAX_LEVEL; level++) {
		if (!survey_level(folder, level))
			return false;
	}
	if (folder->has_vectors)
		return fail_vector_tiles(folder->error);
	if (survey->sample_count == 0)
		return fail(folder->error, ERROR_UNREADABLE,
			    "Is a directory, and has no tiles such as 12/2177/1259.png%s",
			    strstr(folder->files->folder, "_files")
				    ? "; load the .dzi file beside it"
				    : "");
	/* Some programs write JPEG inside the bounds and PNG at their edges. */
	for (size_t i = 0; i < LENGTH(suffixes); i++)
		tile_files_add_suffix(folder->files, suffixes[i]);
	return !folder->has_strays || map_warn(survey->map, folder->error,
					       "some tiles have numbers that are too large for "
					       "their level, and are left out");
}

bool tile_folder_open(struct survey *survey, struct error *error)
{
	struct pyramid *pyramid = survey->pyramid;
	struct folder folder = { survey, tile_files_create(pyramid, pyramid->path, '/', error),
				 error, .scratch.budget = pyramid->pool.budget };
	bool ok = folder.files && survey_folder(&folder);

	pool_clear(&folder.scratch);
	return ok;
}
