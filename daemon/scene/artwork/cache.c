#include "scene/artwork/cache.h"

#include <stdlib.h>
#include <string.h>

#include "text/layout.h"

struct artwork_cache {
	struct pool pool;
	struct hash_table entries; /* by their recipes' hashes */
	struct text_context *text_context;
};

struct artwork_cache *artwork_cache_create(struct budget *budget, struct error *error)
{
	struct artwork_cache *cache = calloc(1, sizeof(*cache));

	if (!cache)
		return no_memory(error);
	cache->pool.budget = budget;
	return cache;
}

void artwork_cache_destroy(struct artwork_cache *cache)
{
	if (!cache)
		return;
	text_context_destroy(cache->text_context);
	pool_clear(&cache->pool);
	free(cache);
}

struct text_context **artwork_cache_typesetter(struct artwork_cache *cache)
{
	return &cache->text_context;
}

static uint64_t mix(uint64_t hash, uint64_t number)
{
	hash = (hash ^ number) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

static uint64_t hash_of(const struct cache_key *key)
{
	uint64_t hash = mix(0, key->kind);

	for (size_t i = 0; i < LENGTH(key->numbers); i++)
		hash = mix(hash, key->numbers[i]);
	for (size_t i = 0; i < LENGTH(key->texts) && key->texts[i]; i++)
		hash = mix(hash, hash_text(key->texts[i]));
	return hash;
}

/* Recipes of one kind have the same number of texts. */
static bool is_same(const struct cache_key *a, const struct cache_key *b)
{
	bool same = a->kind == b->kind && memcmp(a->numbers, b->numbers, sizeof(a->numbers)) == 0;

	for (size_t i = 0; same && i < LENGTH(a->texts) && a->texts[i]; i++)
		same = strcmp(a->texts[i], b->texts[i]) == 0;
	return same;
}

static bool enlist(struct cache_entry *entry, const struct cache_key *key, struct error *error)
{
	struct artwork_cache *cache = entry->cache;
	uint64_t hash = hash_of(key);

	entry->key = *key;
	for (size_t i = 0; i < LENGTH(key->texts) && key->texts[i]; i++) {
		entry->key.texts[i] = pool_strdup(&entry->pool, key->texts[i], error);
		if (!entry->key.texts[i])
			return false;
	}

	struct cache_entry *first = hash_table_get(&cache->entries, hash);

	if (!first)
		return hash_table_put(&cache->entries, &cache->pool, hash, entry, error);
	entry->next = first->next;
	first->next = entry;
	return true;
}

static void delist(struct cache_entry *entry)
{
	struct artwork_cache *cache = entry->cache;
	uint64_t hash = hash_of(&entry->key);
	struct hash_table_slot *slot = hash_table_slot(&cache->entries, hash);

	if (slot->value != entry) {
		struct cache_entry *before = slot->value;

		while (before->next != entry)
			before = before->next;
		before->next = entry->next;
	} else if (entry->next) {
		slot->value = entry->next;
	} else {
		hash_table_remove(&cache->entries, hash);
	}
	hash_table_release_if_empty(&cache->entries, &cache->pool);
}

/* Returns its source, which it no longer holds on to but has not released. */
static struct artwork *discard(struct cache_entry *entry)
{
	struct artwork *source = entry->source;

	pool_clear(&entry->pool);
	pool_free(&entry->cache->pool, entry);
	return source;
}

struct artwork *artwork_cache_obtain(struct artwork_cache *cache, const struct cache_key *key,
				     artwork_builder *make, const void *build_args,
				     struct error *error)
{
	struct cache_entry *entry = hash_table_get(&cache->entries, hash_of(key));

	while (entry && !is_same(&entry->key, key))
		entry = entry->next;
	if (entry)
		return artwork_hold(&entry->artwork);

	entry = pool_alloc(&cache->pool, 1, sizeof(*entry), error);
	if (!entry)
		return NULL;
	*entry = (struct cache_entry){ .pool.budget = cache->pool.budget, .cache = cache };
	if (make(entry, build_args, error) && enlist(entry, key, error))
		return artwork_hold(&entry->artwork);
	artwork_release(discard(entry));
	return NULL;
}

struct artwork *artwork_hold(struct artwork *artwork)
{
	if (artwork)
		((struct cache_entry *)artwork)->references++;
	return artwork;
}

void artwork_release(struct artwork *artwork)
{
	struct cache_entry *entry = (struct cache_entry *)artwork;

	while (entry && --entry->references == 0) {
		delist(entry);
		entry = (struct cache_entry *)discard(entry);
	}
}

const struct image *artwork_image(const struct artwork *source)
{
	return entry_of(source)->images[0];
}

static bool copy_animation(struct cache_entry *entry, const struct animation *animation,
			   struct error *error)
{
	struct animation_frame *frames =
		pool_alloc(&entry->pool, animation->count, sizeof(*frames), error);

	if (!frames)
		return false;
	memcpy(frames, animation->frames, animation->count * sizeof(*frames));
	entry->artwork.animation = (struct animation){ frames, animation->count };
	return true;
}

bool entry_start(struct cache_entry *entry, const struct animation *animation, struct rect canvas,
		 struct error *error)
{
	if (animation && animation->count > 1 && !copy_animation(entry, animation, error))
		return false;

	uint32_t count = entry_frame_count(entry);

	if (rect_area(canvas) > ARTWORK_MAX_PIXELS / count)
		return fail(error, ERROR_LIMIT,
			    "the picture would be %dx%d pixels%s; it can have as many as %dx%d",
			    rect_width(canvas), rect_height(canvas),
			    count > 1 ? " in each of its frames" : "", ARTWORK_MAX_SIDE,
			    ARTWORK_MAX_SIDE);
	entry->canvas = canvas;
	entry->images = pool_alloc(&entry->pool, count, sizeof(struct image *), error);
	if (entry->images)
		entry->sprites =
			pool_alloc(&entry->pool, count, sizeof(struct placed_sprite), error);
	entry->artwork.sprites = entry->sprites;
	return entry->sprites != NULL;
}

void entry_share_frame(struct cache_entry *entry, uint32_t frame, const struct image *image,
		       const struct sprite *sprite)
{
	struct rect box = rect_moved(sprite->trimmed, entry->canvas.x0, entry->canvas.y0);

	entry->images[frame] = image;
	entry->sprites[frame] = (struct placed_sprite){ sprite, box, NULL };
	entry->artwork.reach = rect_hull(entry->artwork.reach, box);
}

bool entry_set_frame(struct cache_entry *entry, uint32_t frame, const struct image *image,
		     struct error *error)
{
	const struct sprite *sprite = sprite_create(&entry->pool, image, error);

	if (sprite)
		entry_share_frame(entry, frame, image, sprite);
	return sprite != NULL;
}
