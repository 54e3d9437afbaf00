#include "scene/camera.h"

#include <math.h>

#include "protocol/wire.h"

/* Except on a pyramid, a zoom is a whole number of steps, if that is at least so many. */
#define ZOOM_STEPS 4096
#define FEWEST_STEPS 32

/* In pixels a second, each second. */
#define FLING_BRAKING 3500.0
#define FLING_MAX_SECONDS 1.5
/* Fingers that have not changed the zoom for this long are at rest. */
#define PINCH_REST (80 * USEC_PER_MSEC)

static double round_zoom(const struct camera_limits *limits, double zoom,
			 double (*rounding)(double))
{
	return limits->pyramid_reach > 0 || zoom * ZOOM_STEPS < FEWEST_STEPS
		       ? zoom
		       : rounding(zoom * ZOOM_STEPS) / ZOOM_STEPS;
}

double camera_zoom_to_fit(const struct camera_limits *limits, struct vertex size, struct size room)
{
	return round_zoom(limits, fmin(room.width / fmax(size.x, 1), room.height / fmax(size.y, 1)),
			  floor);
}

static double limit_zoom(const struct camera *camera, double zoom)
{
	const struct camera_limits *limits = &camera->limits;

	return round_zoom(limits, MIN(MAX(zoom, limits->min_zoom), limits->max_zoom), round);
}

/* An inset can leave nothing of a smaller screen than it was set for. It is then ignored. */
struct rect camera_window(const struct camera *camera)
{
	struct rect screen = rect_at(0, 0, camera->screen),
		    rest = rect_inset(screen, camera->limits.inset);

	return rect_is_empty(rest) ? screen : rest;
}

struct screen_point camera_middle(const struct camera *camera)
{
	struct vertex middle = box_middle(box_of_rect(camera_window(camera)));

	return (struct screen_point){ middle.x, middle.y };
}

/* A map that is smaller than the window, which goes from `start` to `end`, is centred. */
static double clamp_axis(double at, double low, double high, int32_t start, int32_t end,
			 double zoom)
{
	double first = ceil(low * zoom) - start, last = floor(high * zoom) - end;

	return first <= last ? clamp(at, first, last) : floor((first + last) / 2);
}

/* How far from the map's origin the view can be, in world pixels. */
static double reach_at(const struct camera_limits *limits, double zoom)
{
	double reach = limits->pyramid_reach > 0 ? limits->pyramid_reach * zoom
						 : WORLD_REACH * fmin(zoom, 1);

	return fmax(reach, (double)WORLD_REACH / ZOOM_STEPS);
}

/* The zoom is within its limits. */
static struct camera_pose confined(const struct camera *camera, double x, double y, double zoom)
{
	struct box bounds = camera->limits.bounds;
	struct rect window = camera_window(camera);
	double reach = reach_at(&camera->limits, zoom);

	if (camera->limits.clamps) {
		x = clamp_axis(x, bounds.low.x, bounds.high.x, window.x0, window.x1, zoom);
		y = clamp_axis(y, bounds.low.y, bounds.high.y, window.y0, window.y1, zoom);
	}
	return (struct camera_pose){
		{ llround(clamp(x, -reach, reach)), llround(clamp(y, -reach, reach)) }, zoom
	};
}

static struct camera_pose moved(const struct camera *camera, struct camera_pose pose, double dx,
				double dy)
{
	return confined(camera, (double)pose.at.x + round(dx), (double)pose.at.y + round(dy),
			pose.zoom);
}

static struct camera_pose zoomed(const struct camera *camera, struct camera_pose pose, double zoom,
				 struct screen_point about)
{
	zoom = limit_zoom(camera, zoom);

	double ratio = zoom / pose.zoom;

	return confined(camera, ((double)pose.at.x + about.x) * ratio - about.x,
			((double)pose.at.y + about.y) * ratio - about.y, zoom);
}

void camera_limit(struct camera *camera, const struct camera_limits *limits)
{
	struct camera_pose *poses[] = { &camera->pose, &camera->glide.from, &camera->glide.to };

	camera->limits = *limits;
	for (size_t i = 0; i < (camera->glide.running ? LENGTH(poses) : 1); i++)
		*poses[i] = zoomed(camera, *poses[i], poses[i]->zoom, camera_middle(camera));
}

void camera_resize(struct camera *camera, struct size screen)
{
	struct camera_pose *poses[] = { &camera->pose, &camera->glide.from, &camera->glide.to };

	for (size_t i = 0; i < LENGTH(poses); i++) {
		poses[i]->at.x += camera->screen.width / 2 - screen.width / 2;
		poses[i]->at.y += camera->screen.height / 2 - screen.height / 2;
	}
	camera->screen = screen;
}

