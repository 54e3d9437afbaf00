#include "input/calibrator.h"

#include <assert.h>
#include <stdlib.h>

#define CORNERS 4
/* How far a touch may be from where the others say it should be, as a share of the diagonal. */
#define TOLERANCE 0.02
/* A resistive panel bounces, and people tap twice. */
#define BOUNCE_TIME (300 * USEC_PER_MSEC)
#define BOUNCE_DISTANCE 0.05
/* The matrix is rounded, so that the numbers in the config are exactly those in force. */
#define ROUNDING 1e6

/* As shares of the screen. Resistive panels are least linear at their very edges. */
static const struct unit_point targets[CALIBRATION_TARGETS] = {
	{ 0.125, 0.125 }, { 0.875, 0.125 }, { 0.875, 0.875 }, { 0.125, 0.875 }, { 0.5, 0.5 },
};

struct calibration_prompt calibrator_prompt(const struct calibrator *calibrator)
{
	assert(!calibrator_has_result(calibrator));
	struct unit_point target = targets[calibrator->count];

	return (struct calibration_prompt){ calibrator->count + 1, CALIBRATION_TARGETS, target.x,
					    target.y,
					    calibrator->missed && calibrator->count == 0 };
}

static double rounded(double number)
{
	/* Adding zero turns a negative zero into a plain one. */
	return round(number * ROUNDING) / ROUNDING + 0.0;
}

/* Least squares over the corners. Fails if they were touched on one line. */
static bool fit(const struct calibration_pair *pairs, struct calibration *matrix)
{
	struct unit_point from = { 0 }, to = { 0 }, by_x = { 0 }, by_y = { 0 };
	double xx = 0, xy = 0, yy = 0;

	for (int i = 0; i < CORNERS; i++) {
		from.x += pairs[i].touched.x / CORNERS;
		from.y += pairs[i].touched.y / CORNERS;
		to.x += pairs[i].target.x / CORNERS;
		to.y += pairs[i].target.y / CORNERS;
	}
	for (int i = 0; i < CORNERS; i++) {
		double x = pairs[i].touched.x - from.x, y = pairs[i].touched.y - from.y;

		xx += x * x;
		xy += x * y;
		yy += y * y;
		by_x.x += x * pairs[i].target.x;
		by_x.y += x * pairs[i].target.y;
		by_y.x += y * pairs[i].target.x;
		by_y.y += y * pairs[i].target.y;
	}

	double determinant = xx * yy - xy * xy;

	if (determinant < 1e-12)
		return false;
	matrix->a = rounded((by_x.x * yy - by_y.x * xy) / determinant);
	matrix->b = rounded((by_y.x * xx - by_x.x * xy) / determinant);
	matrix->c = rounded(to.x - matrix->a * from.x - matrix->b * from.y);
	matrix->d = rounded((by_x.y * yy - by_y.y * xy) / determinant);
	matrix->e = rounded((by_y.y * xx - by_x.y * xy) / determinant);
	matrix->f = rounded(to.y - matrix->d * from.x - matrix->e * from.y);
	return calibration_is_valid(matrix);
}

static bool hits_every_target(const struct calibration_pair *pairs,
			      const struct calibration *matrix, struct size display)
{
	double tolerance = TOLERANCE * hypot(display.width, display.height);

	for (int i = 0; i < CALIBRATION_TARGETS; i++) {
		struct unit_point at = calibration_apply(matrix, pairs[i].touched);
		double error = hypot((at.x - pairs[i].target.x) * display.width,
				     (at.y - pairs[i].target.y) * display.height);

		/*
		 * The fit leaves a quarter of a corner's miss at each corner. That miss also holds
		 * the small errors of the other three, so it may be half as large again.
		 */
		if (error > (i < CORNERS ? 1.5 * tolerance / CORNERS : tolerance))
			return false;
	}
	return true;
}

static void finish_round(struct calibrator *calibrator, struct size display)
{
	struct calibration_result *result = &calibrator->result;

	result->of_device = true;
	for (int i = 0; i < CALIBRATION_TARGETS; i++)
		result->of_device &= calibrator->pairs[i].on_device;
	calibrator->missed = !fit(calibrator->pairs, &result->matrix) ||
			     !hits_every_target(calibrator->pairs, &result->matrix, display);
	if (calibrator->missed)
		calibrator->count = 0;
}

static int compare(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count)
{
	qsort(values, count, sizeof(*values), compare);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* A median, since a resistive panel reports wrong positions while the pressure is low. */
static struct unit_point position_of_contact(const struct calibrator *calibrator)
{
	size_t count = MIN(calibrator->sample_count, CALIBRATION_SAMPLES);
	double xs[CALIBRATION_SAMPLES], ys[CALIBRATION_SAMPLES];

	for (size_t i = 0; i < count; i++) {
		xs[i] = calibrator->samples[i].x;
		ys[i] = calibrator->samples[i].y;
	}
	return (struct unit_point){ median(xs, count), median(ys, count) };
}

static void take_target(struct calibrator *calibrator, struct touch lift,
			const struct display_facts *display)
{
	struct size screen = size_rotated(display->size, display->rotation);
	struct offset pixel = calibration_prompt_pixel(calibrator_prompt(calibrator), screen);
	struct screen_point middle = { pixel.x + 0.5, pixel.y + 0.5 };

	calibrator->lifted_at = position_of_contact(calibrator);
	calibrator->bounces_until = lift.time + BOUNCE_TIME;
	calibrator->pairs[calibrator->count++] = (struct calibration_pair){
		.touched = calibrator->lifted_at,
		.target = screen_to_display(middle, screen, display->rotation),
		.on_device = lift.origin != ORIGIN_SCREEN,
	};
	if (calibrator->count == CALIBRATION_TARGETS)
		finish_round(calibrator, display->size);
}

static bool is_bounce(const struct calibrator *calibrator, struct touch landing)
{
	return landing.time < calibrator->bounces_until &&
	       unit_distance(landing.raw, calibrator->lifted_at) < BOUNCE_DISTANCE;
}

void calibrator_feed(struct calibrator *calibrator, const void *source, struct touch touch,
		     const struct display_facts *display)
{
	if (calibrator_has_result(calibrator) || touch.origin == ORIGIN_MOUSE)
		return;
	if (touch.phase == TOUCH_DOWN && !touch.inferred && !is_bounce(calibrator, touch)) {
		calibrator->source = source;
		calibrator->slot = touch.slot;
		calibrator->sample_count = 0;
	}
	if (source != calibrator->source || touch.slot != calibrator->slot)
		return;
	if (touch.phase == TOUCH_DOWN || touch.phase == TOUCH_MOVE) {
		calibrator->samples[calibrator->sample_count++ % CALIBRATION_SAMPLES] = touch.raw;
		return;
	}
	calibrator->source = NULL;
	if (touch.phase == TOUCH_UP && !touch.inferred)
		take_target(calibrator, touch, display);
}
