/* The two usual ways to scroll with a blitter: a full redraw, and classic overlap reuse. */
#include <string.h>

#include "blitter.h"
#include "runner.h"

struct drawer {
	const struct course *course;
	const struct blitter *blitter;
	void *tiles;
	struct screen frame;
	struct screen display; /* reuse reads its frame back, so that cannot be the display's */
};

static void destroy(void *state)
{
	struct drawer *drawer = state;

	if (drawer->tiles)
		drawer->blitter->destroy(drawer->tiles);
	screen_free(&drawer->frame);
	screen_free(&drawer->display);
	free(drawer);
}

static void *create_redraw(const struct course *course, const void *variant, struct error *error)
{
	struct drawer *drawer = calloc(1, sizeof(*drawer));

	if (!drawer)
		return no_memory(error);
	drawer->course = course;
	drawer->blitter = variant;
	if (screen_alloc(&drawer->frame, course->mode, error))
		drawer->tiles = drawer->blitter->create(course->stage, &drawer->frame, error);
	if (drawer->tiles)
		return drawer;
	destroy(drawer);
	return NULL;
}

static void *create_reuse(const struct course *course, const void *variant, struct error *error)
{
	struct drawer *drawer = create_redraw(course, variant, error);

	if (!drawer || screen_alloc(&drawer->display, course->mode, error))
		return drawer;
	destroy(drawer);
	return NULL;
}

static bool draw(struct drawer *drawer, int frame, struct rect part, struct error *error)
{
	if (drawer->course->stage->has_gaps)
		screen_clear(&drawer->frame, part);
	return drawer->blitter->draw(drawer->tiles, course_corner(drawer->course, frame), part,
				     error);
}

static bool draw_all(struct drawer *drawer, int frame, struct error *error)
{
	return draw(drawer, frame, rect_at(0, 0, drawer->course->mode.size), error);
}

/* A short run samples the whole course, since a real map is busier in some places than others. */
static bool run_redraw(void *state, int frames, double *frame_us, struct error *error)
{
	struct drawer *drawer = state;

	/* Not counted: the runner before has taken the caches. */
	if (!draw_all(drawer, 0, error))
		return false;

	double start = own_cpu_us();

	for (int i = 1; i <= frames; i++) {
		await_refresh(drawer->course->mode.hz);
		if (!draw_all(drawer, i * course_frames(drawer->course) / frames, error))
			return false;
	}
	*frame_us = (own_cpu_us() - start) / frames;
	return true;
}

static bool reuse(struct drawer *drawer, int frame, struct error *error)
{
	struct screen *screen = &drawer->frame;
	struct offset step = drawer->course->step;
	int width = screen->mode.size.width, height = screen->mode.size.height;
	struct rect right = { width - step.x, 0, width, height - step.y };
	struct rect bottom = { 0, height - step.y, width, height };
	size_t shift = step.y * screen->pitch + step.x * mode_pixel_bytes(screen->mode);

	/* One move does for all rows: what wraps round lands in the right strip. */
	memmove(screen->bytes, screen->bytes + shift, screen_bytes(screen) - shift);
	if (!draw(drawer, frame, right, error) || !draw(drawer, frame, bottom, error))
		return false;
	memcpy(drawer->display.bytes, screen->bytes, screen_bytes(screen));
	return true;
}

static bool run_reuse(void *state, int frames, double *frame_us, struct error *error)
{
	struct drawer *drawer = state;
	int first = course_frames(drawer->course) - frames;

	if (!draw_all(drawer, first - 1, error) || !reuse(drawer, first, error))
		return false;

	double start = own_cpu_us();

	for (int i = 1; i <= frames; i++) {
		if (!reuse(drawer, first + i, error))
			return false;
	}
	*frame_us = (own_cpu_us() - start) / frames;
	return true;
}

static bool capture(void *state, struct picture *picture, struct error *error)
{
	const struct drawer *drawer = state;

	screen_capture(drawer->display.bytes ? &drawer->display : &drawer->frame, picture);
	return true;
}

static int tolerance(const void *state)
{
	const struct drawer *drawer = state;
	const struct blitter *blitter = drawer->blitter;

	return drawer->course->mode.rgb565 ? blitter->tolerance_rgb565 : blitter->tolerance;
}

#define DRAWER(title, blitter)                                                                     \
	.name = (title), .variant = &(blitter), .capture = capture, .tolerance = tolerance,        \
	.destroy = destroy
#define REDRAW .role = ROLE_REDRAW, .create = create_redraw, .run = run_redraw
#define REUSE .role = ROLE_REUSE, .create = create_reuse, .run = run_reuse

const struct runner runner_sdl = { DRAWER("redraw, SDL2", blitter_sdl), REDRAW };
const struct runner runner_sdl_rle = { DRAWER("redraw, SDL2 RLE", blitter_sdl_rle), REDRAW };
const struct runner runner_pixman = { DRAWER("redraw, pixman", blitter_pixman), REDRAW };
const struct runner runner_reuse_sdl = { DRAWER("reuse, SDL2", blitter_sdl), REUSE };
const struct runner runner_reuse_sdl_rle = { DRAWER("reuse, SDL2 RLE", blitter_sdl_rle), REUSE };
const struct runner runner_reuse_pixman = { DRAWER("reuse, pixman", blitter_pixman), REUSE };
