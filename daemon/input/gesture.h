/*
 * Recognises gestures on one surface. A pure state machine: it has no clock, device or camera.
 *
 *	IDLE --a finger--> PRESSED --it stays: a long press--> RESTING
 *	  ^                 |    | it strays, or another joins    | the same
 *	  | it lifts: a tap |    +----------> DRAGGING <----------+
 *	  +-----------------+                    | the last one lifts: perhaps a fling
 *	  +--------------------------------------+
 */
#pragma once

#include "input/touch.h"
#include "input/velocity.h"

#define LONG_PRESS (500 * USEC_PER_MSEC)

/* What is known about the surface that is touched. */
struct touch_surface {
	double pixels_per_mm; /* 0 if unknown */
	bool resistive;	      /* it jitters, and its contact bounces */
};

/* All zeroes is an idle one. */
struct gesture {
	struct touch_surface surface; /* for the owner to keep up to date */
	enum {
		GESTURE_IDLE,
		GESTURE_PRESSED,
		GESTURE_RESTING,
		GESTURE_DRAGGING,
	} state;
	int finger_count;
	struct finger {
		bool down;
		struct screen_point at;
		struct screen_point anchor; /* its position when the map last followed it */
	} fingers[TOUCH_SLOTS];
	struct velocity_tracker tracker; /* of a lone finger */

	/* Where and when the first finger landed, and the previous tap, for a double tap. */
	struct moment {
		bool valid;
		struct screen_point at;
		usec_t time;
	} landing, last_tap;
};

/* The centre and the spread of several fingers. */
struct finger_group {
	struct screen_point middle;
	double spread; /* never 0 */
};

/* The actions that a touch causes. Apply them in this order. */
struct gesture_effect {
	bool catches; /* any glide should stop */
	bool long_presses;
	struct screen_delta drag; /* how far a lone finger has pulled the map */
	bool pinches;		  /* several fingers have moved, `from` and `to` */
	struct finger_group from, to;
	struct screen_delta fling; /* the finger's speed as it lifted */
	bool taps, double_taps;
	struct screen_point at; /* of a tap or a long press */
};

/* How many screen pixels a finger may stray and still tap. The other distances follow from it. */
double gesture_slop(struct touch_surface surface);

/* The speed of a finger that lifts then, within reason. */
struct screen_delta gesture_fling(const struct velocity_tracker *tracker, double slop, usec_t time);

/* A finger that is not down accepts only TOUCH_DOWN. A second TOUCH_DOWN restarts the finger. */
struct gesture_effect gesture_feed(struct gesture *gesture, struct touch touch);

/* When to call gesture_wait() next, or USEC_NEVER. */
usec_t gesture_deadline(const struct gesture *gesture);

/* Tells the state machine that no finger has done anything until this time. */
struct gesture_effect gesture_wait(struct gesture *gesture, usec_t time);

/* The current press may still become a drag, but no longer a tap or a long press. */
void gesture_consume_press(struct gesture *gesture);

/* Lifts every finger without causing a tap or a fling. */
void gesture_cancel(struct gesture *gesture);
