/*
 * Which part of the world is on the screen, and how that changes with time. The world is the map's
 * picture as it is shown, so the view is always at whole world pixels.
 */
#pragma once

#include "base/clock.h"
#include "map/grid.h"

struct world_point {
	int32_t x, y;
};

/* A distance in screen pixels, or a speed in screen pixels a second. */
struct screen_delta {
	double x, y;
};

struct camera {
	struct size screen;
	struct world_point at; /* the screen's top left */
	struct rect range;     /* where `at` may be */

	struct {
		bool running;
		bool eases_in; /* not if it takes over from a move that is at speed */
		struct world_point from, to;
		usec_t start, duration;
	} glide;
	struct screen_delta velocity;
	usec_t drifted_until;
	struct screen_delta remainder; /* the part of a pixel that drags and drifts still owe */

	unsigned interruptions; /* counts the glides that were cut short */
};

/* Keeps the view inside the bounds from now on, or with NULL lets it go anywhere. */
void camera_confine(struct camera *camera, const struct rect *bounds);

/* Keeps the middle of the view where it is. Confine it afterwards. */
void camera_resize(struct camera *camera, struct size screen);

/* Eased moves; without a duration, jumps. Each replaces a running one, but a scroll extends it. */
void camera_scroll(struct camera *camera, struct screen_delta delta, usec_t duration, usec_t now);
void camera_scroll_to(struct camera *camera, struct map_point corner, usec_t duration, usec_t now);
void camera_center(struct camera *camera, struct map_point middle, usec_t duration, usec_t now);

/* Ends a glide where it is. */
void camera_stop(struct camera *camera);

/* Moves the view at once. Fractions of a pixel add up. */
void camera_drag(struct camera *camera, struct screen_delta delta);

/* Moves the view steadily from now on, until the velocity is set to zero. */
void camera_drift(struct camera *camera, struct screen_delta velocity, usec_t now);

void camera_advance(struct camera *camera, usec_t time);
bool camera_is_moving(const struct camera *camera);

/* Where the view will rest. */
struct world_point camera_target(const struct camera *camera);

static inline struct rect camera_view(const struct camera *camera)
{
	return rect_at(camera->at.x, camera->at.y, camera->screen);
}

/* The centre of the screen pixel that holds this point. */
struct map_point camera_pixel_center(const struct camera *camera, struct screen_point point);
struct screen_point camera_to_screen(const struct camera *camera, struct map_point point);
