#include "input/gesture.h"

#include <assert.h>
#include <math.h>

#define SLOP_MM 2.0
#define RESISTIVE_SLOP_MM 3.5
/* Devices often report a wrong size, so the scale that follows from it is clamped. */
#define MIN_PIXELS_PER_MM 4.0
#define MAX_PIXELS_PER_MM 24.0

/* From the first tap's lift to the second's landing. */
#define DOUBLE_TAP_PAUSE (300 * USEC_PER_MSEC)
#define BOUNCE_PAUSE (40 * USEC_PER_MSEC)
#define DOUBLE_TAP_SLOPS 4

#define MAX_FLING_SLOPS_PER_SECOND 1000

double gesture_slop(struct touch_surface surface)
{
	return fmin(fmax(surface.pixels_per_mm, MIN_PIXELS_PER_MM), MAX_PIXELS_PER_MM) *
	       (surface.resistive ? RESISTIVE_SLOP_MM : SLOP_MM);
}

/* The spread has a minimum, or the jitter of two very close fingers would cause a large zoom. */
static struct finger_group group_of(const struct gesture *gesture)
{
	struct finger_group all = { 0 };

	for (int slot = 0; slot < TOUCH_SLOTS; slot++) {
		if (gesture->fingers[slot].down) {
			all.middle.x += gesture->fingers[slot].at.x / gesture->finger_count;
			all.middle.y += gesture->fingers[slot].at.y / gesture->finger_count;
		}
	}
	for (int slot = 0; slot < TOUCH_SLOTS; slot++) {
		if (gesture->fingers[slot].down)
			all.spread += screen_distance(gesture->fingers[slot].at, all.middle);
	}
	all.spread = fmax(all.spread / gesture->finger_count, gesture_slop(gesture->surface) / 2);
	return all;
}

/* Only a tap that comes straight after another is a double tap. */
static void rule_out_tap(struct gesture *gesture, bool drags)
{
	gesture->state = drags ? GESTURE_DRAGGING : GESTURE_RESTING;
	gesture->last_tap.valid = false;
}

static void forget_finger(struct gesture *gesture, struct finger *finger)
{
	finger->down = false;
	velocity_clear(&gesture->tracker);
	if (--gesture->finger_count == 0)
		gesture->state = GESTURE_IDLE;
}

static struct gesture_effect press(struct gesture *gesture, struct finger *finger,
				   struct touch touch)
{
	if (finger->down)
		forget_finger(gesture, finger);
	/* Forget earlier fingers' movement within the slop, so that the map does not jump. */
	for (int slot = 0; slot < TOUCH_SLOTS; slot++)
		gesture->fingers[slot].anchor = gesture->fingers[slot].at;
	*finger = (struct finger){ .down = true, .at = touch.point, .anchor = touch.point };
	gesture->finger_count++;

	if (gesture->state == GESTURE_IDLE && !touch.inferred) {
		gesture->state = GESTURE_PRESSED;
		gesture->landing = (struct moment){ true, touch.point, touch.time };
		velocity_add(&gesture->tracker, touch.point, touch.time);
	} else {
		rule_out_tap(gesture, true);
	}
	return (struct gesture_effect){ .catches = true };
}

static struct gesture_effect pinch(struct gesture *gesture, struct finger *finger,
				   struct touch touch)
{
	bool moves = screen_distance(finger->at, touch.point) > 0;
	struct finger_group from = group_of(gesture);

	finger->at = finger->anchor = touch.point;
	return (struct gesture_effect){
		.catches = moves, .pinches = moves, .from = from, .to = group_of(gesture)
	};
}

/* The anchor does not move within the slop, so a drag's first step covers the whole distance. */
static struct gesture_effect drag(struct gesture *gesture, struct finger *finger,
				  struct touch touch)
{
	struct screen_delta way = { touch.point.x - finger->anchor.x,
				    touch.point.y - finger->anchor.y };

