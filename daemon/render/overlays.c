#include "render/overlays.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "render/calibration_screen.h"
#include "scene/items/query.h"

#define WHITE 0xffffffff
#define BLACK 0xff000000
#define ATTRIBUTION_SHADE 0xc8c8c8c8
#define HUD_SHADE 0xc0000000
#define NOTICE_SHADE 0xff301418
#define NOTICE_TITLE 0xffff9a8a
#define PADDING 4

static void draw_notice(struct overlay *overlay, const char *text, struct size screen)
{
	static const char title[] = "The map could not be loaded";
	int32_t scale = overlay_scale(screen), margin = 3 * PADDING * scale;
	int32_t columns =
		MAX(MIN((screen.width - 2 * margin) / (BITMAP_FONT_WIDTH * scale), 80), 8);
	int32_t line_height = BITMAP_FONT_HEIGHT * scale, lines = 2;

	for (const char *rest = text; *rest; lines++)
		bitmap_font_break_line(rest, (size_t)columns, &rest);

	struct size size = { columns * BITMAP_FONT_WIDTH * scale + 2 * margin,
			     lines * line_height + 2 * margin };
	struct rect rect = rect_at((screen.width - size.width) / 2,
				   MAX((screen.height - size.height) / 2, 0), size);
	int32_t x = rect.x0 + margin, y = rect.y0 + margin;

	if (!overlay_start(overlay, rect, NOTICE_SHADE))
		return;

	struct bitmap_font_pen pen = overlay_pen(overlay, scale, NOTICE_TITLE);

	bitmap_font_draw(&pen, title, strlen(title), x, y);
	pen.color = WHITE;
	for (y += 2 * line_height; *text; y += line_height) {
		const char *line = text;

		bitmap_font_draw(&pen, line, bitmap_font_break_line(line, (size_t)columns, &text),
				 x, y);
	}
}

static void draw_hud(struct overlay *overlay, const char *text, struct size screen)
{
	int32_t scale = overlay_scale(screen), padding = PADDING * scale;
	struct size size = { (int32_t)strlen(text) * BITMAP_FONT_WIDTH * scale + 2 * padding,
			     BITMAP_FONT_HEIGHT * scale + padding };

	if (!overlay_start(overlay, rect_at(padding, padding, size), HUD_SHADE))
		return;

	struct bitmap_font_pen pen = overlay_pen(overlay, scale, WHITE);

	bitmap_font_draw(&pen, text, strlen(text), 2 * padding, padding * 3 / 2);
}

static void draw_pointer(struct overlay *overlay, struct offset tip, struct size screen)
{
	/* clang-format off */
	static const char arrow[][13] = {
		"#", "##", "#.#", "#..#", "#...#", "#....#", "#.....#", "#......#", "#.......#",
		"#........#", "#.........#", "#..........#", "#.....#######", "#....#", "#...#",
		"#..#", "#.#", "##",
	};
	/* clang-format on */
	int32_t scale = MIN(screen.width, screen.height) / 1000 + 1;
	struct size size = { (int32_t)sizeof(arrow[0]) * scale, (int32_t)LENGTH(arrow) * scale };

	if (!overlay_start(overlay, rect_at(tip.x, tip.y, size), 0))
		return;
	for (int32_t y = 0; y < size.height; y++) {
		for (int32_t x = 0; x < size.width; x++) {
			char dot = arrow[y / scale][x / scale];

			if (dot)
				*canvas_at(&overlay->picture, tip.x + x, tip.y + y) =
					dot == '#' ? BLACK : WHITE;
		}
	}
}

/* In the bottom right corner. */
static void update_attribution(struct overlays *overlays, const struct scene *scene)
{
	struct overlay *overlay = &overlays->all[OVERLAY_ATTRIBUTION];
	const struct artwork *picture = scene->attribution.picture;
	struct size screen = scene->camera.screen;

	if (!picture) {
		overlay_hide(overlay);
	} else if (!overlay_is_shown(overlay) ||
		   overlays->attribution_version != scene->attribution.version) {
		struct size size = artwork_image(picture)->size;
		struct offset corner = { screen.width - size.width, screen.height - size.height };

		overlays->attribution_version = scene->attribution.version;
		if (overlay_start(overlay,
				  (struct rect){ MAX(corner.x, 0), MAX(corner.y, 0), screen.width,
						 screen.height },
				  ATTRIBUTION_SHADE))
			canvas_draw_sprite(&overlay->picture, picture->sprites, corner, 255);
	}
}

static void update_notice(struct overlays *overlays, const struct scene *scene)
{
	struct overlay *overlay = &overlays->all[OVERLAY_NOTICE];

	if (!scene->notice.message[0]) {
		overlay_hide(overlay);
	} else if (!overlay_is_shown(overlay) ||
		   strcmp(overlays->notice.message, scene->notice.message) != 0) {
		overlays->notice = scene->notice;
		draw_notice(overlay, scene->notice.message, scene->camera.screen);
	}
}

