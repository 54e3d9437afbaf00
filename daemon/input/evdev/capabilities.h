/* Classifies a device by its event codes, because many resistive touchscreens set no property. */
#pragma once

#include <libevdev/libevdev.h>
#include <stdbool.h>

enum touch_protocol {
	PROTOCOL_NONE,
	PROTOCOL_SINGLE,    /* ABS_X, ABS_Y and a button or a pressure */
	PROTOCOL_ANONYMOUS, /* the kernel's type A: a frame lists all contacts, in any order */
	PROTOCOL_SLOTS,	    /* type B */
};

/* One device may have several capabilities. */
struct capabilities {
	enum touch_protocol touchscreen;
	bool absolute_pointer;
	bool mouse;
	bool joystick, encoder;
	bool keyboard;
};

/* Such an axis only repeats a wheel in smaller steps. */
static inline bool is_fine_wheel(unsigned code)
{
	return code == REL_WHEEL_HI_RES || code == REL_HWHEEL_HI_RES;
}

/*
 * Only a device that the user has `named` can be a joystick or an encoder. Such a device is also a
 * keyboard if it has any key, even a power button.
 */
struct capabilities capabilities_of(const struct libevdev *evdev, bool named);

/* Says why a device that has no capabilities is not used. */
const char *capabilities_why_unused(const struct libevdev *evdev);

/* The kind that `status` shows, or NULL if the device is of no use. */
const char *capabilities_kind(struct capabilities caps);
