#include "rpc/client_memory.h"

#include "base/geometry.h"
#include "protocol/wire.h"

#define RESERVE ((size_t)16 * 1024 * 1024)
#define UNCOUNTED ((size_t)32 * 1024)

/* The events that a client may leave unread while memory is short, besides those in its socket. */
#define SHORT_UNREAD ((size_t)8 * 1024)

void client_memory_init(struct client_memory *memory, struct budget *parent)
{
	memory->budget.parent = parent;
	memory->budget.exempt = RESERVE;
	memory->budget.limit = RESERVE + parent->limit / 2;
}

size_t client_memory_counted(size_t size)
{
	return size - MIN(size, UNCOUNTED);
}

size_t client_memory_gain(const struct client_memory *memory, size_t size)
{
	size_t used = memory->budget.used;

	return memory->growing ? size : MIN(size, used - MIN(used, RESERVE));
}

/* Memory is short early, so that subscribers that never read do not use it up in the end. */
bool client_memory_drops_events(const struct client_memory *memory, size_t unread)
{
	const struct budget *parent = memory->budget.parent;
	bool is_short = memory->budget.used > RESERVE / 2 + (parent->limit - parent->used) / 8;

	return unread >= (is_short ? SHORT_UNREAD : WIRE_MAX_UNREAD);
}

static bool resize(struct lines_account *account, size_t from, size_t to)
{
	struct client_memory *memory = CONTAINER_OF(account, struct client_account, lines)->memory;

	from = client_memory_counted(from);
	to = client_memory_counted(to);
	if (to > from) {
		memory->growing = account;

		bool ok = budget_take(&memory->budget, to - from, NULL);

		memory->growing = NULL;
		return ok;
	}
	if (to < from)
		budget_give(&memory->budget, from - to);
	return true;
}

struct client_account client_account(struct client_memory *memory)
{
	return (struct client_account){ { resize }, memory };
}
