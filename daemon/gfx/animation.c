#include "gfx/animation.h"

static uint64_t cycle_of(const struct animation *animation)
{
	return animation->frames[animation->count - 1].end;
}

bool animation_add(struct animation *animation, struct pool *pool, uint32_t tile_id,
		   uint32_t duration, struct error *error)
{
	uint64_t start = animation->count ? cycle_of(animation) : 0;

	if (start == ANIMATION_NEVER)
		return true;

	struct animation_frame *frames = pool_grow(
		pool, animation->frames, (size_t)animation->count + 1, sizeof(*frames), error);

	if (!frames)
		return false;
	animation->frames = frames;
	frames[animation->count++] =
		(struct animation_frame){ tile_id, duration ? start + duration : ANIMATION_NEVER };
	return true;
}

uint32_t animation_frame_at(const struct animation *animation, uint64_t time, uint64_t *until)
{
	uint64_t phase = time % cycle_of(animation);
	uint32_t low = 0, high = animation->count - 1;

	while (low < high) {
		uint32_t middle = low + (high - low) / 2;

		if (phase < animation->frames[middle].end)
			high = middle;
		else
			low = middle + 1;
	}
	*until = time - phase + animation->frames[low].end;
	return low;
}
