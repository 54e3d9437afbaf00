/* Times runners on one course, in turns, and compares what they drew. */
#pragma once

#include "runner.h"

#define RACE_MAX_ROUNDS 31

struct effort {
	int rounds; /* an odd number */
	int run_ms; /* about how long a run that may be cut short takes */
};

struct lane {
	const struct runner *runner;
	void *state;
	int frames; /* that fit in a run; 0 until it has warmed up */
	double results[RACE_MAX_ROUNDS];
	double median, least, most;
};

struct race {
	const struct course *course;
	int count;
	struct lane lanes[];
};

/* Of pictures. */
struct tally {
	int passed, failed;
};

/* The list ends with NULL. */
struct race *race_create(const struct course *course, const struct runner *const runners[],
			 struct error *error);
void race_destroy(struct race *race);

bool race_time(struct race *race, struct effort effort, struct error *error);

/* The least median in a role, or NAN if no runner has it. */
double race_best(const struct race *race, enum role role);

/* Holds each runner's last frame against the first runner's, and names those that differ. */
bool race_compare(struct race *race, struct tally *tally, struct error *error);
