/* Bringing a display buffer up to date from the ring, with the overlays on top. */
#pragma once

#include "output/output.h"
#include "render/kept.h"
#include "render/overlays.h"

/* What a display buffer holds. */
struct sheet {
	struct offset origin; /* the world pixel at its top left */
	struct kept kept;
	struct stain {
		struct rect rect; /* in world pixels */
		uint64_t version;
	} stains[OVERLAY_COUNT]; /* where each overlay was drawn into it */
};

/* All zeroes knows nothing of the buffers. */
struct presenter {
	struct sheet sheets[OUTPUT_BUFFERS];
	int latest; /* the buffer that was written last */
	struct region missing;
};

/* What is to be shown. */
struct picture {
	struct rect view;
	const struct surface *ring;
	const struct overlays *overlays;
};

/* Notes that these world pixels have changed, and that any outside the view may have. */
void presenter_spoil(struct presenter *presenter, struct rect view, const struct region *damage);

/* Whether the latest buffer shows that picture already. */
bool presenter_is_current(struct presenter *presenter, const struct picture *picture);

/*
 * Writes what the next flip needs, and returns the number of pixels that took. No flip may be under
 * way. `band` is scratch space of BAND_PIXELS.
 */
uint64_t presenter_write(struct presenter *presenter, const struct picture *picture,
			 const struct output *output, uint32_t *band, struct flip *flip);
