#include "input/seat.h"

#include <math.h>

#include "base/timer.h"

#define ZOOM_GLIDE (250 * USEC_PER_MSEC)
#define WHEEL_GLIDE (120 * USEC_PER_MSEC)
#define NOTCHES_PER_DOUBLING 4.0

bool seat_note_activity(struct seat *seat, usec_t time, bool wakes)
{
	seat->last_time = MAX(seat->last_time, time);
	return seat->listener.activity(seat->listener.data, wakes);
}

/* A zoom centres on the followed marker, which could else leave the view near the map's edge. */
static struct screen_point focus_of(const struct scene *scene)
{
	struct size screen = scene->camera.screen;

	if (scene->motion.followed) {
		struct vertex at = scene->motion.followed->marker.at;
		struct screen_point point =
			camera_to_screen(&scene->camera, map_point_from(at.x, at.y));

		if (point.x >= 0 && point.y >= 0 && point.x < screen.width &&
		    point.y < screen.height)
			return point;
	}
	return camera_middle(&scene->camera);
}

void seat_zoom_step(struct seat *seat, int doublings, usec_t time)
{
	scene_zoom_step(seat->scene, doublings, focus_of(seat->scene), ZOOM_GLIDE, time);
}

static bool is_flinging(const struct seat *seat)
{
	const struct camera *camera = &seat->scene->camera;

	return camera->glide.running && camera->glide.start == seat->flung_at;
}

static void move_camera(struct seat *seat, struct source *source,
			const struct gesture_effect *effect, usec_t time)
{
	struct camera *camera = &seat->scene->camera;
	double gain = seat->scene->settings.drag_gain;
	bool stops = effect->catches && camera_is_moving(camera);
	bool flings = !delta_is_zero(effect->fling) && seat->scene->settings.fling;

	if (stops)
		camera_stop(camera);
	if (!delta_is_zero(effect->drag))
		camera_drag(camera, delta_scaled(effect->drag, -gain));
	if (effect->pinches)
		pinch_update(&source->pinch, camera, effect->from, effect->to, gain, time);
	if (flings) {
		camera_fling(camera, delta_scaled(effect->fling, -gain), time);
		seat->flung_at = time;
	}
	if (effect->double_taps)
		scene_zoom_step(seat->scene, 1, effect->at, ZOOM_GLIDE, time);
	if (stops || flings || effect->pinches || !delta_is_zero(effect->drag))
		scene_changed(seat->scene);
}

static void act(struct seat *seat, struct source *source, struct gesture_effect effect, usec_t time)
{
	timer_set(source->timer,
		  MIN(gesture_deadline(&source->gesture), seat_controls_deadline(source)));
	if (seat_is_calibrating(seat))
		return;
	if (effect.long_presses)
		seat->listener.long_press(seat->listener.data, (struct tap){ .at = effect.at });
	if (effect.taps)
		seat->listener.tap(seat->listener.data, (struct tap){ .at = effect.at });
	if (seat->scene->settings.gestures)
		move_camera(seat, source, &effect, time);
}

sd_event_source *seat_add_timer(struct seat *seat, sd_event_time_handler_t handler, void *data,
				struct error *error)
{
	sd_event_source *timer = timer_add(seat->loop, handler, data, error);

	if (timer)
		sd_event_source_set_priority(timer, SD_EVENT_PRIORITY_NORMAL + 1);
	return timer;
}

static int on_timer(sd_event_source *timer, usec_t time, void *data)
{
	struct source *source = data;

	seat_controls_wait(source, time);
	act(source->seat, source, gesture_wait(&source->gesture, time), time);
	return 0;
}

bool source_init(struct source *source, struct seat *seat, struct error *error)
{
	source->seat = seat;
	source->timer = seat_add_timer(seat, on_timer, source, error);
	return source->timer && source_init_keys(source, error);
}

void source_clear(struct source *source)
{
	seat_release_controls(source);
	source->timer = sd_event_source_disable_unref(source->timer);
	source->scan_timer = sd_event_source_disable_unref(source->scan_timer);
}

static void calibrate(struct seat *seat, struct source *source, struct touch touch)
{
	struct calibrator *calibrator = &seat->calibration.calibrator;
	const struct calibration_listener *listener = &seat->calibration.listener;

	calibrator_feed(calibrator, source, touch, &seat->scene->display);
	if (calibrator_has_result(calibrator))
		listener->measured(listener->data, calibrator->result);
	else
		scene_set_calibration_prompt(seat->scene, calibrator_prompt(calibrator));
}

