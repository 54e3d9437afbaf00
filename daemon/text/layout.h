/* Text drawn into an image, through pango. It is never markup. */
#pragma once

#include "gfx/image.h"

enum text_align {
	ALIGN_START,
	ALIGN_CENTER,
	ALIGN_END,
	ALIGN_JUSTIFY,
	ALIGN_NATURAL, /* at the side that its script starts on; centred if the lines disagree */
};

struct text_style {
	const char *text, *family;
	int32_t pixel_size;
	uint32_t color; /* 0xAARRGGBB, not premultiplied */
	bool bold, italic, underline, strikeout, kerning, wrap;
	enum text_align across, down;
	/* Text that needs more lines, or more pixels of height, ends in an ellipsis. 0 is any. */
	int32_t max_lines, max_height;
	/*
	 * Large letters are scaled from one font, unhinted, and cannot be underlined or struck out.
	 * Otherwise each size is a font, which takes milliseconds to make and 170 KiB to keep.
	 */
	bool is_of_any_size;
};

/* Text is aligned in it, and cut to it. It is turned about its top left corner, (x, y). */
struct text_box {
	double x, y, width, height, degrees;
};

/* The fonts, for one thread at a time. The first drawing makes it, so start with NULL. */
struct text_context;

void text_context_destroy(struct text_context *text_context);

/* Whether it has drawn a character that no font has. */
bool text_context_lacked_glyphs(const struct text_context *text_context);

struct text_place {
	struct offset at;    /* the image's top left, in the box's coordinates */
	int32_t height;	     /* of all the lines, whatever their letters */
	int32_t left, right; /* where the lines begin and end, with their spaces */
	bool is_right_to_left;
};

/* Text that is too large to lay out or to draw fails with ERROR_LIMIT. */
struct image *text_draw(struct text_context **text_context, struct pool *pool,
			const struct text_style *style, const struct text_box *box,
			struct text_place *place, struct error *error);

/* The lines, wrapped at that width, in an image that is just as large as they and the padding. */
struct image *text_draw_block(struct text_context **text_context, struct pool *pool,
			      const struct text_style *style, int32_t width, struct size padding,
			      struct error *error);
