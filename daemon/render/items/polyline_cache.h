/*
 * Keeps the rasterised squares of lines and areas, for one zoom. A frame rasterises those that are
 * missing, but leaves a slow polyline's to a job. A polyline's squares are freed with it.
 */
#pragma once

#include "base/jobs.h"
#include "map/layers/kind.h"
#include "scene/items/polyline.h"

/* Starts as { .jobs, .job_ended, .data }, and with polyline_cache_limit(). */
struct polyline_cache {
	struct jobs *jobs;
	void (*job_ended)(void *data); /* so that what was pending may be there now */
	void *data;

	struct budget budget;
	struct pool pool;
	struct hash_table lines; /* by the address of their polylines */
	int32_t zoom;
	struct rect view, swept; /* the second in squares: those that the last sweep has left */
	uint64_t frame;
	bool has_overflowed; /* some squares of this zoom are rasterised again whenever they are
				painted */
};

void polyline_cache_limit(struct polyline_cache *cache, struct budget *budget);
void polyline_cache_clear(struct polyline_cache *cache);
void polyline_cache_forget(struct polyline_cache *cache, const struct polyline *polyline);

/* Each frame starts with this. */
void polyline_cache_set_view(struct polyline_cache *cache, struct rect view, int32_t zoom);

/* Over a canvas of world pixels within that view. */
enum paint_status polyline_cache_paint(struct polyline_cache *cache,
				       const struct polyline *polyline,
				       const struct canvas *canvas);

/* Starts a job for its squares in view, before it is shown. The second tells if that still runs. */
void polyline_cache_prepare(struct polyline_cache *cache, const struct polyline *polyline);
bool polyline_cache_is_busy(const struct polyline_cache *cache, const struct polyline *polyline);
