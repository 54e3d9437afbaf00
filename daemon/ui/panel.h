/* A caption, a logo, a card or a button, fixed to the screen. */
#pragma once

#include "scene/items/kind.h"
#include "ui/anchoring.h"

extern const struct item_kind panel_kind;

/* These two are in the order of the command table's choices, but that `align` starts with none. */
enum panel_align {
	PANEL_ALIGN_USUAL,
	PANEL_ALIGN_LEFT,
	PANEL_ALIGN_CENTER,
	PANEL_ALIGN_RIGHT,
	PANEL_ALIGN_START,
};

enum image_side {
	IMAGE_TOP,
	IMAGE_RIGHT,
	IMAGE_BOTTOM,
	IMAGE_LEFT,
};

/* Colours are 0xAARRGGBB, not premultiplied. */
struct panel_style {
	const char *text, *qr; /* or NULL */
	struct artwork *image; /* a source; NULL if there is none, or a QR code */
	struct anchoring anchoring;
	double size;
	uint32_t color, background, pressed;
	int32_t padding, radius;
	bool has_pressed, has_padding, has_radius; /* else they follow from the rest */
	bool bold, passive;
	int32_t lines; /* 0 for any number */
	enum panel_align align;
	enum image_side image_side;
};

struct panel {
	struct rect rect; /* on the screen that it was made for */
	struct panel_style style;
	int32_t radius;
	struct artwork *text, *picture; /* either can be NULL */
	struct offset text_at, picture_at;
};
