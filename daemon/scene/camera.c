#include "scene/camera.h"

#include <math.h>

/* The view stays this near the origin, in the world and on the map, so that sums fit 32 bits. */
#define REACH (1 << 29)
#define MAX_ZOOM (64 * ZOOM_UNIT)

/* In pixels a second, each second. */
#define FLING_BRAKING 3500.0
#define FLING_MAX_SECONDS 1.5
/* Fingers that have not changed the zoom for this long are at rest. */
#define PINCH_REST (80 * USEC_PER_MSEC)

int32_t zoom_from_factor(double factor)
{
	return (int32_t)clamp(round(factor * ZOOM_UNIT), 1, MAX_ZOOM);
}

int32_t zoom_to_fit(struct size size, struct size room)
{
	double factor = fmin((double)room.width / MAX(size.width, 1),
			     (double)room.height / MAX(size.height, 1));

	return (int32_t)clamp(floor(factor * ZOOM_UNIT), 1, MAX_ZOOM);
}

static int32_t limit_zoom(const struct camera *camera, int32_t zoom)
{
	return MIN(MAX(zoom, camera->limits.min_zoom), camera->limits.max_zoom);
}

/* A map that is smaller than the screen is centred. */
static double clamp_axis(double at, int32_t low, int32_t high, int32_t screen, int32_t zoom)
{
	double first = ceil(low * zoom_factor(zoom)),
	       last = floor(high * zoom_factor(zoom)) - screen;

	return first <= last ? clamp(at, first, last) : floor((first + last) / 2);
}

/* The zoom is within its limits. */
static struct camera_pose confined(const struct camera *camera, double x, double y, int32_t zoom)
{
	struct rect bounds = camera->limits.bounds;
	double reach = REACH * fmin(zoom_factor(zoom), 1);

	if (camera->limits.clamps) {
		x = clamp_axis(x, bounds.x0, bounds.x1, camera->screen.width, zoom);
		y = clamp_axis(y, bounds.y0, bounds.y1, camera->screen.height, zoom);
	}
	return (struct camera_pose){ { (int32_t)round(clamp(x, -reach, reach)),
				       (int32_t)round(clamp(y, -reach, reach)) },
				     zoom };
}

static struct camera_pose moved(const struct camera *camera, struct camera_pose pose, double dx,
				double dy)
{
	return confined(camera, pose.at.x + round(dx), pose.at.y + round(dy), pose.zoom);
}

static struct camera_pose zoomed(const struct camera *camera, struct camera_pose pose, int32_t zoom,
				 struct screen_point about)
{
	zoom = limit_zoom(camera, zoom);

	double ratio = (double)zoom / pose.zoom;

	return confined(camera, (pose.at.x + about.x) * ratio - about.x,
			(pose.at.y + about.y) * ratio - about.y, zoom);
}

void camera_limit(struct camera *camera, const struct camera_limits *limits)
{
	struct screen_point middle = { camera->screen.width / 2.0, camera->screen.height / 2.0 };
	struct camera_pose *poses[] = { &camera->pose, &camera->glide.from, &camera->glide.to };

	camera->limits = *limits;
	for (size_t i = 0; i < (camera->glide.running ? LENGTH(poses) : 1); i++)
		*poses[i] = zoomed(camera, *poses[i], poses[i]->zoom, middle);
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
	int32_t zoom = camera->pose.zoom;

	replace_glide(camera,
		      confined(camera, map_point_x(corner) * zoom_factor(zoom),
			       map_point_y(corner) * zoom_factor(zoom), zoom),
		      duration, now);
}

/* Halves go down, as they do for a map that is smaller than the screen. */
void camera_center(struct camera *camera, struct map_point middle, int32_t zoom, usec_t duration,
		   usec_t now)
{
	zoom = limit_zoom(camera, zoom);

	double x = map_point_x(middle) * zoom_factor(zoom) - (camera->screen.width + 1) / 2.0;
	double y = map_point_y(middle) * zoom_factor(zoom) - (camera->screen.height + 1) / 2.0;

	replace_glide(camera, confined(camera, ceil(x), ceil(y), zoom), duration, now);
}

void camera_zoom(struct camera *camera, int32_t zoom, struct screen_point about, usec_t duration,
		 usec_t now)
{
	replace_glide(camera, zoomed(camera, camera->pose, zoom, about), duration, now);
}

