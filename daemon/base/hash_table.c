#include "base/hash_table.h"

#define FIRST_SHIFT 60

/*
 * The slot of a value that the table has under that key; or with NULL, the free slot for the key.
 */
static size_t slot_of(const struct hash_table *table, uint64_t key, const void *value)
{
	size_t index = hash_home(table, key);

	while (table->slots[index].value != value || (value && table->slots[index].key != key))
		index = (index + 1) & (table->capacity - 1);
	return index;
}

static bool grow(struct hash_table *table, struct pool *pool, struct error *error)
{
	struct hash_table grown = { .count = table->count };

	grown.shift = table->slots ? table->shift - 1 : FIRST_SHIFT;
	grown.capacity = (size_t)1 << (64 - grown.shift);
	grown.slots = pool_alloc(pool, grown.capacity, sizeof(*grown.slots), error);
	if (!grown.slots)
		return false;
	for (size_t i = 0; table->slots && i < table->capacity; i++) {
		if (table->slots[i].value)
			grown.slots[slot_of(&grown, table->slots[i].key, NULL)] = table->slots[i];
	}
	pool_free(pool, table->slots);
	*table = grown;
	return true;
}

bool hash_add(struct hash_table *table, struct pool *pool, uint64_t key, void *value,
	      struct error *error)
{
	if (table->count >= table->capacity / 2 && !grow(table, pool, error))
		return false;
	table->slots[slot_of(table, key, NULL)] = (struct hash_slot){ key, value };
	table->count++;
	return true;
}

bool hash_put(struct hash_table *table, struct pool *pool, uint64_t key, void *value,
	      struct error *error)
{
	hash_remove(table, key);
	return hash_add(table, pool, key, value, error);
}

void *hash_next(const struct hash_table *table, uint64_t key, const void *previous)
{
	size_t index = slot_of(table, key, previous);

	do
		index = (index + 1) & (table->capacity - 1);
	while (table->slots[index].value && table->slots[index].key != key);
	return table->slots[index].value;
}

void hash_remove(struct hash_table *table, uint64_t key)
{
	hash_remove_value(table, key, hash_get(table, key));
}

/* Entries that were pushed past its slot move up, so that no search stops too early. */
void hash_remove_value(struct hash_table *table, uint64_t key, const void *value)
{
	if (!value)
		return;

	size_t mask = table->capacity - 1, gap = slot_of(table, key, value);

	for (size_t i = (gap + 1) & mask; table->slots[i].value; i = (i + 1) & mask) {
		if (((i - hash_home(table, table->slots[i].key)) & mask) >= ((i - gap) & mask)) {
			table->slots[gap] = table->slots[i];
			gap = i;
		}
	}
	table->slots[gap].value = NULL;
	table->count--;
}

void hash_release_if_empty(struct hash_table *table, struct pool *pool)
{
	if (table->count > 0)
		return;
	pool_free(pool, table->slots);
	*table = (struct hash_table){ 0 };
}
