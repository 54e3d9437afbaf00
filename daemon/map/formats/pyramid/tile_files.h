/* A source whose tiles are files of their own, as in a z/x/y folder and in Deep Zoom. */
#pragma once

#include "map/pyramid/pyramid.h"

#define TILE_FILES_MAX_SUFFIXES 8

/* A tile is FOLDER/z/x, the separator, y and a suffix. */
struct tile_files {
	struct tile_source source;
	const char *folder;
	char separator;
	int level_shift; /* is added to a level, for its folder's name */
	int suffix_count;
	char suffixes[TILE_FILES_MAX_SUFFIXES][16];
};

/* It becomes the pyramid's source, and copies the folder's name. */
struct tile_files *tile_files_create(struct pyramid *pyramid, const char *folder, char separator,
				     struct error *error);

/* They are tried in this order. One that is known, too long or one too many is left out. */
void tile_files_add_suffix(struct tile_files *files, const char *suffix);

/* Whether the tile has a file, with one of the suffixes so far. */
bool tile_files_has(const struct tile_files *files, struct tile_key key);
