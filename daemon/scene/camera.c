#include "scene/camera.h"

#include <math.h>

/* Unconfined, the view still stays this near the origin, so that sums of pixels fit 32 bits. */
#define REACH (1 << 29)

static int32_t clamp(double value, int32_t low, int32_t end)
{
	return (int32_t)fmin(fmax(value, low), end - 1);
}

static struct world_point confined(const struct camera *camera, double x, double y)
{
	struct rect range = camera->range;

	return (struct world_point){ clamp(round(x), range.x0, range.x1),
				     clamp(round(y), range.y0, range.y1) };
}

static void confine_axis(int32_t low, int32_t high, int32_t screen, int32_t *first, int32_t *end)
{
	int32_t slack = high - low - screen;

	*first = slack >= 0 ? low : low + (int32_t)floor_div(slack, 2);
	*end = *first + MAX(slack, 0) + 1;
}

void camera_confine(struct camera *camera, const struct rect *bounds)
{
	struct rect *range = &camera->range;

	*range = (struct rect){ -REACH, -REACH, REACH + 1, REACH + 1 };
	if (bounds) {
		confine_axis(bounds->x0, bounds->x1, camera->screen.width, &range->x0, &range->x1);
		confine_axis(bounds->y0, bounds->y1, camera->screen.height, &range->y0, &range->y1);
	}
	camera->at = confined(camera, camera->at.x, camera->at.y);
	camera->glide.from = confined(camera, camera->glide.from.x, camera->glide.from.y);
	camera->glide.to = confined(camera, camera->glide.to.x, camera->glide.to.y);
}

void camera_resize(struct camera *camera, struct size screen)
{
	struct world_point *points[] = { &camera->at, &camera->glide.from, &camera->glide.to };

	for (size_t i = 0; i < LENGTH(points); i++) {
		points[i]->x += camera->screen.width / 2 - screen.width / 2;
		points[i]->y += camera->screen.height / 2 - screen.height / 2;
	}
	camera->screen = screen;
}

struct world_point camera_target(const struct camera *camera)
{
	return camera->glide.running ? camera->glide.to : camera->at;
}

void camera_stop(struct camera *camera)
{
	camera->interruptions += camera->glide.running;
	camera->glide.running = false;
}

static void glide(struct camera *camera, struct world_point to, usec_t duration, usec_t now)
{
	camera->glide.eases_in = !camera->glide.running;
	camera->glide.running = duration > 0 && (to.x != camera->at.x || to.y != camera->at.y);
	camera->glide.from = camera->at;
	camera->glide.to = to;
	camera->glide.start = now;
	camera->glide.duration = duration;
	if (!camera->glide.running)
		camera->at = to;
}

void camera_scroll(struct camera *camera, struct screen_delta delta, usec_t duration, usec_t now)
{
	struct world_point from = camera_target(camera);

	glide(camera, confined(camera, from.x + round(delta.x), from.y + round(delta.y)), duration,
	      now);
}

static void replace_glide(struct camera *camera, double x, double y, usec_t duration, usec_t now)
{
	camera->interruptions += camera->glide.running;
	glide(camera, confined(camera, x, y), duration, now);
}

void camera_scroll_to(struct camera *camera, struct map_point corner, usec_t duration, usec_t now)
{
	replace_glide(camera, map_point_x(corner), map_point_y(corner), duration, now);
}

/* Halves go down, as they do for a map that is smaller than the screen. */
void camera_center(struct camera *camera, struct map_point middle, usec_t duration, usec_t now)
{
	replace_glide(camera, ceil(map_point_x(middle) - (camera->screen.width + 1) / 2.0),
		      ceil(map_point_y(middle) - (camera->screen.height + 1) / 2.0), duration, now);
}

void camera_drag(struct camera *camera, struct screen_delta delta)
{
	double x = delta.x + camera->remainder.x, y = delta.y + camera->remainder.y;

	camera_stop(camera);
	camera->at = confined(camera, camera->at.x + round(x), camera->at.y + round(y));
	camera->remainder = (struct screen_delta){ x - round(x), y - round(y) };
}

static bool can_move(int32_t at, double velocity, int32_t low, int32_t end)
{
	return (velocity < 0 && at > low) || (velocity > 0 && at < end - 1);
}

/* A key that is held against the map's edge moves nothing, and so keeps nothing awake. */
static bool is_drifting(const struct camera *camera)
{
	return can_move(camera->at.x, camera->velocity.x, camera->range.x0, camera->range.x1) ||
	       can_move(camera->at.y, camera->velocity.y, camera->range.y0, camera->range.y1);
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

static void advance_glide(struct camera *camera, usec_t time)
{
	struct world_point from = camera->glide.from, to = camera->glide.to;
	usec_t elapsed = time > camera->glide.start ? time - camera->glide.start : 0;
	double t = fmin((double)elapsed / (double)camera->glide.duration, 1);
	double share = camera->glide.eases_in ? t * t * (3 - 2 * t) : t * (2 - t);

	camera->at = confined(camera, from.x + share * ((double)to.x - from.x),
			      from.y + share * ((double)to.y - from.y));
	camera->glide.running = t < 1;
}

void camera_advance(struct camera *camera, usec_t time)
{
	advance_drift(camera, time);
	if (camera->glide.running)
		advance_glide(camera, time);
}

bool camera_is_moving(const struct camera *camera)
{
	return camera->glide.running || is_drifting(camera);
}

struct map_point camera_pixel_center(const struct camera *camera, struct screen_point point)
{
	return (struct map_point){ 2 * (camera->at.x + (int64_t)floor(point.x)) + 1,
				   2 * (camera->at.y + (int64_t)floor(point.y)) + 1, 2 };
}

struct screen_point camera_to_screen(const struct camera *camera, struct map_point point)
{
	return (struct screen_point){ map_point_x(point) - camera->at.x,
				      map_point_y(point) - camera->at.y };
}
