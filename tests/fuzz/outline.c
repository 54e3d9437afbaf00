/* The input is an SVG. It is a floor's `data`, so its outlines are read and nothing draws it. */
#include <string.h>

#include "folder.h"
#include "rig.h"
#include "target.h"

static const char site[] = "[A]\nmap = one.png\ndata = input.svg\ncell_size = 1\n"
			   "[B]\nmap = RGB.png\ndata = input.svg\ncell_size = 4\n";

/* clang-format off */
static const char visit[] =
	REQUEST("objects", {})
	REQUEST("pick", {"at":{"object":1}})
	REQUEST("area", {"id":"a","points":[{"object":1}]})
	REQUEST("block", {"name":"it"})
	REQUEST("route", {"from":{"x":0,"y":0},"to":{"x":20,"y":20,"floor":"B"},"id":"r"})
	REQUEST("floor", {"name":"B"})
	REQUEST("route", {"from":{"object":1},"to":"it","over":"cells","smooth":true})
	REQUEST("wait", {});
/* clang-format on */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	folder_write("input.site", site, strlen(site));
	folder_write("input.svg", data, size);
	rig_try_map("input.site", visit, strlen(visit), size);
	return 0;
}
