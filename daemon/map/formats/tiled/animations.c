/* The frames of a tile's animation. */
#include <stdio.h>

#include "map/formats/tiled/elements.h"
#include "protocol/text.h"

#define MSEC_PER_DELAY 10

/* A negative id becomes one that no tile has. */
static bool add_frame(struct reader *reader, double tile_id, double duration)
{
	return animation_add(&reader->scope->subject.tile->animation, &reader->map->pool,
			     (uint32_t)(int32_t)clamp(tile_id, -1, INT32_MAX),
			     (uint32_t)clamp(duration, 0, INT32_MAX), reader->error);
}

bool open_frame(struct reader *reader, struct tag *tag)
{
	int32_t id = tag_integer(tag, "tileid", REQUIRED, INT32_MIN, INT32_MAX);

	return add_frame(reader, id, tag_integer(tag, "duration", 0, 0, INT32_MAX));
}

/* As in Tiled, a value that is no number counts as 0. */
static bool read_numbered(const json_t *properties, const char *prefix, int index, double *number)
{
	char name[32];

	snprintf(name, sizeof(name), "%s%d", prefix, index);

	const json_t *value = json_object_get(properties, name);

	if (!json_is_string(value) || !text_to_number(json_string_value(value), number))
		*number = json_number_value(value);
	return value != NULL;
}

bool add_frames_from_properties(struct reader *reader)
{
	const json_t *properties = reader->scope->properties;
	double id, delay;

	if (reader->file->is_json || reader->scope->subject.tile->animation.count > 0)
		return true;
	for (int i = 0; read_numbered(properties, "animation-frame", i, &id) &&
			read_numbered(properties, "animation-delay", i, &delay);
	     i++) {
		if (!add_frame(reader, id, delay * MSEC_PER_DELAY))
			return false;
	}
	return true;
}

static bool drop_missing_frames_of(struct reader *reader, struct tile *tile)
{
	struct animation all = tile->animation;
	uint64_t start = 0;

	/* The frames that stay are added again, into the same array. */
	tile->animation.count = 0;
	for (uint32_t i = 0; i < all.count; i++) {
		struct animation_frame frame = all.frames[i];
		uint32_t duration =
			frame.end == ANIMATION_NEVER ? 0 : (uint32_t)(frame.end - start);

		start = frame.end;
		if (tileset_has_picture(tile->tileset, frame.tile_id)) {
			if (!animation_add(&tile->animation, &reader->map->pool, frame.tile_id,
					   duration, reader->error))
				return false;
		} else if (!tile->tileset->missing &&
			   !reader_warn(reader,
					"tileset \"%s\": a frame of tile %u is left out: tile %d "
					"has no picture",
					tile->tileset->name, tile->id, (int32_t)frame.tile_id)) {
			return false;
		}
	}
	return true;
}

bool drop_missing_frames(struct reader *reader, const struct tileset *tileset)
{
	const struct hash_table *tiles = &tileset->tiles;

	for (size_t i = 0; i < tiles->capacity; i++) {
		if (tiles->slots[i].value && !drop_missing_frames_of(reader, tiles->slots[i].value))
			return false;
	}
	return true;
}
