/* Painting is done in bands: pieces of a rectangle that fit in the processor's cache. */
#pragma once

#include "gfx/canvas.h"

#define BAND_PIXELS (32 * 1024)
/* A band as wide as the screen would be so flat that each tile is visited many times. */
#define BAND_MAX_WIDTH 512

/* The memory that is reused for each band in turn. */
struct band_store {
	const struct kernels *kernels;
	uint32_t pixels[BAND_PIXELS + 16 + IMAGE_SLACK];
};

/*
 * The rectangle has at most BAND_PIXELS, and they start on a cache line. If they fit, rows are
 * whole vectors apart, so that a narrow row does not wait for the store of the row before it.
 */
static inline struct canvas band_for(struct band_store *store, struct rect rect)
{
	int32_t padded = roundup(rect_width(rect), IMAGE_SLACK);
	int32_t stride = padded * rect_height(rect) <= BAND_PIXELS ? padded : rect_width(rect);

	return (struct canvas){ rect, store->pixels + -(uintptr_t)store->pixels % 64 / 4,
				(size_t)stride, store->kernels };
}

struct bands {
	struct rect whole;
	struct size size;
	struct offset next;
	struct band_store *store;
};

static inline struct bands bands_start(struct rect whole, struct band_store *store)
{
	int32_t rows = MAX(rect_height(whole), 1);
	int32_t width = MAX(MIN(rect_width(whole), MAX(BAND_MAX_WIDTH, BAND_PIXELS / rows)), 1);

	return (struct bands){
		whole, { width, BAND_PIXELS / width }, { whole.x0, whole.y0 }, store
	};
}

static inline bool bands_next(struct bands *bands, struct canvas *band)
{
	struct rect rect =
		rect_intersection(rect_at(bands->next.x, bands->next.y, bands->size), bands->whole);

	if (rect_is_empty(rect))
		return false;
	*band = band_for(bands->store, rect);
	bands->next = rect.x1 < bands->whole.x1 ? (struct offset){ rect.x1, rect.y0 }
						: (struct offset){ bands->whole.x0, rect.y1 };
	return true;
}
