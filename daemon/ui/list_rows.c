#include "ui/list_rows.h"

#include <string.h>

#include "scene/artwork/cache.h"

enum field {
	ID,
	TEXT,
	DETAIL,
	IMAGE,
	FIELD_COUNT
};

struct copying {
	const json_t *json;
	size_t bytes; /* of all the texts */
	uint64_t ids_hash, hash;

	struct list_rows *rows;
	char *next;
	struct pool scratch;
	struct hash_table by_id, by_image;
};

/* One that is null or left out is empty. */
static const char *field_of(const json_t *row, enum field field)
{
	static const char *const names[FIELD_COUNT] = { "id", "text", "detail", "image" };
	const char *text = json_string_value(json_object_get(row, names[field]));

	return text ? text : "";
}

static const char *copy_text(struct copying *copying, const char *text)
{
	const char *copy = copying->next;

	copying->next = stpcpy(copying->next, text) + 1;
	return copy;
}

static bool note_id(struct copying *copying, struct list_row *row, struct error *error)
{
	const struct list_row *all = copying->rows->all,
			      *other = hash_get(&copying->by_id, hash_text(row->id));

	if (!*row->id)
		return fail(error, ERROR_PARAMS, "rows[%td]: id must not be empty", row - all);
	if (other && strcmp(other->id, row->id) == 0)
		return fail(error, ERROR_PARAMS,
			    "rows[%td] and rows[%td] have the same id, \"%.200s\"", other - all,
			    row - all, row->id);
	return hash_put(&copying->by_id, &copying->scratch, hash_text(row->id), row, error);
}

static bool note_image(struct copying *copying, struct list_row *row, const char *path,
		       struct error *error)
{
	struct list_rows *rows = copying->rows;
	const char **known = hash_get(&copying->by_image, hash_text(path));

	if (!known || strcmp(*known, path) != 0) {
		if (rows->image_count == LIST_MAX_IMAGES)
			return fail(error, ERROR_LIMIT,
				    "rows: a list can have at most %d different images",
				    LIST_MAX_IMAGES);
		known = &rows->images[rows->image_count++];
		*known = copy_text(copying, path);
	}
	row->image = (int32_t)(known - rows->images);
	return hash_put(&copying->by_image, &copying->scratch, hash_text(path), known, error);
}

static bool copy_row(struct copying *copying, const json_t *json, struct error *error)
{
	struct list_row *row = &copying->rows->all[copying->rows->count++];
	const char *detail = field_of(json, DETAIL), *image = field_of(json, IMAGE);

	row->id = copy_text(copying, field_of(json, ID));
	row->text = copy_text(copying, field_of(json, TEXT));
	row->detail = *detail ? copy_text(copying, detail) : NULL;
	row->image = -1;
	copying->rows->has_details |= row->detail != NULL;
	return note_id(copying, row, error) && (!*image || note_image(copying, row, image, error));
}

static bool build(struct cache_entry *entry, const void *args, struct error *error)
{
	struct copying copying = *(const struct copying *)args;
	size_t count = json_array_size(copying.json), images = MIN(count, LIST_MAX_IMAGES);
	struct list_rows *rows = entry->data = copying.rows =
		pool_alloc(&entry->pool, 1, sizeof(*rows), error);
	bool ok = rows &&
		  (rows->all = pool_alloc(&entry->pool, count + 1, sizeof(*rows->all), error)) &&
		  (rows->images =
			   pool_alloc(&entry->pool, images + 1, sizeof(*rows->images), error)) &&
		  (copying.next = pool_alloc(&entry->pool, copying.bytes + 1, 1, error));

	copying.scratch.budget = entry->pool.budget;
	for (size_t i = 0; ok && i < count; i++)
		ok = copy_row(&copying, json_array_get(copying.json, i), error);
	if (ok)
		rows->ids_hash = copying.ids_hash;
	pool_clear(&copying.scratch);
	return ok;
}

struct artwork *artwork_of_rows(struct artwork_request *request, const json_t *rows,
				struct error *error)
{
	static const struct artwork_type type = { .build = build };
	struct copying copying = { .json = rows };
	size_t count = json_array_size(rows);

	if (count > LIST_MAX_ROWS)
		return fail_null(error, ERROR_LIMIT, "rows: a list can have at most %d, not %zu",
				 LIST_MAX_ROWS, count);
	for (size_t i = 0; i < count * FIELD_COUNT; i++) {
		const char *text = field_of(json_array_get(rows, i / FIELD_COUNT), i % FIELD_COUNT);
		uint64_t *hash = i % FIELD_COUNT == ID ? &copying.ids_hash : &copying.hash;

		*hash = hash_combine(*hash, hash_text(text));
		copying.bytes += strlen(text) + 1;
	}
	return artwork_cache_obtain(
		request,
		&(struct cache_key){ &type, .numbers = { count, copying.bytes, copying.ids_hash,
							 copying.hash } },
		&(struct build_args){ .bytes = &copying }, error);
}

const struct list_rows *list_rows_of(const struct artwork *artwork)
{
	return entry_of(artwork)->data;
}
