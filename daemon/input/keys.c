#include "input/keys.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text.h"

#define PREFIX "KEY_"

static const struct {
	unsigned arrow, letter;
	struct screen_delta step;
} directions[] = {
	{ KEY_LEFT, KEY_A, { -1, 0 } },
	{ KEY_RIGHT, KEY_D, { 1, 0 } },
	{ KEY_UP, KEY_W, { 0, -1 } },
	{ KEY_DOWN, KEY_S, { 0, 1 } },
};

bool key_to_name(unsigned code, struct key_name *name)
{
	const char *full = libevdev_event_code_get_name(EV_KEY, code);

	if (code == KEY_RESERVED || code >= KEY_MAX || !full ||
	    strncmp(full, PREFIX, strlen(PREFIX)) != 0)
		return false;
	snprintf(name->text, sizeof(name->text), "%s", full + strlen(PREFIX));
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
		EV_KEY, strncmp(word, PREFIX, strlen(PREFIX)) == 0 ? word : full);
}

bool key_from_name(const char *name, unsigned *code, struct error *error)
{
	int found = look_up(name);

	*code = (unsigned)found;
	if (found >= 0 && key_to_name(*code, &(struct key_name){ 0 }))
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
		if (code == directions[i].arrow || code == directions[i].letter)
			return directions[i].step;
	}
	return (struct screen_delta){ 0 };
}

struct screen_delta keys_heading(const uint16_t holders[KEY_CNT])
{
	struct screen_delta sum = { 0 };

	for (size_t i = 0; i < LENGTH(directions); i++) {
		if (holders[directions[i].arrow] || holders[directions[i].letter]) {
			sum.x += directions[i].step.x;
			sum.y += directions[i].step.y;
		}
	}

	double length = hypot(sum.x, sum.y);

	return length > 0 ? (struct screen_delta){ sum.x / length, sum.y / length } : sum;
}
