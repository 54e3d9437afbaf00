/* A device's state at a SYN_REPORT, and the one conversion from its axes to the screen. */
#pragma once

#include <libevdev/libevdev.h>

#include "input/seat.h"

struct evdev_frame {
	const struct libevdev *evdev;
	const struct calibration *calibration;
	struct seat *seat;
	struct source *source;
	usec_t time;
	bool inferred; /* see struct touch */
};

/* In the device's own units. */
struct axis_point {
	int x, y;
};

/* `x_axis` is ABS_X or ABS_MT_POSITION_X. A value outside its axis's range is outside 0 to 1. */
struct unit_point frame_normalize(const struct evdev_frame *frame, unsigned x_axis,
				  struct axis_point point);

/* The result is on the screen, wherever the point is. */
struct screen_point frame_to_screen(const struct evdev_frame *frame, struct unit_point raw);

/* Gives the seat a touch of a touchscreen or an absolute pointer. It fills in the time. */
void frame_touch(const struct evdev_frame *frame, struct touch touch);

/* Screen pixels per mm, from that axis's resolution or else the display's size. 0 if unknown. */
double frame_pixels_per_mm(const struct evdev_frame *frame, unsigned x_axis);

/* ABS_X and ABS_Y. */
struct axis_point frame_position(const struct evdev_frame *frame);

/* Whether BTN_TOUCH or BTN_LEFT is down; or on a device with neither, whether it feels pressure. */
bool frame_is_pressed(const struct evdev_frame *frame);
