#include "map/formats/tiled/reader.h"

#include <string.h>
#include <strings.h>

#include "map/formats/tiled/elements.h"
#include "map/formats/tiled/tiled.h"

struct rule {
	const char *name;
	unsigned parents;
	enum element element;
	bool (*open)(struct reader *reader, struct tag *tag);
	bool (*text)(struct reader *reader, const char *text, size_t length);
	bool (*close)(struct reader *reader);
};

static bool collect_text(struct reader *reader, const char *text, size_t length)
{
	char *all = pool_grow(&reader->scratch, reader->text, reader->text_length + length + 1, 1,
			      reader->error);

	if (!all)
		return false;
	memcpy(all + reader->text_length, text, length);
	reader->text_length += length;
	all[reader->text_length] = '\0';
	reader->text = all;
	return true;
}

#define IN(element) (1U << ELEMENT_##element)
#define IN_LAYERS (IN(MAP) | IN(GROUP))
#define IN_OWNER                                                                                   \
	(IN_LAYERS | IN(TILESET) | IN(TILE) | IN(TILE_LAYER) | IN(OBJECT_LAYER) |                  \
	 IN(IMAGE_LAYER) | IN(OBJECT) | IN(PROPERTY) | IN(TILE_SHAPES) | IN(CLASS))

/* clang-format off */
static const struct rule rules[] = {
	{ "tile", IN(DATA) | IN(CHUNK), ELEMENT_LEAF, .open = open_data_tile },
	{ "properties", IN_OWNER, .element = ELEMENT_PROPERTIES },
	{ "property", IN(PROPERTIES), ELEMENT_PROPERTY, open_property, collect_text, close_property },
	{ "item", IN(PROPERTY), ELEMENT_PROPERTY, open_property, collect_text, close_property },

	{ "object", IN(OBJECT_LAYER), ELEMENT_OBJECT, open_object, .close = close_object },
	{ "object", IN(TEMPLATE), ELEMENT_OBJECT, open_object, .close = close_template_object },
	{ "object", IN(TILE_SHAPES), ELEMENT_OBJECT, open_object, .close = close_tile_shape },
	{ "ellipse", IN(OBJECT), ELEMENT_LEAF, .open = open_shape },
	{ "capsule", IN(OBJECT), ELEMENT_LEAF, .open = open_shape },
	{ "point", IN(OBJECT), ELEMENT_LEAF, .open = open_shape },
	{ "polygon", IN(OBJECT), ELEMENT_LEAF, .open = open_polygon },
	{ "polyline", IN(OBJECT), ELEMENT_LEAF, .open = open_polygon },
	{ "text", IN(OBJECT), ELEMENT_LEAF, open_text, collect_text, close_text },

	{ "map", IN(MAP_FILE), ELEMENT_MAP, .open = open_map },
	{ "template", IN(TEMPLATE_FILE), .element = ELEMENT_TEMPLATE },
	{ "tileset", IN(MAP), ELEMENT_TILESET, open_map_tileset, .close = close_tileset },
	{ "tileset", IN(TEMPLATE), ELEMENT_TILESET, open_template_tileset, .close = close_tileset },
	{ "tileset", IN(TILESET_FILE), ELEMENT_TILESET, open_tileset, .close = close_tileset_file },
	{ "tileoffset", IN(TILESET), ELEMENT_LEAF, .open = open_tile_offset },
	{ "grid", IN(TILESET), ELEMENT_LEAF, .open = open_tileset_grid },
	{ "tile", IN(TILESET), ELEMENT_TILE, open_tile, .close = add_frames_from_properties },
	{ "objectgroup", IN(TILE), ELEMENT_TILE_SHAPES, .open = open_tile_shapes },
	{ "animation", IN(TILE), .element = ELEMENT_ANIMATION },
	{ "frame", IN(ANIMATION), ELEMENT_LEAF, .open = open_frame },
	{ "image", IN(TILESET) | IN(TILE) | IN(IMAGE_LAYER), ELEMENT_IMAGE, .open = open_image },
	{ "data", IN(IMAGE), ELEMENT_LEAF, .text = collect_text, .close = close_image_data },

	{ "layer", IN_LAYERS, ELEMENT_TILE_LAYER, .open = open_tile_layer },
	{ "data", IN(TILE_LAYER), ELEMENT_DATA, open_data, read_data, close_data },
	{ "chunk", IN(DATA), ELEMENT_CHUNK, open_chunk, read_data, close_data },
	{ "objectgroup", IN_LAYERS, ELEMENT_OBJECT_LAYER, .open = open_object_layer },
	{ "imagelayer", IN_LAYERS, ELEMENT_IMAGE_LAYER, .open = open_image_layer },
	{ "group", IN_LAYERS, ELEMENT_GROUP, .open = open_group },

	/* A project is always JSON, so these three names are our own. */
	{ "project", IN(PROJECT_FILE), .element = ELEMENT_PROJECT },
	{ "class", IN(PROJECT), ELEMENT_CLASS, .open = open_class },
	{ "use", IN(CLASS), ELEMENT_LEAF, .open = open_class_use },

	/* Only the Tiled editor uses these elements. */
	{ "editorsettings", IN(MAP) | IN(TILESET), .element = ELEMENT_IGNORED },
	{ "terraintypes", IN(TILESET), .element = ELEMENT_IGNORED },
	{ "transformations", IN(TILESET), .element = ELEMENT_IGNORED },
	{ "wangsets", IN(TILESET), .element = ELEMENT_IGNORED },
};
/* clang-format on */

