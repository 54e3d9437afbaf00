#include "input/input.h"

#include <stdlib.h>

#include "input/evdev/device_list.h"
#include "input/seat.h"

struct input {
	struct seat seat;
	struct source commands, window;
	bool is_down[TOUCH_SLOTS]; /* the `touch` command's fingers */
	struct device_list *list;
	sd_event_source *after_work;
};

/* Any request may change the settings. This runs after other work, and never wakes the loop. */
static int on_after_work(sd_event_source *source, void *data)
{
	struct input *input = data;

	seat_refresh_speed(&input->seat, clock_now());
	return 0;
}

struct input *input_create(sd_event *loop, struct scene *scene, const struct input_config *config,
			   bool suspended, const struct input_listener *listener,
			   struct error *error)
{
	struct input *input = calloc(1, sizeof(*input));

	if (!input || sd_event_add_post(loop, &input->after_work, on_after_work, input) < 0) {
		free(input);
		return no_memory(error);
	}
	input->seat = (struct seat){
		.loop = loop,
		.scene = scene,
		.listener = *listener,
		.kiosk = config->kiosk,
		.last_time = clock_now(),
	};
	if (source_init(&input->commands, &input->seat, error) &&
	    source_init(&input->window, &input->seat, error))
		input->list = device_list_create(loop, &input->seat, config, suspended, error);
	if (!input->list) {
		input_destroy(input);
		return NULL;
	}
	return input;
}

void input_destroy(struct input *input)
{
	if (!input)
		return;
	device_list_destroy(input->list);
	source_clear(&input->window);
	source_clear(&input->commands);
	sd_event_source_disable_unref(input->after_work);
	free(input);
}

void input_suspend(struct input *input, bool suspended)
{
	if (suspended == device_list_is_suspended(input->list))
		return;
	device_list_suspend(input->list, suspended);
	/* Getting the display back counts as activity, although we saw no keys. */
	if (!suspended)
		seat_note_activity(&input->seat, clock_now(), true);
}

static void touch_screen(struct input *input, struct source *source, struct touch touch)
{
	const struct scene *scene = input->seat.scene;

	source->gesture.surface.pixels_per_mm = scene->display.pixels_per_mm;
	touch.raw = screen_to_display(touch.point, scene->camera.screen, scene->display.rotation);
	seat_touch(&input->seat, source, touch);
}

bool input_touch(struct input *input, enum touch_phase phase, int slot, struct screen_point point,
		 usec_t time, struct error *error)
{
	if (slot < 0 || slot >= TOUCH_SLOTS)
		return fail(error, ERROR_PARAMS, "slot: there is no finger %d", slot);
	if (phase != TOUCH_DOWN && !input->is_down[slot])
		return fail(error, ERROR_NOT_NOW, "the finger in slot %d is not down", slot);
	input->is_down[slot] = phase != TOUCH_UP;
	touch_screen(input, &input->commands,
		     (struct touch){ .phase = phase, .slot = slot, .point = point, .time = time });
	return true;
}

bool input_key(struct input *input, const char *name, bool down, usec_t time, struct error *error)
{
	unsigned code;

	if (!key_from_name(name, &code, error))
		return false;
	seat_key(&input->seat, &input->commands, (struct key_event){ code, down, .time = time });
	return true;
}

void input_window_touch(struct input *input, enum touch_phase phase, int slot,
			struct screen_point point, usec_t time)
{
	if (slot >= 0 && slot < TOUCH_SLOTS)
		touch_screen(input, &input->window,
			     (struct touch){ phase, slot, point, .time = time });
}

void input_window_wheel(struct input *input, double notches, struct screen_point point, usec_t time)
{
	seat_wheel(&input->seat, notches, point, time);
}

void input_window_key(struct input *input, unsigned code, bool down, usec_t time)
{
	seat_filter_key(&input->window, code, down, time);
}

void input_window_release(struct input *input, usec_t time)
{
	seat_release(&input->seat, &input->window, time);
}

bool input_start_calibrating(struct input *input, struct calibration_listener listener,
			     struct error *error)
{
	struct seat *seat = &input->seat;

	if (seat_is_calibrating(seat))
		return fail(error, ERROR_NOT_NOW, "a calibration is already under way");
	if (device_list_is_suspended(input->list))
		return fail(error, ERROR_NOT_NOW, "another program or console has the display");
	seat->calibration.listener = listener;
	seat->calibration.calibrator = (struct calibrator){ 0 };
	scene_set_calibration_prompt(seat->scene, calibrator_prompt(&seat->calibration.calibrator));
	seat_note_activity(seat, clock_now(), true);
	return true;
}

void input_stop_calibrating(struct input *input)
{
	input->seat.calibration.listener = (struct calibration_listener){ 0 };
	scene_set_calibration_prompt(input->seat.scene, (struct calibration_prompt){ 0 });
}

void input_set_calibration(struct input *input, const struct calibration *calibration)
{
	device_list_set_calibration(input->list, calibration);
}

usec_t input_last_time(const struct input *input)
{
	return input->seat.last_time;
}

bool input_device(const struct input *input, size_t index, struct input_device_info *info)
{
	return device_list_device(input->list, index, info);
}
