#include "scene/settings.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "protocol/commands.h"
#include "protocol/text.h"
#include "protocol/wire.h"

static const struct field {
	const char *name;
	size_t offset;
} fields[] = {
#define FIELD(name)                                                                                \
	{                                                                                          \
#name, offsetof(struct settings, name)                                             \
	}
	FIELD(clamp),	    FIELD(background), FIELD(drag_gain), FIELD(key_speed),
	FIELD(keys),	    FIELD(hud),	       FIELD(animate),	 FIELD(min_zoom),
	FIELD(max_zoom),    FIELD(filter),     FIELD(gestures),	 FIELD(fling),
	FIELD(idle_after),  FIELD(idle_blank), FIELD(home),	 FIELD(home_zoom),
	FIELD(font),	    FIELD(brightness), FIELD(idle_dim),	 FIELD(blank_by),
	FIELD(attribution), FIELD(declutter),  FIELD(inset),
#undef FIELD
};

static const struct param *param_of(const struct field *field)
{
	return param_find(commands[COMMAND_SET].params, field->name);
}

static int32_t side_of(const json_t *sides, size_t index)
{
	return (int32_t)json_number_value(json_array_get(sides, index));
}

/* A place or a text is only borrowed. */
static void store(struct settings *settings, const struct field *field, json_t *value)
{
	void *home = (char *)settings + field->offset;
	struct optional_color *color = home;

	switch (param_of(field)->type) {
	case PARAM_BOOL:
		*(bool *)home = json_is_true(value);
		break;
	case PARAM_COLOR:
		color->set = json_is_string(value) &&
			     text_to_color(json_string_value(value), &color->argb);
		break;
	case PARAM_CHOICE:
		*(int *)home = param_choice(param_of(field), json_string_value(value));
		break;
	case PARAM_SIDES:
		*(struct sides *)home = (struct sides){ side_of(value, 0), side_of(value, 1),
							side_of(value, 2), side_of(value, 3) };
		break;
	case PARAM_TEXT:
	case PARAM_PLACE:
		*(json_t **)home = json_is_null(value) ? NULL : value;
		break;
	default:
		*(double *)home = json_is_null(value) ? NAN : json_number_value(value);
	}
}

static json_t *color_to_json(const struct optional_color *color)
{
	return color->set ? wire_color(color->argb) : json_null();
}

static json_t *fetch(const struct settings *settings, const struct field *field)
{
	const void *home = (const char *)settings + field->offset;
	const struct sides *sides = home;

	switch (param_of(field)->type) {
	case PARAM_BOOL:
		return json_boolean(*(const bool *)home);
	case PARAM_COLOR:
		return color_to_json(home);
	case PARAM_CHOICE:
		return json_string(param_of(field)->choices[*(const int *)home]);
	case PARAM_SIDES:
		return json_pack("[iiii]", sides->top, sides->right, sides->bottom, sides->left);
	case PARAM_TEXT:
	case PARAM_PLACE:
		return *(json_t *const *)home ? json_incref(*(json_t *const *)home) : json_null();
	default:
		return isnan(*(const double *)home) ? json_null()
						    : wire_number(*(const double *)home);
	}
}

bool settings_init(struct settings *settings, struct error *error)
{
	for (size_t i = 0; i < LENGTH(fields); i++) {
		const struct param *param = param_of(&fields[i]);
		json_t *value = param_from_word(param, param->fallback, error);

		if (!value)
			return false;
		store(settings, &fields[i], value);
		if (value != settings->font)
			json_decref(value);
	}
	return true;
}

void settings_clear(struct settings *settings)
{
	json_decref(settings->home);
	json_decref(settings->font);
}

bool settings_check_inset(const struct settings *settings, struct size screen, struct error *error)
{
	struct sides inset = settings->inset;

	return screen.width == 0 || !rect_is_empty(rect_inset(rect_at(0, 0, screen), inset)) ||
	       fail(error, ERROR_PARAMS,
		    "an inset of %d,%d,%d,%d leaves nothing of a screen of %dx%d", inset.top,
		    inset.right, inset.bottom, inset.left, screen.width, screen.height);
}

bool settings_update(struct settings *settings, const json_t *changes, struct size screen,
		     struct error *error)
{
	struct settings next = *settings;

	for (size_t i = 0; i < LENGTH(fields); i++) {
		json_t *value = json_object_get(changes, fields[i].name);

		if (value)
			store(&next, &fields[i], value);
	}
	if (json_object_get(changes, "max_zoom"))
		next.has_max_zoom = !isnan(next.max_zoom);
	if (!next.has_max_zoom)
		text_to_number(param_find(commands[COMMAND_SET].params, "max_zoom")->fallback,
			       &next.max_zoom);
	if (next.min_zoom > next.max_zoom)
		return fail(error, ERROR_PARAMS, "min_zoom (%g) must not be above max_zoom (%g)",
			    next.min_zoom, next.max_zoom);
	if (memcmp(&next.inset, &settings->inset, sizeof(next.inset)) != 0 &&
	    !settings_check_inset(&next, screen, error))
		return false;
	json_incref(next.home);
	json_incref(next.font);
	settings_clear(settings);
	*settings = next;
	return true;
}

json_t *settings_to_json(const struct settings *settings)
{
	json_t *all = json_object();

	for (size_t i = 0; i < LENGTH(fields); i++) {
		if (json_object_set_new(all, fields[i].name, fetch(settings, &fields[i])) < 0) {
			json_decref(all);
			return NULL;
		}
	}
	return all;
}

const char *settings_backlight_user(const json_t *changes)
{
	const char *blank_by = json_string_value(json_object_get(changes, "blank_by"));

	if (json_is_number(json_object_get(changes, "brightness")))
		return "brightness";
	if (json_number_value(json_object_get(changes, "idle_dim")) > 0)
		return "idle_dim";
	return blank_by && text_is(blank_by, "backlight") ? "blank_by" : NULL;
}
