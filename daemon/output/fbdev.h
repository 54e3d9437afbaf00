/* A display that has only /dev/fbN. Frames are drawn in RAM, and what changed is copied to it. */
#pragma once

#include <linux/fb.h>

#include "output/output.h"

#define FBDEV_REASON                                                                               \
	"a framebuffer is taken while no DRM card has a display; --device overrides that"

struct fbdev {
	char path[256], name[16]; /* the second is "fb0" */
	int fd;
	struct fb_fix_screeninfo fixed;
	struct fb_var_screeninfo variable;
	struct size size;
	const struct pixel_format *format; /* to draw in */

	uint8_t *memory; /* NULL until it is started */
	size_t length;
	uint8_t *found; /* the pixels that it showed before, or NULL */
	bool has_frame, is_dark;
};

/* Whether the path is a framebuffer, or would be one by its name. */
bool fbdev_is_path(const char *path);

/*
 * Opens the config's device, or else the first that suits it, and changes nothing yet. While there
 * is any DRM card, the framebuffers that such cards emulate do not suit. With none, the error is
 * ERROR_NO_SUCH.
 */
struct fbdev *fbdev_find(const struct output_config *config, struct error *error);
bool fbdev_start(struct fbdev *fbdev, struct error *error);

/* Puts back what it showed. Takes NULL. */
void fbdev_destroy(struct fbdev *fbdev);

/* False if it has gone, or has another mode. */
bool fbdev_check(const struct fbdev *fbdev, struct error *error);

/* `damage` is as in a flip. */
void fbdev_show(struct fbdev *fbdev, const struct surface *frame, const struct region *damage,
		bool dark);

double fbdev_hz(const struct fbdev *fbdev);
