/*
 * The process that draws SVG (see svg_helper/). It is started when it is needed, and again after it
 * has died. Any thread may ask, and they take turns.
 */
#pragma once

#include "base/box.h"
#include "gfx/image.h"

#define SVG_MAX_MIB 64

/* An SVG's file, kept so that each new process can be given the same. */
struct svg_file {
	const char *path;
	const uint8_t *text;
	size_t size;
};

/* Starts as { file }, and belongs to the first helper that it is given to. */
struct svg_document {
	struct svg_file file;
	struct vertex size; /* these three are set by svg_helper_measure() */
	double own_zoom;

	uint32_t number;
	unsigned process; /* the count of the one that has parsed it, or 0 */
	/* Drawing it at this zoom has run out of time, so no other part is tried. Or 0. */
	double slow_zoom;
};

/* A process may use as much memory again as the budget's limit, within bounds. */
struct svg_helper *svg_helper_create(const struct budget *budget, struct error *error);
struct svg_helper *svg_helper_hold(struct svg_helper *helper);
void svg_helper_release(struct svg_helper *helper); /* takes NULL */

/* Both are slow, and give up soon after `*cancelled` is set. That may be NULL. */
bool svg_helper_measure(struct svg_helper *helper, struct svg_document *document,
			const atomic_bool *cancelled, struct error *error);
/* Fills the image with the pixels from that corner on. */
bool svg_helper_draw(struct svg_helper *helper, struct svg_document *document, double zoom,
		     struct offset corner, struct image *image, const atomic_bool *cancelled,
		     struct error *error);
