/*
 * A search's priority queue, lowest level first. A step across an edge raises the level by 0, 1 or
 * 2, so a ring of stacks does for most entries. Only the others are deferred to a heap.
 */
#pragma once

#include <stdint.h>

#include "base/memory_pool.h"

#define STACK_COUNT 64

/* The stacks, and the spare links, are lists in one array. Link 0 ends each. */
struct link {
	uint32_t entry, next;
};

struct deferred {
	int64_t level;
	uint32_t entry;
};

/* All zeroes is empty, and has room for nothing. */
struct queue {
	int64_t level;		    /* of the entry that was last taken */
	uint32_t tops[STACK_COUNT]; /* indexed by level, as a ring */
	uint64_t filled;	    /* a bit for each stack that has entries, this level's lowest */
	struct link *links;
	uint32_t link_count, spare;
	struct deferred *heap;
	size_t heap_count;
};

bool queue_make_room(struct queue *queue, struct pool *pool, size_t more, struct error *error);

/* Adds an entry at any level that is not below the queue's level. */
void queue_defer(struct queue *queue, struct deferred added);
uint32_t queue_take_deferred(struct queue *queue);

/* Adds an entry `rise` above the queue's level. `rise` is less than STACK_COUNT. */
static inline void queue_add(struct queue *queue, int64_t rise, uint32_t entry)
{
	uint32_t *top = &queue->tops[(uint64_t)(queue->level + rise) % STACK_COUNT];
	uint32_t added = queue->spare ? queue->spare : ++queue->link_count;

	queue->spare = queue->links[added].next;
	queue->links[added] = (struct link){ entry, *top };
	*top = added;
	queue->filled |= (uint64_t)1 << rise;
}

/* Takes the newest entry of the lowest level, so on open ground the search goes straight on. */
static inline bool queue_take(struct queue *queue, uint32_t *entry)
{
	int rise = queue->filled ? __builtin_ctzll(queue->filled) : 0;

	if (queue->heap_count > 0 &&
	    (!queue->filled || queue->heap[0].level < queue->level + rise)) {
		queue->filled >>= queue->filled ? queue->heap[0].level - queue->level : 0;
		queue->level = queue->heap[0].level;
		*entry = queue_take_deferred(queue);
		return true;
	}
	if (!queue->filled)
		return false;
	queue->level += rise;

	uint32_t *top = &queue->tops[(uint64_t)queue->level % STACK_COUNT], taken = *top;
	struct link *link = &queue->links[taken];

	*entry = link->entry;
	*top = link->next;
	queue->filled = queue->filled >> rise ^ (*top == 0);
	link->next = queue->spare;
	queue->spare = taken;
	return true;
}
