/*
 * What the fingers on one surface mean. A pure state machine: it has no clock, device or camera.
 *
 *	IDLE --a finger--> PRESSED --it strays, or another joins--> DRAGGING
 *	  ^                   | it lifts: a tap                        | the last one lifts
 *	  +-------------------+----------------------------------------+
 */
#pragma once

#include "input/input.h"

#define GESTURE_SLOTS 64

/* How many screen pixels a finger may stray and still tap. */
#define GESTURE_SLOP 8.0

struct touch {
	enum touch_phase phase;
	int slot; /* below GESTURE_SLOTS */
	struct screen_point point;
	usec_t time;
	/* Inferred, after events were lost or from a device that is leaving. It rules out a tap. */
	bool inferred;
};

/* All zeroes is an idle one. */
struct gesture {
	enum {
		GESTURE_IDLE,
		GESTURE_PRESSED,
		GESTURE_DRAGGING,
	} state;
	int finger_count;
	struct finger {
		bool down;
		struct screen_point at;
		struct screen_point anchor; /* where it was when the map last kept up with it */
	} fingers[GESTURE_SLOTS];
};

/* What a touch asks for. */
struct gesture_effect {
	bool catches;		  /* whatever glides should stop */
	struct screen_delta drag; /* how far the fingers' midpoint has pulled the map */
	bool taps;
	struct screen_point tap;
};

/* A finger that is not down can only go down. One that goes down again starts afresh. */
struct gesture_effect gesture_feed(struct gesture *gesture, struct touch touch);

/* Lifts every finger, to no effect. */
void gesture_cancel(struct gesture *gesture);
