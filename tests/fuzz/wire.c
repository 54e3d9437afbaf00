/* The input is all that one client sends. */
#include <assert.h>

#include "rig.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	bool has_loaded = rig_try_map("town.tmx", data, size, size);

	assert(has_loaded);
	return 0;
}
