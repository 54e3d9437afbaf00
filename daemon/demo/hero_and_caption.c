#include "demo/hero_and_caption.h"

#include <math.h>

#include "base/log.h"
#include "demo/demo.h"
#include "map/blocked_cells.h"
#include "ui/panel.h"

#define HERO_SPEED 4

/* Just below the middle of the view, so that it is in front of what stands there. */
static struct vertex find_start(const struct scene *scene)
{
	const struct map *map = scene->map;
	struct rect view =
		world_to_map(camera_view(&scene->camera), camera_projection(&scene->camera));
	struct vertex wish = { (view.x0 + view.x1) / 2.0,
			       (view.y0 + view.y1 + map->grid.tile.height) / 2.0 };
	struct vertex best = wish;
	double least = INFINITY;

	for (struct cell cell = { 0, 0 }; cell.row < map->grid.rows; cell.row++) {
		for (cell.col = 0; cell.col < map->grid.cols; cell.col++) {
			if (map_is_blocked(map, cell))
				continue;

			struct vertex at = vertex_of(grid_cell_center(&map->grid, cell));
			double distance = hypot(at.x - wish.x, at.y - wish.y);

			if (distance < least) {
				least = distance;
				best = at;
			}
		}
	}
	return best;
}

static bool add_hero(struct scene *scene, const struct item_context *context, struct error *error)
{
	union item_content content = { 0 };
	struct marker *marker = (struct marker *)&content;
	struct item *hero = NULL;

	marker->at = find_start(scene);
	marker->style = (struct marker_style){
		.source = artwork_of_tile(context->artworks, scene->map, DEMO_HERO_GID, error),
		.gid = DEMO_HERO_GID,
		.color = 0xffd2524a,
		.transform = { .size = NAN, .anchor = ANCHOR_NONE },
		.layer = scene->map->layers[DEMO_ACTORS],
	};
	if (marker->style.source)
		hero = items_put(scene->items, &marker_kind, &(struct item_common){ .id = "hero" },
				 content, context, error);
	artwork_release(marker->style.source);
	if (!hero)
		return false;
	motion_steer(scene, hero, HERO_SPEED, true);
	/* Not motion_follow(), which would move the camera now: it catches up at the first step. */
	scene->motion.followed = hero;
	scene->motion.followed_from = hero->marker.at;
	return true;
}

union item_content demo_caption(struct size screen)
{
	int32_t side = MIN(screen.width, screen.height);
	union item_content content = { 0 };

	((struct panel *)&content)->style = (struct panel_style){
		.text = "Tap or use the arrow keys to walk.\nDrag to look around.",
		.anchor = ANCHOR_BOTTOM,
		.size = side < 480    ? 13
			: side < 1000 ? 20
				      : 30,
		.color = 0xffffffff,
		.background = 0xe0202124,
	};
	return content;
}

void demo_add_items(struct scene *scene)
{
	struct artwork_request artworks = { .cache = scene->artworks };
	struct item_context context = scene_item_context(scene, &artworks);
	struct error error;

	if (!add_hero(scene, &context, &error) ||
	    !items_put(scene->items, &panel_kind, &(struct item_common){ .id = DEMO_CAPTION_ID },
		       demo_caption(context.screen), &context, &error))
		log_line("the demo lacks its hero or its caption: %s", error.message);
	scene_changed(scene);
}
