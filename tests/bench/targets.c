#include "targets.h"

#include <stdio.h>

#include "far.h"
#include "verdict.h"

static const struct runner *const runners[] = {
	&runner_pan,	       &runner_unseen,	       &runner_large,	   &runner_worst,
	&runner_hud,	       &runner_copy,	       &runner_zoomed_out, &runner_zoomed_in,
	&runner_rotated,       &runner_pinch,	       &runner_pan_jump,   &runner_copy_jump,
	&runner_pan_animation, &runner_copy_animation, &runner_pan_marker, &runner_copy_marker,
	&runner_pan_crowd,     &runner_copy_crowd,     BASELINE_RUNNERS,   &runner_add_few,
	&runner_add_many,      &runner_picks,	       &runner_jansson,	   NULL,
};

struct ratio {
	struct goal goal;
	enum role dividend, divisor;
};

static const struct ratio ratios[] = {
	{ { "fastest redraw / pan", AT_LEAST, 40 }, ROLE_REDRAW, ROLE_PAN },
	{ { "classic reuse / pan", AT_LEAST, 8 }, ROLE_REUSE, ROLE_PAN },
	{ { "pan / memcpy", AT_MOST, 0.2 }, ROLE_PAN, ROLE_MEMCPY },
	{ { "pan's worst frame / memcpy", AT_MOST, 1.5 }, ROLE_WORST, ROLE_MEMCPY },
	{ { "copy / memcpy", AT_MOST, 1.25 }, ROLE_COPY, ROLE_MEMCPY },
	{ { "a jump in pan / fastest redraw", AT_MOST, 1 }, ROLE_PAN_JUMP, ROLE_REDRAW },
	{ { "a jump in copy / fastest redraw", AT_MOST, 1 }, ROLE_COPY_JUMP, ROLE_REDRAW },
	{ { "one animated tile in pan / memcpy", AT_MOST, 0.05 }, ROLE_PAN_ANIMATION, ROLE_MEMCPY },
	{ { "one animated tile in copy / memcpy", AT_MOST, 0.05 },
	  ROLE_COPY_ANIMATION,
	  ROLE_MEMCPY },
	{ { "pan on 100 times the cells / pan", AT_MOST, 1.1 }, ROLE_LARGE, ROLE_PAN },
	{ { "rate of picks / jansson's", AT_LEAST, 1.0 / 3 }, ROLE_JANSSON, ROLE_PICKS },
	{ { "copy at zoom 0.5 / copy", AT_MOST, 1.5 }, ROLE_ZOOMED_OUT, ROLE_COPY },
	{ { "copy at zoom 2 / copy", AT_MOST, 1.5 }, ROLE_ZOOMED_IN, ROLE_COPY },
	{ { "copy rotated by 90 / copy", AT_MOST, 1.5 }, ROLE_ROTATED, ROLE_COPY },
	{ { "a frame of a pinch / memcpy", AT_MOST, 4 }, ROLE_PINCH, ROLE_MEMCPY },
	{ { "one moving marker in pan / memcpy", AT_MOST, 0.05 }, ROLE_PAN_MARKER, ROLE_MEMCPY },
	{ { "one moving marker in copy / memcpy", AT_MOST, 0.05 }, ROLE_COPY_MARKER, ROLE_MEMCPY },
	{ { "500 markers in pan / fastest redraw", UNDER, 1 }, ROLE_PAN_CROWD, ROLE_REDRAW },
	{ { "500 markers in copy / fastest redraw", UNDER, 1 }, ROLE_COPY_CROWD, ROLE_REDRAW },
	{ { "pan with 50,000 markers off screen / pan", AT_MOST, 1.1 }, ROLE_UNSEEN, ROLE_PAN },
	{ { "adding 50,000 markers / adding 5,000", AT_MOST, 12 }, ROLE_ADD_MANY, ROLE_ADD_FEW },
};

static const struct runner *const paced_runners[] = {
	&runner_wake,		&runner_strips,		&runner_glide,	       &runner_sdl,
	&runner_sdl_rle,	&runner_pixman,		&runner_timed_jump,    &runner_sharp,
	&runner_sharp_vast,	&runner_pan_crowd,	&runner_rotated_crowd, &runner_rgb565_crowd,
	&runner_standing_crowd, &runner_slow_animation, &runner_pan_marker,    NULL,
};

