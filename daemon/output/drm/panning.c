#include "output/drm/panning.h"

#include <string.h>

#include "output/drm/modes.h"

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

bool panning_is_wanted(const struct card *card, enum present present)
{
	return present == PRESENT_PAN || (present == PRESENT_AUTO && panning_is_trusted(card));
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

bool panning_plan(const struct card *card, struct size screen, struct size *buffer,
		  struct error *error)
{
	*buffer = size_with_margin(screen, largest_buffer(card, screen));
	if (!card->atomic)
		return fail(error, ERROR_INVALID, "%s is driven without atomic commits",
			    card->path);
	if (buffer->width <= screen.width && buffer->height <= screen.height)
		return fail(error, ERROR_LIMIT,
			    "%s has no room for a margin: its buffers are at most %ux%u",
			    card->path, card->resources->max_width, card->resources->max_height);
	return true;
}

bool panning_make_buffers(struct scanout *scanout, struct error *error)
{
	struct size screen = mode_size(&scanout->target.pipeline.mode), size;

	if (!panning_plan(scanout->card, screen, &size, error))
		return false;
	if (scanout_make_buffers(scanout, size, error))
		return true;
	return size.width > screen.width && size.height > screen.height &&
	       scanout_make_buffers(scanout, (struct size){ screen.width, size.height }, error);
}
