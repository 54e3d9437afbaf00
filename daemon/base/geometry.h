/* Sizes, rectangles and rounding. Whoever holds a rectangle says which space it is in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

#define LENGTH(array) (sizeof(array) / sizeof(*(array)))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

struct size {
	int32_t width, height;
};

struct offset {
	int32_t x, y;
};

/* Holds x0 <= x < x1 and y0 <= y < y1. It is empty if either range is. */
struct rect {
	int32_t x0, y0, x1, y1;
};

struct sides {
	int32_t top, right, bottom, left;
};

/* (0, 0) is the top left corner of the screen as the visitor sees it. */
struct screen_point {
	double x, y;
};

/* Rounds toward minus infinity. The divisor is positive. */
static inline int64_t floor_div(int64_t dividend, int64_t divisor)
{
	return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t ceil_div(int64_t dividend, int64_t divisor)
{
	return -floor_div(-dividend, divisor);
}

static inline int32_t floor_mod(int32_t dividend, int32_t divisor)
{
	int32_t rest = dividend % divisor;

	return rest < 0 ? rest + divisor : rest;
}

/* NaN gives `low`. */
static inline double clamp(double value, double low, double high)
{
	return value > low ? MIN(value, high) : low;
}

static inline struct rect rect_at(int32_t x, int32_t y, struct size size)
{
	return (struct rect){ x, y, x + size.width, y + size.height };
}

static inline int32_t rect_width(struct rect rect)
{
	return rect.x1 - rect.x0;
}

static inline int32_t rect_height(struct rect rect)
{
	return rect.y1 - rect.y0;
}

static inline struct size rect_size(struct rect rect)
{
	return (struct size){ rect_width(rect), rect_height(rect) };
}

static inline bool rect_is_empty(struct rect rect)
{
	return rect.x0 >= rect.x1 || rect.y0 >= rect.y1;
}

static inline uint64_t rect_area(struct rect rect)
{
	return rect_is_empty(rect) ? 0 : (uint64_t)rect_width(rect) * (uint64_t)rect_height(rect);
}

static inline bool rect_equals(struct rect a, struct rect b)
{
	return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline bool rect_holds(struct rect rect, int64_t x, int64_t y)
{
	return x >= rect.x0 && x < rect.x1 && y >= rect.y0 && y < rect.y1;
}

static inline bool rect_contains(struct rect outer, struct rect inner)
{
	return inner.x0 >= outer.x0 && inner.x1 <= outer.x1 && inner.y0 >= outer.y0 &&
	       inner.y1 <= outer.y1;
}

static inline struct rect rect_moved(struct rect rect, int32_t dx, int32_t dy)
{
	return (struct rect){ rect.x0 + dx, rect.y0 + dy, rect.x1 + dx, rect.y1 + dy };
}

static inline struct rect rect_grown(struct rect rect, int32_t margin)
{
	return (struct rect){ rect.x0 - margin, rect.y0 - margin, rect.x1 + margin,
			      rect.y1 + margin };
}

static inline struct rect rect_inset(struct rect rect, struct sides sides)
{
	return (struct rect){ rect.x0 + sides.left, rect.y0 + sides.top, rect.x1 - sides.right,
			      rect.y1 - sides.bottom };
}

static inline struct rect rect_scaled(struct rect rect, int32_t factor)
{
	return (struct rect){ rect.x0 * factor, rect.y0 * factor, rect.x1 * factor,
			      rect.y1 * factor };
}

static inline struct rect rect_intersection(struct rect a, struct rect b)
{
	return (struct rect){ MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1) };
}

static inline bool rect_overlaps(struct rect a, struct rect b)
{
	return !rect_is_empty(rect_intersection(a, b));
}

/* The smallest rectangle round both. An empty one adds nothing. */
static inline struct rect rect_hull(struct rect a, struct rect b)
{
	if (rect_is_empty(a) || rect_is_empty(b))
		return rect_is_empty(a) ? b : a;
	return (struct rect){ MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1) };
}
