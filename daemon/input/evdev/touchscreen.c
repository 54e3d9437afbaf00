#include "input/evdev/touchscreen.h"

#include <math.h>

void touchscreen_event(struct touchscreen *panel, const struct input_event *event)
{
	struct contact_list *list = &panel->list;

	if (panel->protocol != PANEL_ANONYMOUS)
		return;
	if (libevdev_event_is_code(event, EV_ABS, ABS_MT_POSITION_X)) {
		list->next.x = event->value;
		list->has_next = true;
	} else if (libevdev_event_is_code(event, EV_ABS, ABS_MT_POSITION_Y)) {
		list->next.y = event->value;
		list->has_next = true;
	} else if (libevdev_event_is_code(event, EV_SYN, SYN_MT_REPORT)) {
		if (list->has_next && list->count < PANEL_MAX_LISTED)
			list->points[list->count++] = list->next;
		list->has_next = false;
		list->begun = true;
	}
}

static void read_slots(const struct libevdev *evdev, struct contact *contacts)
{
	for (int slot = 0; slot < MIN(libevdev_get_num_slots(evdev), PANEL_SLOT_COUNT); slot++) {
		int id = libevdev_get_slot_value(evdev, slot, ABS_MT_TRACKING_ID);
		struct axis_point at = { libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_X),
					 libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_Y) };

		contacts[slot] = (struct contact){ id >= 0, id, at };
	}
}

/* Gives the closest pair of a listed point and an old finger to that finger, if there is a pair. */
static bool match_closest(struct contact_list *list, const struct contact *before,
			  struct contact *contacts)
{
	double least = INFINITY;
	int best_slot = -1, best_point = -1;

	for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++) {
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

static void read_list(struct touchscreen *panel, const struct report *report,
		      struct contact *contacts)
{
	struct contact_list list = panel->list;
	bool has_button = libevdev_has_event_code(report->evdev, EV_KEY, BTN_TOUCH);

	panel->list = (struct contact_list){ 0 };
	if (has_button && !report_is_pressed(report))
		return;
	if (has_button && !list.begun) {
		/* The report was about something else, a key perhaps. */
		for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++)
			contacts[slot] = panel->contacts[slot];
		return;
	}
	while (match_closest(&list, panel->contacts, contacts))
		continue;
	for (int slot = 0; list.count > 0; slot++) {
		if (!contacts[slot].down)
			contacts[slot] =
				(struct contact){ .down = true, .at = list.points[--list.count] };
	}
}

static void send_touch(const struct touchscreen *panel, const struct report *report,
		       enum touch_phase phase, int slot)
{
	unsigned x_axis = panel->protocol == PANEL_SINGLE ? ABS_X : ABS_MT_POSITION_X;

	report->source->gesture.surface = (struct touch_surface){
		.pixels_per_mm = report_pixels_per_mm(report, x_axis),
		.resistive = panel->protocol == PANEL_SINGLE,
	};
	report_touch(report, phase, slot,
		     report_to_screen(report, x_axis, panel->contacts[slot].at));
}

/* Tells the seat how the contacts differ from the last ones. */
static void update(struct touchscreen *panel, const struct report *report,
		   const struct contact *contacts)
{
	for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++) {
		struct contact *old = &panel->contacts[slot];
		struct contact new = contacts[slot];

		/* It lifts where it last was: resistive panels give wild positions as they open. */
		if (old->down && (!new.down || new.id != old->id)) {
			send_touch(panel, report, TOUCH_UP, slot);
			old->down = false;
		} else if (old->down && (new.at.x != old->at.x || new.at.y != old->at.y)) {
			*old = new;
			send_touch(panel, report, TOUCH_MOVE, slot);
		}
	}
	for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++) {
		if (contacts[slot].down && !panel->contacts[slot].down) {
			panel->contacts[slot] = contacts[slot];
			seat_hide_pointer(report->seat);
			send_touch(panel, report, TOUCH_DOWN, slot);
		}
	}
}

void touchscreen_report(struct touchscreen *panel, const struct report *report)
{
	struct contact contacts[PANEL_SLOT_COUNT] = { 0 };

	switch (panel->protocol) {
	case PANEL_NONE:
		return;
	case PANEL_SINGLE:
		contacts[0].down = report_is_pressed(report);
		contacts[0].at = report_position(report);
		break;
	case PANEL_ANONYMOUS:
		read_list(panel, report, contacts);
		break;
	case PANEL_SLOTS:
		read_slots(report->evdev, contacts);
		break;
	}
	update(panel, report, contacts);
}

void touchscreen_lose_track(struct touchscreen *panel, const struct report *report)
{
	static const struct contact none[PANEL_SLOT_COUNT];

	/* Only tracking ids can tell a finger that has moved from another that came meanwhile. */
	if (panel->protocol != PANEL_SLOTS)
		update(panel, report, none);
	panel->list = (struct contact_list){ 0 };
}
