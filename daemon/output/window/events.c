#include "output/window/events.h"

#include <string.h>

#include "output/window/scancodes.h"

/* The window stands for the panel, onto which the picture was turned clockwise. */
static struct screen_point to_screen(const struct hands *hands, double x, double y)
{
	struct screen_point point = { x, y };

	for (unsigned i = 0; i < hands->rotation; i++)
		point = (struct screen_point){ point.y,
					       size_rotated(hands->size, i).width - point.x };
	return point;
}

static void move_mouse(struct hands *hands, int x, int y, usec_t time)
{
	hands->mouse = to_screen(hands, x + 0.5, y + 0.5);
	if (hands->mouse_down)
		hands->listener.touch(hands->listener.data, WINDOW_MOVE, HANDS_MOUSE_SLOT,
				      hands->mouse, time);
}

static void press_button(struct hands *hands, const SDL_MouseButtonEvent *event, usec_t time)
{
	bool down = event->type == SDL_MOUSEBUTTONDOWN;

	if (event->button != SDL_BUTTON_LEFT || down == hands->mouse_down)
		return;
	hands->mouse = to_screen(hands, event->x + 0.5, event->y + 0.5);
	hands->mouse_down = down;
	hands->listener.touch(hands->listener.data, down ? WINDOW_DOWN : WINDOW_UP,
			      HANDS_MOUSE_SLOT, hands->mouse, time);
}

/* The finger's own, else a free one if it is just going down, else -1. */
static int find_slot(const struct hands *hands, const SDL_TouchFingerEvent *event)
{
	int vacant = -1;

	for (int i = 0; i < HANDS_FINGERS; i++) {
		const struct contact *finger = &hands->fingers[i];

		if (finger->down && finger->device == event->touchId &&
		    finger->id == event->fingerId)
			return i;
		if (!finger->down && vacant < 0)
			vacant = i;
	}
	return event->type == SDL_FINGERDOWN ? vacant : -1;
}

static void touch(struct hands *hands, const SDL_TouchFingerEvent *event, enum window_phase phase,
		  usec_t time)
{
	int slot = find_slot(hands, event);
	struct screen_point point = to_screen(hands, (double)event->x * hands->size.width,
					      (double)event->y * hands->size.height);

	if (slot < 0)
		return;
	hands->fingers[slot] =
		(struct contact){ phase != WINDOW_UP, event->touchId, event->fingerId };
	hands->listener.touch(hands->listener.data, phase, slot, point, time);
}

static void press_key(const struct hands *hands, const SDL_KeyboardEvent *event, usec_t time)
{
	unsigned code = scancode_to_evdev(event->keysym.scancode);

	if (code && !event->repeat)
		hands->listener.key(hands->listener.data, code, event->type == SDL_KEYDOWN, time);
}

static void let_go(struct hands *hands, usec_t time)
{
	hands->mouse_down = false;
	memset(hands->fingers, 0, sizeof(hands->fingers));
	hands->listener.unfocused(hands->listener.data, time);
}

void hands_feed(struct hands *hands, const SDL_Event *event, usec_t time)
{
	switch (event->type) {
	case SDL_MOUSEMOTION:
		move_mouse(hands, event->motion.x, event->motion.y, time);
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		press_button(hands, &event->button, time);
		break;
	case SDL_MOUSEWHEEL:
		if (event->wheel.preciseY != 0)
			hands->listener.wheel(hands->listener.data, event->wheel.preciseY,
					      hands->mouse, time);
		break;
	case SDL_FINGERDOWN:
		touch(hands, &event->tfinger, WINDOW_DOWN, time);
		break;
	case SDL_FINGERMOTION:
		touch(hands, &event->tfinger, WINDOW_MOVE, time);
		break;
	case SDL_FINGERUP:
		touch(hands, &event->tfinger, WINDOW_UP, time);
		break;
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		press_key(hands, &event->key, time);
		break;
	case SDL_WINDOWEVENT:
		if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
			let_go(hands, time);
		break;
	default:
		break;
	}
}
