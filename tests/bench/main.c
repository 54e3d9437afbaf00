/* The scrolling benchmark. docs/performance.md gives the method. */
#include <stdio.h>
#include <string.h>

#include "report.h"

static const struct stage_plan plans[] = {
	{ "orthogonal", .cell = { 32, 32 }, .sprite_height = 64, .side = 256 },
	{ "diamond", .diamond = true, .cell = { 64, 32 }, .sprite_height = 96, .side = 256 },
};

/* Each stage is raced in each of these ways. */
static const struct heat {
	struct size screen;
	struct offset step;
} heats[] = {
	{ { 1920, 1080 }, { 8, 4 } },
};

struct effort {
	int rounds, frames;
	bool timed;
};

static const struct effort measuring = { .rounds = 7, .frames = 120, .timed = true };
static const struct effort checking = { .rounds = 1, .frames = 25 };

struct job {
	const struct effort *effort;
	const char *tilepand, *directory;
	struct tally tally;
};

static bool run_heat(struct job *job, const struct stage *stage, const struct heat *heat,
		     struct error *error)
{
	struct scores scores;
	struct course course = {
		.stage = stage,
		.screen = heat->screen,
		.step = heat->step,
		.frames = job->effort->frames,
		.tilepand = job->tilepand,
		.directory = job->directory,
	};

	if (!race(&course, job->effort->rounds, &scores, error))
		return false;
	report_course(&course);
	if (job->effort->timed)
		report_times(&scores);
	report_pictures(&scores, &job->tally);
	fflush(stdout);
	return true;
}

static bool run_stage(struct job *job, const struct stage_plan *plan, struct error *error)
{
	struct stage *stage = stage_create(plan, error);
	bool ok = stage != NULL;

	for (size_t i = 0; ok && i < LENGTH(heats); i++)
		ok = run_heat(job, stage, &heats[i], error);
	stage_destroy(stage);
	return ok;
}

int main(int argc, char *argv[])
{
	bool check = argc > 1 && strcmp(argv[1], "--check") == 0;
	struct error error;

	if (argc != 3 + check) {
		fputs("usage: bench [--check] TILEPAND DIRECTORY\n"
		      "The maps are written to DIRECTORY. --check only compares the pictures.\n",
		      stderr);
		return 2;
	}

	struct job job = {
		.effort = check ? &checking : &measuring,
		.tilepand = argv[argc - 2],
		.directory = argv[argc - 1],
	};

	for (size_t i = 0; i < LENGTH(plans); i++) {
		if (!run_stage(&job, &plans[i], &error)) {
			fprintf(stderr, "bench: %s: %s\n", plans[i].name, error.message);
			return 1;
		}
	}
	if (check)
		printf("\npictures: %d passed, %d failed\n", job.tally.passed, job.tally.failed);
	return job.tally.failed != 0;
}
