/* Times every runner on one course, in turns, and compares what they drew. */
#pragma once

#include "runner.h"

#define RACE_RUNNERS 6
#define RACE_MAX_ROUNDS 31

struct score {
	const struct runner *runner;
	double median_us, least_us, most_us; /* of a frame, over the rounds */
	int difference;			     /* from tilepan's picture, in levels of a channel */
};

/* tilepan's score is the first. */
struct scores {
	struct score of[RACE_RUNNERS];
};

/* The number of rounds is odd. */
bool race(const struct course *course, int rounds, struct scores *scores, struct error *error);
