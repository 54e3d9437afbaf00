#include "scene/artwork/cache.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "text/layout.h"

/* What a request may build on the event loop at a time, in pixels: well under a millisecond. */
#define WORK_AT_ONCE (64 * 1024)

/* In bytes. Such a text is set in a few milliseconds, so others can wait for it. */
#define SHORT_TEXT 256

struct build_job {
	struct job job;
	struct cache_entry *entry;
	bool is_done, succeeded;
	struct error error;
	max_align_t args[];
};

struct artwork_cache *artwork_cache_create(struct budget *budget, struct jobs *jobs,
					   struct error *error)
{
	struct artwork_cache *cache = calloc(1, sizeof(*cache));

	if (!cache)
		return no_memory(error);
	cache->pool.budget = budget;
	cache->jobs = jobs;
	return cache;
}

void artwork_cache_destroy(struct artwork_cache *cache)
{
	if (!cache)
		return;
	assert(cache->entries.count == 0);
	for (size_t i = 0; i < LENGTH(cache->fonts); i++)
		text_context_destroy(cache->fonts[i].context);
	free(cache);
}

static uint64_t hash_of(const struct cache_key *key)
{
	uint64_t hash = hash_combine(0, (uintptr_t)key->type);

	for (size_t i = 0; i < LENGTH(key->numbers); i++)
		hash = hash_combine(hash, key->numbers[i]);
	for (size_t i = 0; i < LENGTH(key->texts) && key->texts[i]; i++)
		hash = hash_combine(hash, hash_text(key->texts[i]));
	return hash;
}

static bool is_same(const struct cache_key *a, const struct cache_key *b)
{
	bool same = a->type == b->type && memcmp(a->numbers, b->numbers, sizeof(a->numbers)) == 0;

	for (size_t i = 0; same && i < LENGTH(a->texts); i++)
		same = a->texts[i] && b->texts[i] ? strcmp(a->texts[i], b->texts[i]) == 0
						  : a->texts[i] == b->texts[i];
	return same;
}

bool entry_is_building(const struct cache_entry *entry)
{
	return entry->job && !entry->job->is_done;
}

bool entry_check_wanted(const struct cache_entry *entry, struct error *error)
{
	return !entry->job || !entry->job->job.cancelled || fail(error, ERROR_NOT_NOW, "cancelled");
}

static void release_sources(struct cache_entry *entry)
{
	for (size_t i = 0; i < LENGTH(entry->sources); i++) {
		artwork_release(entry->sources[i]);
		entry->sources[i] = NULL;
	}
}

static void discard(struct cache_entry *entry)
{
	release_sources(entry);
	pool_free(&entry->cache->pool, entry->job);
	pool_clear(&entry->pool);
	pool_free(&entry->cache->pool, entry);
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

	if (!entry || --entry->references > 0)
		return;
	hash_remove_value(&entry->cache->entries, entry->hash, entry);
	hash_release_if_empty(&entry->cache->entries, &entry->cache->pool);
	if (entry_is_building(entry))
		job_cancel(&entry->job->job);
	else
		discard(entry);
}

static bool build(struct cache_entry *entry, const void *args, struct error *error)
{
	const struct artwork_type *type = entry->key.type;
	struct font_slot *slot = entry->cache->fonts;

	if (!type->uses_fonts)
		return type->build(entry, args, error);
	while (atomic_exchange(&slot->is_taken, true))
		slot++;
	entry->fonts = &slot->context;

	bool ok = type->build(entry, args, error);

	slot->is_taken = false;
	return ok;
}

static void run_build(struct job *job)
{
	struct build_job *building = (struct build_job *)job;

	building->succeeded = build(building->entry, building->args, &building->error);
}

static void end_build(struct job *job)
{
	struct build_job *building = (struct build_job *)job;
	struct cache_entry *entry = building->entry;

	building->is_done = true;
	if (!entry->key.type->keeps_sources)
		release_sources(entry);
	if (entry->references == 0) {
		discard(entry);
	} else if (building->succeeded) {
		entry->job = NULL;
		pool_free(&entry->cache->pool, building);
	}
}

static bool start_build(struct artwork_request *request, struct cache_entry *entry,
			const struct build_args *args, struct error *error)
{
	if (request->may_wait && args->work > 0 && request->work + args->work > WORK_AT_ONCE) {
		entry->job =
			pool_alloc(&entry->cache->pool, 1, sizeof(*entry->job) + args->size, error);
		if (!entry->job)
			return false;
		*entry->job =
			(struct build_job){ { run_build, end_build, .priority = JOB_FOR_REQUEST },
					    .entry = entry };
		if (entry->key.type->uses_fonts && !args->is_long &&
		    strlen(entry->key.texts[0]) <= SHORT_TEXT)
			entry->job->job.series = &entry->cache->short_texts;
		memcpy(entry->job->args, args->bytes, args->size);
		jobs_submit(entry->cache->jobs, &entry->job->job);
		return true;
	}
	request->work += args->work;

	bool ok = build(entry, args->bytes, error);

	if (!entry->key.type->keeps_sources)
		release_sources(entry);
	return ok;
}

