#include "input/evdev/contact_list.h"

#include <math.h>

/* The position is kept, because some drivers leave out an axis that has not changed. */
static void end_contact(struct contact_list *list)
{
	if (list->has_next && list->count < MAX_LISTED_CONTACTS)
		list->listed[list->count++] = list->next;
	list->next = (struct listed_contact){ .at = list->next.at };
	list->has_next = false;
}

void contact_list_event(struct contact_list *list, const struct input_event *event)
{
	if (libevdev_event_is_code(event, EV_SYN, SYN_MT_REPORT)) {
		end_contact(list);
		list->begun = true;
	}
	if (event->type != EV_ABS)
		return;
	switch (event->code) {
	case ABS_MT_POSITION_X:
		list->next.at.x = event->value;
		list->has_next = list->begun = true;
		break;
	case ABS_MT_POSITION_Y:
		list->next.at.y = event->value;
		list->has_next = list->begun = true;
		break;
	case ABS_MT_TOUCH_MAJOR:
		list->next.has_no_size = event->value == 0;
		list->reports_sizes |= event->value > 0;
		list->has_next |= event->value > 0;
		list->begun = true;
		break;
	case ABS_MT_TOOL_TYPE:
		list->next.is_palm = event->value == MT_TOOL_PALM;
		break;
	}
}

static void take(struct contact_list *list, int index, struct contact *contact)
{
	*contact = (struct contact){ .down = true,
				     .at = list->listed[index].at,
				     .is_palm = list->listed[index].is_palm };
	list->listed[index] = list->listed[--list->count];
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
			double distance = hypot((double)list->listed[i].at.x - before[slot].at.x,
						(double)list->listed[i].at.y - before[slot].at.y);

			if (distance < least) {
				least = distance;
				best_slot = slot;
				best_point = i;
			}
		}
	}
	if (best_slot < 0)
		return false;
	take(list, best_point, &contacts[best_slot]);
	return true;
}

bool contact_list_finish(struct contact_list *list, const struct contact *before,
			 struct contact *contacts)
{
	bool begun = list->begun;

	/* A panel that has only one contact may send no SYN_MT_REPORT after it. */
	end_contact(list);
	for (int i = list->count - 1; i >= 0; i--) {
		if (list->reports_sizes && list->listed[i].has_no_size)
			list->listed[i] = list->listed[--list->count];
	}
	while (match_closest(list, before, contacts))
		continue;
	for (int slot = 0; list->count > 0; slot++) {
		if (!contacts[slot].down)
			take(list, list->count - 1, &contacts[slot]);
	}
	contact_list_clear(list);
	return begun;
}

void contact_list_clear(struct contact_list *list)
{
	end_contact(list);
	list->count = 0;
	list->begun = false;
}
