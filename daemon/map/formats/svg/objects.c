/* Walks an SVG's elements, and makes an object of each shape that counts. */
#include <stdlib.h>
#include <string.h>

#include "base/json_build.h"
#include "map/formats/svg/shapes.h"
#include "map/formats/svg/svg.h"
#include "map/properties.h"

/* Each <use> goes through its target again, so a small file can have any number of shapes. */
#define MAX_VISITS 2000000
#define MAX_VERTICES 20000000
/* Curves are true to this share of the drawing's longer side. */
#define TOLERANCE 0x1p-16

struct walk {
	struct map *map;
	struct element_tree tree;
	const atomic_bool *cancelled;
	struct error *error;
	struct outline outline; /* of the shape in hand */
	size_t visits, vertices;
	unsigned long line;
};

/* It becomes a layer when it gets its first object. */
struct group {
	const struct element *element;
	const char *name;
	struct group *outer;
	enum layer_role role;
	bool is_hidden;
	struct layer *layer;
};

/* What an element has from those round it. */
struct scope {
	const struct element *element;
	const struct scope *outer;
	int depth;
	cairo_matrix_t matrix;
	struct vertex viewport;
	struct group *group;
	const struct element *named; /* that gives its shapes their name, or NULL */
	const char *fill;	     /* or NULL if nothing says */
	bool is_hidden;
	bool is_copy;	  /* within a <use>, where ids name nothing */
	struct box *hull; /* within a named <use> of many shapes, which only add to this */
};

static bool walk_element(struct walk *walk, const struct element *element,
			 const struct scope *outer);

static bool says(const char *style, const char *word)
{
	return style && strncasecmp(style, word, strlen(word)) == 0;
}

static void collect_data(const struct element *element, json_t **properties)
{
	for (const char *const *each = element->attributes; *each; each += 2) {
		if (strncmp(*each, "data-", strlen("data-")) != 0)
			continue;

		const char *name = *each + strlen("data-");

		if (!json_object_get(*properties, name))
			object_put(properties, name, json_string(each[1]));
	}
}

static bool keep_data(struct walk *walk, const struct element *element, const char **text)
{
	json_t *properties = json_object();

	collect_data(element, &properties);
	return properties_keep(properties, &walk->map->pool, text, walk->error);
}

static struct layer *layer_of(struct walk *walk, struct group *group)
{
	if (group->layer)
		return group->layer;

	const struct layer *outer = group->outer ? layer_of(walk, group->outer) : NULL;
	struct layer *layer = outer || !group->outer ? map_add_layer(walk->map, &object_layer,
								     group->name, walk->error)
						     : NULL;

	if (!layer || !keep_data(walk, group->element, &layer->properties))
		return NULL;
	layer->group = outer;
	layer->visible = !group->is_hidden;
	layer->objects.in_file_order = true;
	return group->layer = layer;
}

/* Figma gives the id Hall_2 to a second Hall, which a door is. Another Lift_2 is another lift. */
static const char *keep_name(struct walk *walk, const struct scope *scope)
{
	const char *id = element_attribute(scope->named, "id");
	char *name = pool_strdup(&walk->map->pool, scope->named->name, walk->error);
	char *end = name && scope->group->role == ROLE_DOORS && id && strcmp(id, name) == 0
			    ? strrchr(name, '_')
			    : NULL;

	if (end && end[1] && !end[1 + strspn(end + 1, "0123456789")]) {
		*end = '\0';
		*end = element_by_id(&walk->tree, name) ? '\0' : '_';
	}
	return name;
}

/* A shape has the class and the data of what is round it, as far out as what names it. */
static bool describe(struct walk *walk, const struct scope *scope, struct object *object)
{
	struct pool *pool = &walk->map->pool;
	const char *chosen = NULL, *styled = NULL;
	json_t *properties = json_object();

	for (const struct scope *each = scope; each; each = each->outer) {
		collect_data(each->element, &properties);
		chosen = chosen ? chosen : element_attribute(each->element, "data-class");
		styled = styled ? styled : element_attribute(each->element, "class");
		if (!scope->named || each->element == scope->named)
			break;
	}
	if (!properties_keep(properties, pool, &object->properties, walk->error))
		return false;
	object->name = scope->named ? keep_name(walk, scope) : "";
	object->class_name =
		chosen || styled ? pool_strdup(pool, chosen ? chosen : styled, walk->error) : "";
	return object->name && object->class_name;
}

static struct object *start_object(struct walk *walk, const struct scope *scope)
{
	struct object *object = pool_alloc(&walk->map->pool, 1, sizeof(*object), walk->error);

	if (!object)
		return NULL;
	*object = (struct object){ .visible = !scope->is_hidden,
				   .opacity = 1,
				   .line = scope->element->line,
				   .layer = layer_of(walk, scope->group),
				   .x_axis = { 1, 0 },
				   .y_axis = { 0, 1 } };
	return object->layer && describe(walk, scope, object) ? object : NULL;
}

