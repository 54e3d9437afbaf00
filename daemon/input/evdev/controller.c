#include "input/evdev/controller.h"

#include <math.h>

/* A share of the way from the middle to the end. A worn stick does not come back to its middle. */
#define DEAD_ZONE 0.25

static double deflection(const struct libevdev *evdev, const struct input_event *event)
{
	const struct input_absinfo *axis = libevdev_get_abs_info(evdev, event->code);

	if (!axis || axis->maximum <= axis->minimum)
		return 0;

	double half = ((double)axis->maximum - axis->minimum) / 2;
	double share = ((double)event->value - axis->minimum - half) / half;

	return copysign(fmin(fmax(fabs(share) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), 1), share);
}

void controller_event(struct controller *controller, const struct libevdev *evdev,
		      const struct input_event *event)
{
	if (controller->caps.encoder && event->type == EV_REL && !is_fine_wheel(event->code))
		controller->steps += event->value;
	if (!controller->caps.joystick || event->type != EV_ABS)
		return;
	if (event->code == ABS_X)
		controller->stick.x = deflection(evdev, event);
	else if (event->code == ABS_Y)
		controller->stick.y = deflection(evdev, event);
	else if (event->code == ABS_HAT0X)
		controller->hat.x = deflection(evdev, event);
	else if (event->code == ABS_HAT0Y)
		controller->hat.y = deflection(evdev, event);
}

void controller_frame(struct controller *controller, const struct evdev_frame *frame)
{
	struct screen_delta way =
		delta_is_zero(controller->hat) ? controller->stick : controller->hat;
	struct offset tilt = { (int32_t)lround(way.x * FULL_TILT),
			       (int32_t)lround(way.y * FULL_TILT) };

	if (controller->steps != 0)
		seat_encoder(frame->seat, controller->steps, frame->time);
	controller->steps = 0;
	seat_tilt(frame->seat, frame->source, tilt, frame->time);
}