static const struct ratio paced_ratios[] = {
	{ { "a glide in pan / waking and two strips", AT_MOST, 1.25 }, ROLE_PAN, ROLE_STRIPS },
	{ { "to sharp on 500x500 / fastest redraw", AT_MOST, 30 }, ROLE_SHARP, ROLE_REDRAW },
	{ { "to sharp on 4096x4096 / fastest redraw", AT_MOST, 100 },
	  ROLE_SHARP_VAST,
	  ROLE_REDRAW },
	{ { "a jump / fastest redraw", AT_MOST, 1 }, ROLE_PAN_JUMP, ROLE_REDRAW },
	{ { "500 markers / fastest redraw", AT_MOST, 1 }, ROLE_PAN_CROWD, ROLE_REDRAW },
	{ { "the same, rotated", AT_MOST, 1 }, ROLE_ROTATED_CROWD, ROLE_REDRAW },
	{ { "the same in RGB565", AT_MOST, 1 }, ROLE_RGB565_CROWD, ROLE_REDRAW },
	{ { "the same, with one that stands", AT_MOST, 1 }, ROLE_STANDING_CROWD, ROLE_REDRAW },
	{ { "one animated tile / a bare wake-up", AT_MOST, 3 }, ROLE_PAN_ANIMATION, ROLE_WAKE },
	{ { "one moving marker / a bare wake-up", AT_MOST, 3 }, ROLE_PAN_MARKER, ROLE_WAKE },
};

static const struct goal hud_goal = { "pan with the HUD, % of the screen copied", UNDER, 15 };

static void report(const struct race *race, const struct ratio *first, size_t count)
{
	const struct course *course = race->course;
	const char *scene = course->stage->name;

	printf("\n%s, %dx%d, %s, by (%d,%d)\n\n", scene, course->mode.size.width,
	       course->mode.size.height, mode_format(course->mode), course->step.x, course->step.y);
	printf("    %-28s %9s %9s %9s\n", course->mode.hz ? "us, at 60 Hz" : "CPU us", "median",
	       "least", "most");
	for (const struct lane *lane = race->lanes; lane < race->lanes + race->count; lane++)
		printf("    %-28s %9.1f %9.1f %9.1f\n", lane->runner->name, lane->median,
		       lane->least, lane->most);
	verdict_begin();
	for (const struct ratio *ratio = first; ratio < first + count; ratio++)
		verdict_print(scene, &ratio->goal,
			      race_best(race, ratio->dividend) / race_best(race, ratio->divisor));
}

bool targets_measure(struct course course, struct tally *tally, struct error *error)
{
	course.mode = (struct mode){ .size = { 1920, 1080 } };
	course.step = (struct offset){ 8, 4 };
	course.length = 3840;

	struct race *race = race_create(&course, runners, error);
	bool ok = race && race_time(race, (struct effort){ .rounds = 7, .run_ms = 50 }, error) &&
		  race_compare(race, tally, error);

	if (ok) {
		report(race, ratios, LENGTH(ratios));
		verdict_print(course.stage->name, &hud_goal, race_best(race, ROLE_HUD));
	}
	ok = ok && far_measure(race, error);
	race_destroy(race);
	return ok;
}

bool targets_measure_paced(struct course course, struct error *error)
{
	course.mode = (struct mode){ .size = { 1920, 1080 }, .hz = 60 };
	course.step = (struct offset){ 8, 4 };
	course.length = 240;

	struct race *race = race_create(&course, paced_runners, error);
	bool ok = race && race_time(race, (struct effort){ .rounds = 5, .run_ms = 50 }, error);

	if (ok)
		report(race, paced_ratios, LENGTH(paced_ratios));
	race_destroy(race);
	return ok;
}

bool targets_check(struct course course, struct tally *tally, struct error *error)
{
	course.mode = (struct mode){ .size = { 800, 480 } };
	course.step = (struct offset){ 16, 8 };
	course.length = 960;
	course.is_brief = true;

	struct race *race = race_create(&course, runners, error);
	bool ok = race && race_time(race, (struct effort){ .rounds = 1, .run_ms = 5 }, error) &&
		  race_compare(race, tally, error);

	race_destroy(race);
	return ok;
}
