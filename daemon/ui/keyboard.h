/* A text field over rows of keys. Space and backspace share a row below them. */
#pragma once

#include "scene/items/kind.h"
#include "ui/plate.h"

#define KEYBOARD_MAX_ROWS 8
#define KEYBOARD_MAX_COLUMNS 24
#define KEYBOARD_MAX_TEXT 1024 /* bytes */

extern const struct item_kind keyboard_kind;

struct keyboard {
	struct rect rect; /* on the screen that it was made for */
	struct control_style style;
	const char *rows[KEYBOARD_MAX_ROWS + 1]; /* they end with NULL */
	const char *text;
	struct keyboard_keys *keys; /* it owns those texts */
};

/* Types a character, or with '\b' deletes one. Returns whether the text has changed. */
bool keyboard_type(struct keyboard *keyboard, uint32_t character);

/* What the key that a finger is on types: see part_at() in controls.h. */
static inline uint32_t keyboard_character(uint64_t part)
{
	return (uint32_t)part;
}
