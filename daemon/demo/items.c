#include "demo/items.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "demo/demo.h"
#include "map/blocked_cells.h"
#include "scene/labels/object_labels.h"
#include "ui/panel.h"

#define HERO_SPEED 4
#define WALK_HINT "Tap or use the arrow keys to walk."
#define DRAG_HINT "Drag to look around."
#define ZOOM_IN "demo-zoom-in"
#define ZOOM_OUT "demo-zoom-out"
#define ZOOM_GLIDE (250 * USEC_PER_MSEC)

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
	char request[64];

	snprintf(request, sizeof(request), ",\"gid\":%d\n,\"color\":\"#d2524a\"\n", DEMO_HERO_GID);
	marker->at = find_start(scene);
	marker->style = (struct marker_style){
		.source = artwork_of_tile(context->artworks, scene->map, DEMO_HERO_GID, error),
		.gid = DEMO_HERO_GID,
		.color = 0xffd2524a,
		.label_style = USUAL_LABEL,
		.transform = { .size = NAN, .anchor = ANCHOR_NONE },
		.layer = scene->map->layers[DEMO_ACTORS],
	};
	if (marker->style.source)
		hero = items_put(scene->items, &marker_kind,
				 &(struct item_common){ "hero", .request = request }, content,
				 context, error);
	artwork_release(marker->style.source);
	if (!hero)
		return false;
	motion_steer(scene, hero, HERO_SPEED, true);
	/* Not motion_follow(), which would move the camera now: it catches up at the first step. */
	scene->motion.followed = hero;
	scene->motion.followed_from = hero->marker.at;
	return true;
}

static struct demo_item panel_of(const char *id, const char *text, int size,
				 struct anchoring anchoring)
{
	struct demo_item item = { id, .kind = &panel_kind };

	((struct panel *)&item.content)->style = (struct panel_style){
		.text = text,
		.anchoring = anchoring,
		.size = size,
		.color = 0xffffffff,
		.background = 0xe0202124,
	};
	return item;
}

static struct demo_item button_of(const char *id, const char *text, int32_t size, int32_t y)
{
	int32_t side = size * 12 / 5, text_size = MAX(size * 3 / 2, 20);
	struct demo_item item = panel_of(
		id, text, text_size,
		(struct anchoring){
			ANCHOR_TOP_RIGHT, { 0, y }, .has_y = true, .size = { side, side } });

	snprintf(item.request, sizeof(item.request),
		 ",\"text\":\"%s\"\n,\"size\":%d\n,\"anchor\":\"top-right\"\n,\"y\":%d\n"
		 ",\"width\":%d\n,\"height\":%d\n",
		 text, text_size, y, side, side);
	return item;
}

struct demo_items demo_items(struct size screen)
{
	int32_t side = MIN(screen.width, screen.height), size = side < 480    ? 13
								: side < 1000 ? 20
									      : 30;
	struct demo_item labels = { "demo-labels", .kind = &labels_kind };
	struct demo_item caption = panel_of("caption", WALK_HINT "\n" DRAG_HINT, size,
					    (struct anchoring){ .anchor = ANCHOR_BOTTOM });
	int32_t label_size = size * 4 / 5 + 2;

	((struct object_labels *)&labels.content)->style = (struct object_labels_style){
		.layer = "places", .label = { label_size, USUAL_LABEL.color, 0xffffffff }
	};
	snprintf(labels.request, sizeof(labels.request), ",\"size\":%d\n", label_size);
	snprintf(caption.request, sizeof(caption.request),
		 ",\"text\":\"" WALK_HINT "\\n" DRAG_HINT
		 "\"\n,\"size\":%d\n,\"anchor\":\"bottom\"\n",
		 size);
	return (struct demo_items){ { caption, labels, button_of(ZOOM_IN, "+", size, 16),
				      button_of(ZOOM_OUT, "−", size,
						16 + size * 12 / 5 + size / 3) } };
}

void demo_add_items(struct scene *scene)
{
	struct artwork_request artworks = { .cache = scene->artworks };
	struct item_context context = scene_item_context(scene, &artworks);
	struct demo_items items = demo_items(context.screen);
	struct error error;
	bool ok = add_hero(scene, &context, &error);

	for (struct demo_item *item = items.all; ok && item < items.all + LENGTH(items.all); item++)
		ok = items_put(scene->items, item->kind,
			       &(struct item_common){ item->id, .request = item->request },
			       item->content, &context, &error);
	if (!ok)
		log_line("the demo lacks some of its items: %s", error.message);
	scene_changed(scene);
}

void demo_tap(struct scene *scene, const struct item *control)
{
	int doublings = (strcmp(control->common.id, ZOOM_IN) == 0) -
			(strcmp(control->common.id, ZOOM_OUT) == 0);

	if (doublings != 0)
		scene_zoom_step(scene, doublings, camera_middle(&scene->camera), ZOOM_GLIDE,
				clock_now());
}
