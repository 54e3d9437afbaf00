/* The speed that tilepan sets out to have, measured on a generated scene in full HD. */
#pragma once

#include "race.h"

/* Prints the times, and a verdict on each target. */
bool targets_measure(struct course course, struct tally *tally, struct error *error);

/* Only runs the same runners, on a small screen, and compares their pictures. */
bool targets_check(struct course course, struct tally *tally, struct error *error);

/* Those at a display's own rate, where each frame starts with cold caches. */
bool targets_measure_paced(struct course course, struct error *error);