static const struct rule *find_rule(enum element parent, const char *name)
{
	for (size_t i = 0; i < LENGTH(rules); i++) {
		if ((rules[i].parents & 1U << parent) && strcasecmp(rules[i].name, name) == 0)
			return &rules[i];
	}
	return NULL;
}

static bool push(struct reader *reader, enum element element, const struct rule *rule)
{
	const struct scope *parent = reader->scope;

	if (parent == &reader->scopes[READER_MAX_DEPTH - 1])
		return fail(reader->error, ERROR_LIMIT, "nested more than %d deep",
			    READER_MAX_DEPTH - 2);
	*++reader->scope =
		(struct scope){ .element = element, .rule = rule, .subject = parent->subject };
	reader->text_length = 0;
	return true;
}

static void pop(struct reader *reader)
{
	json_decref(reader->scope->properties);
	budget_give(reader->scratch.budget, reader->scope->borrowed);
	json_decref(reader->scope->value);
	pool_free(&reader->scratch, reader->scope->name);
	reader->scope--;
}

const char *reader_expected_root(const struct reader *reader)
{
	static const char *const roots[] = { [ELEMENT_MAP_FILE] = "map",
					     [ELEMENT_TILESET_FILE] = "tileset",
					     [ELEMENT_TEMPLATE_FILE] = "template",
					     [ELEMENT_PROJECT_FILE] = "project" };

	return roots[reader->scope->element];
}

static bool open_unknown(struct reader *reader, const char *name)
{
	const struct scope *parent = reader->scope;

	if (!parent->rule && parent->element != ELEMENT_IGNORED)
		return fail(reader->error, ERROR_INVALID, "expected a Tiled %s, not <%.60s>",
			    reader_expected_root(reader), name);
	if (parent->element != ELEMENT_IGNORED &&
	    !reader_warn(reader, "<%.60s> in <%s> is unknown, and is left out", name,
			 parent->rule->name))
		return false;
	return push(reader, ELEMENT_IGNORED, NULL);
}

bool reader_open(struct reader *reader, const char *name, const char *const *attributes)
{
	const struct rule *rule = find_rule(reader->scope->element, name);

	if (!rule)
		return open_unknown(reader, name);

	struct tag tag = { rule->name, attributes, reader->error, true };

	return push(reader, rule->element, rule) && (!rule->open || rule->open(reader, &tag)) &&
	       tag.ok;
}

