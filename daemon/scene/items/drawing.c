#include "scene/items/drawing.h"

#include <stdlib.h>
#include <string.h>

/* In nanoseconds, to blend one path of many into a pixel. */
#define COST_OF_FILLED_PIXEL 1

struct drawing *drawing_create(struct budget *budget, struct error *error)
{
	if (!budget_take(budget, sizeof(struct drawing), error))
		return NULL;

	struct drawing *drawing = malloc(sizeof(*drawing));

	if (!drawing) {
		budget_give(budget, sizeof(*drawing));
		return no_memory(error);
	}
	*drawing =
		(struct drawing){ .scale = 1, .box = NO_BOX, .pool.budget = budget, .holders = 1 };
	return drawing;
}

bool drawing_finish(struct drawing *drawing, struct error *error)
{
	size_t size = 0;

	for (size_t i = 0; i < drawing->count; i++)
		size += polyline_index_size(&drawing->paths[i]);

	char *memory = size > 0 ? pool_alloc(&drawing->pool, size, 1, error) : (char *)drawing;

	if (!memory)
		return false;
	for (size_t i = 0; i < drawing->count; i++) {
		struct polyline *path = &drawing->paths[i];

		polyline_index(path, memory);
		memory += polyline_index_size(path);
		drawing->box = box_hull(drawing->box, path->box);
		drawing->reach = MAX(drawing->reach, polyline_reach(path));
	}
	if (drawing->count <= 1)
		return true;
	drawing->tree = (struct box_tree){ &drawing->paths->box, sizeof(*drawing->paths),
					   .count = drawing->count };
	return box_tree_build(&drawing->tree, drawing->box, &drawing->pool, error);
}

struct drawing *drawing_of_polylines(struct budget *budget, const struct polyline *polylines,
				     size_t count, struct error *error)
{
	struct drawing *drawing = drawing_create(budget, error);
	size_t size = count * sizeof(*polylines);

	for (size_t i = 0; i < count; i++)
		size += polylines[i].count * sizeof(struct vertex);

	struct polyline *copies = drawing ? pool_alloc(&drawing->pool, 1, size, error) : NULL;

	for (struct vertex *points = copies ? (struct vertex *)&copies[count] : NULL;
	     copies && drawing->count < count; points += polylines[drawing->count++].count) {
		const struct polyline *path = &polylines[drawing->count];

		copies[drawing->count] = *path;
		copies[drawing->count].points =
			memcpy(points, path->points, path->count * sizeof(*points));
	}
	if (copies)
		drawing->paths = copies;
	if (copies && drawing_finish(drawing, error)) {
		drawing->floor_id = copies->floor_id;
		drawing->box = drawing_box_on(drawing, drawing->floor_id);
		return drawing;
	}
	drawing_release(drawing);
	return NULL;
}

static void tell_listener(const struct drawing *drawing)
{
	if (drawing->listener && drawing->listener->outdated)
		drawing->listener->outdated(drawing->listener->data, drawing);
}

static void free_if_unused(struct drawing *drawing)
{
	if (drawing->holders + drawing->borrowers > 0)
		return;
	pool_clear(&drawing->pool);
	budget_give(drawing->pool.budget, sizeof(*drawing));
	free(drawing);
}

struct drawing *drawing_hold(struct drawing *drawing)
{
	drawing->holders++;
	return drawing;
}

void drawing_release(struct drawing *drawing)
{
	if (!drawing || --drawing->holders > 0)
		return;
	tell_listener(drawing);
	free_if_unused(drawing);
}

struct drawing *drawing_lend(const struct drawing *drawing)
{
	struct drawing *lent = (struct drawing *)drawing;

	lent->borrowers++;
	return lent;
}

void drawing_return(struct drawing *drawing)
{
	drawing->borrowers--;
	free_if_unused(drawing);
}

void drawing_rescale(struct drawing *drawing, double factor)
{
	drawing->scale *= factor;
	tell_listener(drawing);
}

struct box drawing_box_on(const struct drawing *drawing, int floor_id)
{
	struct box box = NO_BOX;

