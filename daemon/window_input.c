#include "window_input.h"

#include <stdlib.h>

static void on_touch(void *data, enum window_phase phase, int slot, struct screen_point point,
		     usec_t time)
{
	static const enum touch_phase phases[] = {
		[WINDOW_DOWN] = TOUCH_DOWN, [WINDOW_MOVE] = TOUCH_MOVE, [WINDOW_UP] = TOUCH_UP
	};

	input_window_touch(((struct app *)data)->input, phases[phase], slot, point, time);
}

static void on_wheel(void *data, double notches, struct screen_point point, usec_t time)
{
	input_window_wheel(((struct app *)data)->input, notches, point, time);
}

static void on_key(void *data, unsigned code, bool down, usec_t time)
{
	input_window_key(((struct app *)data)->input, code, down, time);
}

static void on_unfocused(void *data, usec_t time)
{
	input_window_release(((struct app *)data)->input, time);
}

static void on_closed(void *data)
{
	sd_event_exit(((struct app *)data)->loop, EXIT_SUCCESS);
}

struct window_listener window_input_listener(struct app *app)
{
	return (struct window_listener){ on_touch, on_wheel, on_key, on_unfocused, on_closed, app };
}
