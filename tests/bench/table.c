#include "table.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define COURSE_LENGTH 1920
/* About how many screens of 32-bit pixels the runners of one race hold between them. */
#define SCREENS_HELD 24

static const struct effort effort = { .rounds = 3, .run_ms = 15 };
static const struct size sizes[] = { { 800, 480 }, { 1920, 1080 }, { 3840, 2160 } };

enum {
	SLOW,
	USUAL,
	FLING
};

static const struct speed {
	const char *name;
	struct offset step;
} speeds[] = {
	[SLOW] = { "slow", { 2, 1 } },
	[USUAL] = { "usual", { 8, 4 } },
	[FLING] = { "fling", { 64, 32 } },
};

static const struct runner *const headless[] = { &runner_pan, &runner_copy, BASELINE_RUNNERS,
						 NULL };
static const struct runner *const on_display[] = { &runner_display_pan, &runner_display_copy,
						   BASELINE_RUNNERS, NULL };

void table_begin(void)
{
	puts("\nCPU microseconds a frame:\n\n"
	     "| scene | screen | format | speed | pan | copy | classic reuse | SDL2 | SDL2 RLE | "
	     "pixman | memcpy |\n"
	     "|---|---|---|---|--:|--:|--:|--:|--:|--:|--:|");
}

static void print_cell(double us)
{
	if (isnan(us))
		fputs(" - |", stdout);
	else
		printf(" %.0f |", us);
}

static void print_row(const struct race *race, const struct speed *speed, const char *note)
{
	struct mode mode = race->course->mode;

	printf("| %s | %dx%d%s | %s | %s |", race->course->stage->name, mode.size.width,
	       mode.size.height, note, mode_format(mode), speed->name);
	print_cell(race_best(race, ROLE_PAN));
	print_cell(race_best(race, ROLE_COPY));
	print_cell(race_best(race, ROLE_REUSE));
	for (int i = 0; i < race->count; i++) {
		if (race->lanes[i].runner->role == ROLE_REDRAW)
			print_cell(race->lanes[i].median);
	}
	print_cell(race_best(race, ROLE_MEMCPY));
	putchar('\n');
}

/* The margin grows with the screen, and a course should use it up several times. */
static void set_mode(struct course *course, struct mode mode)
{
	course->mode = mode;
	course->length = MAX(COURSE_LENGTH, mode.size.width);
}

static bool measure_headless(struct course course, struct tally *tally, struct error *error)
{
	struct race *race = race_create(&course, headless, error);
	bool ok = race != NULL;

	for (size_t i = 0; ok && i < LENGTH(speeds); i++) {
		course.step = speeds[i].step;
		ok = race_time(race, effort, error);
		if (ok)
			print_row(race, &speeds[i], "");
	}
	ok = ok && race_compare(race, tally, error);
	race_destroy(race);
	return ok;
}

static bool measure_display(struct course course, const struct display *display,
			    struct error *error)
{
	set_mode(&course, display->mode);
	course.step = speeds[USUAL].step;

	struct race *race =
		race_create(&course, display->pans ? on_display : on_display + 1, error);
	bool ok = race && race_time(race, effort, error);

	if (ok)
		print_row(race, &speeds[USUAL], ", display");
	race_destroy(race);
	return ok;
}

static bool fits_in_memory(struct size size)
{
	double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);

	return 4.0 * size.width * size.height * SCREENS_HELD < memory / 2;
}

bool table_measure(struct course course, const struct display *display, struct tally *tally,
		   struct error *error)
{
	if (display->found && !measure_display(course, display, error))
		return false;
	for (const struct size *size = sizes; size < sizes + LENGTH(sizes); size++) {
		if (!fits_in_memory(*size)) {
			fprintf(stderr, "bench: %dx%d is left out: it needs more memory\n",
				size->width, size->height);
			continue;
		}
		for (int rgb565 = 0; rgb565 < 2; rgb565++) {
			set_mode(&course, (struct mode){ *size, .rgb565 = rgb565 });
			if (!measure_headless(course, tally, error))
				return false;
		}
	}
	return true;
}

bool table_check(struct course course, struct tally *tally, struct error *error)
{
	bool ok = true;

	course.step = speeds[FLING].step;
	for (int rgb565 = 0; ok && rgb565 < 2; rgb565++) {
		set_mode(&course, (struct mode){ sizes[0], .rgb565 = rgb565 });

		struct race *race = race_create(&course, headless, error);

		ok = race && race_time(race, (struct effort){ .rounds = 1, .run_ms = 5 }, error) &&
		     race_compare(race, tally, error);
		race_destroy(race);
	}
	return ok;
}
