#include "input/evdev/touchscreen.h"

#include <string.h>

void touchscreen_event(struct touchscreen *screen, const struct input_event *event)
{
	if (screen->protocol == PROTOCOL_ANONYMOUS)
		contact_list_event(&screen->list, event);
}

static void read_slots(const struct libevdev *evdev, struct contact *contacts)
{
	for (int slot = 0; slot < MIN(libevdev_get_num_slots(evdev), CONTACT_SLOTS); slot++) {
		int id = libevdev_get_slot_value(evdev, slot, ABS_MT_TRACKING_ID);
		struct axis_point at = { libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_X),
					 libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_Y) };
		int tool = libevdev_get_slot_value(evdev, slot, ABS_MT_TOOL_TYPE);

		contacts[slot] = (struct contact){ id >= 0, id, at, tool == MT_TOOL_PALM };
	}
}

static void read_list(struct touchscreen *screen, const struct evdev_frame *frame,
		      struct contact *contacts)
{
	bool has_button = libevdev_has_event_code(frame->evdev, EV_KEY, BTN_TOUCH);

	if (has_button && !frame_is_pressed(frame))
		contact_list_clear(&screen->list);
	else if (!contact_list_finish(&screen->list, screen->contacts, contacts) && has_button)
		memcpy(contacts, screen->contacts, sizeof(screen->contacts));
}

static void send_touch(const struct touchscreen *screen, const struct evdev_frame *frame,
		       enum touch_phase phase, int slot)
{
	const struct contact *contact = &screen->contacts[slot];
	bool is_single = screen->protocol == PROTOCOL_SINGLE;
	unsigned x_axis = is_single ? ABS_X : ABS_MT_POSITION_X;
	struct unit_point raw = frame_normalize(frame, x_axis, contact->at);
	struct touch touch = {
		.phase = phase,
		.slot = slot,
		.point = frame_to_screen(frame, raw),
		.unwanted = contact->is_palm,
		.origin = is_single ? ORIGIN_SINGLE_TOUCH : ORIGIN_MULTITOUCH,
		.raw = raw,
	};

	frame->source->gesture.surface = (struct touch_surface){
		.pixels_per_mm = frame_pixels_per_mm(frame, x_axis),
		.resistive = is_single,
	};
	frame_touch(frame, touch);
}

/* Palms go first, so that a finger that moves in the same frame does not pinch with one. */
static void update_palms(struct touchscreen *screen, const struct evdev_frame *frame,
			 const struct contact *contacts)
{
	for (int slot = 0; slot < CONTACT_SLOTS; slot++) {
		struct contact *old = &screen->contacts[slot];
		struct contact new = contacts[slot];

		if (old->down && !old->is_palm && new.is_palm && (!new.down || new.id == old->id)) {
			old->is_palm = true;
			send_touch(screen, frame, TOUCH_MOVE, slot);
		}
	}
}

/* Tells the seat how the contacts differ from the last ones. */
static void update(struct touchscreen *screen, const struct evdev_frame *frame,
		   const struct contact *contacts)
{
	update_palms(screen, frame, contacts);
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
	contact_list_clear(&screen->list);
}
