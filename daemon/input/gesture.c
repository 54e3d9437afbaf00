#include "input/gesture.h"

#include <assert.h>
#include <math.h>

static void forget_finger(struct gesture *gesture, struct finger *finger)
{
	finger->down = false;
	if (--gesture->finger_count == 0)
		gesture->state = GESTURE_IDLE;
}

static struct gesture_effect press(struct gesture *gesture, struct finger *finger,
				   struct touch touch)
{
	if (finger->down)
		forget_finger(gesture, finger);
	/* What an earlier finger has strayed within the slop is dropped, or the map would twitch.
	 */
	for (int slot = 0; slot < GESTURE_SLOTS; slot++)
		gesture->fingers[slot].anchor = gesture->fingers[slot].at;
	*finger = (struct finger){ .down = true, .at = touch.point, .anchor = touch.point };
	gesture->finger_count++;
	gesture->state = gesture->state == GESTURE_IDLE ? GESTURE_PRESSED : GESTURE_DRAGGING;
	if (touch.inferred)
		gesture->state = GESTURE_DRAGGING;
	return (struct gesture_effect){ .catches = true };
}

/*
 * Within the slop the anchor stays behind, so the first step of a drag makes up the whole way.
 * Each finger adds its share of the midpoint's motion: there is no midpoint to jump when one joins.
 */
static struct gesture_effect move(struct gesture *gesture, struct finger *finger,
				  struct touch touch)
{
	struct screen_delta way = { touch.point.x - finger->anchor.x,
				    touch.point.y - finger->anchor.y };

	finger->at = touch.point;
	if (gesture->state == GESTURE_PRESSED && !touch.inferred &&
	    hypot(way.x, way.y) <= GESTURE_SLOP)
		return (struct gesture_effect){ 0 };

	gesture->state = GESTURE_DRAGGING;
	finger->anchor = touch.point;
	return (struct gesture_effect){
		.catches = way.x != 0 || way.y != 0,
		.drag = { way.x / gesture->finger_count, way.y / gesture->finger_count },
	};
}

static struct gesture_effect lift(struct gesture *gesture, struct finger *finger,
				  struct touch touch)
{
	struct gesture_effect effect = move(gesture, finger, touch);

	/* A finger rolls as it lifts. Where it landed is what the visitor aimed at. */
	if (gesture->state == GESTURE_PRESSED)
		effect = (struct gesture_effect){ .taps = true, .tap = finger->anchor };
	forget_finger(gesture, finger);
	return effect;
}

struct gesture_effect gesture_feed(struct gesture *gesture, struct touch touch)
{
	assert(touch.slot >= 0 && touch.slot < GESTURE_SLOTS);
	struct finger *finger = &gesture->fingers[touch.slot];

	if (touch.phase == TOUCH_DOWN)
		return press(gesture, finger, touch);
	if (!finger->down)
		return (struct gesture_effect){ 0 };
	if (touch.phase == TOUCH_MOVE)
		return move(gesture, finger, touch);
	return lift(gesture, finger, touch);
}

void gesture_cancel(struct gesture *gesture)
{
	*gesture = (struct gesture){ 0 };
}
