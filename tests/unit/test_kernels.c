/* Every kernel that this processor can run, against the plain C one, bit for bit. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/kernels/kernels.h"

#undef fail
#include <cmocka.h>

#define SIDE 160
#define PIXELS (SIDE * 20)
#define ROUNDS 1500

enum operation {
	FILL,
	BLEND,
	DRAW,
	PACK,
	COPY,
	STREAM,
};

static uint32_t random_pixel(unsigned *seed, uint32_t alpha)
{
	return pixel_premultiply(alpha << 24 | ((uint32_t)rand_r(seed) & 0xffffff));
}

/* Stretches of every length that are clear, solid or soft, so that every kind of run comes up. */
static const struct sprite *random_sprite(struct pool *pool, unsigned *seed, bool solid)
{
	struct error error;
	struct image *image = image_create(pool, (struct size){ SIDE, 20 }, &error);

	assert_non_null(image);
	for (int i = 0, left = 0, kind = 0; i < PIXELS; i++, left--) {
		if (left == 0) {
			left = 1 + rand_r(seed) % 30;
			kind = solid ? 1 : rand_r(seed) % 3;
		}
		image->pixels[i] = random_pixel(seed, kind == 2 ? rand_r(seed) % 256 : 255 * kind);
	}
	image->pixels[0] = image->pixels[PIXELS - 1] = 0xff000000; /* nothing is trimmed */
	return sprite_create(pool, image, &error);
}

/* The same seed gives the same call. */
static void run(const struct kernels *kernels, enum operation operation,
		const struct sprite *sprite, uint32_t *pixels, unsigned seed)
{
	int32_t width = 1 + rand_r(&seed) % (seed % 2 ? 20 : SIDE - 1),
		height = 1 + rand_r(&seed) % 19;
	int32_t x = rand_r(&seed) % (SIDE - width + 1), y = rand_r(&seed) % (20 - height + 1);
	uint8_t alpha = rand_r(&seed) % 2 ? 255 : (uint8_t)rand_r(&seed);
	int32_t bytes = operation == PACK || (operation >= COPY && rand_r(&seed) % 2) ? 2 : 4;
	struct block block = {
		.to = (uint8_t *)pixels + bytes * (rand_r(&seed) % SIDE),
		.from = (const uint8_t *)&sprite->pixels[y * SIDE + x],
		.to_pitch = (size_t)bytes * (size_t)(width + rand_r(&seed) % (SIDE - width + 1)),
		.from_pitch = SIDE * 4,
		.width = operation >= COPY ? width * bytes : width,
		.height = height,
	};

	if (operation == FILL)
		kernels->fill(&block, random_pixel(&seed, alpha));
	else if (operation == BLEND)
		kernels->blend(&block, alpha);
	else if (operation == DRAW)
		kernels->draw(&block, sprite, x, y, alpha);
	else if (operation == PACK)
		kernels->pack_rgb565(&block);
	else
		(operation == COPY ? kernels->copy : kernels->stream)(&block);
}

static void compare(enum operation operation, enum operation reference)
{
	static uint32_t ours[PIXELS + IMAGE_SLACK], plain[PIXELS + IMAGE_SLACK],
		before[PIXELS + IMAGE_SLACK];
	struct budget budget = { .limit = SIZE_MAX / 2 };
	struct pool pool = { .budget = &budget };
	unsigned seed = 4;
	const struct sprite *sprites[] = { random_sprite(&pool, &seed, true),
					   random_sprite(&pool, &seed, false),
					   random_sprite(&pool, &seed, false) };

	for (size_t i = 0; i < LENGTH(before); i++)
		before[i] = random_pixel(&seed, 255);
	for (const struct kernels *const *each = all_kernels; *each; each++) {
		for (unsigned round = 0; round < ROUNDS && (!(*each)->usable || (*each)->usable());
		     round++) {
			memcpy(ours, before, sizeof(before));
			memcpy(plain, before, sizeof(before));
			run(*each, operation, sprites[round % 3], ours, round);
			run(&kernels_plain, reference, sprites[round % 3], plain, round);
			if (memcmp(ours, plain, sizeof(ours)) != 0)
				fail_msg("%s differs in round %u", (*each)->name, round);
		}
	}
	pool_clear(&pool);
}

static void filling_equals_plain_c(void **state)
{
	compare(FILL, FILL);
}

static void blending_equals_plain_c(void **state)
{
	compare(BLEND, BLEND);
}

static void drawing_by_runs_equals_blending_every_pixel(void **state)
{
	compare(DRAW, BLEND);
}

static void packing_equals_plain_c(void **state)
{
	compare(PACK, PACK);
}

static void copying_and_streaming_equal_plain_c(void **state)
{
	compare(COPY, COPY);
	compare(STREAM, COPY);
}

/* $TILEPAN_KERNELS names those that the processor under test should get. */
static void the_best_that_the_processor_has_are_chosen(void **state)
{
	const char *expected = getenv("TILEPAN_KERNELS");

	if (expected)
		assert_string_equal(kernels_best()->name, expected);
	else
		assert_true(kernels_best() == all_kernels[0] || !all_kernels[0]->usable());
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(filling_equals_plain_c),
		cmocka_unit_test(blending_equals_plain_c),
		cmocka_unit_test(drawing_by_runs_equals_blending_every_pixel),
		cmocka_unit_test(packing_equals_plain_c),
		cmocka_unit_test(copying_and_streaming_equal_plain_c),
		cmocka_unit_test(the_best_that_the_processor_has_are_chosen),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
