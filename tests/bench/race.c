#include "race.h"

#include <assert.h>
#include <stdlib.h>

static const struct runner *const runners[] = {
	&runner_tilepan, &runner_memcpy,  &runner_memcpy_flipping,
	&runner_sdl,	 &runner_sdl_rle, &runner_pixman,
};

static_assert(LENGTH(runners) == RACE_RUNNERS, "each runner has a score");

static bool blame(const struct runner *runner, struct error *error)
{
	error_locate(error, "%s", runner->name);
	return false;
}

static int by_value(const void *a, const void *b)
{
	const double *first = a, *second = b;

	return (*first > *second) - (*first < *second);
}

/* In turns, so that a machine that speeds up or slows down does so for all. */
static bool take_times(void *const states[], int rounds, struct scores *scores, struct error *error)
{
	double times[RACE_RUNNERS][1 + RACE_MAX_ROUNDS];

	for (int round = 0; round <= rounds; round++) {
		for (int i = 0; i < RACE_RUNNERS; i++) {
			if (!runners[i]->run(states[i], &times[i][round], error))
				return blame(runners[i], error);
		}
	}
	for (int i = 0; i < RACE_RUNNERS; i++) {
		/* The first round only faults pages in, and has SDL encode its runs. */
		double *warm = &times[i][1];

		qsort(warm, rounds, sizeof(*warm), by_value);
		scores->of[i] = (struct score){
			.runner = runners[i],
			.median_us = warm[rounds / 2],
			.least_us = warm[0],
			.most_us = warm[rounds - 1],
		};
	}
	return true;
}

static bool capture(int i, void *const states[], struct picture *picture, struct error *error)
{
	return runners[i]->capture(states[i], picture, error) || blame(runners[i], error);
}

static bool compare_pictures(void *const states[], struct size screen, struct scores *scores,
			     struct error *error)
{
	struct picture ours = { 0 }, theirs = { 0 };
	bool ok = picture_alloc(&ours, screen, error) && picture_alloc(&theirs, screen, error) &&
		  capture(0, states, &ours, error);

	for (int i = 1; ok && i < RACE_RUNNERS; i++) {
		if (!runners[i]->capture)
			continue;
		ok = capture(i, states, &theirs, error);
		scores->of[i].difference = picture_difference(&ours, &theirs);
	}
	picture_free(&ours);
	picture_free(&theirs);
	return ok;
}

bool race(const struct course *course, int rounds, struct scores *scores, struct error *error)
{
	void *states[RACE_RUNNERS] = { 0 };
	bool ok = true;

	assert(rounds % 2 == 1 && rounds <= RACE_MAX_ROUNDS);
	for (int i = 0; ok && i < RACE_RUNNERS; i++) {
		states[i] = runners[i]->create(course, error);
		ok = states[i] || blame(runners[i], error);
	}
	ok = ok && take_times(states, rounds, scores, error) &&
	     compare_pictures(states, course->screen, scores, error);
	for (int i = 0; i < RACE_RUNNERS; i++) {
		if (states[i])
			runners[i]->destroy(states[i]);
	}
	return ok;
}
