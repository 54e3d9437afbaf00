#include "base/memory_pool.h"

#include <limits.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define MIB ((size_t)1024 * 1024)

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

bool budget_take(struct budget *budget, size_t size, struct error *error)
{
	size_t used = atomic_load(&budget->used);

	do {
		if (size > budget->limit - used) {
			budget->refusals++;
			return fail(
				error, ERROR_LIMIT,
				"needs more memory than --memory-limit allows (%zu MiB, of which "
				"%zu are in use)",
				budget->limit / MIB, used / MIB);
		}
	} while (!atomic_compare_exchange_weak(&budget->used, &used, used + size));
	if (!budget->parent || budget_take(budget->parent, size, error))
		return true;
	budget->used -= size;
	return false;
}

void budget_give(struct budget *budget, size_t size)
{
	for (; budget; budget = budget->parent)
		budget->used -= size;
}

static struct pool_block *block_of(void *memory)
{
	return (struct pool_block *)((char *)memory - offsetof(struct pool_block, bytes));
}

void *pool_alloc(struct pool *pool, size_t count, size_t size, struct error *error)
{
	size_t header = sizeof(struct pool_block);
	size_t total = count > (SIZE_MAX - header) / size ? SIZE_MAX : header + count * size;

	if (!budget_take(pool->budget, total, error))
		return NULL;

	struct pool_block *block = calloc(1, total);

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
	budget_give(pool->budget, sizeof(*block) + block->size);
	free(block);
}

void pool_clear(struct pool *pool)
{
	for (struct pool_block *block = LIST_FIRST(&pool->blocks), *next; block; block = next) {
		next = LIST_NEXT(block, link);
		pool_free(pool, block->bytes);
	}
}
