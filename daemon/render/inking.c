#include "render/inking.h"

#include <stdlib.h>
#include <string.h>

#include "base/headroom.h"
#include "base/table.h"
#include "render/stencil.h"

#define SIDE STENCIL_SIDE

/* What is kept takes no more than this, nor than that part of the memory limit. */
#define MOST_BYTES ((size_t)16 * 1024 * 1024)
#define BUDGET_SHARE 16

/* The world is cut into squares, and an outline is only ever rasterised a whole square at a time.
 */
struct square {
	uint64_t version;
	int32_t zoom, col, row;
};

/* What an outline draws in a square. */
struct piece {
	struct square square;
	struct rect rect; /* round its ink */
	uint32_t color;	  /* of all of that, if it has no pixels */
	uint32_t *pixels;
	size_t size;
	TAILQ_ENTRY(piece) link;
};

struct inker {
	struct pool pool;
	struct table by_square;
	TAILQ_HEAD(, piece) pieces; /* the longest unused first */
	size_t size;
};

struct inker *inker_create(struct budget *budget)
{
	struct inker *inker = calloc(1, sizeof(*inker));

	if (!inker)
		return NULL;
	inker->pool.budget = budget;
	TAILQ_INIT(&inker->pieces);
	return inker;
}

void inker_destroy(struct inker *inker)
{
	if (!inker)
		return;
	pool_clear(&inker->pool);
	free(inker);
}

/* Two squares can have the same key. Then only one of them is kept. */
static uint64_t square_key(struct square square)
{
	uint64_t key = square.version * 0xff51afd7ed558ccd + (uint32_t)square.zoom;

	return key * 0xc4ceb9fe1a85ec53 + table_key(square.col, square.row);
}

static bool squares_equal(struct square a, struct square b)
{
	return a.version == b.version && a.zoom == b.zoom && a.col == b.col && a.row == b.row;
}

static void forget(struct inker *inker, struct piece *piece)
{
	table_remove(&inker->by_square, square_key(piece->square));
	TAILQ_REMOVE(&inker->pieces, piece, link);
	inker->size -= piece->size;
	pool_free(&inker->pool, piece);
}

static const struct piece *recall(struct inker *inker, struct square square)
{
	struct piece *piece = table_get(&inker->by_square, square_key(square));

	if (!piece)
		return NULL;
	if (!squares_equal(piece->square, square)) {
		forget(inker, piece);
		return NULL;
	}
	TAILQ_REMOVE(&inker->pieces, piece, link);
	TAILQ_INSERT_TAIL(&inker->pieces, piece, link);
	return piece;
}

/* Keeps a copy, if there is memory for it. */
static void keep(struct inker *inker, const struct piece *piece)
{
	size_t most = MIN(MOST_BYTES, inker->pool.budget->limit / BUDGET_SHARE);
	size_t bytes = piece->pixels ? 4 * (size_t)rect_area(piece->rect) : 0;
	size_t size = sizeof(*piece) + bytes + (bytes ? sizeof(uint32_t) * IMAGE_SLACK : 0);
	struct error ignored;

	while (inker->size + size > most && !TAILQ_EMPTY(&inker->pieces))
		forget(inker, TAILQ_FIRST(&inker->pieces));

	struct piece *copy =
		headroom_in_heap(&ignored) ? pool_alloc(&inker->pool, 1, size, &ignored) : NULL;

	if (!copy || !table_put(&inker->by_square, &inker->pool, square_key(piece->square), copy,
				&ignored)) {
		pool_free(&inker->pool, copy);
		/* So that a full budget is not held by pieces that are never drawn again. */
		if (!TAILQ_EMPTY(&inker->pieces))
			forget(inker, TAILQ_FIRST(&inker->pieces));
		return;
	}
	*copy = *piece;
	copy->size = size;
	if (piece->pixels)
		copy->pixels = memcpy(copy + 1, piece->pixels, bytes);
	TAILQ_INSERT_TAIL(&inker->pieces, copy, link);
	inker->size += size;
}

