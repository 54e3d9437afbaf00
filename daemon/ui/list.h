/* A list that drags and flings. Only the rows in view, and a few either side, have pictures. */
#pragma once

#include "base/clock.h"
#include "scene/items/kind.h"
#include "ui/plate.h"

extern const struct item_kind list_kind;

struct list {
	struct rect rect; /* on the screen that it was made for */
	struct control_style style;
	struct artwork *rows; /* see list_rows.h */
	uint64_t ids_hash;    /* other rows than these start at the top */
	int32_t size, row_height;
	struct list_pictures *pictures;

	double scroll; /* how many pixels of the rows are above its top */
	struct {
		double from, to;
		usec_t start, duration; /* it runs unless the second is 0 */
	} fling;
};

/* Whether it has more rows than it shows. */
bool list_can_scroll(const struct list *list);

/* Each ends a fling. Both are positive towards the last row; the speed is in pixels a second. */
void list_scroll(struct list *list, double pixels);
void list_fling(struct list *list, double speed, usec_t now);

static inline bool list_is_flinging(const struct list *list)
{
	return list->fling.duration > 0;
}
