#include "output/drm/panning.h"

#include <string.h>

#include "output/drm/modes.h"
#include "output/margin.h"

/* imx-drm is left out: its window must start at a multiple of 8 bytes, which not every row does. */
static const struct driver {
	const char *name; /* in its struct drm_driver, which is not always its module's */
	bool vertical_only;
} drivers[] = {
	{ "i915", false },
	{ "meson", false },
	{ "rockchip", false },
	{ "sun4i-drm", false },
	{ "vc4", false },
	{ "virtio_gpu", false },
	/* It takes a new pitch only with a new mode, and ours is often the console's. */
	{ "imx-lcdif", true },
	/* These read each row straight after the one before. */
	{ "mxsfb-drm", true },
	{ "tilcdc", true },
};

static const struct driver *find_driver(const struct card *card)
{
	for (size_t i = 0; i < LENGTH(drivers); i++)
		if (strcmp(drivers[i].name, card->driver) == 0)
			return &drivers[i];
	return NULL;
}

bool panning_is_trusted(const struct card *card)
{
	return find_driver(card) != NULL;
}

static struct size largest_buffer(const struct card *card, struct size screen)
{
	const struct driver *driver = find_driver(card);
	struct size limit = { (int32_t)MIN(card->resources->max_width, INT32_MAX),
			      (int32_t)MIN(card->resources->max_height, INT32_MAX) };

	if (driver && driver->vertical_only)
		limit.width = screen.width;
	return limit;
}

bool panning_make_buffers(struct scanout *scanout, struct error *error)
{
	const struct card *card = scanout->card;
	struct size screen = mode_size(&scanout->target.pipeline.mode);
	struct size size = size_with_margin(screen, largest_buffer(card, screen));
	bool across = size.width > screen.width, down = size.height > screen.height;

	if (!card->atomic)
		return fail(error, ERROR_INVALID, "%s is driven without atomic commits",
			    card->path);
	if (!across && !down)
		return fail(error, ERROR_LIMIT,
			    "%s has no room for a margin: its buffers are at most %ux%u",
			    card->path, card->resources->max_width, card->resources->max_height);
	if (scanout_make_buffers(scanout, size, error))
		return true;
	size.width = screen.width;
	return across && down && scanout_make_buffers(scanout, size, error);
}