static void update_hud(struct overlays *overlays, const struct scene *scene, usec_t frame_time,
		       double reused)
{
	struct overlay *overlay = &overlays->all[OVERLAY_HUD];
	char text[sizeof(overlays->hud)];

	if (!scene->settings.hud) {
		overlay_hide(overlay);
		return;
	}
	snprintf(text, sizeof(text), "%6.2f ms %5.1f%% reused",
		 fmin((double)frame_time / USEC_PER_MSEC, 999), 100 * reused);
	if (!overlay_is_shown(overlay) || strcmp(overlays->hud, text) != 0) {
		memcpy(overlays->hud, text, sizeof(text));
		draw_hud(overlay, text, scene->camera.screen);
	}
}

static void update_pointer(struct overlay *overlay, const struct scene *scene)
{
	struct offset tip = { (int32_t)scene->pointer.at.x, (int32_t)scene->pointer.at.y };
	struct rect rect = overlay->picture.rect;

	if (!scene->pointer.visible)
		overlay_hide(overlay);
	else if (!overlay_is_shown(overlay) || rect.x0 != tip.x || rect.y0 != tip.y)
		draw_pointer(overlay, tip, scene->camera.screen);
}

/* The lowest first. */
struct controls {
	const struct items *all;
	struct rect screen;
	const struct item **items;
	size_t count;
};

static struct rect rect_of(struct controls controls, size_t index)
{
	return rect_intersection(control_bounds(&controls.items[index]->content, UNZOOMED),
				 controls.screen);
}

/* Finds just what the controls cover, unless that takes too many rectangles. */
static bool cover_exactly(struct controls controls, struct region *cover)
{
	region_clear(cover);
	for (size_t i = 0; i < controls.count; i++) {
		region_add(cover, rect_of(controls, i));
		if (cover->count > MAX_PATCHES)
			return false;
	}
	return true;
}

/* One rectangle round what they cover of each cell of a grid. */
static void cover_roughly(struct controls controls, struct size screen, struct region *cover)
{
	struct size size = { (int32_t)ceil_div(screen.width, PATCH_COLUMNS),
			     (int32_t)ceil_div(screen.height, PATCH_ROWS) };

	region_clear(cover);
	for (int i = 0; i < MAX_PATCHES; i++) {
		struct rect cell = rect_at(i % PATCH_COLUMNS * size.width,
					   i / PATCH_COLUMNS * size.height, size);
		struct rect hull = { 0 };

		for (size_t j = 0; j < controls.count; j++)
			hull = rect_hull(hull, rect_intersection(rect_of(controls, j), cell));
		region_add(cover, hull);
	}
}

static bool touches(const struct region *damage, struct rect rect)
{
	for (int i = 0; i < damage->count; i++) {
		if (rect_overlaps(damage->rects[i], rect))
			return true;
	}
	return false;
}

static void draw_patch(struct overlay *overlay, struct controls controls, struct rect rect)
{
	const struct item_painter painter = { &overlay->picture, .projection = UNZOOMED,
					      .items = controls.all };
	struct rect largest = { 0 };

	for (size_t i = 0; i < controls.count; i++) {
		const struct item *item = controls.items[i];
		struct rect solid =
			rect_intersection(item->kind->control->solid(&item->content), rect);

		largest = rect_area(solid) > rect_area(largest) ? solid : largest;
	}
	if (!overlay_start_solid(overlay, rect, largest))
		return;
	for (size_t i = 0; i < controls.count; i++) {
		if (rect_overlaps(rect_of(controls, i), rect))
			controls.items[i]->kind->paint(&controls.items[i]->content, &painter);
	}
}

static void update_patches(struct overlays *overlays, const struct scene *scene)
{
	struct rect screen = rect_at(0, 0, scene->camera.screen);
	struct controls controls = { scene->items, screen, overlays->found,
				     items_search_on_screen(scene->items, screen,
							    overlays->found) };
	struct region cover;

	if (!cover_exactly(controls, &cover))
		cover_roughly(controls, scene->camera.screen, &cover);
	for (int i = 0; i < MAX_PATCHES; i++) {
		struct overlay *patch = &overlays->all[MAX_PATCHES - 1 - i];

		if (i >= cover.count)
			overlay_hide(patch);
		else if (!rect_equals(patch->picture.rect, cover.rects[i]) ||
			 touches(&scene->items->screen_damage, cover.rects[i]))
			draw_patch(patch, controls, cover.rects[i]);
	}
	overlays->patch_count = cover.count;
	region_clear(&scene->items->screen_damage);
}

void overlays_update(struct overlays *overlays, const struct scene *scene, usec_t frame_time,
		     double reused)
{
	if (scene->items->screen_damage.count > 0)
		update_patches(overlays, scene);
	update_attribution(overlays, scene);
	update_notice(overlays, scene);
	update_hud(overlays, scene, frame_time, reused);
	calibration_screen_update(overlays, scene);
	update_pointer(&overlays->all[OVERLAY_POINTER], scene);
	for (int i = overlays_lowest(overlays); i < OVERLAY_COUNT; i++)
		overlay_finish(&overlays->all[i], scene);
}

void overlays_clear(struct overlays *overlays)
{
	for (int i = 0; i < OVERLAY_COUNT; i++)
		overlay_hide(&overlays->all[i]);
	overlays->patch_count = 0;
}
