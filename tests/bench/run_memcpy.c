/* The floor for anything that writes the whole screen: one copy of it. */
#include <stdlib.h>
#include <string.h>

#include "art.h"
#include "runner.h"

#define MAX_BUFFERS 2

struct copier {
	const struct course *course;
	struct picture source, buffers[MAX_BUFFERS];
	int buffer_count;
};

static void destroy(void *state)
{
	struct copier *copier = state;

	picture_free(&copier->source);
	for (int i = 0; i < MAX_BUFFERS; i++)
		picture_free(&copier->buffers[i]);
	free(copier);
}

static void *create(const struct course *course, int buffer_count, struct error *error)
{
	struct copier *copier = calloc(1, sizeof(*copier));

	if (!copier)
		return no_memory(error);
	copier->course = course;
	copier->buffer_count = buffer_count;

	bool ok = picture_alloc(&copier->source, course->screen, error);

	for (int i = 0; ok && i < buffer_count; i++)
		ok = picture_alloc(&copier->buffers[i], course->screen, error);
	if (!ok) {
		destroy(copier);
		return NULL;
	}
	/* Some CPUs and hypervisors move pages of zeroes faster than a picture. */
	art_square(&copier->source, 0);
	return copier;
}

static void *create_single(const struct course *course, struct error *error)
{
	return create(course, 1, error);
}

static void *create_flipping(const struct course *course, struct error *error)
{
	return create(course, 2, error);
}

static bool run(void *state, double *frame_us, struct error *error)
{
	struct copier *copier = state;
	double start = clock_us(CLOCK_PROCESS_CPUTIME_ID);

	for (int frame = 0; frame < copier->course->frames; frame++) {
		uint32_t *buffer = copier->buffers[frame % copier->buffer_count].pixels;

		memcpy(buffer, copier->source.pixels, picture_bytes(&copier->source));
		/* Keeps the compiler from dropping a copy that nothing reads. */
		__asm__ volatile("" : : "r"(buffer) : "memory");
	}
	*frame_us = (clock_us(CLOCK_PROCESS_CPUTIME_ID) - start) / copier->course->frames;
	return true;
}

const struct runner runner_memcpy = {
	.name = "memcpy, one buffer",
	.role = ROLE_COPY,
	.create = create_single,
	.run = run,
	.destroy = destroy,
};

const struct runner runner_memcpy_flipping = {
	.name = "memcpy, two buffers",
	.role = ROLE_COPY,
	.create = create_flipping,
	.run = run,
	.destroy = destroy,
};
