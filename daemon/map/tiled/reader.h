/*
 * The builder behind Tiled's file formats. A syntax feeds it TMX's elements, opened and closed in
 * order, and one table says which element may stand where and what it does to the map.
 */
#pragma once

#include <jansson.h>

#include "map/map.h"
#include "map/tiled/tag.h"

#define READER_MAX_DEPTH 128

enum element {
	ELEMENT_MAP_FILE,
	ELEMENT_TILESET_FILE,
	ELEMENT_MAP,
	ELEMENT_TILESET,
	ELEMENT_TILE,
	ELEMENT_LAYER,
	ELEMENT_GROUP,
	ELEMENT_DATA,
	ELEMENT_PROPERTIES,
	ELEMENT_PROPERTY,
	ELEMENT_LEAF,
	ELEMENT_IGNORED, /* and so is all that is in it */
};

/* An open element. It starts with the things that its parent was building. */
struct scope {
	enum element element;
	const struct rule *rule;

	uint32_t first_gid;
	struct tileset *tileset;
	struct tile *tile;
	struct layer *layer;
	struct rect area; /* the cells that layer data fills */

	const char **properties_home; /* where its properties go when it closes */
	json_t *properties;
	size_t borrowed; /* from the budget, for them */
	/* A property's own. */
	char *name;
	int type;
	json_t *value;
};

struct reader {
	struct map *map;
	struct error *error;
	const atomic_bool *cancelled;
	struct pool scratch;

	const char *path; /* of the file that is being read */
	struct scope scopes[READER_MAX_DEPTH];
	struct scope *scope; /* the innermost */

	char *text; /* collected for the innermost element, if its rule asks for that */
	size_t text_length;
	struct layer_data *data;
	uint64_t cell_count;
};

/* For a syntax to call. After a failure the reader takes nothing more. */
bool reader_open(struct reader *reader, const char *name, const char *const *attributes);
bool reader_text(struct reader *reader, const char *text, size_t length);
bool reader_close(struct reader *reader);
bool reader_may_go_on(struct reader *reader);

/* Reads a file as if it stood here, inside an element of the kind `root`. */
bool reader_include(struct reader *reader, const char *path, enum element root);

/* Feeds the reader the file at its path. Errors name the file and the line. */
bool xml_read(struct reader *reader);

#define reader_warn(reader, ...) map_warn((reader)->map, (reader)->error, __VA_ARGS__)
