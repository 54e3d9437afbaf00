/* A DRM card: which ones there are, opening one, and reading its objects' properties. */
#pragma once

#include <glob.h>
#include <limits.h>
#include <stdint.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "protocol/error.h"

#define CARD_PATTERN "/dev/dri/card[0-9]*"

struct card {
	char path[PATH_MAX];
	char driver[32]; /* the kernel's name for it: "vc4" */
	int fd;		 /* never blocks */
	bool atomic;
	drmModeRes *resources;
	drmModePlaneRes *planes;
};

/* An id of 0 means that the object has no such property. */
struct card_property {
	uint32_t id;
	uint64_t value;
};

/* The paths of all cards, perhaps none. Release them with globfree(), whatever the result. */
bool card_list(glob_t *paths, struct error *error);

/* False if the path exists but is not a card. A missing path is fine: a card may appear later. */
bool card_check_path(const char *path, struct error *error);

/*
 * Fails with ERROR_NO_SUCH if the card is not there or cannot drive a display, and with
 * ERROR_UNREADABLE if it cannot be opened.
 */
struct card *card_open(const char *path, struct error *error);
void card_close(struct card *card);

/* Fills in such an error from an errno, and returns false. */
bool card_fail_to_open(const char *path, int cause, struct error *error);

/* False once it has vanished. */
bool card_answers(const struct card *card);

/* Makes us the card's master until it is closed. Fails with ERROR_NOT_NOW if it has another. */
bool card_claim(const struct card *card, struct error *error);

struct card_property card_property(const struct card *card, uint32_t object, const char *name);
