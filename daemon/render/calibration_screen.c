#include "render/calibration_screen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BACKDROP 0xff202124
#define CROSS 0xffffffff
#define RING 0xffe8412c
#define TEXT 0xffbdc1c6
#define TEXT_AFTER_MISS 0xffff9a8a

/* It is symmetrical about its middle pixel. */
static void draw_target(struct overlay *overlay, struct offset middle, struct size screen)
{
	int32_t arm = MAX(MIN(screen.width, screen.height) / 20, 6), half_width = arm / 24;
	struct size size = { 2 * arm + 1, 2 * arm + 1 };

	if (!overlay_start(overlay, rect_at(middle.x - arm, middle.y - arm, size), 0))
		return;
	for (int32_t y = -arm; y <= arm; y++) {
		for (int32_t x = -arm; x <= arm; x++) {
			uint32_t *pixel = canvas_at(&overlay->picture, middle.x + x, middle.y + y);

			if (MIN(abs(x), abs(y)) <= half_width)
				*pixel = CROSS;
			else if (fabs(hypot(x, y) - 0.6 * arm) <= half_width + 0.75)
				*pixel = RING;
		}
	}
}

/* It is between the upper targets and the middle one, so that it covers none. */
static void draw_instruction(struct overlay *overlay, struct calibration_prompt prompt,
			     struct size screen)
{
	char text[64];
	int32_t length = snprintf(text, sizeof(text), "%sTouch the cross (%d of %d)",
				  prompt.after_miss ? "Missed. " : "", prompt.number, prompt.count);
	int32_t largest = MAX(screen.width / (length * BITMAP_FONT_WIDTH), 1);
	int32_t scale = MIN(overlay_scale(screen) + 1, largest);
	struct size size = { length * BITMAP_FONT_WIDTH * scale, BITMAP_FONT_HEIGHT * scale };
	struct rect rect = rect_at((screen.width - size.width) / 2,
				   screen.height * 5 / 16 - size.height / 2, size);

	if (!overlay_start(overlay, rect, 0))
		return;

	struct bitmap_font_pen pen =
		overlay_pen(overlay, scale, prompt.after_miss ? TEXT_AFTER_MISS : TEXT);

	bitmap_font_draw(&pen, text, strlen(text), rect.x0, rect.y0);
}

void calibration_screen_update(struct overlays *overlays, const struct scene *scene)
{
	struct calibration_prompt prompt = scene->calibration_prompt;
	struct size screen = scene->camera.screen;
	struct overlay *all = overlays->all;

	if (prompt.number == 0) {
		for (int i = OVERLAY_BACKDROP; i <= OVERLAY_TARGET; i++)
			overlay_hide(&all[i]);
		return;
	}
	if (!overlay_is_shown(&all[OVERLAY_BACKDROP]))
		overlay_cover(&all[OVERLAY_BACKDROP], scene, BACKDROP);
	if (!overlay_is_shown(&all[OVERLAY_TARGET]) ||
	    calibration_prompts_differ(prompt, overlays->prompt)) {
		overlays->prompt = prompt;
		draw_instruction(&all[OVERLAY_INSTRUCTION], prompt, screen);
		draw_target(&all[OVERLAY_TARGET], calibration_prompt_pixel(prompt, screen), screen);
	}
}
