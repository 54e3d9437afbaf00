#include "map/tiled/reader.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "map/tiled/elements.h"
#include "map/tiled/tiled.h"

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
#define IN_OWNER (IN_LAYERS | IN(TILESET) | IN(TILE) | IN(LAYER) | IN(PROPERTY))

/* clang-format off */
static const struct rule rules[] = {
	{ "tile", IN(DATA), ELEMENT_LEAF, .open = open_data_tile },
	{ "properties", IN_OWNER, .element = ELEMENT_PROPERTIES },
	{ "property", IN(PROPERTIES), ELEMENT_PROPERTY, open_property, collect_text, close_property },

	{ "map", IN(MAP_FILE), ELEMENT_MAP, open_map, .close = close_map },
	{ "tileset", IN(MAP), ELEMENT_TILESET, .open = open_map_tileset },
	{ "tileset", IN(TILESET_FILE), ELEMENT_TILESET, .open = open_tileset },
	{ "tileoffset", IN(TILESET), ELEMENT_LEAF, .open = open_tile_offset },
	{ "image", IN(TILESET) | IN(TILE), ELEMENT_IGNORED, .open = open_image },
	{ "tile", IN(TILESET), ELEMENT_TILE, .open = open_tile },
	{ "animation", IN(TILE), ELEMENT_IGNORED, .open = open_animation },

	{ "layer", IN_LAYERS, ELEMENT_LAYER, .open = open_tile_layer },
	{ "data", IN(LAYER), ELEMENT_DATA, open_data, read_data, close_data },
	{ "objectgroup", IN_LAYERS, ELEMENT_IGNORED, .open = open_object_layer },
	{ "imagelayer", IN_LAYERS, ELEMENT_IGNORED, .open = open_image_layer },
	{ "group", IN_LAYERS, ELEMENT_GROUP, .open = open_group },

	/* These serve the editor alone. */
	{ "editorsettings", IN(MAP), .element = ELEMENT_IGNORED },
	{ "grid", IN(TILESET), .element = ELEMENT_IGNORED },
	{ "terraintypes", IN(TILESET), .element = ELEMENT_IGNORED },
	{ "transformations", IN(TILESET), .element = ELEMENT_IGNORED },
	{ "wangsets", IN(TILESET), .element = ELEMENT_IGNORED },
	{ "objectgroup", IN(TILE), .element = ELEMENT_IGNORED },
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
	*++reader->scope = (struct scope){
		.element = element,
		.rule = rule,
		.first_gid = parent->first_gid,
		.tileset = parent->tileset,
		.tile = parent->tile,
		.layer = parent->layer,
		.area = parent->area,
	};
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

static bool open_unknown(struct reader *reader, const char *name)
{
	const struct scope *parent = reader->scope;

	if (!parent->rule && parent->element != ELEMENT_IGNORED)
		return fail(reader->error, ERROR_INVALID, "expected a Tiled %s, not <%.60s>",
			    parent->element == ELEMENT_MAP_FILE ? "map" : "tileset", name);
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

bool reader_include(struct reader *reader, const char *path, enum element root)
{
	const char *outer = reader->path;

	if (!push(reader, root, NULL))
		return false;
	reader->path = path;

	bool ok = xml_read(reader);

	reader->path = outer;
	if (ok)
		pop(reader);
	return ok;
}

bool tiled_read(struct map *map, const atomic_bool *cancelled, struct error *error)
{
	struct reader reader = {
		.map = map,
		.error = error,
		.cancelled = cancelled,
		.scratch.budget = map->pool.budget,
	};

	reader.scope = reader.scopes;

	bool ok = reader_include(&reader, map->path, ELEMENT_MAP_FILE);

	while (reader.scope > reader.scopes)
		pop(&reader);
	discard_data(&reader);
	pool_clear(&reader.scratch);
	return ok;
}
