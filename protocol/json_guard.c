#include "protocol/json_guard.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Logs the address of each malloc() and free(). One that appears an odd number of times is live. */
struct journal {
	jmp_buf way_out;
	void **entries;
	size_t count, capacity;
	void *first_entries[256];
};

/* This is a global because jansson's allocator takes no context argument. */
static _Thread_local struct journal *current;

static void make_room(struct journal *journal)
{
	if (journal->count < journal->capacity)
		return;

	bool is_first = journal->entries == journal->first_entries;
	void **entries = reallocarray(is_first ? NULL : journal->entries, 2 * journal->capacity,
				      sizeof(*entries));

	if (!entries)
		longjmp(journal->way_out, 1);
	if (is_first)
		memcpy(entries, journal->first_entries, sizeof(journal->first_entries));
	journal->entries = entries;
	journal->capacity *= 2;
}

static void *guarded_malloc(size_t size)
{
	struct journal *journal = current;

	if (!journal)
		return malloc(size);
	make_room(journal);

	void *block = malloc(size);

	if (!block)
		longjmp(journal->way_out, 1);
	journal->entries[journal->count++] = block;
	return block;
}

static void guarded_free(void *block)
{
	struct journal *journal = current;

	if (journal) {
		make_room(journal);
		journal->entries[journal->count++] = block;
	}
	free(block);
}

void json_guard_install(void)
{
	json_set_alloc_funcs(guarded_malloc, guarded_free);
}

static int compare_addresses(const void *a, const void *b)
{
	uintptr_t first = (uintptr_t) * (void *const *)a, second = (uintptr_t) * (void *const *)b;

	return (first > second) - (first < second);
}

static void free_live_blocks(struct journal *journal)
{
	qsort(journal->entries, journal->count, sizeof(*journal->entries), compare_addresses);
	for (size_t i = 0; i < journal->count; i++) {
		if (i + 1 < journal->count && journal->entries[i] == journal->entries[i + 1])
			i++;
		else
			free(journal->entries[i]);
	}
}

/* This is a separate function, because longjmp() loses the locals of setjmp()'s caller. */
__attribute__((noinline)) static bool attempt(struct journal *journal, void *(*work)(void *data),
					      void *data, void **result)
{
	if (setjmp(journal->way_out))
		return false;
	*result = work(data);
	return true;
}

bool json_guard(void *(*work)(void *data), void *data, void **result)
{
	struct journal journal;

	journal.entries = journal.first_entries;
	journal.count = 0;
	journal.capacity = sizeof(journal.first_entries) / sizeof(*journal.entries);
	*result = NULL;
	current = &journal;

	bool ok = attempt(&journal, work, data, result);

	current = NULL;
	if (!ok)
		free_live_blocks(&journal);
	if (journal.entries != journal.first_entries)
		free(journal.entries);
	return ok;
}

struct loading {
	const char *text;
	size_t length, flags;
	json_error_t why;
};

static void *load(void *data)
{
	struct loading *loading = data;

	return json_loadb(loading->text, loading->length, loading->flags, &loading->why);
}

json_t *json_guard_load(const char *text, size_t length, size_t flags, struct error *error)
{
	struct loading loading = { .text = text, .length = length, .flags = flags };
	void *value;

	if (!json_guard(load, &loading, &value))
		return no_memory(error);
	if (!value)
		error_set(error, ERROR_PARSE, "invalid JSON at byte %d: %s", loading.why.position,
			  loading.why.text);
	return value;
}

size_t json_guard_tree_size(const char *text, size_t length)
{
	size_t size = 2 * length;

	for (size_t i = 0; i < length; i++) {
		if (text[i] == ',' || text[i] == ':')
			size += 80;
		else if (text[i] == '{' || text[i] == '[')
			size += 288;
	}
	return size;
}

struct dumping {
	const json_t *value;
	size_t flags;
};

static void *dump(void *data)
{
	const struct dumping *dumping = data;

	return json_dumps(dumping->value, dumping->flags);
}

char *json_guard_dump(const json_t *value, size_t flags)
{
	void *text;

	json_guard(dump, &(struct dumping){ value, flags }, &text);
	return text;
}

json_t *json_guard_copy(json_t *object)
{
	json_t *copy = json_object();

	if (json_object_update(copy, object) == 0)
		return copy;
	json_decref(copy);
	return NULL;
}
