#include "ui/anchoring.h"

#include <stdlib.h>

#define USUAL_MARGIN 16

/* A little way from a side, and right on the middle. */
static int32_t usual_margin(int side)
{
	return side == 1 ? 0 : USUAL_MARGIN;
}

/* Along one axis, on which the anchor is at the start (0), the middle (1) or the end (2). */
static int32_t start_along(int side, int32_t margin, int32_t length, int32_t screen)
{
	if (side == 1)
		return (int32_t)floor_div(screen - length, 2) + margin;
	return side == 0 ? margin : screen - length - margin;
}

/* One that is pushed nearly off the screen runs over its edge, and is not squeezed to nothing. */
static int32_t room_along(int side, int32_t margin, int32_t screen)
{
	int32_t taken = side == 1 ? 2 * (abs(margin) + USUAL_MARGIN)
				  : MAX(margin, 0) + MIN(MAX(margin, 0), USUAL_MARGIN);

	return MAX(screen - taken, screen / 4 + 1);
}

static struct offset margin_of(const struct anchoring *anchoring)
{
	return (struct offset){
		anchoring->has_x ? anchoring->margin.x : usual_margin(anchoring->anchor % 3),
		anchoring->has_y ? anchoring->margin.y : usual_margin(anchoring->anchor / 3)
	};
}

static struct size given_or(const struct anchoring *anchoring, struct size other)
{
	struct size given = anchoring->size;

	return (struct size){ given.width > 0 ? given.width : other.width,
			      given.height > 0 ? given.height : other.height };
}

struct size anchoring_room(const struct anchoring *anchoring, struct size screen)
{
	struct offset margin = margin_of(anchoring);

	return given_or(
		anchoring,
		(struct size){ room_along(anchoring->anchor % 3, margin.x, screen.width),
			       room_along(anchoring->anchor / 3, margin.y, screen.height) });
}

struct rect anchoring_place(const struct anchoring *anchoring, struct size screen,
			    struct size wanted)
{
	struct offset margin = margin_of(anchoring);
	struct size size = given_or(anchoring, wanted);

	return rect_at(start_along(anchoring->anchor % 3, margin.x, size.width, screen.width),
		       start_along(anchoring->anchor / 3, margin.y, size.height, screen.height),
		       size);
}