/* It has one reference. */
static struct cache_entry *create_entry(struct artwork_cache *cache, const struct cache_key *key,
					const struct build_args *args, struct error *error)
{
	struct cache_entry *entry = pool_alloc(&cache->pool, 1, sizeof(*entry), error);

	if (!entry)
		return NULL;
	*entry = (struct cache_entry){
		.pool.budget = cache->pool.budget,
		.key = *key,
		.hash = hash_of(key),
		.sources = { artwork_hold(args->sources[0]), artwork_hold(args->sources[1]) },
		.cache = cache,
		.serial = ++cache->last_serial,
		.references = 1,
	};

	bool ok = true;

	for (size_t i = 0; ok && i < LENGTH(key->texts) && key->texts[i]; i++)
		ok = (entry->key.texts[i] = pool_strdup(&entry->pool, key->texts[i], error)) !=
		     NULL;
	if (ok && hash_add(&cache->entries, &cache->pool, entry->hash, entry, error))
		return entry;
	discard(entry);
	return NULL;
}

struct cache_entry *artwork_cache_find(const struct artwork_request *request,
				       const struct cache_key *key)
{
	struct cache_entry *entry = hash_get(&request->cache->entries, hash_of(key));

	while (entry &&
	       (!is_same(&entry->key, key) || (entry_is_building(entry) && !request->may_wait)))
		entry = hash_next(&request->cache->entries, entry->hash, entry);
	return entry;
}

struct artwork *entry_result(struct cache_entry *entry, struct error *error)
{
	if (!entry->job)
		return artwork_hold(&entry->artwork);
	if (entry_is_building(entry))
		return fail_null(error, ERROR_NOT_NOW, "the picture is not ready");
	*error = entry->job->error;
	return NULL;
}

struct artwork *artwork_cache_obtain(struct artwork_request *request, const struct cache_key *key,
				     const struct build_args *args, struct error *error)
{
	struct cache_entry *entry = artwork_cache_find(request, key);

	if (entry)
		return artwork_request_hold(request, entry, entry, error)
			       ? entry_result(entry, error)
			       : NULL;
	entry = create_entry(request->cache, key, args, error);

	bool ok = entry && start_build(request, entry, args, error) &&
		  artwork_request_hold(request, entry, entry, error);
	struct artwork *artwork = ok ? entry_result(entry, error) : NULL;

	artwork_release((struct artwork *)entry);
	return artwork;
}

void artwork_request_begin(struct artwork_request *request)
{
	request->may_wait = true;
	request->work = 0;
}

bool artwork_request_hold(struct artwork_request *request, const void *address,
			  struct cache_entry *entry, struct error *error)
{
	if (!request->may_wait || hash_get(&request->held, (uintptr_t)address))
		return true;
	if (!hash_put(&request->held, &request->cache->pool, (uintptr_t)address, entry, error))
		return false;
	entry->references++;
	request->ready_slots = 0;
	return true;
}

bool artwork_request_is_ready(struct artwork_request *request)
{
	for (; request->ready_slots < request->held.capacity; request->ready_slots++) {
		const struct cache_entry *entry = request->held.slots[request->ready_slots].value;

		if (entry && entry_is_building(entry))
			return false;
	}
	return true;
}

void artwork_request_clear(struct artwork_request *request)
{
	for (size_t i = 0; i < request->held.capacity; i++)
		artwork_release(request->held.slots[i].value);
	pool_free(&request->cache->pool, request->held.slots);
	*request = (struct artwork_request){ .cache = request->cache };
}

const char *artwork_text(const struct artwork *artwork)
{
	return entry_of(artwork)->key.texts[0];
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

	if (!entry->key.type->is_of_any_size && rect_area(canvas) > ARTWORK_MAX_PIXELS / count)
		return fail(error, ERROR_LIMIT,
			    "the picture would be %dx%d pixels%s; it can have as many as %dx%d",
			    rect_width(canvas), rect_height(canvas),
			    count > 1 ? " in each of its frames" : "", ARTWORK_MAX_SIDE,
			    ARTWORK_MAX_SIDE);
	entry->canvas = canvas;
	entry->images = pool_alloc(&entry->pool, count, sizeof(struct image *), error);
	if (entry->images)
		entry->sprites = pool_alloc(&entry->pool, count, sizeof(*entry->sprites), error);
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
