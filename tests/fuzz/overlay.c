/* The input is an overlay: GPX if IS_GPX, else GeoJSON. */
#include <assert.h>
#include <string.h>

#include "folder.h"
#include "rig.h"
#include "target.h"

#ifndef IS_GPX
#define IS_GPX false
#endif

/* The seeds have a feature named "a". */
/* clang-format off */
static const char visit[] =
	REQUEST("set", {"min_zoom":1e-9})
	REQUEST("overlay", {"id":"all","path":"input"})
	REQUEST("objects", {})
	REQUEST("fit", {"at":"all"})
	REQUEST("screenshot", {})
	REQUEST("pick", {"x":24,"y":16})
	REQUEST("center", {"at":"a","zoom":1})
	REQUEST("screenshot", {})
	REQUEST("pick", {"at":{"object":1}})
	REQUEST("area", {"id":"copy","points":["a"]})
	REQUEST("fit", {"at":{"object":2}})
	REQUEST("screenshot", {});
/* clang-format on */

static bool looks_like_xml(const uint8_t *data, size_t size)
{
	const uint8_t *angle = memchr(data, '<', size);

	return angle && !memchr(data, '{', (size_t)(angle - data));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (looks_like_xml(data, size) != IS_GPX)
		return -1;
	folder_write("input", data, size);

	bool has_loaded = rig_try_map("globe.pmtiles", visit, strlen(visit), size);

	assert(has_loaded);
	return 0;
}
