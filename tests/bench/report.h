/* What a race showed, on standard output. */
#pragma once

#include "race.h"

struct tally {
	int passed, failed;
};

void report_course(const struct course *course);

/* A table of times and ratios, and whether each target is met. */
void report_times(const struct scores *scores);

/* Counts the baselines that drew what tilepan drew, and those that did not. */
void report_pictures(const struct scores *scores, struct tally *tally);
