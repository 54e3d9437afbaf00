#include "output/drm/card.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define CARD_MAJOR 226

static int is_fatal(const char *path, int cause)
{
	return cause != ENOENT;
}

bool card_list(glob_t *paths, struct error *error)
{
	*paths = (glob_t){ 0 };

	int status = glob(CARD_PATTERN, 0, is_fatal, paths);

	return status == 0 || status == GLOB_NOMATCH ||
	       fail(error, ERROR_UNREADABLE, "cannot list " DRM_DIR_NAME ": %s", strerror(errno));
}

bool card_check_path(const char *path, struct error *error)
{
	struct stat status;

	if (!*path || strlen(path) >= PATH_MAX)
		return fail(error, ERROR_PARAMS, "the card's path is %s",
			    *path ? "too long" : "empty");
	if (stat(path, &status) < 0 ||
	    (S_ISCHR(status.st_mode) && major(status.st_rdev) == CARD_MAJOR))
		return true;
	return fail(error, ERROR_PARAMS,
		    "%s is not a DRM card or a framebuffer, such as " DRM_DIR_NAME
		    "/card0 or /dev/fb0",
		    path);
}

static bool atomic_is_forbidden(void)
{
	const char *value = getenv("TILEPAN_NO_ATOMIC");

	return value && *value && strcmp(value, "0") != 0;
}

bool card_fail_to_open(const char *path, int cause, struct error *error)
{
	bool absent = cause == ENOENT || cause == ENODEV || cause == ENXIO;

	return fail(error, absent ? ERROR_NO_SUCH : ERROR_UNREADABLE, "cannot open %s: %s%s", path,
		    strerror(cause),
		    cause == EACCES ? " (is this user in the group \"video\"?)" : "");
}

static bool open_node(struct card *card, struct error *error)
{
	card->fd = open(card->path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	return card->fd >= 0 || card_fail_to_open(card->path, errno, error);
}

static void read_driver(struct card *card)
{
	drmVersion *version = drmGetVersion(card->fd);

	snprintf(card->driver, sizeof(card->driver), "%s",
		 version && version->name ? version->name : "unknown");
	drmFreeVersion(version);
}

static bool read_objects(struct card *card, struct error *error)
{
	uint64_t has_dumb_buffers = 0;

	read_driver(card);
	/* Even the legacy calls need the primary plane, for its list of formats. */
	drmSetClientCap(card->fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
	card->atomic =
		!atomic_is_forbidden() && drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
	errno = 0;
	card->resources = drmModeGetResources(card->fd);
	card->planes = drmModeGetPlaneResources(card->fd);
	if ((!card->resources || !card->planes) && errno == ENOMEM)
		return fail_memory(error);
	drmGetCap(card->fd, DRM_CAP_DUMB_BUFFER, &has_dumb_buffers);
	if (!card->resources || !card->planes || !has_dumb_buffers)
		return fail(error, ERROR_NO_SUCH, "%s cannot drive a display", card->path);
	return true;
}

struct card *card_open(const char *path, struct error *error)
{
	struct card *card = calloc(1, sizeof(*card));

	if (!card)
		return no_memory(error);
	snprintf(card->path, sizeof(card->path), "%s", path);
	if (open_node(card, error) && read_objects(card, error))
		return card;
	card_close(card);
	return NULL;
}

void card_close(struct card *card)
{
	if (!card)
		return;
	drmModeFreePlaneResources(card->planes);
	drmModeFreeResources(card->resources);
	if (card->fd >= 0)
		close(card->fd);
	free(card);
}

/*
 * The first process to open a card is its master. Without privileges there is no other way to
 * become master, so after a refusal the caller must close the card before it tries again.
 */
bool card_claim(const struct card *card, struct error *error)
{
	return drmIsMaster(card->fd) ||
	       fail(error, ERROR_NOT_NOW, "%s is in use by another program", card->path);
}

bool card_answers(const struct card *card)
{
	return drmGetCap(card->fd, DRM_CAP_DUMB_BUFFER, &(uint64_t){ 0 }) == 0;
}

struct card_property card_property(const struct card *card, uint32_t object, const char *name)
{
	drmModeObjectProperties *all =
		drmModeObjectGetProperties(card->fd, object, DRM_MODE_OBJECT_ANY);
	struct card_property found = { 0 };

	for (uint32_t i = 0; all && !found.id && i < all->count_props; i++) {
		drmModePropertyRes *property = drmModeGetProperty(card->fd, all->props[i]);

		if (property && strcmp(property->name, name) == 0)
			found = (struct card_property){ all->props[i], all->prop_values[i] };
		drmModeFreeProperty(property);
	}
	drmModeFreeObjectProperties(all);
	return found;
}
