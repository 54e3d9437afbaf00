/*
 * What the fingers on one surface mean. A pure state machine: it has no clock, device or camera.
 *
 *	IDLE --a finger--> PRESSED --it stays: a long press--> RESTING
 *	  ^                 |    | it strays, or another joins    | the same
 *	  | it lifts: a tap |    +----------> DRAGGING <----------+
 *	  +-----------------+                    | the last one lifts: perhaps a fling
 *	  +--------------------------------------+
 */
#pragma once

#include "input/input.h"
#include "input/velocity.h"

#define GESTURE_SLOTS 64

struct touch {
	enum touch_phase phase;
	int slot; /* below GESTURE_SLOTS */
	struct screen_point point;
	usec_t time;
	/* After events were lost, or from a device that is leaving. It neither taps nor flings. */
	bool inferred;
};

/* What is known of the thing that is touched. */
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
		struct screen_point anchor; /* where it was when the map last kept up with it */
	} fingers[GESTURE_SLOTS];
	struct velocity_tracker tracker; /* of a lone finger */

	/* Where and when the first finger landed; and the tap before it, which it may double. */
	struct moment {
		bool valid;
		struct screen_point at;
		usec_t time;
	} landing, last_tap;
};

/* Several fingers, as one. */
struct finger_group {
	struct screen_point middle;
	double spread; /* never 0 */
};

/* What a touch asks for, in this order. */
struct gesture_effect {
	bool catches; /* whatever glides should stop */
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

/* A finger that is not down can only go down. One that goes down again starts afresh. */
struct gesture_effect gesture_feed(struct gesture *gesture, struct touch touch);

/* When gesture_wait() next has something to tell, or USEC_NEVER. */
usec_t gesture_deadline(const struct gesture *gesture);

/* No finger has done anything until this time. */
struct gesture_effect gesture_wait(struct gesture *gesture, usec_t time);

/* The press under way has served its purpose: it may still drag, but is no tap or long press. */
void gesture_consume_press(struct gesture *gesture);

/* Lifts every finger, to no effect. */
void gesture_cancel(struct gesture *gesture);
