/* What the daemon and tilepan-svg say to each other. Both are of one build, on one machine. */
#pragma once

#include <stdint.h>

/* In seconds, for one request. */
#define SVG_TIME_LIMIT 10

struct svg_request {
	uint32_t document; /* its number */
	/* Unless these are 0, its path and its text follow, and it is parsed first. */
	uint32_t path_size, text_size;
	/* The pixels to draw, if any, of the drawing at this many pixels to a user unit. */
	int32_t x, y, width, height;
	uint32_t padding;
	double zoom;
};

/* Unless it has an error, the pixels follow, as premultiplied 0xAARRGGBB. */
struct svg_reply {
	double width, height; /* of the drawing, in user units */
	double own_zoom;      /* at which it has the size that it asks for */
	char error[500];
};