static bool finish_object(struct walk *walk, const struct scope *scope, struct object *object)
{
	struct pool *pool = &walk->map->pool;

	return object_measure(object, pool, walk->error) &&
	       object_index_add(&scope->group->layer->objects, pool, object, walk->error);
}

/*
 * The picture fills an outline that is open, unless it is told not to. But a style sheet may say
 * that, so where lines are usual, it is a line.
 */
static bool is_area(const struct outline *outline, const struct scope *scope)
{
	enum layer_role role = scope->group->role;

	return outline_is_closed(outline) ||
	       (outline->count > 2 && !says(scope->fill, "none") &&
		(scope->fill ? role <= ROLE_COLLISION
			     : role == ROLE_NONE && scope->element->tag == TAG_PATH));
}

/* False if it has no outline, or one that is out of reach. */
static bool find_box(const struct outline *outline, struct box *box)
{
	*box = NO_BOX;
	for (size_t i = 0; i < outline->count; i++) {
		struct vertex at = outline->vertices[i];

		if (!(fabs(at.x) < GRID_MAX_EXTENT / 2.0 && fabs(at.y) < GRID_MAX_EXTENT / 2.0))
			return false;
		*box = box_hull(*box, (struct box){ at, at });
	}
	return outline->count > 0;
}

static bool counts(const struct scope *scope)
{
	static const char *const weights[] = { "data-blocked", "data-solid", "data-collides",
					       "data-walk_cost", "data-walk-cost" };

	for (size_t i = 0; i < LENGTH(weights); i++) {
		if (element_attribute(scope->element, weights[i]))
			return true;
	}
	return scope->named || scope->group->role == ROLE_PATHS ||
	       scope->group->role == ROLE_COLLISION;
}

static bool add_shape(struct walk *walk, const struct scope *scope)
{
	struct outline *outline = &walk->outline;
	cairo_matrix_t inverse = scope->matrix;
	struct box box;

	if (!counts(scope) || cairo_matrix_invert(&inverse) != CAIRO_STATUS_SUCCESS)
		return true;
	outline->matrix = scope->matrix;
	outline->count = 0;
	outline_move(outline, (struct vertex){ 0, 0 });
	shape_trace(scope->element, scope->viewport, outline);
	walk->vertices += outline->count;
	if (outline->has_failed)
		return false;
	if (walk->vertices > MAX_VERTICES)
		return fail(walk->error, ERROR_LIMIT, "its shapes have more than %d points",
			    MAX_VERTICES);
	if (!find_box(outline, &box))
		return !scope->named || scope->hull || outline->count == 0 ||
		       map_warn(walk->map, walk->error,
				"line %lu: \"%.100s\" is left out, since it lies too far away",
				walk->line, scope->named->name);
	if (scope->hull) {
		*scope->hull = box_hull(*scope->hull, box);
		return true;
	}

	struct object *object = start_object(walk, scope);

	return object &&
	       (shape_give_exactly(scope->element, scope->viewport, &scope->matrix, object) ||
		outline_give(outline, is_area(outline, scope), object, &walk->map->pool)) &&
	       finish_object(walk, scope, object);
}

static bool walk_children(struct walk *walk, const struct scope *scope)
{
	for (const struct element *child = scope->element->first_child; child;
	     child = child->next) {
		if (child->tag != TAG_DEFS && child->tag != TAG_SYMBOL &&
		    !walk_element(walk, child, scope))
			return false;
	}
	return true;
}

/* For an <svg> within another, or a <symbol>. A <use> of either may give it its size. */
static void enter_viewport(struct scope *scope)
{
	const struct element *element = scope->element, *user = scope->outer->element;
	struct vertex whole = scope->viewport;
	struct vertex size = { element_length(element, "width", whole.x, whole.x),
			       element_length(element, "height", whole.y, whole.y) };
	struct box view_box;

	if (user->tag == TAG_USE)
		size = (struct vertex){ element_length(user, "width", whole.x, size.x),
					element_length(user, "height", whole.y, size.y) };
	cairo_matrix_translate(&scope->matrix, element_length(element, "x", whole.x, 0),
			       element_length(element, "y", whole.y, 0));
	scope->viewport = size;
	if (element_view_box(element, &view_box)) {
		element_apply_view_box(element, view_box, size, &scope->matrix);
		scope->viewport = box_size(view_box);
	}
}

static bool is_within(const struct scope *scope, const struct element *element)
{
	while (scope && scope->element != element)
		scope = scope->outer;
	return scope != NULL;
}

/* A named copy of many shapes, such as an icon, is one object: the box round them. */
static bool walk_use(struct walk *walk, struct scope *scope)
{
	const struct element *use = scope->element;
	const char *link = element_attribute(use, "href");

	link = link ? link : element_attribute(use, "xlink:href");

	const struct element *target =
		link && *link == '#' ? element_by_id(&walk->tree, link + 1) : NULL;
	struct box hull = NO_BOX;

	if (!target || !counts(scope) || is_within(scope, target))
		return true;
	cairo_matrix_translate(&scope->matrix, element_length(use, "x", scope->viewport.x, 0),
			       element_length(use, "y", scope->viewport.y, 0));
	scope->is_copy = true;
	if (!scope->hull && target->shape_count > 1 && scope->group->role != ROLE_PATHS &&
	    scope->group->role != ROLE_COLLISION)
		scope->hull = &hull;

	bool ok = walk_element(walk, target, scope);

	scope->hull = NULL;
	if (!ok || box_is_empty(hull))
		return ok;

	struct object *object = start_object(walk, scope);

	if (!object)
		return false;
	object->origin = hull.low;
	object->width = box_size(hull).x;
	object->height = box_size(hull).y;
	return finish_object(walk, scope, object);
}