	finger->at = touch.point;
	if (touch.inferred)
		velocity_clear(&gesture->tracker);
	else if (touch.phase == TOUCH_MOVE || way.x != 0 || way.y != 0)
		velocity_add(&gesture->tracker, touch.point, touch.time);
	if (gesture->state != GESTURE_DRAGGING && !touch.inferred &&
	    hypot(way.x, way.y) <= gesture_slop(gesture->surface))
		return (struct gesture_effect){ 0 };

	rule_out_tap(gesture, true);
	finger->anchor = touch.point;
	return (struct gesture_effect){ .catches = way.x != 0 || way.y != 0, .drag = way };
}

static struct gesture_effect move(struct gesture *gesture, struct finger *finger,
				  struct touch touch)
{
	return (gesture->finger_count > 1 ? pinch : drag)(gesture, finger, touch);
}

static bool doubles_last_tap(const struct gesture *gesture)
{
	struct moment first = gesture->last_tap, second = gesture->landing;

	return first.valid && second.time <= first.time + DOUBLE_TAP_PAUSE &&
	       (!gesture->surface.resistive || second.time >= first.time + BOUNCE_PAUSE) &&
	       screen_distance(first.at, second.at) <=
		       DOUBLE_TAP_SLOPS * gesture_slop(gesture->surface);
}

/* A tap is where the finger landed, because a finger rolls as it lifts. */
static struct gesture_effect tap(struct gesture *gesture, usec_t time)
{
	bool doubles = doubles_last_tap(gesture);

	gesture->last_tap = (struct moment){ !doubles, gesture->landing.at, time };
	return (struct gesture_effect){ .taps = true,
					.double_taps = doubles,
					.at = gesture->landing.at };
}

struct screen_delta gesture_fling(const struct velocity_tracker *tracker, double slop, usec_t time)
{
	double most = MAX_FLING_SLOPS_PER_SECOND * slop;
	struct screen_delta velocity = velocity_at(tracker, time, slop);
	double share = most / fmax(hypot(velocity.x, velocity.y), most);

	return (struct screen_delta){ velocity.x * share, velocity.y * share };
}

static struct gesture_effect lift(struct gesture *gesture, struct finger *finger,
				  struct touch touch)
{
	struct gesture_effect effect = move(gesture, finger, touch);

	if (gesture->state == GESTURE_PRESSED)
		effect = tap(gesture, touch.time);
	else if (gesture->state == GESTURE_DRAGGING && gesture->finger_count == 1)
		effect.fling = gesture_fling(&gesture->tracker, gesture_slop(gesture->surface),
					     touch.time);
	forget_finger(gesture, finger);
	return effect;
}

struct gesture_effect gesture_feed(struct gesture *gesture, struct touch touch)
{
	assert(touch.slot >= 0 && touch.slot < TOUCH_SLOTS);
	struct finger *finger = &gesture->fingers[touch.slot];
	struct gesture_effect waited = { 0 }, effect = { 0 };

	/* Events that are read late mean the same as those that are read at once. */
	if (!touch.inferred)
		waited = gesture_wait(gesture, touch.time);
	if (touch.phase == TOUCH_DOWN)
		effect = press(gesture, finger, touch);
	else if (finger->down && touch.phase == TOUCH_CANCEL)
		forget_finger(gesture, finger);
	else if (finger->down)
		effect = (touch.phase == TOUCH_MOVE ? move : lift)(gesture, finger, touch);
	if (waited.long_presses) {
		effect.long_presses = true;
		effect.at = waited.at;
	}
	return effect;
}

usec_t gesture_deadline(const struct gesture *gesture)
{
	return gesture->state == GESTURE_PRESSED ? gesture->landing.time + LONG_PRESS : USEC_NEVER;
}

struct gesture_effect gesture_wait(struct gesture *gesture, usec_t time)
{
	if (time < gesture_deadline(gesture))
		return (struct gesture_effect){ 0 };
	gesture_consume_press(gesture);
	return (struct gesture_effect){ .long_presses = true, .at = gesture->landing.at };
}

void gesture_consume_press(struct gesture *gesture)
{
	if (gesture->state == GESTURE_PRESSED)
		rule_out_tap(gesture, false);
}

void gesture_cancel(struct gesture *gesture)
{
	*gesture = (struct gesture){ .surface = gesture->surface };
}
