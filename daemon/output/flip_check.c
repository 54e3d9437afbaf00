#include "output/flip_check.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

struct flip_check {
	struct surface screen;
	bool lit;
	struct flip last;
};

struct flip_check *flip_check_create(const struct output *output, struct error *error)
{
	struct flip_check *check = calloc(1, sizeof(*check));

	if (check && surface_alloc(&check->screen, output->buffers[0].format, output->size))
		return check;
	free(check);
	return no_memory(error);
}

void flip_check_destroy(struct flip_check *check)
{
	if (!check)
		return;
	surface_free(&check->screen);
	free(check);
}

static void require(bool truth, const char *fault)
{
	if (truth)
		return;
	log_line("%s", fault);
	abort();
}

static bool shows(const struct surface *screen, const struct output *output,
		  const struct flip *flip)
{
	const struct surface *buffer = &output->buffers[flip->buffer];

	for (int32_t y = 0; y < screen->size.height; y++) {
		if (memcmp(surface_at(screen, 0, y),
			   surface_at(buffer, flip->source.x, flip->source.y + y),
			   (size_t)screen->size.width * screen->format->bytes) != 0)
			return false;
	}
	return true;
}

/* Copies only the damage, as a display with its own memory would. */
void flip_check_verify(struct flip_check *check, const struct output *output,
		       const struct flip *flip)
{
	const struct surface *buffer = &output->buffers[flip->buffer];
	struct rect window = rect_at(flip->source.x, flip->source.y, output->size);
	const struct rect *rects = flip->damage ? flip->damage->rects : &window;

	require(rect_contains(rect_at(0, 0, buffer->size), window),
		"a flip shows more than its buffer");
	require(!check->lit || shows(&check->screen, output, &check->last),
		"pixels were written while they were on display");
	for (int i = 0; i < (flip->damage ? flip->damage->count : 1); i++) {
		require(rect_contains(window, rects[i]), "a flip's damage is off the screen");
		surface_copy(&check->screen,
			     (struct offset){ rects[i].x0 - window.x0, rects[i].y0 - window.y0 },
			     buffer, rects[i]);
	}
	require(shows(&check->screen, output, flip), "pixels changed outside a flip's damage");
	check->lit = true;
	check->last = *flip;
}