/* Otherwise its name is that of the shapes that it is, or is round. */
static bool is_layer(const struct element *element)
{
	return element->tag != TAG_A && element->tag < TAG_USE &&
	       (element->shape_count != 1 || element->holds_a_name ||
		role_of_name(element->name) != ROLE_NONE ||
		says(element_attribute(element, "inkscape:groupmode"), "layer"));
}

/* A double door, or a corridor that was drawn in pieces. */
static bool names_its_shapes(const struct element *layer, const struct group *outer)
{
	return outer->role >= ROLE_PATHS && !layer->holds_a_name && !role_of_name(layer->name) &&
	       !says(element_attribute(layer, "inkscape:groupmode"), "layer");
}

static bool walk_element(struct walk *walk, const struct element *element,
			 const struct scope *outer)
{
	struct scope scope = *outer;
	struct group group = { element, element->name, .role = outer->group->role };
	const char *fill = element_style(element, "fill");

	walk->line = element->line;
	if (++walk->visits > MAX_VISITS || ++scope.depth > SVG_MAX_DEPTH)
		return fail(
			walk->error, ERROR_LIMIT,
			"with its copies, it has more than %d elements, or %d within each other",
			MAX_VISITS, SVG_MAX_DEPTH);
	if (*walk->cancelled)
		return fail(walk->error, ERROR_NOT_NOW, "it was cancelled");
	scope.element = element;
	scope.outer = outer;
	scope.fill = fill ? fill : scope.fill;
	scope.is_hidden |= says(element_style(element, "display"), "none") ||
			   says(element_style(element, "visibility"), "hidden");
	element_apply_transform(element, &scope.matrix);
	if (element->name && !scope.is_copy && is_layer(element)) {
		group.outer = outer->group->element == walk->tree.root ? NULL : outer->group;
		group.role = role_of_name(group.name) ? role_of_name(group.name) : group.role;
		group.is_hidden = scope.is_hidden;
		scope.group = &group;
		scope.is_hidden = false;
		scope.named = names_its_shapes(element, outer->group) ? element : scope.named;
	} else if (element->name && !scope.is_copy) {
		scope.named = element;
	}
	if (element->tag == TAG_SVG || element->tag == TAG_SYMBOL)
		enter_viewport(&scope);
	if (element->tag == TAG_USE)
		return walk_use(walk, &scope);
	return element->tag > TAG_USE ? add_shape(walk, &scope) : walk_children(walk, &scope);
}

/* The helper needs the root's transform for itself. */
static bool check_root_transform(struct walk *walk)
{
	cairo_matrix_t m = { .xx = 1, .yy = 1 };

	element_apply_transform(walk->tree.root, &m);
	return (m.xx == 1 && m.yy == 1 && m.xy == 0 && m.yx == 0 && m.x0 == 0 && m.y0 == 0) ||
	       map_warn(walk->map, walk->error,
			"line %lu: the transform of <svg> itself is not applied; put it on a group",
			walk->tree.root->line);
}

static bool walk_root(struct walk *walk)
{
	const struct element *root = walk->tree.root;
	/* Illustrator gives the name of a drawing's only layer to the drawing. */
	struct group group = { root, .name = root->name && role_of_name(root->name) ? root->name
										    : "objects" };
	struct box view_box = { .high = { element_length(root, "width", 0, 0),
					  element_length(root, "height", 0, 0) } };
	struct scope scope = { root, .group = &group, .fill = element_style(root, "fill") };

	element_view_box(root, &view_box);
	group.role = role_of_name(group.name);
	scope.viewport = box_size(view_box);
	cairo_matrix_init_translate(&scope.matrix, -view_box.low.x, -view_box.low.y);

	double side = fmax(scope.viewport.x, scope.viewport.y);

	walk->outline.tolerance = TOLERANCE * (side > 0 ? side : 1024);
	if (check_root_transform(walk) && keep_data(walk, root, &walk->map->properties) &&
	    walk_children(walk, &scope))
		return true;
	error_locate(walk->error, "%s:%lu", walk->map->path, walk->line);
	return false;
}

bool svg_read_objects(struct map *map, const atomic_bool *cancelled, struct error *error)
{
	struct pool scratch = { .budget = map->pool.budget };
	struct walk walk = {
		map, .cancelled = cancelled, error, { .pool = &scratch, error }, .line = 1
	};
	bool ok = element_tree_read(&walk.tree, &scratch, map->path, cancelled, error) &&
		  walk_root(&walk);

	pool_clear(&scratch);
	return ok;
}