	for (size_t i = 0; i < drawing->count; i++) {
		if (drawing->paths[i].floor_id == floor_id)
			box = box_hull(box, drawing->paths[i].box);
	}
	return box;
}

void drawing_show_floor(struct drawing *drawing, int floor_id)
{
	if (drawing->file || drawing->floor_id == floor_id)
		return;
	drawing->floor_id = floor_id;
	drawing->box = drawing_box_on(drawing, floor_id);
	tell_listener(drawing);
}

struct rect drawing_bounds(const struct drawing *drawing, struct projection projection)
{
	if (box_is_empty(drawing->box))
		return (struct rect){ 0 };
	return rect_round(
		box_grown(project_box(drawing_projection(drawing, projection), drawing->box),
			  drawing->reach));
}

void drawing_damage(const struct drawing *drawing, struct projection projection, struct rect view,
		    struct region *damage)
{
	if (drawing->count == 1)
		polyline_damage(drawing->paths, drawing_projection(drawing, projection), view,
				damage);
	else
		region_add(damage, rect_intersection(drawing_bounds(drawing, projection), view));
}

struct search {
	const struct drawing *drawing;
	struct projection projection; /* the drawing's own */
	struct rect rect;
	uint64_t *marks; /* a bit for each path */
	uint64_t result;
	bool (*visit)(void *search, size_t number);
};

static bool visit_if_shown(void *data, size_t number)
{
	struct search *search = data;
	const struct drawing *drawing = search->drawing;

	return (!drawing->file && drawing->paths[number].floor_id != drawing->floor_id) ||
	       search->visit(search, number);
}

/* In no order, until the visitor returns false. */
static uint64_t search_paths(struct search search, bool (*visit)(void *search, size_t number))
{
	const struct drawing *drawing = search.drawing;

	search.projection = drawing_projection(drawing, search.projection);
	search.visit = visit;
	if (drawing->count == 1)
		visit_if_shown(&search, 0);
	else if (drawing->count > 1)
		box_tree_search(&drawing->tree,
				unproject_box(search.projection,
					      box_grown(box_of_rect(search.rect), drawing->reach)),
				visit_if_shown, &search);
	return search.result;
}

static bool add_cost(void *data, size_t number)
{
	struct search *search = data;
	const struct polyline *path = &search->drawing->paths[number];

	search->result += polyline_cost(path, search->projection, search->rect);
	if (path->style.is_area && search->drawing->count > 1)
		search->result += COST_OF_FILLED_PIXEL *
				  rect_area(rect_intersection(
					  polyline_bounds(path, search->projection), search->rect));
	return search->result <= POLYLINE_SLOW;
}

uint64_t drawing_cost(const struct drawing *drawing, struct projection projection, struct rect rect)
{
	return search_paths((struct search){ drawing, projection, .rect = rect }, add_cost);
}

static bool misses_pixel(void *data, size_t number)
{
	struct search *search = data;

	search->result = polyline_holds(&search->drawing->paths[number], search->projection,
					(struct offset){ search->rect.x0, search->rect.y0 });
	return !search->result;
}

bool drawing_holds(const struct drawing *drawing, struct projection projection, struct offset pixel)
{
	struct rect rect = rect_at(pixel.x, pixel.y, (struct size){ 1, 1 });

	return search_paths((struct search){ drawing, projection, .rect = rect }, misses_pixel);
}

static bool mark(void *data, size_t number)
{
	struct search *search = data;

	search->marks[number / 64] |= (uint64_t)1 << number % 64;
	search->result++;
	return true;
}

void drawing_visit(const struct drawing *drawing, struct projection projection, struct rect rect,
		   void (*visit)(void *data, const struct polyline *path), void *data)
{
	uint64_t marks[DRAWING_MAX_PATHS / 64];
	size_t words = howmany(drawing->count, 64);

	memset(marks, 0, words * sizeof(*marks));

	uint64_t left =
		search_paths((struct search){ drawing, projection, rect, .marks = marks }, mark);

	for (size_t word = 0; word < words && left > 0; word++) {
		for (uint64_t bits = marks[word]; bits; bits &= bits - 1, left--)
			visit(data, &drawing->paths[64 * word + (size_t)__builtin_ctzll(bits)]);
	}
}