struct camera_pose camera_target(const struct camera *camera)
{
	return camera->glide.running ? camera->glide.to : camera->pose;
}

void camera_stop(struct camera *camera)
{
	camera->interruptions += camera->glide.running;
	camera->glide.running = false;
}

bool camera_poses_differ(struct camera_pose a, struct camera_pose b)
{
	return a.at.x != b.at.x || a.at.y != b.at.y || a.zoom != b.zoom;
}

static void glide(struct camera *camera, struct camera_pose to, usec_t duration, usec_t now)
{
	camera->glide.eases_in = !camera->glide.running;
	camera->glide.running = duration > 0 && camera_poses_differ(to, camera->pose);
	camera->glide.from = camera->pose;
	camera->glide.to = to;
	camera->glide.start = now;
	camera->glide.duration = duration;
	if (!camera->glide.running)
		camera->pose = to;
}

void camera_scroll(struct camera *camera, struct screen_delta delta, usec_t duration, usec_t now)
{
	glide(camera, moved(camera, camera_target(camera), delta.x, delta.y), duration, now);
}

static void replace_glide(struct camera *camera, struct camera_pose to, usec_t duration, usec_t now)
{
	camera->interruptions += camera->glide.running;
	glide(camera, to, duration, now);
}

void camera_scroll_to(struct camera *camera, struct map_point corner, usec_t duration, usec_t now)
{
	double zoom = camera->pose.zoom;

	replace_glide(
		camera,
		confined(camera, map_point_x(corner) * zoom, map_point_y(corner) * zoom, zoom),
		duration, now);
}

/* Halves go down, as they do for a map that is smaller than the screen. */
void camera_center(struct camera *camera, struct map_point middle, double zoom, usec_t duration,
		   usec_t now)
{
	zoom = limit_zoom(camera, zoom);

	double x = map_point_x(middle) * zoom - (camera_middle(camera).x + 0.5);
	double y = map_point_y(middle) * zoom - (camera_middle(camera).y + 0.5);

	replace_glide(camera, confined(camera, ceil(x), ceil(y), zoom), duration, now);
}

void camera_zoom(struct camera *camera, double zoom, struct screen_point about, usec_t duration,
		 usec_t now)
{
	replace_glide(camera, zoomed(camera, camera->pose, zoom, about), duration, now);
}

double fling_seconds(double speed)
{
	return fmin(speed / FLING_BRAKING + 0.2, FLING_MAX_SECONDS);
}

/* Braking evenly, it goes half as far as it would at full speed. An edge makes it brake harder. */
void camera_fling(struct camera *camera, struct screen_delta velocity, usec_t now)
{
	double speed = hypot(velocity.x, velocity.y);
	double seconds = fling_seconds(speed);
	struct camera_pose from = camera->pose;
	struct camera_pose to =
		moved(camera, from, velocity.x * seconds / 2, velocity.y * seconds / 2);
	double distance = hypot((double)(to.at.x - from.at.x), (double)(to.at.y - from.at.y));

	if (distance == 0)
		return;
	replace_glide(camera, to, (usec_t)(2 * distance / speed * USEC_PER_SEC), now);
	camera->glide.eases_in = false;
}

void camera_drag(struct camera *camera, struct screen_delta delta)
{
	double x = delta.x + camera->remainder.x, y = delta.y + camera->remainder.y;

	camera_stop(camera);
	camera->pose = moved(camera, camera->pose, x, y);
	camera->remainder = (struct screen_delta){ x - round(x), y - round(y) };
}

void camera_pinch(struct camera *camera, double zoom, struct map_point held, struct screen_point at,
		  usec_t now)
{
	zoom = limit_zoom(camera, zoom);

	double x = map_point_x(held) * zoom - at.x;
	double y = map_point_y(held) * zoom - at.y;

	if (zoom != camera->pose.zoom)
		camera->pinched_at = now;
	camera_stop(camera);
	camera->pose = confined(camera, x, y, zoom);
	camera->remainder = (struct screen_delta){ x - round(x), y - round(y) };
}

static double sign(double number)
{
	return (number > 0) - (number < 0);
}

/* A key that is held against the map's edge moves nothing, and so keeps nothing awake. */
static bool is_drifting(const struct camera *camera)
{
	struct screen_delta velocity = camera->velocity;

	return (velocity.x != 0 || velocity.y != 0) &&
	       camera_poses_differ(camera->pose,
				   moved(camera, camera->pose, sign(velocity.x), sign(velocity.y)));
}

