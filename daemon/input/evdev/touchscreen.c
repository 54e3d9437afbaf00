#include "input/evdev/touchscreen.h"

#include <math.h>

void touchscreen_event(struct touchscreen *screen, const struct input_event *event)
{
	struct contact_list *list = &screen->list;

	if (screen->protocol != PROTOCOL_ANONYMOUS)
		return;
	if (libevdev_event_is_code(event, EV_ABS, ABS_MT_POSITION_X)) {
		list->next.x = event->value;
		list->has_next = true;
	} else if (libevdev_event_is_code(event, EV_ABS, ABS_MT_POSITION_Y)) {
		list->next.y = event->value;
		list->has_next = true;
	} else if (libevdev_event_is_code(event, EV_SYN, SYN_MT_REPORT)) {
		if (list->has_next && list->count < MAX_LISTED_CONTACTS)
			list->points[list->count++] = list->next;
		list->has_next = false;
		list->begun = true;
	}
}

static void read_slots(const struct libevdev *evdev, struct contact *contacts)
{
	for (int slot = 0; slot < MIN(libevdev_get_num_slots(evdev), CONTACT_SLOTS); slot++) {
		int id = libevdev_get_slot_value(evdev, slot, ABS_MT_TRACKING_ID);
		struct axis_point at = { libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_X),
					 libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_Y) };

		contacts[slot] = (struct contact){ id >= 0, id, at };
	}
}

/* Finds the closest pair of a listed point and a known finger, if any, and matches the two. */
static bool match_closest(struct contact_list *list, const struct contact *before,
			  struct contact *contacts)
{
	double least = INFINITY;
	int best_slot = -1, best_point = -1;

	for (int slot = 0; slot < CONTACT_SLOTS; slot++) {
		if (!before[slot].down || contacts[slot].down)
			continue;
		for (int i = 0; i < list->count; i++) {
			double distance = hypot((double)list->points[i].x - before[slot].at.x,
						(double)list->points[i].y - before[slot].at.y);

			if (distance < least) {
				least = distance;
				best_slot = slot;
				best_point = i;
			}
		}
	}
	if (best_slot < 0)
		return false;
	contacts[best_slot] = (struct contact){ .down = true, .at = list->points[best_point] };
	list->points[best_point] = list->points[--list->count];
	return true;
}

static void read_list(struct touchscreen *screen, const struct evdev_frame *frame,
		      struct contact *contacts)
{
	struct contact_list list = screen->list;
	bool has_button = libevdev_has_event_code(frame->evdev, EV_KEY, BTN_TOUCH);

	screen->list = (struct contact_list){ 0 };
	if (has_button && !frame_is_pressed(frame))
		return;
	if (has_button && !list.begun) {
		/* The frame was about something else, perhaps a key. */
		for (int slot = 0; slot < CONTACT_SLOTS; slot++)
			contacts[slot] = screen->contacts[slot];
		return;
	}
	while (match_closest(&list, screen->contacts, contacts))
		continue;
	for (int slot = 0; list.count > 0; slot++) {
		if (!contacts[slot].down)
			contacts[slot] =
				(struct contact){ .down = true, .at = list.points[--list.count] };
	}
}

static void send_touch(const struct touchscreen *screen, const struct evdev_frame *frame,
		       enum touch_phase phase, int slot)
{
	unsigned x_axis = screen->protocol == PROTOCOL_SINGLE ? ABS_X : ABS_MT_POSITION_X;

	frame->source->gesture.surface = (struct touch_surface){
		.pixels_per_mm = frame_pixels_per_mm(frame, x_axis),
		.resistive = screen->protocol == PROTOCOL_SINGLE,
	};
	frame_touch(frame, phase, slot, frame_to_screen(frame, x_axis, screen->contacts[slot].at));
}

/* Tells the seat how the contacts differ from the last ones. */
static void update(struct touchscreen *screen, const struct evdev_frame *frame,
		   const struct contact *contacts)
{
	for (int slot = 0; slot < CONTACT_SLOTS; slot++) {
		struct contact *old = &screen->contacts[slot];
		struct contact new = contacts[slot];

		/* A finger lifts at its last position: resistive screens misreport a release. */
		if (old->down && (!new.down || new.id != old->id)) {
			send_touch(screen, frame, TOUCH_UP, slot);
			old->down = false;
		} else if (old->down && (new.at.x != old->at.x || new.at.y != old->at.y)) {
			*old = new;
			send_touch(screen, frame, TOUCH_MOVE, slot);
		}
	}
	for (int slot = 0; slot < CONTACT_SLOTS; slot++) {
		if (contacts[slot].down && !screen->contacts[slot].down) {
			screen->contacts[slot] = contacts[slot];
			seat_hide_pointer(frame->seat);
			send_touch(screen, frame, TOUCH_DOWN, slot);
		}
	}
}

void touchscreen_frame(struct touchscreen *screen, const struct evdev_frame *frame)
{
	struct contact contacts[CONTACT_SLOTS] = { 0 };

	switch (screen->protocol) {
	case PROTOCOL_NONE:
		return;
	case PROTOCOL_SINGLE:
		contacts[0].down = frame_is_pressed(frame);
		contacts[0].at = frame_position(frame);
		break;
	case PROTOCOL_ANONYMOUS:
		read_list(screen, frame, contacts);
		break;
	case PROTOCOL_SLOTS:
		read_slots(frame->evdev, contacts);
		break;
	}
	update(screen, frame, contacts);
}

void touchscreen_lose_track(struct touchscreen *screen, const struct evdev_frame *frame)
{
	static const struct contact none[CONTACT_SLOTS];

	/* Without tracking ids, a finger that moved looks the same as a new finger. */
	if (screen->protocol != PROTOCOL_SLOTS)
		update(screen, frame, none);
	screen->list = (struct contact_list){ 0 };
}
