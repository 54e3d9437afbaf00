#include "output/window/events.h"

#include <string.h>

/* The window acts as the display, for which the picture was rotated clockwise. */
static struct screen_point to_screen(const struct window_events *events, double x, double y)
{
	struct screen_point point = { x, y };

	for (unsigned i = 0; i < events->rotation; i++)
		point = (struct screen_point){ point.y,
					       size_rotated(events->size, i).width - point.x };
	return point;
}

static void move_mouse(struct window_events *events, int x, int y, usec_t time)
{
	events->mouse = to_screen(events, x + 0.5, y + 0.5);
	if (events->mouse_down)
		events->listener.touch(events->listener.data, WINDOW_MOVE, MOUSE_SLOT,
				       events->mouse, time);
}

static void press_button(struct window_events *events, const SDL_MouseButtonEvent *event,
			 usec_t time)
{
	bool down = event->type == SDL_MOUSEBUTTONDOWN;

	if (event->button != SDL_BUTTON_LEFT || down == events->mouse_down)
		return;
	events->mouse = to_screen(events, event->x + 0.5, event->y + 0.5);
	events->mouse_down = down;
	events->listener.touch(events->listener.data, down ? WINDOW_DOWN : WINDOW_UP, MOUSE_SLOT,
			       events->mouse, time);
}

/* Returns the finger's slot, or a free slot if the finger is just going down, or -1. */
static int find_slot(const struct window_events *events, const SDL_TouchFingerEvent *event)
{
	int vacant = -1;

	for (int i = 0; i < MAX_FINGERS; i++) {
		const struct contact *finger = &events->fingers[i];

		if (finger->down && finger->device == event->touchId &&
		    finger->id == event->fingerId)
			return i;
		if (!finger->down && vacant < 0)
			vacant = i;
	}
	return event->type == SDL_FINGERDOWN ? vacant : -1;
}

static void touch(struct window_events *events, const SDL_TouchFingerEvent *event,
		  enum window_phase phase, usec_t time)
{
	int slot = find_slot(events, event);
	struct screen_point point = to_screen(events, (double)event->x * events->size.width,
					      (double)event->y * events->size.height);

	if (slot < 0)
		return;
	events->fingers[slot] =
		(struct contact){ phase != WINDOW_UP, event->touchId, event->fingerId };
	events->listener.touch(events->listener.data, phase, slot, point, time);
}

static void press_key(const struct window_events *events, const SDL_KeyboardEvent *event,
		      usec_t time)
{
	unsigned code = scancode_to_evdev(event->keysym.scancode);

	if (code && !event->repeat)
		events->listener.key(events->listener.data, code, event->type == SDL_KEYDOWN, time);
}

static void release_all(struct window_events *events, usec_t time)
{
	events->mouse_down = false;
	memset(events->fingers, 0, sizeof(events->fingers));
	events->listener.unfocused(events->listener.data, time);
}

void events_feed(struct window_events *events, const SDL_Event *event, usec_t time)
{
	switch (event->type) {
	case SDL_MOUSEMOTION:
		move_mouse(events, event->motion.x, event->motion.y, time);
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		press_button(events, &event->button, time);
		break;
	case SDL_MOUSEWHEEL:
		if (event->wheel.preciseY != 0)
			events->listener.wheel(events->listener.data, event->wheel.preciseY,
					       events->mouse, time);
		break;
	case SDL_FINGERDOWN:
		touch(events, &event->tfinger, WINDOW_DOWN, time);
		break;
	case SDL_FINGERMOTION:
		touch(events, &event->tfinger, WINDOW_MOVE, time);
		break;
	case SDL_FINGERUP:
		touch(events, &event->tfinger, WINDOW_UP, time);
		break;
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		press_key(events, &event->key, time);
		break;
	case SDL_WINDOWEVENT:
		if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
			release_all(events, time);
		break;
	default:
		break;
	}
}
