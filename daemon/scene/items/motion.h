/* Markers on the move: gliding, walking, steered by keys, and followed by the camera. */
#pragma once

#include "scene/items/store.h"

struct scene;

/* It must not change the scene. */
struct motion_listener {
	void (*arrived)(void *data, const struct item *marker);
	void (*crossed)(void *data, const struct item *marker, const struct map *floor,
			const struct object *object, bool entered);
	void (*stepped)(void *data, const struct item *marker, struct cell onto); /* if steered */
	bool wants_crossings; /* finding them takes time */
	void *data;
};

struct steering {
	struct item *marker; /* or NULL */
	double speed;	     /* in cells a second */
	bool diagonal;	     /* of the routes that taps start */
	struct vertex heading;
	bool is_stuck; /* against a wall, so that a held key keeps nothing awake */
	usec_t until;  /* it has been moved up to this time */
};

struct motion {
	struct motion_listener listener;
	struct item_list moving;
	struct steering steering;
	struct item *followed;	     /* or NULL */
	struct vertex followed_from; /* where it was when the camera last looked, and when */
	usec_t followed_until;
};

/* Straight there, at a steady speed; without a duration, or to another floor, at once. */
void motion_glide(struct scene *scene, struct item *marker, const struct map *floor,
		  struct vertex to, usec_t duration, usec_t now);

/*
 * Takes over stops from the items' pool, and gives them their times. Its speed is in cells a
 * second, so a step across a corner takes the root of 2 times as long as one across an edge. A
 * change of floor takes no time.
 */
void motion_walk(struct scene *scene, struct item *marker, struct stop *stops, size_t count,
		 double speed, usec_t now);

/* Ends its journey where it is. */
void motion_halt(struct scene *scene, struct item *marker);

/* Each takes NULL to stop. */
void motion_follow(struct scene *scene, struct item *marker);
void motion_steer(struct scene *scene, struct item *marker, double speed, bool diagonal);

/* Where the held keys and joysticks lead, on the screen. A length of 1 is full speed. */
void motion_head(struct scene *scene, struct vertex heading, usec_t now);

/* For when a wall may have gone from before the steered marker. */
void motion_unstick(struct scene *scene);

/* For an item that is about to go, or to become another kind. */
void motion_forget(struct scene *scene, struct item *item);

void motion_advance(struct scene *scene, usec_t time);
bool motion_is_running(const struct scene *scene);
bool motion_moves(const struct scene *scene, const struct item *marker);

/* Tells the listener of a marker that is there at once, whatever lies between. */
void enter_leave_after_jump(const struct scene *scene, const struct item *marker,
			    struct vertex from, struct vertex to);

/* For one that has just come from that point of another floor. */
void enter_leave_after_ride(const struct scene *scene, const struct item *marker,
			    const struct map *floor, struct vertex from);

/* For one that goes straight there, perhaps in at one side of an object and out at the other. */
void enter_leave_along(const struct scene *scene, const struct item *marker, struct vertex from,
		       struct vertex to);
