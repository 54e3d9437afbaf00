/* One change of one finger, as it passes from a device through the filters to the gestures. */
#pragma once

#include <math.h>

#include "base/clock.h"
#include "base/rotation.h"

#define TOUCH_SLOTS 64

enum touch_phase {
	TOUCH_DOWN,
	TOUCH_MOVE,
	TOUCH_UP,
	TOUCH_CANCEL, /* the finger is forgotten, and its point is not used */
};

/* Coordinates from 0 to 1 across a touchscreen or a display. */
struct unit_point {
	double x, y;
};

/* Of two nodes that report the same touch, the later in this list tells more about it. */
enum touch_origin {
	ORIGIN_SCREEN, /* the `touch` command or a window, which need no calibration */
	ORIGIN_MOUSE,
	ORIGIN_POINTER,
	ORIGIN_SINGLE_TOUCH,
	ORIGIN_MULTITOUCH,
};

struct touch {
	enum touch_phase phase;
	int slot; /* below TOUCH_SLOTS */
	struct screen_point point;
	usec_t time;
	/* Its landing or lift was not seen, as after lost events. It neither taps nor flings. */
	bool inferred;
	bool unwanted; /* a palm, or a duplicate */
	enum touch_origin origin;
	struct unit_point raw; /* before calibration and rotation; a mouse has none */
	bool hits_display;     /* its device's calibration puts it on the display */
};

static inline double screen_distance(struct screen_point a, struct screen_point b)
{
	return hypot(a.x - b.x, a.y - b.y);
}

static inline double unit_distance(struct unit_point a, struct unit_point b)
{
	return hypot(a.x - b.x, a.y - b.y);
}

/* Whether it is inside the square from 0 to 1, or at most `margin` outside. */
static inline bool unit_is_within(struct unit_point point, double margin)
{
	return fmax(fabs(point.x - 0.5), fabs(point.y - 0.5)) <= 0.5 + margin;
}

/* The picture was rotated clockwise for the display, so a touch is rotated back. */
static inline struct screen_point display_to_screen(struct unit_point point, struct size screen,
						    enum rotation rotation)
{
	for (unsigned i = 0; i < rotation; i++)
		point = (struct unit_point){ point.y, 1 - point.x };
	return (struct screen_point){ point.x * screen.width, point.y * screen.height };
}

static inline struct unit_point screen_to_display(struct screen_point point, struct size screen,
						  enum rotation rotation)
{
	struct unit_point unit = { point.x / screen.width, point.y / screen.height };

	for (unsigned i = 0; i < rotation; i++)
		unit = (struct unit_point){ 1 - unit.y, unit.x };
	return unit;
}
