/* The seat's fingers on panels, lists and keyboards. Each finger acts on its own. */
#include <ctype.h>

#include "input/seat.h"
#include "ui/keyboard.h"
#include "ui/list.h"

/* A row is a small target, so a finger may shake more on a list than on the map. */
#define LIST_SLOPS 2
#define ROWS_PER_NOTCH 1.5

static struct list *list_of(struct item *item)
{
	return item && item->kind == &list_kind ? (struct list *)&item->content : NULL;
}

static uint64_t part_at(const struct item *item, struct screen_point point)
{
	return item->kind->control->part_at(&item->content, screen_pixel(point));
}

static void repaint(struct seat *seat, const struct item *item)
{
	items_damage(seat->scene->items, item);
	scene_changed(seat->scene);
}

static void type(struct seat *seat, struct item *keyboard, uint32_t character)
{
	if (!keyboard_type((struct keyboard *)&keyboard->content, character))
		return;
	items_renew(seat->scene->items, keyboard);
	scene_changed(seat->scene);
	seat->listener.text(seat->listener.data, keyboard);
}

static void show_press(struct seat *seat, struct control_finger *finger, bool is_shown)
{
	if (finger->press.is_shown != is_shown)
		repaint(seat, finger->press.item);
	finger->press.is_shown = is_shown;
}

static void spend(struct seat *seat, struct control_finger *finger)
{
	finger->state = FINGER_RESTING;
	show_press(seat, finger, false);
}

/* A touch that stops a list's own fling is not a tap. */
static void land(struct source *source, struct item *item, struct touch touch, bool is_spent)
{
	struct control_finger *finger = &source->control_fingers[touch.slot];
	struct list *list = list_of(item);

	*finger = (struct control_finger){ { .item = item, .part = part_at(item, touch.point) },
					   .landing = touch.point,
					   touch.point,
					   touch.time };
	source->on_controls |= UINT64_C(1) << touch.slot;
	LIST_INSERT_HEAD(&source->seat->scene->items->presses, &finger->press, link);
	velocity_add(&finger->tracker, touch.point, touch.time);
	if (is_spent || touch.inferred || !finger->press.part || (list && list_is_flinging(list)))
		finger->state = FINGER_RESTING;
	if (list)
		list_scroll(list, 0);
	show_press(source->seat, finger, finger->state == FINGER_PRESSING);
}

static void forget(struct source *source, int slot)
{
	struct control_finger *finger = &source->control_fingers[slot];

	if (source->on_controls >> slot & 1 && finger->press.item) {
		show_press(source->seat, finger, false);
		LIST_REMOVE(&finger->press, link);
		finger->press.item = NULL;
	}
	source->on_controls &= ~(UINT64_C(1) << slot);
}

static struct control_finger *finger_of(struct press *press)
{
	return CONTAINER_OF(press, struct control_finger, press);
}

/* Two fingers that both dragged a list would move it twice as far. */
static bool is_dragged(const struct seat *seat, const struct item *list)
{
	struct press *press;

	LIST_FOREACH(press, &seat->scene->items->presses, link) {
		if (press->item == list && finger_of(press)->state == FINGER_DRAGGING)
			return true;
	}
	return false;
}

/* A keyboard's key stays the one that it landed on, however far it slides over the others. */
static bool is_on_part(const struct control_finger *finger, double slop)
{
	const struct item *item = finger->press.item;

	if (item->kind == &keyboard_kind)
		return control_holds(&item->content, UNZOOMED, screen_pixel(finger->at)) ||
		       screen_distance(finger->at, finger->landing) <= slop;
	return part_at(item, finger->landing) == finger->press.part &&
	       (part_at(item, finger->at) == finger->press.part ||
		screen_distance(finger->at, finger->landing) <= slop);
}

static void move(struct source *source, struct control_finger *finger, struct touch touch)
{
	struct seat *seat = source->seat;
	struct item *item = finger->press.item;
	struct list *list = list_of(item);
	double slop = gesture_slop(source->gesture.surface) * (list ? LIST_SLOPS : 1),
	       from = finger->at.y;

	if (touch.phase == TOUCH_MOVE || screen_distance(finger->at, touch.point) > 0)
		velocity_add(&finger->tracker, touch.point, touch.time);
	finger->at = touch.point;
	if (list && finger->state != FINGER_DRAGGING && is_dragged(seat, item)) {
		finger->state = FINGER_RESTING;
		finger->landing = touch.point;
	} else if (list && finger->state != FINGER_DRAGGING && list_can_scroll(list) &&
		   fabs(touch.point.y - finger->landing.y) > slop) {
		finger->state = FINGER_DRAGGING;
		from = finger->landing.y;
	}
	if (finger->state == FINGER_DRAGGING) {
		list_scroll(list, from - touch.point.y);
		items_renew(seat->scene->items, item);
		repaint(seat, item);
	}
	show_press(seat, finger, finger->state == FINGER_PRESSING && is_on_part(finger, slop));
}