/* Gives each pixel its alpha. A fill and its edge have the same colour, so that is all it takes. */
static bool find_alphas(struct stencil *stencil, const struct outline *outline, int32_t zoom)
{
	bool is_area = outline->style.is_area;
	uint32_t alpha = outline->style.color >> 24;
	struct stencil edge = { .rect = stencil->rect };
	bool has_body = (is_area ? stencil_fill : stencil_stroke)(stencil, outline, zoom);
	bool has_edge = is_area && stencil_stroke(&edge, outline, zoom);

	if (!has_body && !has_edge)
		return false;
	for (int y = 0; y < rect_height(stencil->rect); y++) {
		for (int x = 0; x < SIDE; x++) {
			uint32_t below = (stencil->cover[y][x] * alpha + 127) / 255;
			uint32_t above = edge.cover[y][x];

			stencil->cover[y][x] =
				(uint8_t)(above + (below * (255 - above) + 127) / 255);
		}
	}
	return true;
}

/* From the stencil's top left. */
static struct rect find_ink(const struct stencil *stencil)
{
	struct rect ink = { 0 };

	for (int y = 0; y < rect_height(stencil->rect); y++) {
		struct rect row = { 0, y, rect_width(stencil->rect), y + 1 };

		while (row.x0 < row.x1 && !stencil->cover[y][row.x0])
			row.x0++;
		while (row.x0 < row.x1 && !stencil->cover[y][row.x1 - 1])
			row.x1--;
		ink = rect_hull(ink, row);
	}
	return rect_is_empty(ink) ? (struct rect){ 0 } : ink;
}

/* `pixels` has room for a square. */
static struct piece make_piece(const struct outline *outline, struct square square,
			       uint32_t *pixels)
{
	struct rect whole =
		rect_at(square.col * SIDE, square.row * SIDE, (struct size){ SIDE, SIDE });
	struct stencil stencil = { .rect = rect_intersection(
					   whole, outline_bounds(outline, square.zoom)) };
	struct piece piece = { .square = square };

	if (!find_alphas(&stencil, outline, square.zoom))
		return piece;

	struct rect ink = find_ink(&stencil);
	uint32_t solid = outline->style.color | 0xff000000, *next = pixels;
	uint8_t first = stencil.cover[ink.y0][ink.x0], differences = 0;

	for (int y = ink.y0; y < ink.y1; y++) {
		for (int x = ink.x0; x < ink.x1; x++) {
			differences |= stencil.cover[y][x] ^ first;
			*next++ = pixel_scale(solid, stencil.cover[y][x]);
		}
	}
	memset(next, 0, IMAGE_SLACK * sizeof(*next));
	piece.rect = rect_moved(ink, stencil.rect.x0, stencil.rect.y0);
	piece.color = pixel_scale(solid, first);
	piece.pixels = differences ? pixels : NULL;
	return piece;
}

static void draw_piece(const struct piece *piece, const struct canvas *canvas)
{
	struct canvas above = { .rect = piece->rect,
				.pixels = piece->pixels,
				.stride = (size_t)rect_width(piece->rect) };
	uint32_t row[SIDE + IMAGE_SLACK];

	if (!rect_overlaps(piece->rect, canvas->rect))
		return;
	if (!piece->pixels) {
		for (size_t x = 0; x < LENGTH(row); x++)
			row[x] = piece->color;
		above.pixels = row;
		above.stride = 0;
	}
	canvas_draw_canvas(canvas, &above, (struct offset){ 0, 0 }, 255);
}

static void draw_square(struct inker *inker, const struct outline *outline, struct square square,
			const struct canvas *canvas)
{
	const struct piece *kept = recall(inker, square);

	if (kept) {
		draw_piece(kept, canvas);
		return;
	}

	uint32_t pixels[SIDE * SIDE + IMAGE_SLACK];
	struct piece piece = make_piece(outline, square, pixels);

	draw_piece(&piece, canvas);
	keep(inker, &piece);
}

void inker_draw(struct inker *inker, const struct item *item, int32_t zoom,
		const struct canvas *canvas)
{
	struct rect rect = rect_intersection(outline_bounds(item->outline, zoom), canvas->rect);

	if (rect_is_empty(rect))
		return;
	for (int32_t row = (int32_t)floor_div(rect.y0, SIDE); row * SIDE < rect.y1; row++) {
		for (int32_t col = (int32_t)floor_div(rect.x0, SIDE); col * SIDE < rect.x1; col++)
			draw_square(inker, item->outline,
				    (struct square){ item->version, zoom, col, row }, canvas);
	}
}
