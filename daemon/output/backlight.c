#include "output/backlight.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/fb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

#define FOLDER "/sys/class/backlight"
#define DIM_DIVISOR 4

struct attribute {
	char text[320];
};

static struct attribute path_of(const struct backlight_device *device, const char *name)
{
	struct attribute path;

	snprintf(path.text, sizeof(path.text), "%s/%s", device->path, name);
	return path;
}

static struct attribute read_text(const struct backlight_device *device, const char *name)
{
	struct attribute value;

	file_kernel_text(path_of(device, name).text, value.text, sizeof(value.text));
	return value;
}

static int read_number(const struct backlight_device *device, const char *name)
{
	return (int)clamp(strtod(read_text(device, name).text, NULL), 0, INT32_MAX);
}

/* A number below 0 only tries whether it may be written. */
static bool write_number(const struct backlight_device *device, const char *name, int number,
			 struct error *error)
{
	struct attribute path = path_of(device, name);
	int fd = open(path.text, O_WRONLY | O_CLOEXEC | (number < 0 ? 0 : O_TRUNC));
	bool ok = fd >= 0 && (number < 0 || dprintf(fd, "%d\n", number) > 0);

	if (!ok)
		error_set(error, ERROR_NOT_NOW, "cannot write the backlight's %s: %s%s", path.text,
			  strerror(errno),
			  errno == EACCES
				  ? " (the group \"video\" may, after tilepan's udev rule has run)"
				  : "");
	if (fd >= 0)
		close(fd);
	return ok;
}

/* The kernel's manual ranks the types. Raspberry Pi's kernel also names the connector. */
static int rank_of(const struct backlight_device *device, const char *connector)
{
	struct attribute type = read_text(device, "type"), name = read_text(device, "display_name");

	if (*name.text)
		return strcmp(name.text, connector) == 0 ? 4 : 0;
	return strcmp(type.text, "firmware") == 0 ? 3 : strcmp(type.text, "platform") == 0 ? 2 : 1;
}

bool backlight_find(struct backlight_device *device, const char *connector, struct error *error)
{
	struct backlight_device each, best = { 0 };
	glob_t folders = { 0 };
	int best_rank = 0;

	glob(FOLDER "/*", 0, NULL, &folders);
	for (size_t i = 0; i < folders.gl_pathc; i++) {
		snprintf(each.path, sizeof(each.path), "%s", folders.gl_pathv[i]);
		each.maximum = read_number(&each, "max_brightness");

		int rank = each.maximum > 0 ? rank_of(&each, connector) : 0;

		best = rank > best_rank ? each : best;
		best_rank = MAX(best_rank, rank);
	}
	globfree(&folders);
	if (best_rank == 0)
		return fail(error, ERROR_NOT_NOW,
			    "there is no backlight for this display in " FOLDER);
	if (!write_number(&best, "brightness", -1, error))
		return false;
	*device = best;
	return true;
}

/* A brightness above 0 is never rounded to darkness. */
static int usual_level(const struct backlight *backlight, double brightness)
{
	const struct backlight_device *device = &backlight->device;

	if (!isnan(brightness))
		return (int)fmax(round(brightness * device->maximum), brightness > 0);
	return backlight->is_lowered ? backlight->usual_level : read_number(device, "brightness");
}

/* Some backlights still glow at level 0, and others have no switch, so darkness takes both. */
static bool write_state(struct backlight *backlight, struct light light, bool dark,
			struct error *error)
{
	const struct backlight_device *device = &backlight->device;
	int usual = usual_level(backlight, light.brightness);
	int level = dark ? 0 : light.is_dimmed ? MAX(usual / DIM_DIVISOR, usual > 0) : usual;

	if ((dark != backlight->is_dark || level != read_number(device, "brightness")) &&
	    !write_number(device, "brightness", level, error))
		return false;
	if (dark != backlight->is_dark)
		write_number(device, "bl_power", dark ? FB_BLANK_POWERDOWN : FB_BLANK_UNBLANK,
			     NULL);
	backlight->usual_level = usual;
	backlight->is_lowered = dark || light.is_dimmed;
	backlight->is_dark = dark;
	return true;
}

bool backlight_apply(struct backlight *backlight, const char *connector, struct light light,
		     bool dark, struct error *error)
{
	struct backlight_device *device = &backlight->device;

	if (!light_needs_backlight(light) && !backlight->is_lowered)
		return true;
	if (device->maximum == 0) {
		if (!backlight_find(device, connector, error))
			return false;
		snprintf(backlight->connector, sizeof(backlight->connector), "%s", connector);
		/* A daemon that was killed in the dark has left it so. */
		if (light.blanks && read_number(device, "brightness") == 0) {
			backlight->is_lowered = backlight->is_dark = true;
			backlight->usual_level = device->maximum;
		}
	}
	if (write_state(backlight, light, dark, error))
		return true;
	device->maximum = 0;
	return false;
}

void backlight_release(struct backlight *backlight, const char *connector)
{
	if (backlight->device.maximum == 0 || strcmp(backlight->connector, connector) == 0)
		return;
	if (backlight->is_lowered)
		write_state(backlight, LIGHT_LEFT_ALONE, false, NULL);
	*backlight = (struct backlight){ 0 };
}