/* Two thumbs can lift in another order than they landed. A finger that has rested long waits. */
static void type_in_order(struct seat *seat, struct control_finger *last, usec_t time)
{
	struct control_finger *first;

	do {
		first = last;
		/* The list has the newest first. */
		for (struct press *press = &last->press; (press = LIST_NEXT(press, link));) {
			if (press->item == last->press.item && press->is_shown &&
			    time < finger_of(press)->landing_time + LONG_PRESS)
				first = finger_of(press);
		}
		spend(seat, first);
		type(seat, first->press.item, keyboard_character(first->press.part));
	} while (first != last);
}

static void lift(struct source *source, struct control_finger *finger, usec_t time)
{
	struct seat *seat = source->seat;
	struct item *item = finger->press.item;

	if (finger->state == FINGER_DRAGGING) {
		double slop = gesture_slop(source->gesture.surface);

		list_fling(list_of(item), -gesture_fling(&finger->tracker, slop, time).y, time);
		seat->scene->controls |= CONTROL_MOVING;
	} else if (finger->press.is_shown && item->kind == &keyboard_kind) {
		type_in_order(seat, finger, time);
	} else if (finger->press.is_shown) {
		seat->listener.tap(seat->listener.data,
				   (struct tap){ finger->landing, item, finger->is_long });
	}
}

bool seat_touch_control(struct source *source, struct touch touch, bool is_spent)
{
	struct control_finger *finger = &source->control_fingers[touch.slot];
	bool is_owned = source->on_controls >> touch.slot & 1;

	if (!touch.inferred)
		seat_controls_wait(source, touch.time);
	if (touch.phase == TOUCH_DOWN) {
		struct item *item = controls_pick(source->seat->scene->items, touch.point);

		forget(source, touch.slot);
		if (item)
			land(source, item, touch, is_spent);
		return item != NULL;
	}
	if (is_owned && finger->press.item && touch.phase != TOUCH_CANCEL) {
		move(source, finger, touch);
		if (touch.phase == TOUCH_UP && !touch.inferred)
			lift(source, finger, touch.time);
	}
	if (touch.phase != TOUCH_MOVE)
		forget(source, touch.slot);
	return is_owned;
}

static usec_t long_press_time(const struct control_finger *finger)
{
	const struct press *press = &finger->press;

	return press->item && press->is_shown && !finger->is_long &&
			       press->item->kind != &keyboard_kind
		       ? finger->landing_time + LONG_PRESS
		       : USEC_NEVER;
}

usec_t seat_controls_deadline(const struct source *source)
{
	usec_t deadline = USEC_NEVER;

	for (uint64_t slots = source->on_controls; slots; slots &= slots - 1)
		deadline = MIN(deadline,
			       long_press_time(&source->control_fingers[__builtin_ctzll(slots)]));
	return deadline;
}

void seat_controls_wait(struct source *source, usec_t time)
{
	const struct input_listener *listener = &source->seat->listener;

	for (uint64_t slots = source->on_controls; slots; slots &= slots - 1) {
		struct control_finger *finger = &source->control_fingers[__builtin_ctzll(slots)];

		if (time < long_press_time(finger))
			continue;
		finger->is_long = true;
		if (!seat_is_calibrating(source->seat))
			listener->long_press(
				listener->data,
				(struct tap){ finger->landing, finger->press.item, false });
	}
}

void seat_release_controls(struct source *source)
{
	while (source->on_controls)
		forget(source, __builtin_ctzll(source->on_controls));
}

bool seat_wheel_list(struct seat *seat, double notches, struct screen_point point)
{
	struct item *item = controls_pick(seat->scene->items, point);
	struct list *list = list_of(item);

	if (list) {
		list_scroll(list, -notches * ROWS_PER_NOTCH * list->row_height);
		repaint(seat, item);
	}
	return list != NULL;
}

bool seat_type_key(struct source *source, unsigned code, bool is_spent)
{
	struct seat *seat = source->seat;
	struct item *keyboard = controls_topmost(seat->scene->items, &keyboard_kind);
	const bool *held = source->held;
	bool is_shifted = held[KEY_LEFTSHIFT] || held[KEY_RIGHTSHIFT];
	bool is_shortcut = held[KEY_LEFTCTRL] || held[KEY_RIGHTCTRL] || held[KEY_LEFTALT] ||
			   held[KEY_RIGHTALT];

	seat->caps_lock ^= code == KEY_CAPSLOCK;
	is_shifted ^= seat->caps_lock && islower(key_character(code, false));

	char character = code == KEY_BACKSPACE ? '\b' : key_character(code, is_shifted);

	if (keyboard && !is_spent && !is_shortcut && (character == '\b' || isprint(character)))
		type(seat, keyboard, (uint32_t)character);
	return keyboard != NULL;
}
