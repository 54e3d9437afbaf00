/* Passes SDL's mouse, finger and key events to a window's listener. It calls no SDL function. */
#pragma once

#include <SDL.h>

#include "output/output.h"

#define MAX_FINGERS 10
#define MOUSE_SLOT MAX_FINGERS

/* To initialise it, set the first three fields and zero the rest. */
struct window_events {
	struct window_listener listener;
	struct size size; /* the window's */
	enum rotation rotation;

	struct screen_point mouse;
	bool mouse_down;
	struct contact {
		bool down;
		SDL_TouchID device;
		SDL_FingerID id;
	} fingers[MAX_FINGERS];
};

/* Other kinds of event are ignored, as are fingers beyond the tenth. */
void events_feed(struct window_events *events, const SDL_Event *event, usec_t time);

/* 0 for a key that has no code here. */
unsigned scancode_to_evdev(SDL_Scancode scancode);
