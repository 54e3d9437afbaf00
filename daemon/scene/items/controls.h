/*
 * Controls are the items that are fixed to the screen: panels, lists and keyboards. Their kinds are
 * in ui/. Rectangles and pixels are the screen's.
 */
#pragma once

#include "scene/items/store.h"

enum control_state {
	CONTROL_CHANGED = 1 << 0, /* it looks different from before */
	CONTROL_MOVING = 1 << 1,  /* and so it will in the next frame */
	CONTROL_WAITING = 1 << 2, /* it lacks a picture that a job is making */
};

/* The content of every control starts with the rectangle that it takes. */
struct control_kind {
	/* What it paints opaquely, so that the map need not be read there. */
	struct rect (*solid)(const void *content);
	/* Names the button, row or key at a pixel, with a number that outlasts a change; or 0. */
	uint64_t (*part_at)(const void *content, struct offset pixel);
	/* Adds that part to a pick. It may be NULL. */
	void (*describe_part)(const void *content, struct offset pixel, json_t **object);
	/* With ITEM_UPDATES. Moves it to that time, asks for what it shows, and gives its state. */
	unsigned (*update)(void *content, const struct item_context *context, usec_t time);
};

/* As ITEM_KIND(), from NAME_control and the functions that differ between controls. */
#define CONTROL_KIND(name)                                                                         \
	_Static_assert(sizeof(struct name) <= sizeof(union item_content), #name " is too large");  \
	const struct item_kind                                                                     \
		name##_kind = {                                                                    \
			#name,		 name##_init,	  name##_clear,	 name##_traits,            \
			control_extent,	 control_rescale, control_floor, control_show_floor,       \
			control_bounds,	 control_damage,  control_holds, name##_paint,             \
			name##_describe, &name##_control                                           \
		}

struct box control_extent(const void *content);
void control_rescale(void *content, double factor);
int control_floor(const void *content);
void control_show_floor(void *content, int floor_id);
struct rect control_bounds(const void *content, struct projection projection);
void control_damage(const void *content, struct projection projection, struct rect view,
		    struct region *damage);
bool control_holds(const void *content, struct projection projection, struct offset pixel);

static inline struct offset screen_pixel(struct screen_point point)
{
	return (struct offset){ (int32_t)floor(point.x), (int32_t)floor(point.y) };
}

/* The topmost at that point that takes touches, or NULL. */
struct item *controls_pick(const struct items *items, struct screen_point point);
/* The topmost of that kind, or NULL. */
struct item *controls_topmost(const struct items *items, const struct item_kind *kind);

/* Returns the states of them all together. */
unsigned controls_update(struct items *items, const struct item_context *context, usec_t time);

/* For a control's paint(). */
bool control_is_pressed(const struct item_painter *painter, const void *content, uint64_t part);
