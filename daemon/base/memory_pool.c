#include "base/memory_pool.h"

#include <limits.h>
#include <malloc.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define MIB ((size_t)1024 * 1024)
/* Returning less than this to the kernel is not worth a walk through the heap. */
#define UNTRIMMED (2 * MIB)
/* What malloc adds to a block, on average. */
#define MALLOC_OVERHEAD 16

struct pool_block {
	LIST_ENTRY(pool_block) link;
	size_t size;
	alignas(max_align_t) unsigned char bytes[];
};

static bool read_line(const char *path, const char *prefix, char *line, int size)
{
	FILE *file = fopen(path, "re");
	bool found = false;

	if (!file)
		return false;
	while (!found && fgets(line, size, file))
		found = strncmp(line, prefix, strlen(prefix)) == 0;
	fclose(file);
	line[found ? strcspn(line, "\n") : 0] = '\0';
	return found;
}

/* The tightest limit on our cgroup or on one above it. "max" reads as 0, which is none. */
static uint64_t cgroup_limit(void)
{
	char group[PATH_MAX], path[PATH_MAX + 32], line[32];
	uint64_t tightest = UINT64_MAX;

	if (!read_line("/proc/self/cgroup", "0::", group, sizeof(group)))
		return tightest;
	for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
		*end = '\0';
		snprintf(path, sizeof(path), "/sys/fs/cgroup%s/memory.max", group + strlen("0::"));

		uint64_t limit =
			read_line(path, "", line, sizeof(line)) ? strtoull(line, NULL, 10) : 0;

		if (limit > 0)
			tightest = MIN(tightest, limit);
	}
	return tightest;
}

size_t budget_default_limit(void)
{
	uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
	uint64_t limit = cgroup_limit();

	return (size_t)(MIN(MIN(memory, limit), SIZE_MAX) / 2);
}

static size_t parents_share(const struct budget *budget, size_t used)
{
	return used - MIN(used, budget->exempt);
}

/* Pages that were freed stay resident. They must not take the process past the limit. */
static void trim_heap(struct budget *budget, size_t room)
{
	if (budget->freed <= MAX(room, UNTRIMMED))
		return;
	budget->freed = 0;
	malloc_trim(0);
}

/* Returns the budget that has too little left, or NULL. */
static struct budget *charge(struct budget *budget, size_t size, size_t *lacking)
{
	size_t used = atomic_load(&budget->used);

	do {
		if (size > budget->limit - used) {
			*lacking = size - (budget->limit - used);
			return budget;
		}
	} while (!atomic_compare_exchange_weak(&budget->used, &used, used + size));
	if (!budget->parent) {
		trim_heap(budget, budget->limit - used - size);
		return NULL;
	}

	struct budget *full =
		charge(budget->parent,
		       parents_share(budget, used + size) - parents_share(budget, used), lacking);

	if (full)
		budget->used -= size;
	return full;
}

bool budget_take(struct budget *budget, size_t size, struct error *error)
{
	size_t lacking;

	for (struct budget *full; (full = charge(budget, size, &lacking));) {
		if (!budget->is_cache && lacking <= full->used && full->reclaim &&
		    full->reclaim(full->data, lacking))
			continue;
		full->refusals++;
		return fail(error, ERROR_LIMIT,
			    "needs more memory than --memory-limit allows (%zu MiB, of which "
			    "%zu are in use)",
			    full->limit / MIB, full->used / MIB);
	}
	return true;
}

void budget_give(struct budget *budget, size_t size)
{
	for (size_t share = size;; budget = budget->parent) {
		size_t used = atomic_fetch_sub(&budget->used, share);

		if (!budget->parent)
			break;
		share = parents_share(budget, used) - parents_share(budget, used - share);
	}
	/* A sum that wraps round only puts a trim off. */
	budget->freed += size;
}

void budget_exempt_more(struct budget *budget, size_t exempt)
{
	size_t share = parents_share(budget, budget->used);

	if (exempt <= budget->exempt)
		return;
	budget->exempt = exempt;
	budget_give(budget->parent, share - parents_share(budget, budget->used));
}

static struct pool_block *block_of(void *memory)
{
	return (struct pool_block *)((char *)memory - offsetof(struct pool_block, bytes));
}

void *pool_alloc(struct pool *pool, size_t count, size_t size, struct error *error)
{
	size_t header = sizeof(struct pool_block) + MALLOC_OVERHEAD;
	size_t total = count > (SIZE_MAX - header) / size ? SIZE_MAX : header + count * size;

	if (!budget_take(pool->budget, total, error))
		return NULL;

	struct pool_block *block = calloc(1, total - MALLOC_OVERHEAD);

	if (!block) {
		budget_give(pool->budget, total);
		return no_memory(error);
	}
	block->size = total - header;
	LIST_INSERT_HEAD(&pool->blocks, block, link);
	return block->bytes;
}

char *pool_strdup(struct pool *pool, const char *text, struct error *error)
{
	size_t size = strlen(text) + 1;
	char *copy = pool_alloc(pool, size, 1, error);

	return copy ? memcpy(copy, text, size) : NULL;
}

void *pool_grow(struct pool *pool, void *array, size_t count, size_t size, struct error *error)
{
	size_t capacity = array ? block_of(array)->size / size : 0;

	if (array && count <= capacity)
		return array;

	void *grown = pool_alloc(pool, MAX(count, capacity + capacity / 2 + 4), size, error);

	if (grown && array) {
		memcpy(grown, array, capacity * size);
		pool_free(pool, array);
	}
	return grown;
}

void pool_adopt(struct pool *pool, void *memory)
{
	LIST_REMOVE(block_of(memory), link);
	LIST_INSERT_HEAD(&pool->blocks, block_of(memory), link);
}

void pool_free(struct pool *pool, void *memory)
{
	if (!memory)
		return;

	struct pool_block *block = block_of(memory);

	LIST_REMOVE(block, link);
	budget_give(pool->budget, sizeof(*block) + MALLOC_OVERHEAD + block->size);
	free(block);
}

void pool_clear(struct pool *pool)
{
	for (struct pool_block *block = LIST_FIRST(&pool->blocks), *next; block; block = next) {
		next = LIST_NEXT(block, link);
		pool_free(pool, block->bytes);
	}
}
