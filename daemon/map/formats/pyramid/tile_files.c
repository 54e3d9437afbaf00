#include "map/formats/pyramid/tile_files.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"

static enum tile_status read_tile(struct tile_source *source, struct tile_key key,
				  struct pool *pool, struct image_file *tile, struct error *error)
{
	const struct tile_files *files = (const struct tile_files *)source;
	char path[PATH_MAX + 64];

	for (int i = 0; i < files->suffix_count; i++) {
		snprintf(path, sizeof(path), "%s/%d/%d%c%d%s", files->folder,
			 key.level + files->level_shift, key.x, files->separator, key.y,
			 files->suffixes[i]);
		if (access(path, F_OK) < 0 && (errno == ENOENT || errno == ENOTDIR))
			continue;
		tile->bytes = file_load(pool, path, &tile->size, error);
		return tile->bytes ? TILE_READ : TILE_FAILED;
	}
	return TILE_ABSENT;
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
