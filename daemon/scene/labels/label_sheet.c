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
#define FEW_LABELS 32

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
	return properties && name && (strcasestr(properties, name) || strpbrk(name, "\"\\"));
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

/* In any letter case, unless one has the very name. */
static const json_t *find_property(json_t *properties, const char *property)
{
	const json_t *found = json_object_get(properties, property);
	const char *name;
	json_t *value;

	json_object_foreach(properties, name, value)
		found = !found && text_is(name, property) ? value : found;
	return found;
}

/* Only text and numbers make labels. */
static bool find_text(const struct note *note, const char *property, char text[MAX_BYTES],
		      struct error *error)
{
	json_t *properties = property ? properties_resolve(note->properties, error) : NULL;
	const json_t *value = properties ? find_property(properties, property) : NULL;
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
	const struct sprite *sprite;
	char text[];
};

/* Equal texts share their pixels. */
static const struct sprite *draw_text(struct cache_entry *entry, struct hash_table *drawn,
				      struct pool *scratch, const char *text,
				      struct label_style style, struct error *error)
{
	struct drawn_text *known = hash_get(drawn, hash_text(text));

	if (known && strcmp(known->text, text) == 0)
		return known->sprite;

	const struct image *image =
		label_draw(entry, text, entry->key.texts[0], style, MAX_LINES, error);
	const struct sprite *sprite = image ? sprite_create(&entry->pool, image, error) : NULL;

	known = sprite ? pool_alloc(scratch, 1, sizeof(*known) + strlen(text) + 1, error) : NULL;
	if (!known)
		return NULL;
	known->sprite = sprite;
	memcpy(known->text, text, strlen(text) + 1);
	return hash_put(drawn, scratch, hash_text(text), known, error) ? sprite : NULL;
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
	struct pool scratch = { .budget = entry->pool.budget };
	struct hash_table drawn = { 0 };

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
			sprite = draw_text(entry, &drawn, &scratch, text,
					   *(const struct label_style *)args, error);
		ok = sprite != NULL;
		if (ok)
			add_label(sheet, &notes->all[i], sprite);
	}
	pool_clear(&scratch);
	return ok;
}

static uint64_t serial_of(const struct label_source *source)
{
	return source->overlay ? source->overlay->file->serial
	       : source->layer ? source->map->serial
			       : 0;
}

struct artwork *artwork_of_label_sheet(struct artwork_request *request,
				       const struct label_source *source, const char *family,
				       struct label_style style, struct error *error)
{
	static const struct artwork_type notes_type = { .build = build_notes };
	static const struct artwork_type sheet_type = { build_sheet, true, .keeps_sources = true };
	struct cache_key key = { &notes_type,
				 { serial_of(source),
				   source->layer ? source->layer->index + 1 : 0 },
				 { source->property } };
	struct artwork *notes =
		artwork_cache_obtain(request, &key, &(struct build_args){ .bytes = source }, error);

	if (!notes)
		return NULL;

	size_t count = ((const struct notes *)entry_of(notes)->data)->count;
	struct build_args args = {
		&style, sizeof(style), { notes }, count > 0 ? WORK_UNKNOWN : 0, count > FEW_LABELS
	};

	key = (struct cache_key){ &sheet_type,
				  { entry_of(notes)->serial, style.size, style.color, style.halo },
				  { family } };

	struct artwork *sheet = artwork_cache_obtain(request, &key, &args, error);

	artwork_release(notes);
	return sheet;
}

const struct label_sheet *label_sheet_of(const struct artwork *artwork)
{
	return entry_of(artwork)->data;
}
