/* The doctor's report as it is printed, and the examinations that write it. */
#pragma once

#include "doctor/doctor.h"

struct chart {
	const struct patient *patient;
	int faults;
};

/* These make any text safe for a terminal. Each fault is followed by at least one fix. */
void chart_note(int depth, const char *format, ...) PRINTF_LIKE(2, 3);
void chart_fault(struct chart *chart, const char *format, ...) PRINTF_LIKE(2, 3);
void chart_fix(const char *format, ...) PRINTF_LIKE(1, 2);

void examine_user(struct chart *chart);
void examine_displays(struct chart *chart);
void examine_inputs(struct chart *chart);
void examine_socket(struct chart *chart);

/* The fix for a file that we may not use. `usual_group` is the one that it should belong to. */
void prescribe_access(const char *path, const char *usual_group);
