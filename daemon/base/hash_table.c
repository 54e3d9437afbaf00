#include "base/hash_table.h"

#define FIRST_SHIFT 60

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
			*hash_table_slot(&grown, table->slots[i].key) = table->slots[i];
	}
	pool_free(pool, table->slots);
	*table = grown;
	return true;
}

bool hash_table_put(struct hash_table *table, struct pool *pool, uint64_t key, void *value,
		    struct error *error)
{
	if (table->count >= table->capacity / 2 && !grow(table, pool, error))
		return false;

	struct hash_table_slot *slot = hash_table_slot(table, key);

	table->count += !slot->value;
	*slot = (struct hash_table_slot){ key, value };
	return true;
}

/* Later entries that were displaced past the slot move back, so that searches still find them. */
void hash_table_remove(struct hash_table *table, uint64_t key)
{
	if (!hash_table_get(table, key))
		return;

	size_t mask = table->capacity - 1,
	       gap = (size_t)(hash_table_slot(table, key) - table->slots);

	for (size_t i = (gap + 1) & mask; table->slots[i].value; i = (i + 1) & mask) {
		if (((i - hash_table_home(table, table->slots[i].key)) & mask) >=
		    ((i - gap) & mask)) {
			table->slots[gap] = table->slots[i];
			gap = i;
		}
	}
	table->slots[gap].value = NULL;
	table->count--;
}

void hash_table_release_if_empty(struct hash_table *table, struct pool *pool)
{
	if (table->count > 0)
		return;
	pool_free(pool, table->slots);
	*table = (struct hash_table){ 0 };
}
