#include "input/keys.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text.h"

#define PREFIX "KEY_"
#define BUTTON_PREFIX "BTN_"

static const struct {
	unsigned arrow, letter, button;
	struct screen_delta step;
} directions[] = {
	{ KEY_LEFT, KEY_A, BTN_DPAD_LEFT, { -1, 0 } },
	{ KEY_RIGHT, KEY_D, BTN_DPAD_RIGHT, { 1, 0 } },
	{ KEY_UP, KEY_W, BTN_DPAD_UP, { 0, -1 } },
	{ KEY_DOWN, KEY_S, BTN_DPAD_DOWN, { 0, 1 } },
};

/* Runs of keys whose codes follow each other. */
static const struct {
	unsigned first;
	const char *plain, *shifted;
} us_layout[] = {
	{ KEY_1, "1234567890-=", "!@#$%^&*()_+" },
	{ KEY_TAB, "\tqwertyuiop[]\n", "\tQWERTYUIOP{}\n" },
	{ KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~" },
	{ KEY_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?" },
	{ KEY_SPACE, " ", " " },
	{ KEY_KPASTERISK, "*", "*" },
	{ KEY_KP7, "789-456+1230.", "789-456+1230." },
	{ KEY_KPENTER, "\n", "\n" },
	{ KEY_KPSLASH, "/", "/" },
};

static bool starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool key_is_for_pointing(unsigned code)
{
	return (code >= BTN_MOUSE && code < BTN_JOYSTICK) || (code >= BTN_DIGI && code < KEY_OK);
}

char key_character(unsigned code, bool shifted)
{
	for (size_t i = 0; i < LENGTH(us_layout); i++) {
		const char *run = shifted ? us_layout[i].shifted : us_layout[i].plain;

		if (code >= us_layout[i].first && code - us_layout[i].first < strlen(run))
			return run[code - us_layout[i].first];
	}
	return '\0';
}

bool key_to_name(unsigned code, struct key_name *name)
{
	const char *full = libevdev_event_code_get_name(EV_KEY, code);

	if (code == KEY_RESERVED || code >= KEY_MAX || !full)
		return false;
	snprintf(name->text, sizeof(name->text), "%s",
		 starts_with(full, PREFIX) ? full + strlen(PREFIX) : full);
	for (char *letter = name->text; *letter; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	return true;
}

/* Returns the code of a one-word evdev name, with or without the prefix. Negative if unknown. */
static int look_up(const char *name)
{
	char full[sizeof(PREFIX) + 64] = PREFIX, extra;
	char *word = full + strlen(PREFIX);

	if (text_is(name, "+"))
		return KEY_KPPLUS;
	if (text_is(name, "-"))
		return KEY_KPMINUS;
	if (sscanf(name, "%64s %c", word, &extra) != 1)
		return -1;
	for (char *letter = word; *letter; letter++)
		*letter = (char)toupper((unsigned char)*letter);
	return libevdev_event_code_from_name(
		EV_KEY,
		starts_with(word, PREFIX) || starts_with(word, BUTTON_PREFIX) ? word : full);
}

bool key_from_name(const char *name, unsigned *code, struct error *error)
{
	int found = look_up(name);

	*code = (unsigned)found;
	if (found >= 0 && !key_is_for_pointing(*code) &&
	    key_to_name(*code, &(struct key_name){ 0 }))
		return true;
	return fail(error, ERROR_PARAMS,
		    "name: no key is called \"%.64s\"; use evdev's names, such as left, enter or a",
		    name);
}

int key_function_number(unsigned code)
{
	if (code >= KEY_F1 && code <= KEY_F10)
		return (int)(code - KEY_F1) + 1;
	if (code == KEY_F11 || code == KEY_F12)
		return (int)(code - KEY_F11) + 11;
	return 0;
}

int key_zoom(unsigned code)
{
	return (code == KEY_EQUAL || code == KEY_KPPLUS || code == KEY_ZOOMIN) -
	       (code == KEY_MINUS || code == KEY_KPMINUS || code == KEY_ZOOMOUT);
}

struct screen_delta key_direction(unsigned code)
{
	for (size_t i = 0; i < LENGTH(directions); i++) {
		if (code == directions[i].arrow || code == directions[i].letter ||
		    code == directions[i].button)
			return directions[i].step;
	}
	return (struct screen_delta){ 0 };
}

bool key_moves(unsigned code)
{
	struct screen_delta step = key_direction(code);

	return step.x != 0 || step.y != 0 || key_zoom(code) != 0;
}

struct screen_delta keys_heading(const uint16_t holders[KEY_CNT])
{
	struct screen_delta sum = { 0 };

	for (size_t i = 0; i < LENGTH(directions); i++) {
		if (holders[directions[i].arrow] || holders[directions[i].letter] ||
		    holders[directions[i].button]) {
			sum.x += directions[i].step.x;
			sum.y += directions[i].step.y;
		}
	}

	double length = hypot(sum.x, sum.y);

	return length > 0 ? (struct screen_delta){ sum.x / length, sum.y / length } : sum;
}
