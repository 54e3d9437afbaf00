/* The input is a PMTiles file; or if IS_DZI, a .dzi whose folder of tiles seeds.py has made. */
#include <string.h>

#include "folder.h"
#include "rig.h"
#include "target.h"

#ifndef IS_DZI
#define IS_DZI false
#endif

/* clang-format off */
static const char visit[] =
	REQUEST("status", {})
	REQUEST("screenshot", {})
	REQUEST("pick", {"x":20,"y":20})
	REQUEST("center", {"at":{"col":1,"row":1},"zoom":1})
	REQUEST("screenshot", {})
	REQUEST("set", {"min_zoom":1e-9})
	REQUEST("zoom", {"factor":0.1})
	REQUEST("screenshot", {})
	REQUEST("fit", {})
	REQUEST("screenshot", {})
	REQUEST("stats", {});
/* clang-format on */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *path = IS_DZI ? "input.dzi" : "input.pmtiles";

	folder_write(path, data, size);
	rig_try_map(path, visit, strlen(visit), size);
	return 0;
}
