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
		    !key_is_for_pointing(code) && key_to_name(code, &name))
			return true;
	}
	return false;
}

static bool is_joystick(const struct libevdev *evdev)
{
	return !libevdev_has_property(evdev, INPUT_PROP_ACCELEROMETER) &&
	       ((has_axis(evdev, ABS_X) && has_axis(evdev, ABS_Y)) ||
		(has_axis(evdev, ABS_HAT0X) && has_axis(evdev, ABS_HAT0Y)) ||
		has_key(evdev, BTN_DPAD_UP));
}

static bool is_encoder(const struct libevdev *evdev)
{
	int axes = 0;

	for (unsigned code = 0; code < REL_CNT; code++)
		axes += libevdev_has_event_code(evdev, EV_REL, code) && !is_fine_wheel(code);
	return axes == 1;
}

/* Only the capabilities that point at the screen. */
static struct capabilities pointing_of(const struct libevdev *evdev)
{
	bool clicks = has_key(evdev, BTN_LEFT);
	struct capabilities caps = {
		.mouse = clicks && libevdev_has_event_code(evdev, EV_REL, REL_X) &&
			 libevdev_has_event_code(evdev, EV_REL, REL_Y),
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

struct capabilities capabilities_of(const struct libevdev *evdev, bool named)
{
	struct capabilities caps = pointing_of(evdev);

	if (named && !capabilities_kind(caps) && !is_touchpad(evdev)) {
		caps.joystick = is_joystick(evdev);
		caps.encoder = is_encoder(evdev);
	}
	caps.keyboard = is_keyboard(evdev, named);
	return caps;
}

#define NO_USUAL_KIND "it is no touch panel, pointer, mouse or keyboard"

const char *capabilities_why_unused(const struct libevdev *evdev)
{
	if (is_touchpad(evdev))
		return "touchpads are not supported";
	if (is_joystick(evdev))
		return NO_USUAL_KIND "; --input PATH takes it as a joystick";
	if (is_encoder(evdev))
		return NO_USUAL_KIND "; --input PATH takes it as a rotary encoder";
	if (is_keyboard(evdev, true))
		return "it has only keys such as power and volume; --input PATH takes it anyway";
	return NO_USUAL_KIND ", nor a joystick or an encoder with one relative axis";
}

const char *capabilities_kind(struct capabilities caps)
{
	if (caps.touchscreen != PROTOCOL_NONE)
		return caps.touchscreen == PROTOCOL_SINGLE ? "touch" : "multitouch";
	if (caps.absolute_pointer)
		return "pointer";
	if (caps.mouse)
		return "mouse";
	if (caps.joystick)
		return "joystick";
	if (caps.encoder)
		return "encoder";
	return caps.keyboard ? "keyboard" : NULL;
}
