/* The floor for anything that writes the whole screen: one copy of it. */
#include <stdlib.h>
#include <string.h>

#include "runner.h"

#define MAX_BUFFERS 2

struct copier {
	struct screen source, buffers[MAX_BUFFERS];
	int buffer_count;
};

static void destroy(void *state)
{
	struct copier *copier = state;

	screen_free(&copier->source);
	for (int i = 0; i < MAX_BUFFERS; i++)
		screen_free(&copier->buffers[i]);
	free(copier);
}

static void *create(const struct course *course, const void *variant, struct error *error)
{
	int buffer_count = *(const int *)variant;
	struct copier *copier = calloc(1, sizeof(*copier));

	if (!copier)
		return no_memory(error);
	copier->buffer_count = buffer_count;

	bool ok = screen_alloc(&copier->source, course->mode, error);

	for (int i = 0; ok && i < buffer_count; i++)
		ok = screen_alloc(&copier->buffers[i], course->mode, error);
	if (!ok) {
		destroy(copier);
		return NULL;
	}
	/* Some CPUs and hypervisors move pages of zeroes faster than a picture. */
	for (size_t i = 0; i < screen_bytes(&copier->source); i++)
		copier->source.bytes[i] = (uint8_t)(i % 251);
	return copier;
}

static void copy(struct copier *copier, int frames)
{
	for (int frame = 0; frame < frames; frame++) {
		uint8_t *buffer = copier->buffers[frame % copier->buffer_count].bytes;

		memcpy(buffer, copier->source.bytes, screen_bytes(&copier->source));
		/* Keeps the compiler from dropping a copy that nothing reads. */
		__asm__ volatile("" : : "r"(buffer) : "memory");
	}
}

static bool run(void *state, int frames, double *frame_us, struct error *error)
{
	struct copier *copier = state;

	/* Not counted: the runner before has taken the caches. */
	copy(copier, copier->buffer_count);

	double start = own_cpu_us();

	copy(copier, frames);
	*frame_us = (own_cpu_us() - start) / frames;
	return true;
}

const struct runner runner_memcpy = {
	.name = "memcpy, one buffer",
	.role = ROLE_MEMCPY,
	.variant = &(const int){ 1 },
	.create = create,
	.run = run,
	.destroy = destroy,
};

const struct runner runner_memcpy_flipping = {
	.name = "memcpy, two buffers",
	.role = ROLE_MEMCPY,
	.variant = &(const int){ 2 },
	.create = create,
	.run = run,
	.destroy = destroy,
};
