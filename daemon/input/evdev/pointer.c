#include "input/evdev/pointer.h"

#define POINTER_SLOT (GESTURE_SLOTS - 1)
#define FINE_STEPS_PER_NOTCH 120.0

void pointer_event(struct pointer *pointer, const struct input_event *event)
{
	if (libevdev_event_is_code(event, EV_REL, REL_X))
		pointer->motion.x += event->value;
	else if (libevdev_event_is_code(event, EV_REL, REL_Y))
		pointer->motion.y += event->value;
	else if (libevdev_event_is_code(event, EV_REL, REL_WHEEL))
		pointer->notches += event->value;
	else if (libevdev_event_is_code(event, EV_REL, REL_WHEEL_HI_RES))
		pointer->fine_notches += event->value / FINE_STEPS_PER_NOTCH;
	else if (libevdev_event_is_code(event, EV_ABS, ABS_X) ||
		 libevdev_event_is_code(event, EV_ABS, ABS_Y))
		pointer->placed = pointer->abilities.absolute_pointer;
}

static struct screen_point follow_absolute(const struct pointer *pointer,
					   const struct report *report, bool pressed)
{
	struct screen_point point = report_to_screen(report, ABS_X, report_position(report));
	bool hovers = pointer->placed && !pressed && !pointer->pressed && !report->inferred;

	/* Many USB touch panels pose as pointers. They never hover, and so get no arrow. */
	if (hovers || (report->source->points && (pointer->placed || pressed)))
		seat_point(report->seat, report->source, point, report->time);
	else if (pressed)
		seat_hide_pointer(report->seat);
	return point;
}

static struct screen_point follow_mouse(const struct pointer *pointer, const struct report *report,
					bool pressed)
{
	struct screen_point point = seat_pointer(report->seat);

	point.x += pointer->motion.x;
	point.y += pointer->motion.y;
	if (pointer->motion.x != 0 || pointer->motion.y != 0 || pressed)
		seat_point(report->seat, report->source, point, report->time);
	return seat_pointer(report->seat);
}

static bool has_moved(const struct pointer *pointer)
{
	return pointer->placed || pointer->motion.x != 0 || pointer->motion.y != 0;
}

void pointer_report(struct pointer *pointer, const struct report *report)
{
	struct abilities abilities = pointer->abilities;

	if (!abilities.mouse && !abilities.absolute_pointer)
		return;

	/* Beside a panel in the same device, BTN_TOUCH is the panel's. */
	bool pressed = abilities.absolute_pointer
			       ? report_is_pressed(report)
			       : libevdev_get_event_value(report->evdev, EV_KEY, BTN_LEFT);
	struct screen_point point = pointer->placed || !abilities.mouse
					    ? follow_absolute(pointer, report, pressed)
					    : follow_mouse(pointer, report, pressed);

	bool is_fine = libevdev_has_event_code(report->evdev, EV_REL, REL_WHEEL_HI_RES);

	seat_wheel(report->seat, is_fine ? pointer->fine_notches : pointer->notches, point,
		   report->time);
	/* It may be a finger: see follow_absolute(). */
	if (abilities.absolute_pointer)
		report->source->gesture.surface.pixels_per_mm = report_pixels_per_mm(report, ABS_X);
	/* With the button down it is left to the touch, which must know that it woke the display.
	 */
	if (!pressed && !pointer->pressed && report->source->points && has_moved(pointer))
		seat_note_activity(report->seat, report->time, true);
	if (pressed != pointer->pressed)
		report_touch(report, pressed ? TOUCH_DOWN : TOUCH_UP, POINTER_SLOT, point);
	else if (pressed)
		report_touch(report, TOUCH_MOVE, POINTER_SLOT, point);
	*pointer = (struct pointer){ .abilities = abilities, .pressed = pressed };
}
