/* Prints the doctor's report, and declares the checks that write its sections. */
#pragma once

#include "doctor/doctor.h"

struct report {
	const struct doctor_config *config;
	int faults;
};

/* These make any text safe for a terminal. Each fault is followed by at least one fix. */
void report_note(int depth, const char *format, ...) PRINTF_LIKE(2, 3);
void report_fault(struct report *report, const char *format, ...) PRINTF_LIKE(2, 3);
void report_fix(const char *format, ...) PRINTF_LIKE(1, 2);

void examine_user(struct report *report);
void examine_displays(struct report *report);
void examine_inputs(struct report *report);
void examine_socket(struct report *report);

/* Prints the fix for a file that we may not use. It should belong to `usual_group`. */
void suggest_access(const char *path, const char *usual_group);
