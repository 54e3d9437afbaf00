/*
 * Memory under the --memory-limit. A pool owns everything that was allocated from it, so whatever
 * is built in one, however far it got, is freed by one call. A pool belongs to one thread at a
 * time; the budget is shared.
 */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <sys/queue.h>

#include "protocol/error.h"

struct budget {
	size_t limit;
	struct budget *parent; /* which must have the room too; or NULL */
	/*
	 * The first so many bytes are not charged to the parent. If any are, only one thread may
	 * use it.
	 */
	size_t exempt;
	bool is_cache; /* nothing is reclaimed for a cache */
	/* Frees something when there is too little left, or returns false. It may be NULL. */
	bool (*reclaim)(void *data, size_t lacking);
	void *data;

	atomic_size_t used;
	atomic_size_t freed;  /* since malloc last returned its free pages to the kernel */
	atomic_uint refusals; /* counts the times that it had too little left */
};

/* Starts as { .budget = budget }. */
struct pool {
	struct budget *budget;
	LIST_HEAD(, pool_block) blocks;
};

/* Half of the machine's memory, or of the cgroup's limit if that is less. */
size_t budget_default_limit(void);

/* Accounts for memory that a library allocates. The caller must return the same amount later. */
bool budget_take(struct budget *budget, size_t size, struct error *error);
void budget_give(struct budget *budget, size_t size);

/* Raises `exempt` to at least that, also while some of the budget is in use. */
void budget_exempt_more(struct budget *budget, size_t exempt);

/* A zeroed array, or NULL. */
void *pool_alloc(struct pool *pool, size_t count, size_t size, struct error *error);
char *pool_strdup(struct pool *pool, const char *text, struct error *error);

/*
 * Makes an array of this pool (or NULL) hold at least `count` elements, in amortised constant time,
 * and returns where it is now. New elements are zeroed. On failure it stays as it was.
 */
void *pool_grow(struct pool *pool, void *array, size_t count, size_t size, struct error *error);

/* Moves a block to another pool of the same budget. */
void pool_adopt(struct pool *pool, void *memory);
void pool_free(struct pool *pool, void *memory);
void pool_clear(struct pool *pool);
