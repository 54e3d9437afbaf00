/* What a device is, judged by the codes it has: many resistive panels set no property. */
#pragma once

#include <libevdev/libevdev.h>
#include <stdbool.h>

enum touch_protocol {
	PROTOCOL_NONE,
	PROTOCOL_SINGLE,    /* ABS_X, ABS_Y and a button or a pressure */
	PROTOCOL_ANONYMOUS, /* the kernel's type A: each report lists all contacts, in any order */
	PROTOCOL_SLOTS,	    /* type B */
};

/* One device may be several things. */
struct capabilities {
	enum touch_protocol touchscreen;
	bool absolute_pointer;
	bool mouse;
	bool keyboard;
};

/* A device that the user has `named` is a keyboard if it has any key, a power button even. */
struct capabilities capabilities_of(const struct libevdev *evdev, bool named);

/* Why a device that has no abilities is left alone. */
const char *capabilities_why_unused(const struct libevdev *evdev);

/* The kind that `status` shows, or NULL if the device is of no use. */
const char *capabilities_kind(struct capabilities caps);
