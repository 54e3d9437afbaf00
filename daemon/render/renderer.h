/*
 * Makes a frame whenever the scene has changed and the output can take one, and at no other time.
 * A frame paints what the ring lacks, and copies what a display buffer lacks.
 */
#pragma once

#include "output/output.h"
#include "render/stats.h"
#include "scene/scene.h"

struct renderer;

struct renderer_listener {
	/* The display has caught up with more of the scene's changes, or is lost with no stand-in.
	 */
	void (*shown)(void *data);
	void *data;
};

/* It becomes the listener of the scene and of the output. */
struct renderer *renderer_create(sd_event *loop, struct scene *scene, struct output *output,
				 struct budget *budget, struct error *error);
void renderer_destroy(struct renderer *renderer);

void renderer_listen(struct renderer *renderer, const struct renderer_listener *listener);

/* Whether the display shows, sharp, every change up to that serial of the scene. */
bool renderer_has_shown(const struct renderer *renderer, uint64_t serial);

/* A copy, read back from its buffer, of the frame on display, turned as the panel is. There must be
 * one. */
bool renderer_capture(const struct renderer *renderer, struct surface *copy, struct error *error);

struct stats *renderer_stats(struct renderer *renderer);
