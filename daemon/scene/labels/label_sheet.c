#include "scene/labels/label_sheet.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "map/properties.h"
#include "protocol/text.h"
#include "scene/artwork/cache.h"
#include "scene/overlay/overlay_file.h"

#define MAX_LINES 4
#define MAX_BYTES 1024 /* of a text; more than those lines can show */
#define BELOW_DOT 7
/* Other texts can wait for this many, so that no second set of fonts is opened. */
#define FEW_LABELS 256

/* A job may outlast the map, so it gets a copy of what it needs. That is an artwork too. */
struct notes {
	size_t count;
	struct note {
		int32_t id;
		struct vertex at;
		bool is_dot;
		const char *name; /* or NULL */
		struct property_sources properties;
	} * all;
};

/* This is much quicker than parsing, and rules out most. A name's quotes would be escaped. */
static bool may_have(const char *properties, const char *name)
{
	if (!properties || !name || strpbrk(name, "\"\\"))
		return properties && name;
	for (const char *at = properties; *at && (at = strcasestr(at + 1, name));) {
		if (at[-1] == '"' && strncmp(at + strlen(name), "\":", 2) == 0)
			return true;
	}
	return false;
}

static bool add_note(struct cache_entry *entry, struct note note, const char *property,
		     struct error *error)
{
	struct notes *notes = entry->data;
	bool has_name = note.name && *note.name && (!property || text_is(property, "name"));
	bool has_any = has_name;

	note.name = has_name ? pool_strdup(&entry->pool, note.name, error) : NULL;
	if (has_name && !note.name)
		return false;
	for (size_t i = 0; i < LENGTH(note.properties.texts); i++) {
		const char **text = &note.properties.texts[i];

		*text = may_have(*text, property) ? *text : NULL;
		has_any |= *text != NULL;
		if (*text && !(*text = pool_strdup(&entry->pool, *text, error)))
			return false;
	}
	if (!has_any)
		return true;
	if (notes->count == MAX_OBJECT_LABELS)
		return fail(error, ERROR_LIMIT, "layer: it has more than %d objects to label",
			    MAX_OBJECT_LABELS);
	notes->all = pool_grow(&entry->pool, notes->all, notes->count + 1, sizeof(note), error);
	if (notes->all)
		notes->all[notes->count++] = note;
	return notes->all != NULL;
}

static int by_id(const void *first, const void *second)
{
	const struct note *a = first, *b = second;

	return (a->id > b->id) - (a->id < b->id);
}

static bool build_notes(struct cache_entry *entry, const void *args, struct error *error)
{
	const struct label_source *source = args;
	const struct overlay_file *file = source->overlay ? source->overlay->file : NULL;
	struct notes *notes = entry->data = pool_alloc(&entry->pool, 1, sizeof(*notes), error);
	bool ok = notes != NULL;

	for (size_t i = 0; ok && source->layer && i < source->layer->objects.count; i++) {
		const struct object *object = source->layer->objects.all[i];
		struct note note = { object->id, object_inner_point(object), false, object->name,
				     object_properties(object) };

		ok = !object->visible || add_note(entry, note, source->property, error);
	}
	for (size_t i = 0; ok && file && i < file->count; i++) {
		const struct feature *feature = &file->features[i];
		struct note note = { (int32_t)i,
				     feature->inner,
				     feature->shape == SHAPE_POINT,
				     file->texts + feature->name,
				     { { file->texts + feature->properties } } };

		ok = add_note(entry, note, source->property, error);
	}
	if (ok && source->layer && notes->count > 1)
		qsort(notes->all, notes->count, sizeof(*notes->all), by_id);
	return ok;
}

/* Only text and numbers make labels. */
static bool find_text(const struct note *note, const char *property, char text[MAX_BYTES],
		      struct error *error)
{
	json_t *properties = property ? properties_resolve(note->properties, error) : NULL;
	const json_t *value = properties ? property_named(properties, property) : NULL;
	const char *end;

	if (json_is_number(value))
		snprintf(text, MAX_BYTES, "%.15g", json_number_value(value));
	else
		g_strlcpy(text,
			  json_is_string(value) ? json_string_value(value)
			  : note->name		? note->name
						: "",
			  MAX_BYTES);
	g_utf8_validate(text, -1, &end);
	text[end - text] = '\0';
	json_decref(properties);
	return properties || !property;
}

struct drawn_text {
	const struct image *image;
	const struct sprite *sprite;
	char text[];
};

static const struct drawn_text *find_drawn(const struct cache_entry *entry, const char *text)
{
	const struct label_sheet *sheet = entry ? entry->data : NULL;
	const struct drawn_text *drawn = sheet ? hash_get(&sheet->texts, hash_text(text)) : NULL;

	return drawn && strcmp(drawn->text, text) == 0 ? drawn : NULL;
}

static const struct image *copy_image(struct pool *pool, const struct image *image,
				      struct error *error)
{
	struct image *copy = image_create(pool, image->size, error);

	if (copy)
		memcpy(copy->pixels, image->pixels,
		       image_pixel_count(image) * sizeof(*image->pixels));
	return copy;
}

