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
	/* Between frames: the display shows more of the changes, or there are no buffers at all. */
	void (*shown)(void *data);
	void *data;
};

/* It becomes the listener of the scene and of the output. */
struct renderer *renderer_create(sd_event *loop, struct scene *scene, struct output *output,
				 struct budget *budget, struct jobs *jobs,
				 struct renderer_listener listener, struct error *error);
/* After the jobs. */
void renderer_destroy(struct renderer *renderer);

/* Whether the display shows, sharp and whole, every change up to that serial of the scene. */
bool renderer_has_shown(const struct renderer *renderer, uint64_t serial);

/* Copies the frame on display, of which there must be one. It is turned as the display is. */
bool renderer_capture(const struct renderer *renderer, struct surface *copy, struct error *error);

/* Starts a job for what a drawing would draw of the view. The second tells if that still runs. */
void renderer_rasterize(struct renderer *renderer, const struct drawing *drawing);
bool renderer_is_rasterizing(const struct renderer *renderer, const struct drawing *drawing);

/* Frees one of the caches that count against the budget. False if they are all empty. */
bool renderer_drop_cache(struct renderer *renderer);

struct stats *renderer_stats(struct renderer *renderer);
size_t renderer_tile_memory(const struct renderer *renderer);
