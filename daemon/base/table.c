#include "base/table.h"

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