/* Equal texts share their pixels. Copying an older sheet's is much quicker than setting a text. */
static const struct sprite *draw_text(struct cache_entry *entry, const char *text,
				      struct label_style style, struct error *error)
{
	const struct drawn_text *own = find_drawn(entry, text),
				*older = find_drawn(entry_of(entry->sources[1]), text);
	struct label_sheet *sheet = entry->data;

	if (own)
		return own->sprite;

	struct drawn_text *drawn =
		pool_alloc(&entry->pool, 1, sizeof(*drawn) + strlen(text) + 1, error);

	if (!drawn || !hash_put(&sheet->texts, &entry->pool, hash_text(text), drawn, error))
		return NULL;
	memcpy(drawn->text, text, strlen(text) + 1);
	drawn->image =
		older ? copy_image(&entry->pool, older->image, error)
		      : label_draw(entry, text, entry->key.texts[0], style, MAX_LINES, error);
	drawn->sprite = drawn->image ? sprite_create(&entry->pool, drawn->image, error) : NULL;
	return drawn->sprite;
}

static void add_label(struct label_sheet *sheet, const struct note *note,
		      const struct sprite *sprite)
{
	struct offset corner = anchored_corner(ANCHOR_CENTER, sprite->size);
	struct rect box = rect_at(corner.x, note->is_dot ? BELOW_DOT : corner.y, sprite->size);

	if (rect_is_empty(sprite->trimmed))
		return;
	sheet->labels[sheet->count++] = (struct sheet_label){
		note->at, box, { sprite, rect_moved(sprite->trimmed, box.x0, box.y0), NULL }
	};
	sheet->box = box_hull(sheet->box, (struct box){ note->at, note->at });
	sheet->reach = rect_hull(sheet->reach, box);
}

static bool build_sheet(struct cache_entry *entry, const void *args, struct error *error)
{
	const struct cache_entry *source = entry_of(entry->sources[0]);
	const struct notes *notes = source->data;
	struct label_sheet *sheet = entry->data =
		pool_alloc(&entry->pool, 1, sizeof(*sheet), error);

	if (!sheet)
		return false;
	sheet->box = NO_BOX;
	sheet->labels = pool_alloc(&entry->pool, notes->count + 1, sizeof(*sheet->labels), error);

	bool ok = sheet->labels != NULL;

	for (size_t i = 0; ok && i < notes->count; i++) {
		const struct sprite *sprite = NULL;
		char text[MAX_BYTES];

		if (entry_check_wanted(entry, error) &&
		    find_text(&notes->all[i], source->key.texts[0], text, error))
			sprite = draw_text(entry, text, *(const struct label_style *)args, error);
		ok = sprite != NULL;
		if (ok)
			add_label(sheet, &notes->all[i], sprite);
	}
	return ok;
}

static uint64_t serial_of(const struct label_source *source)
{
	return source->overlay ? source->overlay->file->serial
	       : source->layer ? source->map->serial
			       : 0;
}

/* The first three numbers of a sheet's key are its style. */
static bool has_same_look(const struct cache_entry *entry, const struct cache_key *key)
{
	return entry && entry->key.type == key->type && !entry->job &&
	       memcmp(entry->key.numbers, key->numbers, 3 * sizeof(*key->numbers)) == 0 &&
	       strcmp(entry->key.texts[0], key->texts[0]) == 0;
}

/* If a file keeps changing, the request can hold a sheet that was outdated before it was shown. */
static struct artwork *find_older(const struct artwork_request *request, struct artwork *previous,
				  const struct cache_key *key)
{
	struct artwork *newest = has_same_look(entry_of(previous), key) ? previous : NULL;

	for (size_t i = 0; i < request->held.capacity; i++) {
		struct artwork *held = request->held.slots[i].value;

		if (has_same_look(entry_of(held), key) && label_sheet_of(held)->count > 0 &&
		    (!newest || entry_of(held)->serial > entry_of(newest)->serial))
			newest = held;
	}
	return newest;
}

struct artwork *artwork_of_label_sheet(struct artwork_request *request,
				       const struct label_source *source, const char *family,
				       struct label_style style, struct error *error)
{
	static const struct artwork_type notes_type = { .build = build_notes };
	static const struct artwork_type sheet_type = { build_sheet, .uses_fonts = true };
	uint64_t serial = serial_of(source), layer = source->layer ? source->layer->index + 1 : 0;
	struct cache_key key = { &sheet_type,
				 { style.size, style.color, style.halo, serial, layer },
				 { family, source->property } };
	struct build_args args = { &style, .size = sizeof(style) };

	if (!artwork_cache_find(request, &key)) {
		args.sources[0] = artwork_cache_obtain(
			&(struct artwork_request){ .cache = request->cache },
			&(struct cache_key){ &notes_type, { serial, layer }, { source->property } },
			&(struct build_args){ .bytes = source }, error);
		if (!args.sources[0])
			return NULL;

		size_t count = ((const struct notes *)entry_of(args.sources[0])->data)->count;

		args.sources[1] = find_older(request, source->previous, &key);
		args.work = count > 0 ? WORK_UNKNOWN : 0;
		args.is_long = count > FEW_LABELS;
	}

	struct artwork *sheet = artwork_cache_obtain(request, &key, &args, error);

	artwork_release(args.sources[0]);
	return sheet;
}

const struct label_sheet *label_sheet_of(const struct artwork *artwork)
{
	return entry_of(artwork)->data;
}