static void advance_drift(struct camera *camera, usec_t time)
{
	if (time <= camera->drifted_until)
		return;

	/* After a rest against the edge, or a stall, go on from here rather than leap. */
	double seconds = fmin((double)(time - camera->drifted_until) / USEC_PER_SEC, 0.25);

	if (is_drifting(camera) && !camera->glide.running)
		camera_drag(camera, (struct screen_delta){ camera->velocity.x * seconds,
							   camera->velocity.y * seconds });
	camera->drifted_until = time;
}

void camera_drift(struct camera *camera, struct screen_delta velocity, usec_t now)
{
	advance_drift(camera, now);
	camera->velocity = velocity;
	if (velocity.x != 0 || velocity.y != 0)
		camera_stop(camera);
}

static struct camera_pose centered_on(const struct camera *camera, struct world_point point)
{
	struct screen_point middle = camera_middle(camera);

	return confined(camera, (double)point.x - floor(middle.x),
			(double)point.y - floor(middle.y), camera->pose.zoom);
}

void camera_track(struct camera *camera, struct world_point from, struct world_point to, double lag)
{
	struct camera_pose before = centered_on(camera, from), after = centered_on(camera, to);

	if (!camera->glide.running)
		camera->pose =
			moved(camera, after, trunc((double)(camera->pose.at.x - before.at.x) * lag),
			      trunc((double)(camera->pose.at.y - before.at.y) * lag));
	camera->is_tracking = camera_poses_differ(camera->pose, after);
}

/*
 * The zoom changes by the same factor in each step. With the view's corner going in step with the
 * zoom itself, the one point that is at the same place at both ends stays there all the way.
 */
static struct camera_pose pose_between(const struct camera *camera, struct camera_pose from,
				       struct camera_pose to, double share)
{
	double zoom = from.zoom * pow(to.zoom / from.zoom, share);
	double way = from.zoom == to.zoom ? share : (zoom - from.zoom) / (to.zoom - from.zoom);
	double rounded = limit_zoom(camera, zoom), rounding = rounded / zoom;
	double half_x = camera->screen.width / 2.0, half_y = camera->screen.height / 2.0;
	double x = (double)from.at.x + way * (double)(to.at.x - from.at.x);
	double y = (double)from.at.y + way * (double)(to.at.y - from.at.y);

	/* Rounding the zoom would shake what is far from the origin, so do it about the middle. */
	return confined(camera, (x + half_x) * rounding - half_x, (y + half_y) * rounding - half_y,
			rounded);
}

static void advance_glide(struct camera *camera, usec_t time)
{
	usec_t elapsed = time > camera->glide.start ? time - camera->glide.start : 0;
	double t = (double)elapsed / (double)camera->glide.duration;
	double share = camera->glide.eases_in ? t * t * (3 - 2 * t) : t * (2 - t);

	camera->glide.running = t < 1;
	camera->pose = t < 1 ? pose_between(camera, camera->glide.from, camera->glide.to, share)
			     : camera->glide.to;
}

void camera_advance(struct camera *camera, usec_t time)
{
	advance_drift(camera, time);
	if (camera->glide.running)
		advance_glide(camera, time);
}

bool camera_is_moving(const struct camera *camera)
{
	return camera->glide.running || camera->is_tracking || is_drifting(camera);
}

bool camera_is_zooming(const struct camera *camera, usec_t now)
{
	return camera_target(camera).zoom != camera->pose.zoom ||
	       (camera->pinched_at && now < camera->pinched_at + PINCH_REST);
}

struct box camera_sees(const struct camera *camera, struct camera_pose pose)
{
	struct projection to_screen = { pose.zoom, { (double)pose.at.x, (double)pose.at.y } };

	return unproject_box(to_screen, box_of_rect(rect_at(0, 0, camera->screen)));
}

struct map_point camera_to_map(const struct camera *camera, struct screen_point point)
{
	double zoom = camera->pose.zoom, steps = zoom * ZOOM_STEPS;
	/* No further out than a place may be, which only a point far off the map could. */
	double limit = fmax(camera->limits.pyramid_reach, WIRE_MAX_COORDINATE) * zoom;
	double x = clamp((double)camera->pose.at.x + point.x, -limit, limit);
	double y = clamp((double)camera->pose.at.y + point.y, -limit, limit);

	if (camera->limits.pyramid_reach > 0)
		return map_point_precise(x / zoom, y / zoom);
	if (steps != floor(steps))
		return map_point_from(x / zoom, y / zoom);
	return (struct map_point){ llround(x * ZOOM_STEPS), llround(y * ZOOM_STEPS),
				   (int32_t)steps };
}

struct screen_point camera_to_screen(const struct camera *camera, struct map_point point)
{
	struct camera_pose pose = camera->pose;

	return (struct screen_point){ map_point_x(point) * pose.zoom - (double)pose.at.x,
				      map_point_y(point) * pose.zoom - (double)pose.at.y };
}
