/*
 * Which part of the world is on the screen, and how that changes with time. The world is the map's
 * picture at the camera's zoom, so the view is always at whole world pixels.
 */
#pragma once

#include "base/clock.h"
#include "map/grid.h"
#include "scene/projection.h"

/* A distance in screen pixels, or a speed in screen pixels a second. */
struct screen_delta {
	double x, y;
};

static inline bool delta_is_zero(struct screen_delta delta)
{
	return delta.x == 0 && delta.y == 0;
}

static inline struct screen_delta delta_scaled(struct screen_delta delta, double factor)
{
	return (struct screen_delta){ delta.x * factor, delta.y * factor };
}

struct camera_pose {
	struct world_point at; /* the screen's top left */
	double zoom;
};

struct camera_limits {
	bool clamps; /* the view stays inside the bounds */
	struct box bounds;
	double min_zoom, max_zoom;
	/* For a pyramid: how far out its map pixels count. Its zooms are not rounded. Else 0. */
	double pyramid_reach;
	struct sides inset; /* see camera_window() */
};

struct camera {
	struct size screen;
	struct camera_pose pose;
	struct camera_limits limits;

	struct {
		bool running;
		bool eases_in; /* not if it takes over from a move that is at speed */
		struct camera_pose from, to;
		usec_t start, duration;
	} glide;
	struct screen_delta velocity;
	usec_t drifted_until;
	struct screen_delta remainder; /* the part of a pixel that drags and drifts still owe */
	usec_t pinched_at;	       /* when fingers last changed the zoom, or 0 */

	bool is_tracking; /* on its way after a marker */

	unsigned interruptions; /* counts the glides that were cut short */
};

/* The greatest zoom at which something of that size in map pixels fits that room. */
double camera_zoom_to_fit(const struct camera_limits *limits, struct vertex size, struct size room);

/* The part of the screen that the inset leaves, in which the camera centres and clamps the map. */
struct rect camera_window(const struct camera *camera);
struct screen_point camera_middle(const struct camera *camera); /* of that */

bool camera_poses_differ(struct camera_pose a, struct camera_pose b);

void camera_limit(struct camera *camera, const struct camera_limits *limits);

/* Keeps the middle of the view where it is. Limit it afterwards. */
void camera_resize(struct camera *camera, struct size screen);

/* Eased moves; without a duration, jumps. Each replaces a running one, but a scroll extends it. */
void camera_scroll(struct camera *camera, struct screen_delta delta, usec_t duration, usec_t now);
void camera_scroll_to(struct camera *camera, struct map_point corner, usec_t duration, usec_t now);
void camera_center(struct camera *camera, struct map_point middle, double zoom, usec_t duration,
		   usec_t now);
/* What is at that point of the screen stays there. */
void camera_zoom(struct camera *camera, double zoom, struct screen_point about, usec_t duration,
		 usec_t now);

/* How long anything that is flung at that many pixels a second takes to halt. */
double fling_seconds(double speed);

/* Glides on from that speed, and slows to a halt. */
void camera_fling(struct camera *camera, struct screen_delta velocity, usec_t now);

/* Ends a glide where it is. */
void camera_stop(struct camera *camera);

/* Moves the view at once. Fractions of a pixel add up. */
void camera_drag(struct camera *camera, struct screen_delta delta);

/* Zooms at once, and puts a point of the map under a point of the screen, as far as it may. */
void camera_pinch(struct camera *camera, double zoom, struct map_point held, struct screen_point at,
		  usec_t now);

/* Moves the view steadily from now on, until the velocity is set to zero. */
void camera_drift(struct camera *camera, struct screen_delta velocity, usec_t now);

/*
 * Goes along with something that has moved, and keeps only the share `lag` of how far off its
 * middle that was. A glide goes first.
 */
void camera_track(struct camera *camera, struct world_point from, struct world_point to,
		  double lag);

void camera_advance(struct camera *camera, usec_t time);
bool camera_is_moving(const struct camera *camera);

/* Whether the zoom is likely to be another in the next frame. */
bool camera_is_zooming(const struct camera *camera, usec_t now);

/* Where the view will rest. */
struct camera_pose camera_target(const struct camera *camera);

static inline struct projection camera_projection(const struct camera *camera)
{
	return projection_near(camera->pose.at, camera->pose.zoom);
}

/* In the world pixels of that projection. */
static inline struct rect camera_view(const struct camera *camera)
{
	struct world_point at = camera->pose.at;

	return rect_at((int32_t)((double)at.x - origin_near(at.x)),
		       (int32_t)((double)at.y - origin_near(at.y)), camera->screen);
}

/* The map pixels that a pose shows. */
struct box camera_sees(const struct camera *camera, struct camera_pose pose);

/* Exact for the corners and centres of pixels. */
struct map_point camera_to_map(const struct camera *camera, struct screen_point point);
struct screen_point camera_to_screen(const struct camera *camera, struct map_point point);
