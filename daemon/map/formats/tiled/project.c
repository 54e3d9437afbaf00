/* The classes of a Tiled project. Their members are default properties, which no map repeats. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "map/formats/tiled/elements.h"
#include "protocol/text.h"

struct project_class {
	const char *name;
	unsigned uses;	      /* a bit for each enum class_use */
	const char *defaults; /* in the map's pool */
};

bool open_class(struct reader *reader, struct tag *tag)
{
	struct project_class *class =
		pool_alloc(&reader->scratch, 1, sizeof(*class), reader->error);

	if (!class)
		return false;
	reader->scope->subject.class = class;
	reader->scope->properties_home = &class->defaults;
	class->name = pool_strdup(&reader->scratch, tag_text(tag, "name", ""), reader->error);
	return class->name && hash_add(&reader->classes, &reader->scratch, hash_text(class->name),
				       class, reader->error);
}

bool open_class_use(struct reader *reader, struct tag *tag)
{
	static const char *const names[] = { [USE_AS_MAP] = "map",
					     [USE_AS_LAYER] = "layer",
					     [USE_AS_TILE] = "tile",
					     [USE_AS_OBJECT] = "object" };

	for (size_t i = 0; i < LENGTH(names); i++) {
		if (text_is(tag_text(tag, "as", ""), names[i]))
			reader->scope->subject.class->uses |= 1U << i;
	}
	return true;
}

/* Gives the first by name, or "". It passes over hidden files, such as those that macOS adds. */
static bool find_in_folder(const char *folder, char name[NAME_MAX + 1], struct error *error)
{
	DIR *directory = opendir(*folder ? folder : "/");

	name[0] = '\0';
	if (!directory && (errno == EMFILE || errno == ENFILE))
		return fail(error, ERROR_UNREADABLE, "%s: %s", folder, strerror(errno));
	/* The daemon's user may well be unable to list a folder above its maps. */
	if (!directory)
		return errno != ENOMEM || fail_memory(error);
	for (const struct dirent *entry; (entry = readdir(directory));) {
		if (entry->d_type != DT_DIR &&
		    fnmatch("*.tiled-project", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0 &&
		    (!*name || strcmp(entry->d_name, name) < 0))
			snprintf(name, NAME_MAX + 1, "%s", entry->d_name);
	}
	closedir(directory);
	return true;
}

/* A map does not name its project. Gives the nearest in the file's folder or above it, or "". */
static bool find_project(const char *file, char path[PATH_MAX + NAME_MAX + 1], struct error *error)
{
	const char *slash = strrchr(file, '/');
	char folder[PATH_MAX], name[NAME_MAX + 1];

	snprintf(path, PATH_MAX, "%.*s.", slash ? (int)(slash - file) + 1 : 0, file);

	bool exists = realpath(path, folder) != NULL;

	path[0] = '\0';
	if (!exists)
		return errno != ENOMEM || fail_memory(error);
	for (char *end = strchr(folder, '\0'); end && !*path; end = strrchr(folder, '/')) {
		*end = '\0';
		if (!find_in_folder(folder, name, error))
			return false;
		if (*name)
			snprintf(path, PATH_MAX + NAME_MAX + 1, "%s/%s", folder, name);
	}
	return true;
}

/* Tiled shows a map without its project too, so a broken one is only a warning. */
static bool read_project(struct reader *reader)
{
	char path[PATH_MAX + NAME_MAX + 1];

	reader->has_sought_project = true;
	if (!find_project(reader->root_path, path, reader->error))
		return false;
	if (!*path || reader_read_file(reader, path, ELEMENT_PROJECT_FILE))
		return true;
	reader->classes = (struct hash_table){ 0 };
	return reader_leave_out(reader, "the project, with its classes' properties,", NULL);
}

bool find_class_defaults(struct reader *reader, const char *name, enum class_use use,
			 const char **defaults)
{
	if (!name || !*name)
		return true;
	if (!reader->has_sought_project && !read_project(reader))
		return false;

	uint64_t key = hash_text(name);
	const struct project_class *class = hash_get(&reader->classes, key);

	while (class && !(class->uses & 1U << use && strcmp(class->name, name) == 0))
		class = hash_next(&reader->classes, key, class);
	if (class)
		*defaults = class->defaults;
	return true;
}
