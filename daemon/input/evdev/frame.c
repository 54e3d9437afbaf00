#include "input/evdev/frame.h"

#include <math.h>

/* Maps a value to 0..1. Each value of the axis covers an equal share, and maps to its middle. */
static double normalize(const struct libevdev *evdev, unsigned code, int value)
{
	const struct input_absinfo *axis = libevdev_get_abs_info(evdev, code);

	return ((double)value - axis->minimum + 0.5) / ((double)axis->maximum - axis->minimum + 1);
}

struct unit_point frame_normalize(const struct evdev_frame *frame, unsigned x_axis,
				  struct axis_point point)
{
	return (struct unit_point){ normalize(frame->evdev, x_axis, point.x),
				    normalize(frame->evdev, x_axis + 1, point.y) };
}

struct screen_point frame_to_screen(const struct evdev_frame *frame, struct unit_point raw)
{
	const struct scene *scene = frame->seat->scene;

	return seat_on_screen(frame->seat,
			      display_to_screen(calibration_apply(frame->calibration, raw),
						scene->camera.screen, scene->display.rotation));
}

void frame_touch(const struct evdev_frame *frame, struct touch touch)
{
	touch.time = frame->time;
	touch.inferred = frame->inferred;
	touch.hits_display = unit_is_within(calibration_apply(frame->calibration, touch.raw), 0);
	seat_filter_touch(frame->seat, frame->source, touch);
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
