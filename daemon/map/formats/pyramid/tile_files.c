#include "map/formats/pyramid/tile_files.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"

#define MAX_TILE_PATH (PATH_MAX + 64)

/* A file that cannot be looked at counts as found, so that reading it reports the cause. */
static bool find_file(const struct tile_files *files, struct tile_key key, char path[MAX_TILE_PATH])
{
	for (int i = 0; i < files->suffix_count; i++) {
		snprintf(path, MAX_TILE_PATH, "%s/%d/%d%c%d%s", files->folder,
			 key.level + files->level_shift, key.x, files->separator, key.y,
			 files->suffixes[i]);
		if (access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR))
			return true;
	}
	return false;
}

bool tile_files_has(const struct tile_files *files, struct tile_key key)
{
	char path[MAX_TILE_PATH];

	return find_file(files, key, path);
}

static enum tile_status read_tile(struct tile_source *source, struct tile_key key,
				  struct pool *pool, struct image_file *tile, struct error *error)
{
	char path[MAX_TILE_PATH];

	if (!find_file((const struct tile_files *)source, key, path))
		return TILE_ABSENT;
	tile->bytes = file_load(pool, path, &tile->size, error);
	return tile->bytes ? TILE_READ : TILE_FAILED;
}

struct tile_files *tile_files_create(struct pyramid *pyramid, const char *folder, char separator,
				     struct error *error)
{
	struct tile_files *files = pool_alloc(&pyramid->pool, 1, sizeof(*files), error);

	if (!files || !(files->folder = pool_strdup(&pyramid->pool, folder, error)))
		return NULL;
	files->source.read = read_tile;
	files->separator = separator;
	pyramid->source = &files->source;
	return files;
}

void tile_files_add_suffix(struct tile_files *files, const char *suffix)
{
	for (int i = 0; i < files->suffix_count; i++) {
		if (strcmp(files->suffixes[i], suffix) == 0)
			return;
	}
	if (files->suffix_count < TILE_FILES_MAX_SUFFIXES &&
	    strlen(suffix) < sizeof(*files->suffixes))
		memcpy(files->suffixes[files->suffix_count++], suffix, strlen(suffix) + 1);
}
