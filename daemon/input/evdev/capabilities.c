#include "input/evdev/capabilities.h"

#include "input/keys.h"

static bool has_key(const struct libevdev *evdev, unsigned code)
{
	return libevdev_has_event_code(evdev, EV_KEY, code);
}

static bool has_axis(const struct libevdev *evdev, unsigned code)
{
	const struct input_absinfo *axis = libevdev_get_abs_info(evdev, code);

	return axis && axis->maximum > axis->minimum;
}

static bool is_touchpad(const struct libevdev *evdev)
{
	return libevdev_has_property(evdev, INPUT_PROP_POINTER) &&
	       !libevdev_has_property(evdev, INPUT_PROP_DIRECT) && has_key(evdev, BTN_TOOL_FINGER);
}

static enum touch_protocol multitouch_protocol(const struct libevdev *evdev)
{
	if (!has_axis(evdev, ABS_MT_POSITION_X) || !has_axis(evdev, ABS_MT_POSITION_Y))
		return PROTOCOL_NONE;
	if (!libevdev_has_event_code(evdev, EV_ABS, ABS_MT_SLOT))
		return PROTOCOL_ANONYMOUS;
	/* A device with very many axes overflows into these codes. libevdev gives it no slots. */
	return libevdev_get_num_slots(evdev) > 0 ? PROTOCOL_SLOTS : PROTOCOL_NONE;
}

/* Power, sleep, volume and brightness buttons have none of these keys, and are left alone. */
static bool types_or_navigates(unsigned code)
{
	return code <= KEY_KPDOT || (code >= KEY_HOME && code <= KEY_DELETE);
}

static bool is_keyboard(const struct libevdev *evdev, bool named)
{
	struct key_name name;

	for (unsigned code = 0; code < KEY_CNT; code++) {
		if (has_key(evdev, code) && (named || types_or_navigates(code)) &&
		    key_to_name(code, &name))
			return true;
	}
	return false;
}

struct capabilities capabilities_of(const struct libevdev *evdev, bool named)
{
	bool clicks = has_key(evdev, BTN_LEFT);
	struct capabilities caps = {
		.mouse = clicks && libevdev_has_event_code(evdev, EV_REL, REL_X) &&
			 libevdev_has_event_code(evdev, EV_REL, REL_Y),
		.keyboard = is_keyboard(evdev, named),
	};

	if (is_touchpad(evdev))
		return caps;
	caps.touchscreen = multitouch_protocol(evdev);
	if (caps.touchscreen != PROTOCOL_NONE || !has_axis(evdev, ABS_X) || !has_axis(evdev, ABS_Y))
		return caps;

	if (clicks && !libevdev_has_property(evdev, INPUT_PROP_DIRECT))
		caps.absolute_pointer = true;
	else if (clicks || has_key(evdev, BTN_TOUCH) || has_axis(evdev, ABS_PRESSURE))
		caps.touchscreen = PROTOCOL_SINGLE;
	return caps;
}

const char *capabilities_why_unused(const struct libevdev *evdev)
{
	if (is_touchpad(evdev))
		return "touchpads are not supported";
	if (is_keyboard(evdev, true))
		return "it has only keys such as power and volume; --input PATH takes it anyway";
	return "it is no touch panel, pointer, mouse or keyboard";
}

const char *capabilities_kind(struct capabilities caps)
{
	if (caps.touchscreen != PROTOCOL_NONE)
		return caps.touchscreen == PROTOCOL_SINGLE ? "touch" : "multitouch";
	if (caps.absolute_pointer)
		return "pointer";
	if (caps.mouse)
		return "mouse";
	return caps.keyboard ? "keyboard" : NULL;
}
