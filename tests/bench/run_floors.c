/* The least that a frame at the display's rate can cost: waking, and copying the two strips. */
#include <string.h>

#include "gfx/surface.h"
#include "runner.h"

/* Its memory is as the daemon's is: in huge pages, with a pitch that suits columns. */
struct copier {
	const struct course *course;
	struct surface picture, display;
};

static void destroy(void *state)
{
	struct copier *copier = state;

	surface_free(&copier->picture);
	surface_free(&copier->display);
	free(copier);
}

static void *create(const struct course *course, const void *variant, struct error *error)
{
	struct copier *copier = calloc(1, sizeof(*copier));
	struct size size = { course->mode.size.width * 5 / 4, course->mode.size.height * 5 / 4 };

	if (copier && surface_alloc(&copier->picture, pixel_formats, size) &&
	    surface_alloc(&copier->display, pixel_formats, size)) {
		copier->course = course;
		return copier;
	}
	if (copier)
		destroy(copier);
	return no_memory(error);
}

static bool run_wake(void *state, int frames, double *frame_us, struct error *error)
{
	const struct copier *copier = state;
	double start = own_cpu_us();

	for (int i = 0; i < frames; i++)
		await_refresh(copier->course->mode.hz);
	*frame_us = (own_cpu_us() - start) / frames;
	return true;
}

static bool run_strips(void *state, int frames, double *frame_us, struct error *error)
{
	const struct copier *copier = state;
	struct offset step = copier->course->step;
	double start = own_cpu_us();

	for (int i = 1; i <= frames; i++) {
		struct rect view = rect_at(i * step.x, i * step.y, copier->course->mode.size);
		const struct rect strips[] = { { view.x1 - step.x, view.y0, view.x1, view.y1 },
					       { view.x0, view.y1 - step.y, view.x1, view.y1 } };

		await_refresh(copier->course->mode.hz);
		for (size_t j = 0; j < LENGTH(strips); j++)
			surface_copy(&copier->display,
				     (struct offset){ strips[j].x0, strips[j].y0 },
				     &copier->picture, strips[j]);
	}
	*frame_us = (own_cpu_us() - start) / frames;
	return true;
}

#define FLOOR .whole = true, .create = create, .destroy = destroy

const struct runner runner_wake = { "a bare wake-up", ROLE_WAKE, FLOOR, .run = run_wake };
const struct runner runner_strips = { "waking, and two strips", ROLE_STRIPS, FLOOR,
				      .run = run_strips };
