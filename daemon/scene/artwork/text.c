/* The texts of panels, lists and keyboards. */
#include "scene/artwork/cache.h"

static bool build(struct cache_entry *entry, const void *args, struct error *error)
{
	const struct text_look *look = args;
	const struct text_style style = {
		.text = entry->key.texts[0],
		.family = entry->key.texts[1],
		.pixel_size = look->size,
		.color = look->color,
		.bold = look->bold,
		.kerning = true,
		.wrap = true,
		.across = look->across,
		.max_lines = look->max_lines,
		.max_height = look->max_height,
		.is_of_any_size = true,
	};
	struct text_box box = { .width = look->room.width, .height = look->room.height };
	struct text_place place;
	const struct image *image =
		text_draw(entry->fonts, &entry->pool, &style, &box, &place, error);
	struct text_metrics *metrics =
		image ? pool_alloc(&entry->pool, 1, sizeof(*metrics), error) : NULL;

	if (!metrics)
		return false;
	*metrics = (struct text_metrics){ { image->size.width, place.height },
					  place.left - place.at.x,
					  place.right - place.at.x,
					  place.is_right_to_left };
	if (look->room.width > 0)
		metrics->size = (struct size){ MIN(image->size.width, look->room.width),
					       MIN(place.height, look->room.height) };
	entry->data = metrics;
	return entry_start(entry, NULL, rect_at(0, place.at.y, image->size), error) &&
	       entry_set_frame(entry, 0, image, error);
}

struct artwork *artwork_of_text(struct artwork_request *request, const char *text,
				const char *family, const struct text_look *look,
				struct error *error)
{
	static const struct artwork_type type = { build, true, .is_of_any_size = true };
	struct cache_key key = {
		&type,
		{ look->size, look->color, look->bold, look->across,
		  hash_key(look->max_lines, look->max_height),
		  hash_key(look->room.width, look->room.height) },
		{ text, family },
	};

	return artwork_cache_obtain(
		request, &key, &(struct build_args){ look, sizeof(*look), .work = WORK_UNKNOWN },
		error);
}

struct text_metrics artwork_text_metrics(const struct artwork *text)
{
	return *(const struct text_metrics *)entry_of(text)->data;
}
