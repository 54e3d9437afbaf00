#include "input/evdev/pointer.h"

#define POINTER_SLOT (TOUCH_SLOTS - 1)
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
		pointer->placed = pointer->caps.absolute_pointer;
}

static struct unit_point raw_position(const struct evdev_frame *frame)
{
	return frame_normalize(frame, ABS_X, frame_position(frame));
}

static struct screen_point follow_absolute(const struct pointer *pointer,
					   const struct evdev_frame *frame, bool pressed)
{
	struct screen_point point = frame_to_screen(frame, raw_position(frame));
	bool hovers = pointer->placed && !pressed && !pointer->pressed && !frame->inferred;

	/* Many USB touchscreens claim to be pointers. They never hover, so get no arrow. */
	if (hovers || (frame->source->points && (pointer->placed || pressed)))
		seat_point(frame->seat, frame->source, point, frame->time);
	else if (pressed)
		seat_hide_pointer(frame->seat);
	return point;
}

static struct screen_point follow_mouse(const struct pointer *pointer,
					const struct evdev_frame *frame, bool pressed)
{
	struct screen_point point = seat_pointer(frame->seat);

	point.x += pointer->motion.x;
	point.y += pointer->motion.y;
	if (pointer->motion.x != 0 || pointer->motion.y != 0 || pressed)
		seat_point(frame->seat, frame->source, point, frame->time);
	return seat_pointer(frame->seat);
}

static bool has_moved(const struct pointer *pointer)
{
	return pointer->placed || pointer->motion.x != 0 || pointer->motion.y != 0;
}

static void send_touch(const struct pointer *pointer, const struct evdev_frame *frame,
		       enum touch_phase phase, struct screen_point point)
{
	if (pointer->caps.absolute_pointer)
		frame_touch(frame,
			    (struct touch){ phase, POINTER_SLOT, point, .origin = ORIGIN_POINTER,
					    .raw = raw_position(frame) });
	else
		seat_touch(frame->seat, frame->source,
			   (struct touch){ phase, POINTER_SLOT, point, frame->time, frame->inferred,
					   .origin = ORIGIN_MOUSE });
}

void pointer_frame(struct pointer *pointer, const struct evdev_frame *frame)
{
	struct capabilities caps = pointer->caps;

	if (!caps.mouse && !caps.absolute_pointer)
		return;

	/* If the device is also a touchscreen, BTN_TOUCH belongs to the touchscreen. */
	bool pressed = caps.absolute_pointer
			       ? frame_is_pressed(frame)
			       : libevdev_get_event_value(frame->evdev, EV_KEY, BTN_LEFT);
	struct screen_point point = pointer->placed || !caps.mouse
					    ? follow_absolute(pointer, frame, pressed)
					    : follow_mouse(pointer, frame, pressed);

	bool is_fine = libevdev_has_event_code(frame->evdev, EV_REL, REL_WHEEL_HI_RES);

	seat_wheel(frame->seat, is_fine ? pointer->fine_notches : pointer->notches, point,
		   frame->time);
	/* It may be a finger: see follow_absolute(). */
	if (caps.absolute_pointer)
		frame->source->gesture.surface.pixels_per_mm = frame_pixels_per_mm(frame, ABS_X);
	/* With the button down, the touch does this: it must know if it woke the display. */
	if (!pressed && !pointer->pressed && frame->source->points && has_moved(pointer))
		seat_note_activity(frame->seat, frame->time, true);
	if (pressed != pointer->pressed)
		send_touch(pointer, frame, pressed ? TOUCH_DOWN : TOUCH_UP, point);
	else if (pressed)
		send_touch(pointer, frame, TOUCH_MOVE, point);
	*pointer = (struct pointer){ .caps = caps, .pressed = pressed };
}
