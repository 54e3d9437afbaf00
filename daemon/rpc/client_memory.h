/*
 * The memory of all clients' queues, parsed requests and replies. They have a reserve of their own,
 * so that a full scene can still be asked about and emptied. Past it, they count against the limit.
 */
#pragma once

#include "base/memory_pool.h"
#include "base/timer.h"
#include "protocol/lines.h"

struct client_memory {
	struct budget budget;
	const struct lines_account *growing; /* while that waits for the budget's answer */
	sd_event_source *retry; /* a timer, for the clients that wait for room for a reply */
};

/* One client's. Start it with client_account(). */
struct client_account {
	struct lines_account lines;
	struct client_memory *memory;
};

void client_memory_init(struct client_memory *memory, struct budget *parent);
struct client_account client_account(struct client_memory *memory);

/* What a buffer of that size counts for. A small one is free, so no client can starve another. */
size_t client_memory_counted(size_t size);

/* How much of those counted bytes, if they were freed, would go to whoever is asking for memory. */
size_t client_memory_gain(const struct client_memory *memory, size_t size);

/* Whether to drop the events of a client that has left so many bytes unread. */
bool client_memory_drops_events(const struct client_memory *memory, size_t unread);
