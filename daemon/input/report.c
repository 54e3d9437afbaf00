#include "input/report.h"

/* From 0 to 1. Each of the axis's values covers an equal share, and stands for its middle. */
static double normalize(const struct libevdev *evdev, unsigned code, int value)
{
	const struct input_absinfo *axis = libevdev_get_abs_info(evdev, code);
	double within = MIN(MAX(value, axis->minimum), axis->maximum);

	return (within - axis->minimum + 0.5) / ((double)axis->maximum - axis->minimum + 1);
}

struct screen_point report_to_screen(const struct report *report, unsigned x_axis,
				     struct axis_point point)
{
	struct size screen = report->seat->scene->camera.screen;

	return (struct screen_point){
		normalize(report->evdev, x_axis, point.x) * screen.width,
		normalize(report->evdev, x_axis + 1, point.y) * screen.height,
	};
}

struct axis_point report_position(const struct report *report)
{
	return (struct axis_point){ libevdev_get_event_value(report->evdev, EV_ABS, ABS_X),
				    libevdev_get_event_value(report->evdev, EV_ABS, ABS_Y) };
}

bool report_is_pressed(const struct report *report)
{
	const struct libevdev *evdev = report->evdev;

	if (libevdev_has_event_code(evdev, EV_KEY, BTN_TOUCH) ||
	    libevdev_has_event_code(evdev, EV_KEY, BTN_LEFT))
		return libevdev_get_event_value(evdev, EV_KEY, BTN_TOUCH) ||
		       libevdev_get_event_value(evdev, EV_KEY, BTN_LEFT);
	return libevdev_get_event_value(evdev, EV_ABS, ABS_PRESSURE) >
	       libevdev_get_abs_minimum(evdev, ABS_PRESSURE);
}

void report_touch(const struct report *report, enum touch_phase phase, int slot,
		  struct screen_point point)
{
	seat_touch(report->seat, report->source,
		   (struct touch){ phase, slot, point, report->time, report->inferred });
}
