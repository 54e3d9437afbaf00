/* Every way to scroll, on each screen and at each speed, as a Markdown table. */
#pragma once

#include "display.h"
#include "race.h"

void table_begin(void);

/* Prints one stage's rows. */
bool table_measure(struct course course, const struct display *display, struct tally *tally,
		   struct error *error);

/* Only runs the same runners, on a small screen in both formats, and compares their pictures. */
bool table_check(struct course course, struct tally *tally, struct error *error);
