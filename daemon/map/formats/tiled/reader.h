/*
 * The builder behind Tiled's file formats. A syntax feeds it TMX's elements, opened and closed in
 * order, and one table says which element may stand where and what it does to the map.
 */
#pragma once

#include <jansson.h>

#include "map/formats/tiled/attributes.h"
#include "map/formats/tiled/gids.h"
#include "map/map.h"

#define READER_MAX_DEPTH 128

enum element {
	ELEMENT_MAP_FILE,
	ELEMENT_TILESET_FILE,
	ELEMENT_TEMPLATE_FILE,
	ELEMENT_PROJECT_FILE,
	ELEMENT_MAP,
	ELEMENT_TILESET,
	ELEMENT_TEMPLATE,
	ELEMENT_PROJECT,
	ELEMENT_CLASS,
	ELEMENT_TILE,
	ELEMENT_TILE_SHAPES,
	ELEMENT_ANIMATION,
	ELEMENT_IMAGE,
	ELEMENT_TILE_LAYER,
	ELEMENT_OBJECT_LAYER,
	ELEMENT_IMAGE_LAYER,
	ELEMENT_GROUP,
	ELEMENT_DATA,
	ELEMENT_CHUNK,
	ELEMENT_OBJECT,
	ELEMENT_PROPERTIES,
	ELEMENT_PROPERTY,
	ELEMENT_LEAF,
	ELEMENT_IGNORED, /* and so is all that is in it */
};

/* What an element is building, or is part of. It starts as a copy of its parent's subject. */
struct subject {
	struct tileset *tileset;
	struct tile *tile;
	struct layer *layer;
	struct object *object;
	struct text_style *style;
	struct project_class *class;
	struct numbering template_tiles;
	struct rect area;     /* a layer's cells, or a tile's part of its image */
	uint32_t transparent; /* an image's transparent colour, or 0 */
};

/* A file that is being read. */
struct open_file {
	const char *path;
	int fd;
	bool is_json;
	unsigned long line; /* 0 while a JSON tree is walked, as that has no lines */
};

/* An open element. */
struct scope {
	enum element element;
	const struct rule *rule;
	struct subject subject;

	/* For errors: the file that begins here, and the item of a JSON list that is being read. */
	const struct open_file *file;
	const char *list;
	size_t list_index;

	const char **properties_home; /* where its properties go when it closes */
	json_t *properties;
	size_t borrowed; /* from the budget, for them */
	/* These are set only for a property element. */
	char *name;
	int type;
	json_t *value;
};

/* The gids of a layer, or of one of its chunks. */
struct layer_data {
	bool as_text;
	enum gid_encoding encoding;
	bool begun;
	struct gid_decoder *decoder;
	struct rect area;
	uint64_t count; /* of the gids so far */
};

struct reader {
	struct map *map;
	struct error *error;
	const atomic_bool *cancelled;
	struct pool scratch;

	const char *root_path;
	struct open_file *file; /* the innermost */
	struct scope scopes[READER_MAX_DEPTH];
	struct scope *scope;	   /* the innermost */
	void *product;		   /* the tileset or template object that was last completed */
	struct hash_table files;   /* those that were read already */
	struct hash_table classes; /* the project's, by name */
	bool has_sought_project;

	char *text; /* collected for the innermost element, if its rule asks for that */
	size_t text_length;
	struct layer_data data;
	uint64_t cell_count;
	struct text_context *text_context;
};

/* The XML and JSON readers call these. After a failure they must give up the file. */
bool reader_open(struct reader *reader, const char *name, const char *const *attributes);
bool reader_text(struct reader *reader, const char *text, size_t length);
bool reader_close(struct reader *reader);
bool reader_may_go_on(struct reader *reader);

/* The name of the root element that the file which is being started should have. */
const char *reader_expected_root(const struct reader *reader);

/* Each feeds the reader its open file, from where that stands. */
bool tmx_read(struct reader *reader);
bool json_read(struct reader *reader);
bool syntax_read(struct reader *reader);		  /* one or the other */
bool json_emit_root(struct reader *reader, json_t *root); /* for json_read(), once it has parsed */

/*
 * Reads a file of either syntax as if it stood here, inside an element of the kind `root`. An error
 * names the place in that file, and the reader is back where it was.
 */
bool reader_read_file(struct reader *reader, const char *path, enum element root);

/*
 * Returns the result of `make` for the file that `source` names. Each variant of a file is made
 * only once. A file that names itself, directly or through others, is an error.
 */
void *reader_share(struct reader *reader, const char *source, uint64_t variant,
		   void *(*make)(struct reader *reader, const char *path, uint64_t variant));

/* reader_share() for the tileset or the template's object in a file. */
void *reader_include(struct reader *reader, const char *source, enum element root);

/*
 * Turns the error about a file that could not be used into a warning that `what` is left out.
 * Unless `missing` is NULL, it gets the error, with the way from the map to here. Other errors stay
 * errors.
 */
bool reader_leave_out(struct reader *reader, const char *what, const struct missing **missing);

/* The collected text, never NULL. */
static inline const char *reader_collected(const struct reader *reader)
{
	return reader->text_length ? reader->text : "";
}

/* Copies an attribute to the map's pool. If it is missing or empty, `*home` is not changed. */
bool reader_keep_text(struct reader *reader, const struct tag *tag, const char *name,
		      const char **home);

#define reader_warn(reader, ...) map_warn((reader)->map, (reader)->error, __VA_ARGS__)
