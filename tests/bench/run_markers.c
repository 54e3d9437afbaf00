/* The daemon with markers: moving ones, ones that are out of sight, and adding them. */
#include <math.h>

#include "base/rotation.h"
#include "driver.h"

/* Markers that are strewn over the map lie within this of its centre. */
#define REACH 4000
/* Room for a marker and its label. */
#define CLEARANCE 48

struct crowd {
	struct setup setup; /* first, since the driver knows it by this */
	int count;
	/* Of moving ones: far enough that each is on another pixel in every frame. */
	int distance, duration_ms;
	bool one_stands; /* among the tiles, and moves too */
};

static const struct crowd *crowd_of(const struct driver *driver)
{
	return (const struct crowd *)driver->setup;
}

static int count_of(const struct driver *driver)
{
	int count = crowd_of(driver)->count;

	return driver->course->is_brief ? MIN(count, 1000) : count;
}

static struct offset point_in(struct rect rect, unsigned *seed)
{
	int32_t x = rect.x0 + rand_r(seed) % rect_width(rect);

	return (struct offset){ x, rect.y0 + rand_r(seed) % rect_height(rect) };
}

/* The screen at that frame, grown on every side. */
static struct rect view_at(const struct course *course, int frame, int32_t growth)
{
	struct offset corner = course_corner(course, frame);
	struct rect view = rect_at(corner.x, corner.y, course->mode.size);

	return (struct rect){ view.x0 - growth, view.y0 - growth, view.x1 + growth,
			      view.y1 + growth };
}

static json_t *marker_at(int number, struct offset at)
{
	return json_pack("{s:o, s:{s:i, s:i}}", "id", json_sprintf("m%d", number), "at", "x", at.x,
			 "y", at.y);
}

/* Each marker goes back and forth between two points of the course's last screen. */
static void find_ends(const struct driver *driver, unsigned *seed, struct offset ends[2])
{
	struct rect room = view_at(driver->course, course_frames(driver->course), -CLEARANCE);

	if (driver->setup->rotated)
		room = rect_at(room.x0, room.y0, size_rotated(rect_size(room), ROTATE_90));

	int distance = MIN(crowd_of(driver)->distance, rect_width(room) / 2);

	do {
		double angle = rand_r(seed) % 360 * M_PI / 180;

		ends[0] = point_in(room, seed);
		ends[1] = (struct offset){ ends[0].x + (int32_t)(distance * cos(angle)),
					   ends[0].y + (int32_t)(distance * sin(angle)) };
	} while (!rect_holds(room, ends[1].x, ends[1].y));
}

/* In one batch, so that no frame has only some of them moving. */
static bool send_to_end(struct driver *driver, int end, int duration_ms, struct error *error)
{
	json_t *batch = json_array();
	unsigned seed = 1;

	for (int i = 0; i < count_of(driver); i++) {
		struct offset ends[2];

		find_ends(driver, &seed, ends);

		json_t *params = marker_at(i, ends[end]);

		if (duration_ms)
			json_object_set_new(params, "duration", json_integer(duration_ms));
		else
			json_object_set_new(params, "label", json_sprintf("Bus %d", 100 + i));
		if (!duration_ms && i == 0 && crowd_of(driver)->one_stands)
			json_object_set_new(params, "layer", json_integer(STAGE_LAYERS));
		json_array_append_new(batch, params);
	}
	return remote_queue_batch(driver->remote, "marker", batch, error);
}

static bool run_moving(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	int hz = driver->course->mode.hz;
	struct cost cost;

	if (!send_to_end(driver, 0, 0, error) ||
	    !driver_jump(driver, course_frames(driver->course), error) ||
	    !send_to_end(driver, 1, hz ? 1000 * frames / hz : crowd_of(driver)->duration_ms,
			 error) ||
	    !driver_start_cost(driver, &cost, error) ||
	    !remote_queue(driver->remote, "wait", json_pack("{s:s}", "id", "m0"), error) ||
	    !driver_end_cost(driver, &cost, error))
		return false;
	/* A check is not timed, and on a busy machine the move can be over before it looks. */
	if (cost.frames == 0 && !driver->course->is_brief)
		return fail(error, ERROR_INTERNAL, "the markers made no frame");
	*frame_us = cost.cpu_us / MAX(cost.frames, 1);
	return true;
}

/* The markers must have shown, and once they are removed, any trail is left to be seen. */
static bool capture_without(void *state, struct picture *picture, struct error *error)
{
	struct driver *driver = state;
	struct picture with = { 0 };
	bool ok = picture_alloc(&with, picture->size, error) &&
		  driver_capture(driver, &with, error) &&
		  remote_queue(driver->remote, "remove", json_pack("{s:s}", "id", "*"), error) &&
		  driver_capture(driver, picture, error) &&
		  (picture_difference(&with, picture) > 0 ||
		   fail(error, ERROR_INTERNAL, "the markers did not show"));

	picture_free(&with);
	return ok;
}