/* Braking evenly, it goes half as far as it would at full speed. An edge makes it brake harder. */
void camera_fling(struct camera *camera, struct screen_delta velocity, usec_t now)
{
	double speed = hypot(velocity.x, velocity.y);
	double seconds = fmin(speed / FLING_BRAKING + 0.2, FLING_MAX_SECONDS);
	struct camera_pose from = camera->pose;
	struct camera_pose to =
		moved(camera, from, velocity.x * seconds / 2, velocity.y * seconds / 2);
	double distance = hypot((double)to.at.x - from.at.x, (double)to.at.y - from.at.y);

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

void camera_pinch(struct camera *camera, int32_t zoom, struct map_point held,
		  struct screen_point at, usec_t now)
{
	zoom = limit_zoom(camera, zoom);

	double x = map_point_x(held) * zoom_factor(zoom) - at.x;
	double y = map_point_y(held) * zoom_factor(zoom) - at.y;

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
	struct size half = { camera->screen.width / 2, camera->screen.height / 2 };

	return confined(camera, point.x - half.width, point.y - half.height, camera->pose.zoom);
}

void camera_track(struct camera *camera, struct world_point from, struct world_point to, double lag)
{
	struct camera_pose before = centered_on(camera, from), after = centered_on(camera, to);

	if (!camera->glide.running)
		camera->pose = moved(camera, after, trunc((camera->pose.at.x - before.at.x) * lag),
				     trunc((camera->pose.at.y - before.at.y) * lag));
	camera->is_tracking = camera_poses_differ(camera->pose, after);
}

/*
 * The zoom changes by the same factor in each step. With the view's corner going in step with the
 * zoom itself, the one point that is at the same place at both ends stays there all the way.
 */
static struct camera_pose pose_between(const struct camera *camera, struct camera_pose from,
				       struct camera_pose to, double share)
{
	double zoom = from.zoom * pow((double)to.zoom / from.zoom, share);
	double way = from.zoom == to.zoom ? share : (zoom - from.zoom) / (to.zoom - from.zoom);
	double rounding = round(zoom) / zoom;
	double half_x = camera->screen.width / 2.0, half_y = camera->screen.height / 2.0;
	double x = from.at.x + way * ((double)to.at.x - from.at.x);
	double y = from.at.y + way * ((double)to.at.y - from.at.y);

	/* Rounding the zoom would shake what is far from the origin, so do it about the middle. */
	return confined(camera, (x + half_x) * rounding - half_x, (y + half_y) * rounding - half_y,
			(int32_t)round(zoom));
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

/* One pixel more on each side, of the source, is as far as the smooth filter reaches. */
struct rect world_to_map(struct rect world, int32_t zoom)
{
	int32_t reach = zoom != ZOOM_UNIT;

	return (struct rect){ (int32_t)floor_div((int64_t)world.x0 * ZOOM_UNIT, zoom) - reach,
			      (int32_t)floor_div((int64_t)world.y0 * ZOOM_UNIT, zoom) - reach,
			      (int32_t)ceil_div((int64_t)world.x1 * ZOOM_UNIT, zoom) + reach,
			      (int32_t)ceil_div((int64_t)world.y1 * ZOOM_UNIT, zoom) + reach };
}

static int32_t within_reach(int64_t world)
{
	return (int32_t)MIN(MAX(world, -2 * (int64_t)REACH), 2 * (int64_t)REACH);
}

struct rect map_to_world(struct rect map, int32_t zoom)
{
	int64_t reach = zoom != ZOOM_UNIT;

	return (struct rect){ within_reach(floor_div((map.x0 - reach) * zoom, ZOOM_UNIT)),
			      within_reach(floor_div((map.y0 - reach) * zoom, ZOOM_UNIT)),
			      within_reach(ceil_div((map.x1 + reach) * zoom, ZOOM_UNIT)),
			      within_reach(ceil_div((map.y1 + reach) * zoom, ZOOM_UNIT)) };
}

/* No further out than a place may be, which only a point far off a zoomed-out screen could. */
static int64_t to_map_axis(double world, int32_t zoom)
{
	double limit = 1e9 * zoom_factor(zoom);

	return llround(clamp(world, -limit, limit) * ZOOM_UNIT);
}

struct map_point camera_to_map(const struct camera *camera, struct screen_point point)
{
	struct camera_pose pose = camera->pose;

	return (struct map_point){ to_map_axis(pose.at.x + point.x, pose.zoom),
				   to_map_axis(pose.at.y + point.y, pose.zoom), pose.zoom };
}

struct screen_point camera_to_screen(const struct camera *camera, struct map_point point)
{
	struct camera_pose pose = camera->pose;

	return (struct screen_point){ map_point_x(point) * zoom_factor(pose.zoom) - pose.at.x,
				      map_point_y(point) * zoom_factor(pose.zoom) - pose.at.y };
}
