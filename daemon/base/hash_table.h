/* A hash table from 64-bit keys to pointers, in a pool. All zeroes is an empty one. */
#pragma once

#include <stdint.h>

#include "base/memory_pool.h"

struct hash_slot {
	uint64_t key;
	void *value; /* NULL if the slot is free */
};

struct hash_table {
	struct hash_slot *slots;
	size_t count, capacity; /* the capacity is 2 to the power of (64 - shift) */
	int shift;
};

/* The top bits of the result are the best mixed. */
static inline uint64_t hash_mix(uint64_t key)
{
	return key * 0x9e3779b97f4a7c15;
}

static inline uint64_t hash_combine(uint64_t hash, uint64_t number)
{
	hash = hash_mix(hash ^ number);
	return hash ^ hash >> 32;
}

static inline size_t hash_home(const struct hash_table *table, uint64_t key)
{
	return (size_t)(hash_mix(key) >> table->shift);
}

static inline void *hash_get(const struct hash_table *table, uint64_t key)
{
	if (table->count == 0)
		return NULL;

	size_t index = hash_home(table, key);

	while (table->slots[index].value && table->slots[index].key != key)
		index = (index + 1) & (table->capacity - 1);
	return table->slots[index].value;
}

/* Replaces any value that the key had. `value` must not be NULL. */
bool hash_put(struct hash_table *table, struct pool *pool, uint64_t key, void *value,
	      struct error *error);

void hash_remove(struct hash_table *table, uint64_t key);

/* The same three for keys that several values can share, such as the hashes of texts. */
void *hash_next(const struct hash_table *table, uint64_t key, const void *previous);
bool hash_add(struct hash_table *table, struct pool *pool, uint64_t key, void *value,
	      struct error *error);
void hash_remove_value(struct hash_table *table, uint64_t key, const void *value);

/* This is the only call that shrinks a table. */
void hash_release_if_empty(struct hash_table *table, struct pool *pool);

/* FNV-1a. Two texts can have the same key, so the caller must also compare the texts. */
static inline uint64_t hash_text(const char *text)
{
	uint64_t key = 0xcbf29ce484222325;

	for (; *text; text++)
		key = (key ^ (unsigned char)*text) * 0x100000001b3;
	return key;
}

static inline uint64_t hash_key(int32_t high, int32_t low)
{
	return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}
