#include "scene/artwork/cache.h"

#include <stdlib.h>
#include <string.h>

#include "text/layout.h"

struct studio {
	struct pool pool;
	struct table pieces; /* by their recipes' hashes */
	struct typesetter *typesetter;
};

struct studio *studio_create(struct budget *budget, struct error *error)
{
	struct studio *studio = calloc(1, sizeof(*studio));

	if (!studio)
		return no_memory(error);
	studio->pool.budget = budget;
	return studio;
}

void studio_destroy(struct studio *studio)
{
	if (!studio)
		return;
	typesetter_destroy(studio->typesetter);
	pool_clear(&studio->pool);
	free(studio);
}

struct typesetter **studio_typesetter(struct studio *studio)
{
	return &studio->typesetter;
}

static uint64_t mix(uint64_t hash, uint64_t number)
{
	hash = (hash ^ number) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

static uint64_t hash_of(const struct recipe *recipe)
{
	uint64_t hash = mix(0, recipe->kind);

	for (size_t i = 0; i < LENGTH(recipe->numbers); i++)
		hash = mix(hash, recipe->numbers[i]);
	for (size_t i = 0; i < LENGTH(recipe->texts) && recipe->texts[i]; i++)
		hash = mix(hash, table_text_key(recipe->texts[i]));
	return hash;
}

/* Recipes of one kind have the same number of texts. */
static bool is_same(const struct recipe *a, const struct recipe *b)
{
	bool same = a->kind == b->kind && memcmp(a->numbers, b->numbers, sizeof(a->numbers)) == 0;

	for (size_t i = 0; same && i < LENGTH(a->texts) && a->texts[i]; i++)
		same = strcmp(a->texts[i], b->texts[i]) == 0;
	return same;
}

static bool enlist(struct piece *piece, const struct recipe *recipe, struct error *error)
{
	struct studio *studio = piece->studio;
	uint64_t hash = hash_of(recipe);

	piece->recipe = *recipe;
	for (size_t i = 0; i < LENGTH(recipe->texts) && recipe->texts[i]; i++) {
		piece->recipe.texts[i] = pool_strdup(&piece->pool, recipe->texts[i], error);
		if (!piece->recipe.texts[i])
			return false;
	}

	struct piece *first = table_get(&studio->pieces, hash);

	if (!first)
		return table_put(&studio->pieces, &studio->pool, hash, piece, error);
	piece->next = first->next;
	first->next = piece;
	return true;
}

static void delist(struct piece *piece)
{
	struct studio *studio = piece->studio;
	uint64_t hash = hash_of(&piece->recipe);
	struct table_slot *slot = table_slot(&studio->pieces, hash);

	if (slot->value != piece) {
		struct piece *before = slot->value;

		while (before->next != piece)
			before = before->next;
		before->next = piece->next;
	} else if (piece->next) {
		slot->value = piece->next;
	} else {
		table_remove(&studio->pieces, hash);
	}
	table_release_if_empty(&studio->pieces, &studio->pool);
}

/* Returns its source, which it no longer holds on to but has not released. */
static struct artwork *discard(struct piece *piece)
{
	struct artwork *source = piece->source;

	pool_clear(&piece->pool);
	pool_free(&piece->studio->pool, piece);
	return source;
}

struct artwork *studio_obtain(struct studio *studio, const struct recipe *recipe, piece_maker *make,
			      const void *order, struct error *error)
{
	struct piece *piece = table_get(&studio->pieces, hash_of(recipe));

	while (piece && !is_same(&piece->recipe, recipe))
		piece = piece->next;
	if (piece)
		return artwork_hold(&piece->artwork);

	piece = pool_alloc(&studio->pool, 1, sizeof(*piece), error);
	if (!piece)
		return NULL;
	*piece = (struct piece){ .pool.budget = studio->pool.budget, .studio = studio };
	if (make(piece, order, error) && enlist(piece, recipe, error))
		return artwork_hold(&piece->artwork);
	artwork_release(discard(piece));
	return NULL;
}

struct artwork *artwork_hold(struct artwork *artwork)
{
	if (artwork)
		((struct piece *)artwork)->references++;
	return artwork;
}

void artwork_release(struct artwork *artwork)
{
	struct piece *piece = (struct piece *)artwork;

	while (piece && --piece->references == 0) {
		delist(piece);
		piece = (struct piece *)discard(piece);
	}
}

const struct image *artwork_image(const struct artwork *source)
{
	return piece_of(source)->images[0];
}

static bool copy_animation(struct piece *piece, const struct animation *animation,
			   struct error *error)
{
	struct animation_frame *frames =
		pool_alloc(&piece->pool, animation->count, sizeof(*frames), error);

	if (!frames)
		return false;
	memcpy(frames, animation->frames, animation->count * sizeof(*frames));
	piece->artwork.animation = (struct animation){ frames, animation->count };
	return true;
}

bool piece_start(struct piece *piece, const struct animation *animation, struct rect canvas,
		 struct error *error)
{
	if (animation && animation->count > 1 && !copy_animation(piece, animation, error))
		return false;

	uint32_t count = piece_frame_count(piece);

	if (rect_area(canvas) > ARTWORK_MAX_PIXELS / count)
		return fail(error, ERROR_LIMIT,
			    "the picture would be %dx%d pixels%s; it can have as many as %dx%d",
			    rect_width(canvas), rect_height(canvas),
			    count > 1 ? " in each of its frames" : "", ARTWORK_MAX_SIDE,
			    ARTWORK_MAX_SIDE);
	piece->canvas = canvas;
	piece->images = pool_alloc(&piece->pool, count, sizeof(struct image *), error);
	if (piece->images)
		piece->figures = pool_alloc(&piece->pool, count, sizeof(struct figure), error);
	piece->artwork.figures = piece->figures;
	return piece->figures != NULL;
}

void piece_share_frame(struct piece *piece, uint32_t frame, const struct image *image,
		       const struct sprite *sprite)
{
	struct rect box = rect_moved(sprite->ink, piece->canvas.x0, piece->canvas.y0);

	piece->images[frame] = image;
	piece->figures[frame] = (struct figure){ sprite, box, NULL };
	piece->artwork.reach = rect_hull(piece->artwork.reach, box);
}

bool piece_set_frame(struct piece *piece, uint32_t frame, const struct image *image,
		     struct error *error)
{
	const struct sprite *sprite = sprite_create(&piece->pool, image, error);

	if (sprite)
		piece_share_frame(piece, frame, image, sprite);
	return sprite != NULL;
}
