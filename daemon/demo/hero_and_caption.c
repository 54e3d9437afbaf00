#include "demo/hero_and_caption.h"

#include <math.h>

#include "base/log.h"
#include "demo/demo.h"
#include "map/blocked_cells.h"
#include "text/bitmap_font.h"

#define HERO_SPEED 4

/* Just below the middle of the view, so that it is in front of what stands there. */
static struct vertex find_start(const struct scene *scene)
{
	const struct map *map = scene->map;
	struct rect view = world_to_map(camera_view(&scene->camera), scene->camera.pose.zoom);
	struct vertex wish = { (view.x0 + view.x1) / 2.0,
			       (view.y0 + view.y1 + map->grid.tile.height) / 2.0 };
	struct vertex best = wish;
	double least = INFINITY;

	for (struct cell cell = { 0, 0 }; cell.row < map->grid.rows; cell.row++) {
		for (cell.col = 0; cell.col < map->grid.cols; cell.col++) {
			if (map_is_blocked(map, cell))
				continue;

			struct map_point center = grid_cell_center(&map->grid, cell);
			struct vertex at = { map_point_x(center), map_point_y(center) };
			double distance = hypot(at.x - wish.x, at.y - wish.y);

			if (distance < least) {
				least = distance;
				best = at;
			}
		}
	}
	return best;
}

static bool add_hero(struct scene *scene, struct error *error)
{
	struct artwork_cache *artwork_cache = scene->items->artwork_cache;
	struct marker_style style = {
		.source = artwork_of_tile(artwork_cache, scene->map, scene->map_count,
					  DEMO_HERO_GID, error),
		.gid = DEMO_HERO_GID,
		.color = 0xffd2524a,
		.transform = { .size = NAN, .anchor = ANCHOR_NONE, .stands = true },
		.layer = scene->map->layers[DEMO_ACTORS],
	};
	struct appearance appearance;
	bool ok = style.source &&
		  appearance_init(&appearance, artwork_cache, &style, scene_font(scene), error);

	artwork_release(style.source);
	if (!ok)
		return false;

	struct item *hero = items_put_marker(scene->items, &(struct item_common){ .id = "hero" },
					     appearance, find_start(scene), error);

	if (!hero)
		return false;
	motion_steer(scene, hero, HERO_SPEED, true);
	/* Not motion_follow(), which would move the camera now: it catches up at the first step. */
	scene->motion.followed = hero;
	scene->motion.followed_from = hero->marker.at;
	return true;
}

static bool add_caption(struct scene *scene, struct budget *budget, struct error *error)
{
	struct size screen = scene->camera.screen;
	int32_t scale = 1 + (MIN(screen.width, screen.height) >= 480) +
			(MIN(screen.width, screen.height) >= 1000);
	struct panel_style style = {
		.text = "Tap or use the arrow keys to walk.\nDrag to look around.",
		.anchor = ANCHOR_BOTTOM,
		.margin = panel_usual_margin(ANCHOR_BOTTOM),
		.size = BITMAP_FONT_HEIGHT * scale,
		.color = 0xffffffff,
		.background = 0xe0202124,
		.is_plain = true,
	};
	struct panel *panel = panel_create(budget, scene->items->artwork_cache, &style,
					   scene_font(scene), screen, error);

	return panel && items_put_panel(scene->items, &(struct item_common){ .id = "caption" },
					panel, error);
}

void demo_add_items(struct scene *scene, struct budget *budget)
{
	struct error error;

	if (!add_hero(scene, &error) || !add_caption(scene, budget, &error))
		log_line("the demo lacks its hero or its caption: %s", error.message);
	scene_changed(scene);
}
