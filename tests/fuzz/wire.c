/* The input is all that one client sends. */
#include <assert.h>

#include "rig.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct budget budget = { .limit = RIG_MEMORY_LIMIT };
	atomic_bool cancelled = false;
	struct error error;
	struct map *map =
		map_load(&budget, &(struct map_request){ .path = "town.tmx" }, &cancelled, &error);

	assert(map);
	rig_run(map, data, size, size);
	rig_await_threads();
	return 0;
}
