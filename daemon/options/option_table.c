#include "options/option_table.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/commands.h"
#include "protocol/text.h"

#define MAX_HZ 10000

static bool read_side(const char **text, int32_t *side)
{
	char *end;
	long number = strtol(*text, &end, 10);

	*side = (int32_t)MIN(number, INT32_MAX);
	*text = end + strspn(end, " ");
	return number > 0;
}

bool options_parse_mode(const char *text, struct mode *mode, struct error *error)
{
	const char *next = text;

	*mode = (struct mode){ 0 };
	if (!read_side(&next, &mode->size.width) || tolower((unsigned char)*next++) != 'x' ||
	    !read_side(&next, &mode->size.height) ||
	    (*next && (*next != '@' || !text_to_number(next + 1, &mode->hz))))
		return fail(error, ERROR_PARAMS,
			    "expected WIDTHxHEIGHT or WIDTHxHEIGHT@HZ, not \"%s\"", text);
	if (MAX(mode->size.width, mode->size.height) > OUTPUT_MAX_SIDE)
		return fail(error, ERROR_LIMIT, "a side can be at most %d pixels, not %s",
			    OUTPUT_MAX_SIDE, text);
	if (*next && (mode->hz < 1 || mode->hz > MAX_HZ))
		return fail(error, ERROR_PARAMS, "the rate must be from 1 to %d Hz, not %s", MAX_HZ,
			    next + 1);
	return true;
}

static bool set_mode(struct options *options, const char *value, struct error *error)
{
	options->output.mode = (struct mode){ .is_preferred = true };
	if (text_is(value, "preferred") || options_parse_mode(value, &options->output.mode, error))
		return true;
	return !isdigit((unsigned char)*value) &&
	       fail(error, ERROR_PARAMS,
		    "expected WIDTHxHEIGHT, WIDTHxHEIGHT@HZ or preferred, not \"%s\"", value);
}

static bool set_format(struct options *options, const char *value, struct error *error)
{
	for (int i = 0; i < PIXEL_FORMAT_COUNT; i++) {
		if (text_is(value, pixel_formats[i].name)) {
			options->output.format = &pixel_formats[i];
			return true;
		}
	}
	return fail(error, ERROR_PARAMS, "expected xrgb8888 or rgb565, not \"%s\"", value);
}

static bool set_present(struct options *options, const char *value, struct error *error)
{
	static const char *const names[] = {
		[PRESENT_AUTO] = "auto", [PRESENT_COPY] = "copy", [PRESENT_PAN] = "pan"
	};

	for (size_t i = 0; i < LENGTH(names); i++) {
		if (text_is(value, names[i])) {
			options->output.present = (enum present)i;
			return true;
		}
	}
	return fail(error, ERROR_PARAMS, "expected auto, copy or pan, not \"%s\"", value);
}

static bool set_rotate(struct options *options, const char *value, struct error *error)
{
	double degrees;

	if (!text_to_number(value, &degrees) || degrees < 0 || degrees > 270 ||
	    fmod(degrees, 90) != 0)
		return fail(error, ERROR_PARAMS, "expected 0, 90, 180 or 270, not \"%s\"", value);
	options->output.has_rotation = true;
	options->output.rotation = (enum rotation)(degrees / 90);
	return true;
}

static bool add_input(struct options *options, const char *value, struct error *error)
{
	struct input_config *input = &options->input;

	input->discover |= text_is(value, "auto");
	if (text_is(value, "auto") || text_is(value, "none"))
		return true;

	const char **paths =
		reallocarray((void *)input->paths, input->path_count + 1, sizeof(char *));

	if (!paths)
		return fail_memory(error);
	paths[input->path_count++] = value;
	input->paths = paths;
	return true;
}

static bool set_calibration(struct options *options, const char *value, struct error *error)
{
	options->input.calibrated = true;
	return calibration_parse(value, &options->input.calibration, error);
}

static bool set_kiosk(struct options *options, const char *value, struct error *error)
{
	return text_to_bool(value, &options->input.kiosk) ||
	       fail(error, ERROR_PARAMS, "expected true or false, not \"%s\"", value);
}

static bool add_setting(struct options *options, const char *value, struct error *error)
{
	const struct param *settings = commands[COMMAND_SET].params;

	return params_assign(settings, options->settings, value, error) &&
	       params_check(settings, options->settings, error);
}

