#include "race.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#define MIN_FRAMES 2

static bool blame(const struct lane *lane, struct error *error)
{
	error_locate(error, "%s", lane->runner->name);
	return false;
}

struct race *race_create(const struct course *course, const struct runner *const runners[],
			 struct error *error)
{
	int count = 0;

	while (runners[count])
		count++;

	struct race *race = calloc(1, sizeof(*race) + count * sizeof(struct lane));

	if (!race)
		return no_memory(error);
	race->course = course;
	for (; race->count < count; race->count++) {
		struct lane *lane = &race->lanes[race->count];

		lane->runner = runners[race->count];
		lane->state = lane->runner->create(course, lane->runner->variant, error);
		if (!lane->state) {
			blame(lane, error);
			race_destroy(race);
			return NULL;
		}
	}
	return race;
}

void race_destroy(struct race *race)
{
	if (!race)
		return;
	for (int i = 0; i < race->count; i++)
		race->lanes[i].runner->destroy(race->lanes[i].state);
	free(race);
}

static bool run(const struct race *race, struct lane *lane, int frames, double *result,
		struct error *error)
{
	int all = course_frames(race->course);

	frames = lane->runner->whole ? all : MIN(MAX(frames, MIN_FRAMES), all);
	return lane->runner->run(lane->state, frames, result, error) || blame(lane, error);
}

/* Faults pages in, has SDL encode its runs, and finds how many frames there is time for. */
static bool warm_up(const struct race *race, struct lane *lane, int run_ms, struct error *error)
{
	double frame_us;

	if (!run(race, lane, MIN_FRAMES, &frame_us, error))
		return false;
	if (!lane->runner->whole && !run(race, lane, MIN_FRAMES, &frame_us, error))
		return false;
	lane->frames = 1 + (int)(run_ms * 1e3 / fmax(frame_us, 1));
	return true;
}

/* In turns, so that a machine that speeds up or slows down does so for all. */
bool race_time(struct race *race, struct effort effort, struct error *error)
{
	struct lane *end = race->lanes + race->count;

	assert(effort.rounds % 2 == 1 && effort.rounds <= RACE_MAX_ROUNDS);
	for (struct lane *lane = race->lanes; lane < end; lane++) {
		if (!lane->frames && !warm_up(race, lane, effort.run_ms, error))
			return false;
	}
	for (int round = 0; round < effort.rounds; round++) {
		for (struct lane *lane = race->lanes; lane < end; lane++) {
			if (!run(race, lane, lane->frames, &lane->results[round], error))
				return false;
		}
	}
	for (struct lane *lane = race->lanes; lane < end; lane++) {
		lane->median = median(lane->results, effort.rounds);
		lane->least = lane->results[0];
		lane->most = lane->results[effort.rounds - 1];
	}
	return true;
}

double race_best(const struct race *race, enum role role)
{
	double best = NAN;

	for (int i = 0; i < race->count; i++) {
		if (race->lanes[i].runner->role == role)
			best = fmin(best, race->lanes[i].median);
	}
	return best;
}

static bool capture(const struct lane *lane, struct picture *picture, struct error *error)
{
	return lane->runner->capture(lane->state, picture, error) || blame(lane, error);
}

static void judge(const struct race *race, const struct lane *lane, int difference,
		  struct tally *tally)
{
	const struct course *course = race->course;
	int tolerance = lane->runner->tolerance ? lane->runner->tolerance(lane->state) : 0;

	if (difference <= tolerance) {
		tally->passed++;
		return;
	}
	tally->failed++;
	fprintf(stderr, "DIFFERS: %s, %dx%d, %s: \"%s\" is %d levels from \"%s\", and may be %d\n",
		course->stage->name, course->mode.size.width, course->mode.size.height,
		mode_format(course->mode), lane->runner->name, difference,
		race->lanes->runner->name, tolerance);
}

bool race_compare(struct race *race, struct tally *tally, struct error *error)
{
	struct size size = race->course->mode.size;
	struct picture first = { 0 }, other = { 0 };
	bool ok = picture_alloc(&first, size, error) && picture_alloc(&other, size, error) &&
		  capture(race->lanes, &first, error);

	for (int i = 1; ok && i < race->count; i++) {
		const struct lane *lane = &race->lanes[i];

		if (!lane->runner->capture)
			continue;
		ok = capture(lane, &other, error);
		if (ok)
			judge(race, lane, picture_difference(&first, &other), tally);
	}
	picture_free(&first);
	picture_free(&other);
	return ok;
}
