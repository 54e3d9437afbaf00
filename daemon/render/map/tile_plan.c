#include "render/map/tile_plan.h"

#include <string.h>

/* Tiles are read this many frames ahead of the motion, up to this share of the screen. */
#define FRAMES_AHEAD 20
#define MOST_AHEAD 0.5
/* Stand-ins are this many levels coarser: the first have a 16th of the pixels of the view. */
#define NEAR_STAND_IN 2
#define FAR_STAND_IN 5
/* The last stand-in is the deepest level that has no more tiles than this. */
#define OVERVIEW_TILES 4

struct tile_range tiles_in_view(const struct pyramid *pyramid, const struct camera *camera,
				struct camera_pose pose)
{
	int level = pyramid_level_for(pyramid, pose.zoom);
	double pixel = pyramid_pixel(pyramid, level);
	struct box seen = camera_sees(camera, pose);

	/* Scaling reads a little round the view. */
	if (pose.zoom * pixel != 1 && !pyramid->overview)
		seen = box_grown(seen, 2 * pixel);
	return (struct tile_range){ NEED_SHOWN, level, pyramid_tiles_in(pyramid, level, seen) };
}

/* At that level or the nearest above it that has tiles, if that is coarser than `shown`. */
static struct tile_range stand_in(const struct pyramid *pyramid, int level, int shown,
				  struct box box)
{
	struct tile_key key = { MAX(level, pyramid->min_level) + 1, 0, 0 };

	if (key.level > shown || !pyramid_parent(pyramid, &key))
		return (struct tile_range){ 0 };
	return (struct tile_range){ NEED_STAND_IN, key.level,
				    pyramid_tiles_in(pyramid, key.level, box) };
}

static int overview_level(const struct pyramid *pyramid)
{
	int level = pyramid->min_level;

	while (level < pyramid->max_level && rect_area(pyramid->tiles[level + 1]) <= OVERVIEW_TILES)
		level++;
	return level;
}

static int64_t ahead_along(double heading, int32_t screen)
{
	return (int64_t)clamp(heading * FRAMES_AHEAD, -MOST_AHEAD * screen, MOST_AHEAD * screen);
}

/* A jump says nothing of where the view goes next. */
static void note_heading(struct tile_plan *plan, const struct camera *camera)
{
	struct screen_delta step = { (double)(camera->pose.at.x - plan->pose.at.x),
				     (double)(camera->pose.at.y - plan->pose.at.y) };

	if (camera->pose.zoom != plan->pose.zoom || fabs(step.x) >= camera->screen.width ||
	    fabs(step.y) >= camera->screen.height)
		plan->heading = (struct screen_delta){ 0 };
	else if (!delta_is_zero(step))
		plan->heading = step;
	plan->pose = camera->pose;
}

static bool adopt(struct tile_plan *plan, const struct tile_range parts[TILE_PLAN_PARTS])
{
	bool differs = memcmp(plan->parts, parts, sizeof(plan->parts)) != 0;

	memcpy(plan->parts, parts, sizeof(plan->parts));
	return differs;
}

bool tile_plan_update(struct tile_plan *plan, const struct pyramid *pyramid,
		      const struct camera *camera)
{
	struct camera_pose ahead = camera->pose, target = camera_target(camera);

	note_heading(plan, camera);
	ahead.at.x += ahead_along(plan->heading.x, camera->screen.width);
	ahead.at.y += ahead_along(plan->heading.y, camera->screen.height);

	struct tile_range now = tiles_in_view(pyramid, camera, camera->pose),
			  next = tiles_in_view(pyramid, camera, ahead),
			  last = tiles_in_view(pyramid, camera, target);
	/* The levels that a glide zooms through are gone before their tiles could come. */
	bool is_passing = target.zoom != camera->pose.zoom;
	struct tile_range shown = is_passing ? last : now,
			  soon = { NEED_AHEAD, next.level,
				   is_passing ? (struct rect){ 0 } : next.tiles };

	if (pyramid->overview)
		return adopt(plan, (struct tile_range[TILE_PLAN_PARTS]){ shown, soon });

	struct box near = box_hull(camera_sees(camera, camera->pose), camera_sees(camera, ahead));
	struct box round = box_grown(near, MAX(box_size(near).x, box_size(near).y) / 2);
	int overview = overview_level(pyramid);
	struct box all = pyramid_box_of(pyramid, overview, pyramid->tiles[overview]);
	const struct tile_range parts[TILE_PLAN_PARTS] = {
		stand_in(pyramid, overview, now.level,
			 rect_area(pyramid->tiles[overview]) <= OVERVIEW_TILES ? all : near),
		stand_in(pyramid, MAX(now.level - FAR_STAND_IN, overview), now.level,
			 now.level - pyramid->min_level > NEAR_STAND_IN ? round : near),
		stand_in(pyramid, now.level - NEAR_STAND_IN, now.level, near),
		stand_in(pyramid, last.level - NEAR_STAND_IN, last.level,
			 camera_sees(camera, target)),
		shown,
		soon,
	};

	return adopt(plan, parts);
}