void seat_touch(struct seat *seat, struct source *source, struct touch touch)
{
	bool lands = touch.phase == TOUCH_DOWN;
	bool woke = touch.phase != TOUCH_CANCEL && seat_note_activity(seat, touch.time, lands);

	if (seat_is_calibrating(seat)) {
		if (!woke)
			calibrate(seat, source, touch);
		touch.phase = TOUCH_CANCEL;
	}
	if (seat_touch_control(source, touch, woke)) {
		/* Its slot may have been the map's until it landed again. */
		touch.phase = TOUCH_CANCEL;
		act(seat, source, gesture_feed(&source->gesture, touch), touch.time);
		return;
	}

	struct gesture_effect effect = gesture_feed(&source->gesture, touch);

	/* A touch that wakes the display or stops a fling is not a tap. */
	if (woke || (lands && is_flinging(seat)))
		gesture_consume_press(&source->gesture);
	act(seat, source, effect, touch.time);
	if (touch.phase != TOUCH_MOVE)
		source->pinch = (struct pinch){ 0 };
}

static void on_filtered(void *data, struct touch touch)
{
	struct source *source = data;

	seat_touch(source->seat, source, touch);
}

static void filter_contact(struct source *source, struct touch touch)
{
	struct contact_limits limits = { gesture_slop(source->gesture.surface),
					 seat_is_calibrating(source->seat), source->on_controls };

	contact_filter_feed(&source->contacts, touch, limits,
			    (struct touch_sink){ on_filtered, source });
}

/* Duplicates are sought first: a pointer may report as a click what the panel knows is a palm. */
void seat_filter_touch(struct seat *seat, struct source *source, struct touch touch)
{
	struct duplicate_verdict verdict = duplicate_filter_feed(
		&seat->duplicates, (struct touch_node){ source, source->product }, touch);
	struct source *replaced = verdict.replaced_owner;

	if (replaced) {
		/* If it was no tap there, perhaps because it woke the display, it is none here. */
		touch.inferred |=
			replaced->on_controls >> verdict.replaced_slot & 1
				? replaced->control_fingers[verdict.replaced_slot].state ==
					  FINGER_RESTING
				: replaced->gesture.state == GESTURE_RESTING;
		filter_contact(replaced, (struct touch){ TOUCH_CANCEL, verdict.replaced_slot,
							 .time = touch.time });
	}
	touch.unwanted |= verdict.is_duplicate;
	filter_contact(source, touch);
}

static void turn(struct seat *seat, double notches, struct screen_point point, bool is_pointer,
		 usec_t time)
{
	if (notches == 0)
		return;
	seat_note_activity(seat, time, true);
	if (!(is_pointer && seat_wheel_list(seat, notches, point)) &&
	    seat->scene->settings.gestures)
		scene_zoom_step(seat->scene, notches / NOTCHES_PER_DOUBLING, point, WHEEL_GLIDE,
				time);
}

void seat_wheel(struct seat *seat, double notches, struct screen_point point, usec_t time)
{
	turn(seat, notches, point, true, time);
}

void seat_encoder(struct seat *seat, double steps, usec_t time)
{
	turn(seat, steps, focus_of(seat->scene), false, time);
}

struct screen_point seat_on_screen(const struct seat *seat, struct screen_point point)
{
	struct size screen = seat->scene->camera.screen;

	return (struct screen_point){ fmin(fmax(point.x, 0), nextafter(screen.width, 0)),
				      fmin(fmax(point.y, 0), nextafter(screen.height, 0)) };
}

struct screen_point seat_pointer(const struct seat *seat)
{
	struct size screen = seat->scene->camera.screen;

	if (seat->pointing_sources == 0)
		return (struct screen_point){ screen.width / 2.0, screen.height / 2.0 };
	return seat_on_screen(seat, seat->pointer);
}

void seat_point(struct seat *seat, struct source *source, struct screen_point point, usec_t time)
{
	seat_note_activity(seat, time, false);
	seat->pointing_sources += !source->points;
	source->points = true;
	seat->pointer = seat_on_screen(seat, point);
	scene_set_pointer(seat->scene, &seat->pointer);
}

void seat_hide_pointer(struct seat *seat)
{
	if (seat->scene->pointer.visible)
		scene_set_pointer(seat->scene, NULL);
}

void seat_release(struct seat *seat, struct source *source, usec_t time)
{
	gesture_cancel(&source->gesture);
	seat_release_controls(source);
	timer_set(source->timer, USEC_NEVER);
	duplicate_filter_forget(&seat->duplicates, source);
	seat_release_keys(seat, source, time);
	if (source->points && --seat->pointing_sources == 0)
		seat_hide_pointer(seat);
	source->points = false;
}
