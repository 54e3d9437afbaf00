/* A tile's frames. Which one shows is a function of the time alone, in milliseconds. */
#pragma once

#include <stdint.h>

#include "base/memory_pool.h"

#define ANIMATION_NEVER UINT64_MAX

struct animation_frame {
	uint32_t tile_id;
	uint64_t end; /* within the cycle; ANIMATION_NEVER for a frame that halts it */
};

/* All zeroes is no animation. */
struct animation {
	struct animation_frame *frames;
	uint32_t count;
};

/* As in Tiled, a frame with no duration is shown forever. */
bool animation_add(struct animation *animation, struct pool *pool, uint32_t tile_id,
		   uint32_t duration, struct error *error);

/* The frame at that time. `until` gets the time at which it ends. There is at least one frame. */
uint32_t animation_frame_at(const struct animation *animation, uint64_t time, uint64_t *until);
