#include "rpc/client_memory.h"

#include "base/geometry.h"
#include "protocol/wire.h"

#define RESERVE ((size_t)16 * 1024 * 1024)
#define UNCOUNTED ((size_t)32 * 1024)

/* What a client may leave unread while memory is short, besides what its socket holds. */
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

/* It is short early, so that clients that do not read leave room for those that do. */
static bool is_short(const struct client_memory *memory)
{
	const struct budget *parent = memory->budget.parent;

	return memory->budget.used > RESERVE / 2 + (parent->limit - parent->used) / 8;
}

bool client_memory_holds_back(struct client_memory *memory, size_t unread)
{
	if (unread < SHORT_UNREAD || unread >= WIRE_MAX_UNREAD || !is_short(memory))
		return unread >= WIRE_MAX_UNREAD;
	memory->has_held_back = true;
	return true;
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
	if (memory->has_held_back && !is_short(memory)) {
		memory->has_held_back = false;
		memory->eased(memory);
	}
	return true;
}

struct client_account client_account(struct client_memory *memory)
{
	return (struct client_account){ { resize }, memory };
}
