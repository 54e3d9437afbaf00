#include "input/filters/duplicates.h"

/* How far apart two reports of one touch may be, in time and as a share of the axes. */
#define MAX_DELAY (100 * USEC_PER_MSEC)
#define MAX_DISTANCE 0.03
#define MAX_JITTER 0.01

/* Two nodes of the same kind are two panels, perhaps of the same make. */
static bool is_same_touch(const struct remembered_contact *contact, struct touch_node node,
			  struct touch touch)
{
	return contact->node.owner && contact->node.product == node.product &&
	       contact->landing.origin != touch.origin &&
	       touch.time + MAX_DELAY >= contact->landing.time &&
	       (contact->lifted == USEC_NEVER || touch.time <= contact->lifted + MAX_DELAY) &&
	       fmin(unit_distance(touch.raw, contact->landing.raw),
		    unit_distance(touch.raw, contact->at)) <= MAX_DISTANCE;
}

static struct duplicate_verdict land(struct duplicate_filter *filter, struct touch_node node,
				     struct touch touch)
{
	struct remembered_contact *replaced = NULL;
	struct duplicate_verdict verdict = { 0 };

	for (size_t i = 0; i < REMEMBERED_CONTACTS; i++) {
		struct remembered_contact *other = &filter->contacts[i];

		if (!is_same_touch(other, node, touch))
			continue;
		/*
		 * The better node takes over a contact that has done nothing yet, because only
		 * there can a second finger join it.
		 */
		if (other->lifted != USEC_NEVER || other->has_moved ||
		    other->landing.origin > touch.origin)
			return (struct duplicate_verdict){ .is_duplicate = true };
		replaced = other;
	}
	if (replaced) {
		verdict.replaced_owner = replaced->node.owner;
		verdict.replaced_slot = replaced->landing.slot;
		replaced->node.owner = NULL;
	}
	filter->contacts[filter->next] =
		(struct remembered_contact){ node, touch, touch.raw, .lifted = USEC_NEVER };
	filter->next = (filter->next + 1) % REMEMBERED_CONTACTS;
	return verdict;
}

struct duplicate_verdict duplicate_filter_feed(struct duplicate_filter *filter,
					       struct touch_node node, struct touch touch)
{
	if (touch.phase == TOUCH_DOWN)
		return land(filter, node, touch);
	for (size_t i = 0; i < REMEMBERED_CONTACTS; i++) {
		struct remembered_contact *contact = &filter->contacts[i];

		if (contact->node.owner != node.owner || contact->landing.slot != touch.slot ||
		    contact->lifted != USEC_NEVER)
			continue;
		contact->at = touch.raw;
		contact->has_moved |= unit_distance(touch.raw, contact->landing.raw) > MAX_JITTER;
		if (touch.phase != TOUCH_MOVE)
			contact->lifted = touch.time;
	}
	return (struct duplicate_verdict){ 0 };
}

void duplicate_filter_forget(struct duplicate_filter *filter, const void *owner)
{
	for (size_t i = 0; i < REMEMBERED_CONTACTS; i++) {
		if (filter->contacts[i].node.owner == owner)
			filter->contacts[i].node.owner = NULL;
	}
}
