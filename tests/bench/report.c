#include "report.h"

#include <stdio.h>

/* tilepan's frame costs at most this much of the fastest runner in a role. */
static const struct target {
	enum role role;
	const char *name;
	double ratio;
} targets[] = {
	{ ROLE_COPY, "memcpy", 1.5 },
	{ ROLE_REDRAW, "redraw", 0.25 },
};

void report_course(const struct course *course)
{
	const struct stage_plan *plan = course->stage->plan;

	printf("\n%s %dx%d, %dx%d, scrolling by (%d,%d), %d frames a run\n\n", plan->name,
	       plan->cell.width, plan->cell.height, course->screen.width, course->screen.height,
	       course->step.x, course->step.y, course->frames);
}

static double fastest(const struct scores *scores, enum role role)
{
	double best = 0;

	for (int i = 0; i < RACE_RUNNERS; i++) {
		const struct score *score = &scores->of[i];

		if (score->runner->role == role && (best == 0 || score->median_us < best))
			best = score->median_us;
	}
	return best;
}

void report_times(const struct scores *scores)
{
	double ours = fastest(scores, ROLE_TILEPAN);

	printf("  %-22s %8s %8s %8s %15s\n", "CPU us a frame", "median", "least", "most",
	       "tilepan / this");
	for (int i = 0; i < RACE_RUNNERS; i++) {
		const struct score *score = &scores->of[i];

		printf("  %-22s %8.0f %8.0f %8.0f %15.3f\n", score->runner->name, score->median_us,
		       score->least_us, score->most_us, ours / score->median_us);
	}
	putchar('\n');
	for (const struct target *target = targets; target < targets + LENGTH(targets); target++) {
		double ratio = ours / fastest(scores, target->role);

		printf("  %-7s %.3f of the fastest %s; the target is at most %g\n",
		       ratio <= target->ratio ? "met" : "MISSED", ratio, target->name,
		       target->ratio);
	}
}

void report_pictures(const struct scores *scores, struct tally *tally)
{
	for (int i = 0; i < RACE_RUNNERS; i++) {
		const struct score *score = &scores->of[i];
		bool same = score->difference <= score->runner->tolerance;

		if (score->runner->role != ROLE_REDRAW)
			continue;
		printf("  %-7s %s: at most %d levels from tilepan's picture\n",
		       same ? "same" : "DIFFERS", score->runner->name, score->difference);
		tally->passed += same;
		tally->failed += !same;
	}
}
