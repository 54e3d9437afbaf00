#include "scene/attribution.h"

#include "scene/artwork/cache.h"

#define TEXT_COLOR 0xff202124

static bool build(struct cache_entry *entry, const void *args, struct error *error)
{
	const struct cache_key *key = &entry->key;
	int32_t size = (int32_t)key->numbers[0];
	struct size padding = { size / 2, size / 6 };
	struct text_style style = { key->texts[0],	key->texts[1],	 size,
				    TEXT_COLOR,		.kerning = true, .wrap = true,
				    .across = ALIGN_END };
	const struct image *image = text_draw_block(
		entry->fonts, &entry->pool, &style,
		MAX((int32_t)key->numbers[1] - 2 * padding.width, size), padding, error);

	return image && entry_start(entry, NULL, rect_at(0, 0, image->size), error) &&
	       entry_set_frame(entry, 0, image, error);
}

void attribution_draw(struct attribution *attribution, const char *text, const char *font,
		      struct size screen)
{
	static const struct artwork_type type = { build, true, .is_of_any_size = true };
	const struct cache_key key = { &type,
				       { (uint64_t)MAX(MIN(screen.width, screen.height) / 72, 11),
					 (uint64_t)screen.width },
				       { text, font } };
	struct artwork *old = attribution->picture;

	artwork_request_begin(&attribution->request);
	attribution->picture =
		text ? artwork_cache_obtain(&attribution->request, &key,
					    &(struct build_args){ "", .work = WORK_UNKNOWN },
					    &(struct error){ 0 })
		     : NULL;
	attribution->version += attribution->picture != old;
	artwork_release(old);
	if (!text || artwork_request_is_ready(&attribution->request))
		artwork_request_clear(&attribution->request);
}
