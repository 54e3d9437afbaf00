#include "nav/astar_queue.h"

void queue_defer(struct queue *queue, struct deferred added)
{
	size_t at = queue->heap_count++;

	for (; at > 0 && queue->heap[(at - 1) / 2].level > added.level; at = (at - 1) / 2)
		queue->heap[at] = queue->heap[(at - 1) / 2];
	queue->heap[at] = added;
}

uint32_t queue_take_deferred(struct queue *queue)
{
	struct deferred *heap = queue->heap, last = heap[--queue->heap_count];
	uint32_t entry = heap[0].entry;
	size_t at = 0;

	for (size_t child; (child = 2 * at + 1) < queue->heap_count; at = child) {
		child += heap[child + 1].level < heap[child].level;
		if (heap[child].level >= last.level)
			break;
		heap[at] = heap[child];
	}
	heap[at] = last;
	return entry;
}

bool queue_make_room(struct queue *queue, struct pool *pool, size_t more, struct error *error)
{
	struct link *links =
		pool_grow(pool, queue->links, queue->link_count + 1 + more, sizeof(*links), error);

	if (!links)
		return false;
	queue->links = links;

	struct deferred *heap =
		pool_grow(pool, queue->heap, queue->heap_count + more, sizeof(*heap), error);

	queue->heap = heap ? heap : queue->heap;
	return heap != NULL;
}