static bool set_memory_limit(struct options *options, const char *value, struct error *error)
{
	double mib;

	if (!text_to_number(value, &mib) || mib < 1 || mib > 1 << 24 || mib != floor(mib))
		return fail(error, ERROR_PARAMS,
			    "expected a whole number of MiB from 1 to %d, not \"%s\"", 1 << 24,
			    value);
	options->memory_limit = (size_t)MIN((uint64_t)mib << 20, SIZE_MAX / 2);
	return true;
}

bool options_set_map(struct options *options, const char *value, struct error *error)
{
	if (options->map)
		return fail(error, ERROR_PARAMS, "there can be one map, not %s and %s",
			    options->map, value);
	options->map = value;
	return true;
}

#define TEXT(member) .text = offsetof(struct options, member)
#define MODE(member) .mode = offsetof(struct options, member)

static const struct option table[] = {
	{ "socket", "PATH", "where to listen", TEXT(socket) },
	{ "device", "PATH", "a DRM card or /dev/fbN (the first with a display)",
	  TEXT(output.device) },
	{ "connector", "NAME", "such as HDMI-A-1 (a built-in panel, or the first)",
	  TEXT(output.connector) },
	{ "mode", "WxH[@HZ]", "or \"preferred\" (the preferred, unless under 50 Hz)",
	  .apply = set_mode },
	{ "headless", "WxH[@HZ]", "draw into memory, with no display", MODE(headless) },
	{ "window", "WxH[@HZ]", "show it in a window on the desktop", MODE(window) },
	{ "format", "FORMAT", "xrgb8888 or rgb565 (the best that the display has)",
	  .apply = set_format },
	{ "present", "auto|copy|pan", "how a scroll reaches the display (auto)",
	  .apply = set_present },
	{ "rotate", "0|90|180|270", "turn the picture clockwise (as the panel is mounted)",
	  .apply = set_rotate },
	{ "input", "auto|none|PATH", "repeatable (auto on a display, else none)",
	  .apply = add_input },
	{ "calibration", "MATRIX", "libinput's six numbers for touch (udev's)",
	  .apply = set_calibration },
	{ "kiosk", NULL, "no key quits or switches console; survive a bad MAP",
	  .apply = set_kiosk },
	{ "set", "NAME=VALUE", "a setting (see tilepanctl help set); repeatable",
	  .apply = add_setting },
	{ "memory-limit", "MIB", "for maps, items and replies (half of the memory)",
	  .apply = set_memory_limit },
	{ "state", "FILE", "keep what scripts set up there, and restore it (off)", TEXT(state) },
	{ "config", "FILE", "map, options and settings as NAME = VALUE; flags win", TEXT(config),
	  .flag_only = true },
	{ "check", "MAP", "load it, print its facts and warnings, and exit", options_set_map,
	  .action = ACTION_CHECK },
	{ "doctor", NULL, "list displays, inputs, permissions and what to fix",
	  .action = ACTION_DOCTOR },
	{ "help", NULL, "show this help", .action = ACTION_HELP },
	{ "version", NULL, "show the version", .action = ACTION_VERSION },
};

const struct option *option_find(const char *name, size_t length)
{
	for (size_t i = 0; i < LENGTH(table); i++) {
		if (strlen(table[i].name) == length && strncmp(table[i].name, name, length) == 0)
			return &table[i];
	}
	return NULL;
}

/* Every value of `input` counts. For other options, only the last value counts. */
static json_t *in_force(const struct options *options, const struct option *option)
{
	json_t *values = json_object_get(options->given, option->name);

	return option->apply == add_input ? values
					  : json_array_get(values, json_array_size(values) - 1);
}

json_t *options_compare(const struct options *a, const struct options *b)
{
	json_t *names = json_array();

	for (const struct option *option = table; option < table + LENGTH(table); option++) {
		json_t *first = in_force(a, option), *second = in_force(b, option);

		if (first != second && !json_equal(first, second) &&
		    json_array_append_new(names, json_string(option->name)) < 0) {
			json_decref(names);
			return NULL;
		}
	}
	return names;
}

void options_print_help(void)
{
	puts("Usage: tilepand [OPTIONS] [MAP]\n\n"
	     "Shows a Tiled map, or without one a built-in town, and takes commands from "
	     "tilepanctl.\nDefaults are in brackets.\n");
	for (size_t i = 0; i < LENGTH(table); i++)
		printf("  --%s %-*s %s\n", table[i].name, 21 - (int)strlen(table[i].name),
		       table[i].value ? table[i].value : "", table[i].help);
}