bool reader_text(struct reader *reader, const char *text, size_t length)
{
	const struct rule *rule = reader->scope->rule;

	return !rule || !rule->text || rule->text(reader, text, length);
}

bool reader_close(struct reader *reader)
{
	const struct rule *rule = reader->scope->rule;

	if ((rule && rule->close && !rule->close(reader)) || !store_properties(reader))
		return false;
	pop(reader);
	return true;
}

bool reader_may_go_on(struct reader *reader)
{
	return !atomic_load(reader->cancelled) ||
	       fail(reader->error, ERROR_NOT_NOW, "the daemon is stopping");
}

bool reader_keep_text(struct reader *reader, const struct tag *tag, const char *name,
		      const char **home)
{
	const char *text = tag_text(tag, name, "");

	if (*text)
		*home = pool_strdup(&reader->map->pool, text, reader->error);
	return !*text || *home;
}

/* Puts the way from the scope `outer` to the innermost one before the error's sentence. */
static void locate(const struct reader *reader, const struct scope *outer, struct error *error)
{
	for (const struct scope *scope = reader->scope; scope > outer; scope--) {
		const struct open_file *file = scope->file;

		if (scope->list)
			error_locate(error, "%s[%zu]", scope->list, scope->list_index);
		if (file && file->line > 0)
			error_locate(error, "%s:%lu", file->path, file->line);
		else if (file && file->is_json)
			error_locate(error, "%s", file->path);
	}
}

bool reader_read_file(struct reader *reader, const char *path, enum element root)
{
	const struct scope *outer = reader->scope;
	struct open_file file = { .path = path }, *outer_file = reader->file;

	if (!push(reader, root, NULL))
		return false;
	reader->scope->file = reader->file = &file;

	bool ok = syntax_read(reader);

	if (!ok)
		locate(reader, outer, reader->error);
	while (reader->scope > outer)
		pop(reader);
	reader->file = outer_file;
	return ok;
}

bool reader_leave_out(struct reader *reader, const char *what, const struct missing **missing)
{
	struct error cause = *reader->error;

	if (!error_is_about_file(&cause) ||
	    !reader_warn(reader, "%s is left out: %s", what, cause.message))
		return false;
	if (!missing)
		return true;
	locate(reader, reader->scopes, &cause);
	*missing = missing_create(&reader->map->pool, &cause, reader->error);
	return *missing != NULL;
}

/* Gives the map, or the tileset. */
static void *read_root(struct map *map, const char *path, enum element root,
		       const atomic_bool *cancelled, struct error *error)
{
	struct reader reader = {
		.map = map,
		.error = error,
		.cancelled = cancelled,
		.root_path = path,
		.scratch.budget = map->pool.budget,
	};

	reader.scope = reader.scopes;

	bool ok = reader_read_file(&reader, path, root);

	if (ok && text_context_lacked_glyphs(reader.text_context))
		ok = map_warn(map, error, "some text has characters that no installed font has");
	gid_decoder_destroy(reader.data.decoder);
	text_context_destroy(reader.text_context);
	pool_clear(&reader.scratch);
	return !ok ? NULL : root == ELEMENT_MAP_FILE ? map : reader.product;
}

bool tiled_read(struct map *map, const atomic_bool *cancelled, struct error *error)
{
	return read_root(map, map->path, ELEMENT_MAP_FILE, cancelled, error) != NULL;
}

struct tileset *tiled_read_tileset(struct map *map, const char *path, const atomic_bool *cancelled,
				   struct error *error)
{
	struct tileset *tileset = read_root(map, path, ELEMENT_TILESET_FILE, cancelled, error);

	return tileset && (!tileset->missing || missing_fail(tileset->missing, error)) ? tileset
										       : NULL;
}
