#include "render/overlay.h"

#include <stdlib.h>

void overlay_hide(struct overlay *overlay)
{
	overlay->version += overlay_is_shown(overlay);
	free(overlay->picture.pixels);
	overlay->picture = overlay->on_display = (struct canvas){ 0 };
}

static bool start(struct overlay *overlay, struct rect rect, uint32_t color, struct rect solid)
{
	struct canvas *picture = &overlay->picture;
	struct rect rest[4];

	if (rect_area(rect) != rect_area(picture->rect)) {
		overlay_hide(overlay);
		picture->pixels = calloc(2 * (size_t)rect_area(rect) + IMAGE_SLACK, 4);
	}
	if (!overlay_is_shown(overlay))
		return false;
	picture->rect = rect;
	picture->kernels = kernels_best();
	picture->stride = (size_t)rect_width(rect);
	for (int i = rect_subtract(rect, solid, rest); i-- > 0;)
		canvas_fill(picture, rest[i], color);
	overlay->solid = solid;
	overlay->solid_on_display = (struct rect){ 0 };
	overlay->on_display = (struct canvas){ 0 };
	overlay->version++;
	return true;
}

bool overlay_start(struct overlay *overlay, struct rect rect, uint32_t color)
{
	return start(overlay, rect, color, (struct rect){ 0 });
}

bool overlay_start_solid(struct overlay *overlay, struct rect rect, struct rect solid)
{
	return start(overlay, rect, 0, solid);
}

int32_t overlay_scale(struct size screen)
{
	return (MIN(screen.width, screen.height) + 240) / 720 + 1;
}

struct bitmap_font_pen overlay_pen(const struct overlay *overlay, int32_t scale, uint32_t color)
{
	return (struct bitmap_font_pen){ overlay->picture.pixels, overlay->picture.rect, scale,
					 color };
}

void overlay_cover(struct overlay *overlay, const struct scene *scene, uint32_t color)
{
	struct size display = scene->display.size;

	if (!overlay_start(overlay, rect_at(0, 0, (struct size){ display.width, 1 }), color))
		return;
	overlay->on_display = overlay->picture;
	overlay->on_display.rect = rect_at(0, 0, display);
	overlay->on_display.stride = 0;
}

static struct rect to_display(struct rect rect, const struct scene *scene)
{
	enum rotation rotation = scene->display.rotation;
	struct rect screen = rect_rotated(rect_at(0, 0, scene->camera.screen), rotation);

	return rect_moved(rect_rotated(rect, rotation), -screen.x0, -screen.y0);
}

/* Into the second half of the picture's memory. */
void overlay_finish(struct overlay *overlay, const struct scene *scene)
{
	enum rotation rotation = scene->display.rotation;

	if (!overlay_is_shown(overlay) || overlay->on_display.pixels)
		return;
	overlay->solid_on_display = to_display(overlay->solid, scene);
	if (rotation == ROTATE_0) {
		overlay->on_display = overlay->picture;
		return;
	}

	struct rect rect = to_display(overlay->picture.rect, scene);

	overlay->on_display = (struct canvas){ rect, overlay->picture.pixels + rect_area(rect),
					       (size_t)rect_width(rect), overlay->picture.kernels };
	canvas_rotate(&overlay->on_display, &overlay->picture, rotation);
}
