#include "input/evdev/frame.h"

#include <math.h>

/* Maps a value to 0..1. Each value of the axis covers an equal share, and maps to its middle. */
static double normalize(const struct libevdev *evdev, unsigned code, int value)
{
	const struct input_absinfo *axis = libevdev_get_abs_info(evdev, code);
	double within = MIN(MAX(value, axis->minimum), axis->maximum);

	return (within - axis->minimum + 0.5) / ((double)axis->maximum - axis->minimum + 1);
}

struct screen_point frame_to_screen(const struct evdev_frame *frame, unsigned x_axis,
				    struct axis_point point)
{
	const struct scene *scene = frame->seat->scene;
	struct size screen = scene->camera.screen;
	struct unit_point unit = { normalize(frame->evdev, x_axis, point.x),
				   normalize(frame->evdev, x_axis + 1, point.y) };

	unit = calibration_apply(frame->calibration, unit);
	/* The picture was rotated clockwise for the display, so a touch is rotated back. */
	for (unsigned i = 0; i < scene->display.rotation; i++)
		unit = (struct unit_point){ unit.y, 1 - unit.x };
	return seat_on_screen(frame->seat, (struct screen_point){ unit.x * screen.width,
								  unit.y * screen.height });
}

/* The share of the axis that a millimetre takes, or 0. */
static double millimetre(const struct libevdev *evdev, unsigned code)
{
	const struct input_absinfo *axis = libevdev_get_abs_info(evdev, code);

	return MAX(axis->resolution, 0) / ((double)axis->maximum - axis->minimum + 1);
}

/* The scale is computed from areas, because swapped or rotated axes do not change an area. */
double frame_pixels_per_mm(const struct evdev_frame *frame, unsigned x_axis)
{
	const struct display_facts *display = &frame->seat->scene->display;
	double area = millimetre(frame->evdev, x_axis) * millimetre(frame->evdev, x_axis + 1) *
		      calibration_area(frame->calibration) * display->size.width *
		      display->size.height;

	return area > 0 ? sqrt(area) : display->pixels_per_mm;
}

struct axis_point frame_position(const struct evdev_frame *frame)
{
	return (struct axis_point){ libevdev_get_event_value(frame->evdev, EV_ABS, ABS_X),
				    libevdev_get_event_value(frame->evdev, EV_ABS, ABS_Y) };
}

bool frame_is_pressed(const struct evdev_frame *frame)
{
	const struct libevdev *evdev = frame->evdev;

	if (libevdev_has_event_code(evdev, EV_KEY, BTN_TOUCH) ||
	    libevdev_has_event_code(evdev, EV_KEY, BTN_LEFT))
		return libevdev_get_event_value(evdev, EV_KEY, BTN_TOUCH) ||
		       libevdev_get_event_value(evdev, EV_KEY, BTN_LEFT);
	return libevdev_get_event_value(evdev, EV_ABS, ABS_PRESSURE) >
	       libevdev_get_abs_minimum(evdev, ABS_PRESSURE);
}

void frame_touch(const struct evdev_frame *frame, enum touch_phase phase, int slot,
		 struct screen_point point)
{
	seat_touch(frame->seat, frame->source,
		   (struct touch){ phase, slot, point, frame->time, frame->inferred });
}