static bool is_near_course(const struct course *course, struct offset point)
{
	for (int frame = 0; frame <= course_frames(course); frame++) {
		if (rect_holds(view_at(course, frame, CLEARANCE), point.x, point.y))
			return true;
	}
	return false;
}

static bool strew(struct driver *driver, bool out_of_sight, struct error *error)
{
	struct offset center = driver->course->stage->center;
	struct rect room = { center.x - REACH, center.y - REACH, center.x + REACH,
			     center.y + REACH };
	unsigned seed = 1;

	for (int i = 0; i < count_of(driver);) {
		struct offset at = point_in(room, &seed);

		if (out_of_sight && is_near_course(driver->course, at))
			continue;
		if (!remote_queue(driver->remote, "marker", marker_at(i++, at), error))
			return false;
	}
	return remote_do(driver->remote, "wait", NULL, error);
}

static void *create_unseen(const struct course *course, const void *variant, struct error *error)
{
	struct driver *driver = driver_create(course, variant, error);

	if (!driver || strew(driver, true, error))
		return driver;
	driver_destroy(driver);
	return NULL;
}

/* In a new daemon each time, which has yet to grow its tables and to touch the memory. */
static bool run_adding(void *state, int frames, double *total_us, struct error *error)
{
	const struct driver *absent = state;
	struct driver *driver = driver_create(absent->course, absent->setup, error);
	struct cost cost;

	if (!driver)
		return false;

	bool ok = driver_start_cost(driver, &cost, error) && strew(driver, false, error) &&
		  driver_end_cost(driver, &cost, error);

	if (ok)
		*total_us = cost.cpu_us;
	driver_destroy(driver);
	return ok;
}

#define MOVING                                                                                     \
	.whole = true, .create = driver_create, .run = run_moving, .capture = capture_without,     \
	.destroy = driver_destroy

const struct runner runner_pan_marker = {
	.name = "pan, one moving marker",
	.role = ROLE_PAN_MARKER,
	.variant = &(const struct crowd){ { .present = "pan" }, 1, 900, .duration_ms = 50 },
	MOVING,
};

const struct runner runner_copy_marker = {
	.name = "copy, one moving marker",
	.role = ROLE_COPY_MARKER,
	.variant = &(const struct crowd){ { .present = "copy" }, 1, 900, .duration_ms = 50 },
	MOVING,
};

const struct runner runner_pan_crowd = {
	.name = "pan, 500 moving markers",
	.role = ROLE_PAN_CROWD,
	.variant = &(const struct crowd){ { .present = "pan" }, 500, 150, .duration_ms = 80 },
	MOVING,
};

const struct runner runner_copy_crowd = {
	.name = "copy, 500 moving markers",
	.role = ROLE_COPY_CROWD,
	.variant = &(const struct crowd){ { .present = "copy" }, 500, 150, .duration_ms = 80 },
	MOVING,
};

const struct runner runner_rotated_crowd = {
	.name = "the same, rotated",
	.role = ROLE_ROTATED_CROWD,
	.variant = &(
		const struct crowd){ { .present = "pan", .rotated = true }, 500, .distance = 150 },
	MOVING,
};

const struct runner runner_rgb565_crowd = {
	.name = "the same in RGB565",
	.role = ROLE_RGB565_CROWD,
	.variant =
		&(const struct crowd){ { .present = "pan", .rgb565 = true }, 500, .distance = 150 },
	MOVING,
};

const struct runner runner_standing_crowd = {
	.name = "the same, with one standing",
	.role = ROLE_STANDING_CROWD,
	.variant = &(const struct crowd){ { .present = "pan" }, 500, 150, .one_stands = true },
	MOVING,
};

const struct runner runner_unseen = {
	.name = "pan, 50,000 markers unseen",
	.role = ROLE_UNSEEN,
	.whole = true,
	.variant = &(const struct crowd){ { .present = "pan" }, .count = 50000 },
	.create = create_unseen,
	.run = driver_run_scroll,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_add_few = {
	.name = "adding 5,000 markers, all",
	.role = ROLE_ADD_FEW,
	.whole = true,
	.variant = &(const struct crowd){ { .present = "pan", .refresh_hz = 60 }, .count = 5000 },
	.create = driver_create_absent,
	.run = run_adding,
	.destroy = driver_destroy,
};

const struct runner runner_add_many = {
	.name = "adding 50,000 markers, all",
	.role = ROLE_ADD_MANY,
	.whole = true,
	.variant = &(const struct crowd){ { .present = "pan", .refresh_hz = 60 }, .count = 50000 },
	.create = driver_create_absent,
	.run = run_adding,
	.destroy = driver_destroy,
};
