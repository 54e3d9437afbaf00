/*
 * Keeps the rasterised squares of drawings, for one projection. A frame rasterises those that are
 * missing, but leaves a slow drawing's to a job. A drawing's squares are freed with it.
 */
#pragma once

#include "base/jobs.h"
#include "map/layers/kind.h"
#include "scene/items/drawing.h"

/* Starts as { .jobs, .job_ended, .data }, and with drawing_cache_limit(). */
struct drawing_cache {
	struct jobs *jobs;
	void (*job_ended)(void *data); /* so that what was pending may be there now */
	void *data;

	struct budget budget;
	struct pool pool;
	struct hash_table entries; /* by the address of their drawings */
	struct projection projection;
	struct rect view, swept; /* the second in squares: those that the last sweep has left */
	uint64_t frame;
	bool has_overflowed; /* some squares of this zoom are rasterised each time */
};

void drawing_cache_limit(struct drawing_cache *cache, struct budget *budget);
void drawing_cache_clear(struct drawing_cache *cache);
void drawing_cache_forget(struct drawing_cache *cache, const struct drawing *drawing);

/* Each frame starts with this. */
void drawing_cache_set_view(struct drawing_cache *cache, struct rect view,
			    struct projection projection);

/* Over a canvas of world pixels within that view. */
enum paint_status drawing_cache_paint(struct drawing_cache *cache, const struct drawing *drawing,
				      const struct canvas *canvas);

/* Starts a job for its squares in view, before it is shown. The second tells if that still runs. */
void drawing_cache_prepare(struct drawing_cache *cache, const struct drawing *drawing);
bool drawing_cache_is_busy(const struct drawing_cache *cache, const struct drawing *drawing);
