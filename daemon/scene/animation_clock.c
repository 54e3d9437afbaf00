#include "scene/animation_clock.h"

#include "map/layers/kind.h"

struct scan {
	struct animation_clock *clock;
	uint64_t before;
	struct region *damage;
	struct rect run; /* changed tiles side by side, not yet added */
};

void animation_clock_reset(struct animation_clock *clock, usec_t start)
{
	*clock = (struct animation_clock){ .start = start, .next = ANIMATION_NEVER };
}

void animation_clock_search_again(struct animation_clock *clock)
{
	clock->watched = clock->found = (struct rect){ 0 };
	clock->next = ANIMATION_NEVER;
}

/* A sea of animated tiles becomes a rectangle a row, not one a tile. */
static void add_damage(struct scan *scan, struct rect rect)
{
	struct rect run = scan->run;

	if (rect.y0 == run.y0 && rect.y1 == run.y1 && rect.x0 <= run.x1 && rect.x1 >= run.x0) {
		scan->run = rect_hull(run, rect);
		return;
	}
	region_add(scan->damage, run);
	scan->run = rect;
}

static void check_tile(void *data, const struct tile_visit *found)
{
	const struct placed_tile *placed = found->placed;
	struct scan *scan = data;
	struct animation_clock *clock = scan->clock;
	uint64_t until;

	if (!placed->frames)
		return;

	struct rect reach = rect_moved(placed->reach, found->foot.x, found->foot.y);
	uint32_t frame = animation_frame_at(&placed->tile->animation, clock->time, &until);

	clock->next = MIN(clock->next, until);
	clock->found = rect_hull(clock->found, reach);
	if (placed->frames[frame].sprite != placed_tile_sprite(placed, scan->before)->sprite)
		add_damage(scan, reach);
}

static void search(struct scan *scan, const struct map *map, struct rect rect)
{
	for (size_t i = 0; !rect_is_empty(rect) && i < map->layer_count; i++) {
		if (map->layers[i]->animated && layer_alpha(map->layers[i]) > 0)
			map->layers[i]->kind->visit(map, map->layers[i], rect, check_tile, scan);
	}
}

void animation_clock_advance(struct animation_clock *clock, const struct map *map, struct rect view,
			     usec_t time, struct region *damage)
{
	struct scan scan = { clock, clock->time, damage, { 0 } };
	struct rect known = rect_intersection(clock->found, view), uncovered[4];
	int count = rect_subtract(view, clock->watched, uncovered);

	if (clock->start == USEC_NEVER)
		return;
	if (time > clock->start)
		clock->time = MAX(clock->time, (time - clock->start) / USEC_PER_MSEC);
	clock->watched = view;
	clock->found = known;
	if (clock->time >= clock->next || rect_is_empty(known)) {
		clock->next = ANIMATION_NEVER;
		clock->found = (struct rect){ 0 };
		search(&scan, map, known);
	}
	for (int i = 0; i < count; i++)
		search(&scan, map, uncovered[i]);
	region_add(damage, scan.run);
}

usec_t animation_clock_when(const struct animation_clock *clock, uint64_t time)
{
	if (time == ANIMATION_NEVER || clock->start == USEC_NEVER)
		return USEC_NEVER;
	return clock->start + time * USEC_PER_MSEC;
}
