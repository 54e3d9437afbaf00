/* A site's file: a section for each floor, which names its map. */
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/config_file.h"
#include "base/file.h"
#include "gfx/svg/helper.h"
#include "map/formats/load.h"
#include "protocol/text.h"

#define MAX_NAME 200
#define MAX_CELL_SIZE 32767

/* A value, and the line that gave it. */
struct entry {
	const char *text;
	int line;
};

struct floor_section {
	struct entry name, map, data, cell_size;
};

struct site_file {
	struct pool pool;
	const char *path;
	struct entry scale;
	struct floor_section *floors;
	size_t count;
};

bool site_is_file(const char *path)
{
	char start[4096] = "";
	const char *dot = strrchr(path, '.');

	if (file_peek(path, start, sizeof(start) - 1, NULL) < 0 || image_format_of(path))
		return false;
	if (dot && strcasecmp(dot, ".site") == 0)
		return true;

	const char *text = skip_blanks(start), *section = strchr(text, ']');

	return *text && (strchr("[#;", *text) || strncasecmp(text, "met", 3) == 0) &&
	       !strchr(text, '{') && section && strcasestr(section, "map");
}

static bool keep(struct site_file *file, struct entry *entry, const char *text, int line,
		 struct error *error)
{
	*entry = (struct entry){ pool_strdup(&file->pool, text, error), line };
	return entry->text != NULL;
}

static bool on_section(void *data, const char *name, const char *value, int line,
		       struct error *error)
{
	struct site_file *file = data;

	if (!g_utf8_validate(name, -1, NULL))
		return fail(error, ERROR_INVALID, "this is not UTF-8 text; save the file as UTF-8");
	if (!*name || strlen(name) > MAX_NAME)
		return fail(error, ERROR_INVALID, "a floor needs a name of 1 to %d bytes",
			    MAX_NAME);
	if (file->count == SITE_MAX_FLOORS)
		return fail(error, ERROR_LIMIT, "a site can have at most %d floors",
			    SITE_MAX_FLOORS);
	for (size_t i = 0; i < file->count; i++) {
		if (floor_names_match(file->floors[i].name.text, name))
			return fail(error, ERROR_INVALID,
				    "two floors are named \"%s\"; the other is in line %d", name,
				    file->floors[i].name.line);
	}
	return keep(file, &file->floors[file->count++].name, name, line, error);
}

static bool is_number(const char *text, double min, double max, bool is_whole)
{
	double number;

	return text_to_number(text, &number) && number >= min && number <= max &&
	       (!is_whole || number == floor(number));
}

/* `key` is in small letters, with '_' between its words. */
static struct entry *find_entry(struct site_file *file, const char *key, const char *value,
				struct error *error)
{
	struct floor_section *last = file->count > 0 ? &file->floors[file->count - 1] : NULL;

	if (strcmp(key, "metres_per_pixel") == 0 || strcmp(key, "meters_per_pixel") == 0)
		return is_number(value, 1e-9, 1e9, false)
			       ? &file->scale
			       : fail_null(error, ERROR_INVALID,
					   "%s must be a number above 0, such as 0.05, not "
					   "\"%.100s\"",
					   key, value);
	if (strcmp(key, "map") != 0 && strcmp(key, "data") != 0 && strcmp(key, "cell_size") != 0)
		return fail_null(error, ERROR_INVALID,
				 "a site has no \"%.100s\"; it has metres_per_pixel, and for each "
				 "floor map, data and cell_size",
				 key);
	if (!last)
		return fail_null(error, ERROR_INVALID,
				 "%s belongs to a floor; put a line such as [Ground] above it",
				 key);
	if (*key == 'c' && !is_number(value, 1, MAX_CELL_SIZE, true))
		return fail_null(error, ERROR_INVALID,
				 "cell_size must be a whole number from 1 to %d, not \"%.100s\"",
				 MAX_CELL_SIZE, value);
	if (!*value)
		return fail_null(error, ERROR_INVALID, "%s names no file", key);
	return *key == 'm' ? &last->map : *key == 'd' ? &last->data : &last->cell_size;
}

static bool on_entry(void *data, const char *name, const char *value, int line, struct error *error)
{
	char key[101];

	g_strlcpy(key, name, sizeof(key));
	for (char *letter = g_strdelimit(key, "- ", '_'); *letter; letter++)
		*letter = g_ascii_tolower(*letter);

	struct entry *entry = find_entry(data, key, value, error);

	if (entry && entry->text && strcmp(entry->text, value) != 0)
		return fail(error, ERROR_INVALID, "line %d has already given %s as \"%.200s\"",
			    entry->line, key, entry->text);
	return entry && keep(data, entry, value, line, error);
}

