/* Prints the doctor's report, and declares the checks that write its sections. */
#pragma once

#include "doctor/doctor.h"

struct report {
	const struct doctor_config *config;
	int faults;
};

/* These make any text safe for a terminal. Each fault is followed by at least one fix. */
void report_line(int depth, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
#define report_note(depth, ...) report_line(depth, "", __VA_ARGS__)
#define report_fault(report, ...) ((report)->faults++, report_line(1, "FAULT: ", __VA_ARGS__))
#define report_fix(...) report_line(2, "fix: ", __VA_ARGS__)

void examine_user(struct report *report);
void examine_displays(struct report *report);
void examine_inputs(struct report *report);
void examine_socket(struct report *report);

/* These are parts of examine_displays(), for the display that would be taken. */
struct pipeline;
void examine_contiguous_memory(struct report *report, const struct pipeline *pipeline);
void examine_console_rotation(struct report *report, const struct pipeline *pipeline);
void examine_backlight(struct report *report, const char *connector);

/* Prints the fix for a file that we may not use. It should belong to `usual_group`. */
void suggest_access(const char *path, const char *usual_group);

struct card_users {
	char names[512]; /* "Xorg (pid 612), systemd-logind (pid 400)"; empty if none was found */
	bool guessed;	 /* from process names: only root sees other users' descriptors */
	bool is_tilepand;
};

struct card_users card_users_of(const char *card_path);
