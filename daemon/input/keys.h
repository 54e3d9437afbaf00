/* Keys by evdev's codes: their names, what they type, and how they scroll and zoom. */
#pragma once

#include <linux/input-event-codes.h>

#include "protocol/error.h"
#include "scene/camera.h"

struct key_name {
	char text[48];
};

/* Without "KEY_", in lower case; a button keeps its "btn_". False for a code that has no name. */
bool key_to_name(unsigned code, struct key_name *name);

/* Whether it is a button of a mouse, a pen or a touchscreen. */
bool key_is_for_pointing(unsigned code);

/* What it types on a US keyboard, where Enter types a newline; or 0. */
char key_character(unsigned code, bool shifted);

/* In any letter case, with or without "KEY_" and white space around it; or "+" or "-". */
bool key_from_name(const char *name, unsigned *code, struct error *error);

/* The n of Fn, or 0 for any other key. */
int key_function_number(unsigned code);

/* 1 for a key that zooms in, -1 for one that zooms out, else 0. */
int key_zoom(unsigned code);

/* A unit step for an arrow, one of WASD or a pad's direction button; else zero. */
struct screen_delta key_direction(unsigned code);

/* Whether it scrolls or zooms. */
bool key_moves(unsigned code);

/* The combined direction of the held keys: a unit vector, or zero. */
struct screen_delta keys_heading(const uint16_t holders[KEY_CNT]);
