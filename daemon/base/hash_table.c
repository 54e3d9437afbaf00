#include "base/hash_table.h"

#define FIRST_SHIFT 60

static bool grow(struct table *table, struct pool *pool, struct error *error)
{
	struct table grown = { .count = table->count };

	grown.shift = table->slots ? table->shift - 1 : FIRST_SHIFT;
	grown.capacity = (size_t)1 << (64 - grown.shift);
	grown.slots = pool_alloc(pool, grown.capacity, sizeof(*grown.slots), error);
	if (!grown.slots)
		return false;
	for (size_t i = 0; table->slots && i < table->capacity; i++) {
		if (table->slots[i].value)
			*table_slot(&grown, table->slots[i].key) = table->slots[i];
	}
	pool_free(pool, table->slots);
	*table = grown;
	return true;
}

bool table_put(struct table *table, struct pool *pool, uint64_t key, void *value,
	       struct error *error)
{
	if (table->count >= table->capacity / 2 && !grow(table, pool, error))
		return false;

	struct table_slot *slot = table_slot(table, key);

	table->count += !slot->value;
	*slot = (struct table_slot){ key, value };
	return true;
}

/* Those after it that were pushed past its slot move up, so that no search stops short. */
void table_remove(struct table *table, uint64_t key)
{
	if (!table_get(table, key))
		return;

	size_t mask = table->capacity - 1, gap = (size_t)(table_slot(table, key) - table->slots);

	for (size_t i = (gap + 1) & mask; table->slots[i].value; i = (i + 1) & mask) {
		if (((i - table_home(table, table->slots[i].key)) & mask) >= ((i - gap) & mask)) {
			table->slots[gap] = table->slots[i];
			gap = i;
		}
	}
	table->slots[gap].value = NULL;
	table->count--;
}

void table_release_if_empty(struct table *table, struct pool *pool)
{
	if (table->count > 0)
		return;
	pool_free(pool, table->slots);
	*table = (struct table){ 0 };
}