static bool fail_at(const struct site_file *file, struct entry entry, struct error *error)
{
	error_locate(error, "%s:%d", file->path, entry.line);
	return false;
}

/* Every file is looked for before any is read, so that a slip of the hand is refused at once. */
static bool resolve(struct site_file *file, struct entry *entry, struct error *error)
{
	char path[PATH_MAX];

	if (!entry->text)
		return true;
	if (!file_resolve(file->path, entry->text, path, error) ||
	    (access(path, R_OK) != 0 && !file_fail(path, errno, error)))
		return fail_at(file, *entry, error);
	if (site_is_file(path)) {
		error_set(error, ERROR_INVALID, "%s is a site, and cannot be a floor", path);
		return fail_at(file, *entry, error);
	}
	return keep(file, entry, path, entry->line, error);
}

static bool read_site_file(struct site_file *file, struct error *error)
{
	file->floors = pool_alloc(&file->pool, SITE_MAX_FLOORS, sizeof(*file->floors), error);
	if (!file->floors || !config_read(file->path, on_entry, on_section, file, error))
		return false;
	for (struct floor_section *each = file->floors; each < file->floors + file->count; each++) {
		if (!each->map.text) {
			error_set(error, ERROR_INVALID, "the floor \"%s\" has no map",
				  each->name.text);
			return fail_at(file, each->name, error);
		}
		if (!resolve(file, &each->map, error) || !resolve(file, &each->data, error))
			return false;
	}
	return file->count > 0 ||
	       fail(error, ERROR_INVALID,
		    "%s: it has no floors; each starts with a line such as [Ground]", file->path);
}

static double world_of(const struct map *map)
{
	return map_is_geographic(map) ? map->pyramid->size.x : 0;
}

/* Fills in that one of the floors, even if it then fails. */
static bool load_floor(const struct site_file *file, struct map_request request,
		       struct map **floors, size_t number, const atomic_bool *cancelled,
		       struct error *error)
{
	const struct floor_section *section = &file->floors[number];
	double cell_size = 0;

	if (section->cell_size.text)
		text_to_number(section->cell_size.text, &cell_size);
	request.path = section->map.text;
	request.data = section->data.text;
	request.cell_size = (int32_t)cell_size;
	request.id_base = number > 0 ? floors[number - 1]->last_object_id : 0;

	struct map *map = floors[number] = map_load(file->pool.budget, &request, cancelled, error);

	if (!map)
		return fail_at(file, section->name, error);
	if (world_of(map) != world_of(floors[0])) {
		error_set(error, ERROR_INVALID,
			  "if one floor is geographic, all must be, with the same deepest level");
		return fail_at(file, section->map, error);
	}
	map->floor_name = pool_strdup(&map->pool, section->name.text, error);
	return map->floor_name != NULL;
}

static struct site *load_floors(const struct site_file *file, struct map_request request,
				const atomic_bool *cancelled, struct error *error)
{
	struct map *floors[SITE_MAX_FLOORS] = { 0 };

	request.svg_helper = svg_helper_create(file->pool.budget, error);

	bool ok = request.svg_helper != NULL;

	for (size_t i = 0; ok && i < file->count; i++)
		ok = load_floor(file, request, floors, i, cancelled, error);
	svg_helper_release(request.svg_helper);

	const char *path =
		ok && floors[0] ? pool_strdup(&floors[0]->pool, file->path, error) : NULL;
	struct site *site = path ? site_create(floors, file->count, error) : NULL;

	for (size_t i = 0; !path && i < file->count; i++)
		map_destroy(floors[i]);
	if (site)
		site->path = path;
	if (site && file->scale.text)
		text_to_number(file->scale.text, &site->metres_per_pixel);
	return site;
}

struct site *site_load(struct budget *budget, const struct map_request *request,
		       const atomic_bool *cancelled, struct error *error)
{
	if (request->cols > 0 || !site_is_file(request->path))
		return site_of_map(map_load(budget, request, cancelled, error), error);

	struct site_file file = { { .budget = budget }, .path = request->path };
	struct site *site = read_site_file(&file, error)
				    ? load_floors(&file, *request, cancelled, error)
				    : NULL;

	pool_clear(&file.pool);
	return site;
}
