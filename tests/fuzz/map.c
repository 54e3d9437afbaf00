/*
 * The input is a map: JSON if IS_JSON, else TMX. What follows a form feed is the file "other",
 * which it can name as a tileset, a template or an image.
 */
#include <string.h>

#include "folder.h"
#include "rig.h"
#include "target.h"

#ifndef IS_JSON
#define IS_JSON false
#endif

/* clang-format off */
static const char visit[] =
	REQUEST("wait", {})
	REQUEST("status", {})
	REQUEST("objects", {})
	REQUEST("pick", {"x":20,"y":20})
	REQUEST("scroll-to", {"x":20,"y":25})
	REQUEST("wait", {})
	REQUEST("pick", {"x":15,"y":10})
	REQUEST("route", {"from":{"col":0,"row":0},"to":{"col":3,"row":2}})
	REQUEST("fit", {})
	REQUEST("screenshot", {});
/* clang-format on */

static bool looks_like_json(const uint8_t *data, size_t size)
{
	const uint8_t *brace = memchr(data, '{', size);

	return brace && !memchr(data, '<', (size_t)(brace - data));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const uint8_t *feed = memchr(data, '\f', size);
	size_t length = feed ? (size_t)(feed - data) : size, rest = size - length - (feed != NULL);

	if (looks_like_json(data, length) != IS_JSON)
		return -1;
	folder_write("input", data, length);
	folder_write("other", data + size - rest, rest);
	rig_try_map("input", visit, strlen(visit), size);
	return 0;
}
