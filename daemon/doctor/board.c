/* What the kernel was told at boot that bears on the display, and the backlight. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "doctor/report.h"
#include "output/backlight.h"
#include "output/drm/pipeline.h"

#define MIB (1024.0 * 1024)

/* The console keeps a buffer of its own, and panning needs over half as much again. */
void examine_contiguous_memory(struct report *report, const struct pipeline *pipeline)
{
	char text[8192];
	const char *line =
		strstr(file_kernel_text("/proc/meminfo", text, sizeof(text)), "CmaTotal:");
	double total = line ? strtod(line + strlen("CmaTotal:"), NULL) / 1024 : 0;
	double screen = (double)pipeline->mode.hdisplay * pipeline->mode.vdisplay *
			pipeline->format->bytes / MIB;
	double to_copy = ceil(3 * screen), to_pan = ceil(4.2 * screen);

	if (total <= 0)
		return;
	report_note(2,
		    "contiguous memory: CmaTotal is %.0f MiB; with the console, copying takes %.0f "
		    "and panning %.0f",
		    total, to_copy, to_pan);
	if (total < to_pan)
		report_note(2, "%s; put cma=%.0fM on the kernel's command line",
			    total < to_copy ? "it would step down to rgb565 or a smaller mode, "
					      "unless those are named"
					    : "that is too little for panning",
			    exp2(ceil(log2(2 * to_pan))));
}

/* The kernel takes `video=NAME:MODE,OPTIONS` for that connector, and without a name for all. */
static bool turns_console(const char *word, const char *connector)
{
	const char *colon = strchr(word, ':'), *rotate = strstr(word, "rotate=");
	size_t length = strlen(connector);

	if (strncmp(word, "video=", strlen("video=")) != 0 || !rotate ||
	    strtol(rotate + strlen("rotate="), NULL, 10) == 0)
		return false;
	word += strlen("video=");
	return !colon || (strncmp(word, connector, length) == 0 && word + length == colon);
}

void examine_console_rotation(struct report *report, const struct pipeline *pipeline)
{
	char text[4096], *rest = text;

	file_kernel_text("/proc/cmdline", text, sizeof(text));
	for (const char *word; (word = strsep(&rest, " "));) {
		if (!turns_console(word, pipeline->name))
			continue;
		if (pipeline->rotation != ROTATE_0) {
			report_note(2,
				    "%s turns only the console. tilepand turns touches itself, so "
				    "the overlay must have no invx, invy or swapxy for that",
				    word);
			continue;
		}
		report_fault(report,
			     "%s on the kernel's command line turns the console, but not the map",
			     word);
		report_fix("set --rotate as well, and take invx, invy and swapxy out of the "
			   "display's overlay: tilepand turns touches itself");
	}
}

void examine_backlight(struct report *report, const char *connector)
{
	struct backlight_device device;
	struct error error;

	if (backlight_find(&device, connector, &error)) {
		report_note(2, "backlight: %s, with levels from 0 to %d", device.path,
			    device.maximum);
	} else if (!report->config->needs_backlight) {
		report_note(2, "%s", error.message);
	} else {
		report_fault(report, "%s", error.message);
		report_fix("load its driver and run: sudo udevadm trigger -c add -s backlight; or "
			   "leave brightness, idle_dim and blank_by out");
	}
}
