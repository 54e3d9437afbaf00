#include "map/formats/svg/document.h"

#include <string.h>

#include "base/geometry.h"
#include "base/xml.h"

#define SPACES " \t\r\n"

static const char *const tag_names[TAG_COUNT] = {
	[TAG_SVG] = "svg",	   [TAG_G] = "g",	[TAG_A] = "a",
	[TAG_SWITCH] = "switch",   [TAG_DEFS] = "defs", [TAG_SYMBOL] = "symbol",
	[TAG_USE] = "use",	   [TAG_RECT] = "rect", [TAG_CIRCLE] = "circle",
	[TAG_ELLIPSE] = "ellipse", [TAG_LINE] = "line", [TAG_POLYLINE] = "polyline",
	[TAG_POLYGON] = "polygon", [TAG_PATH] = "path",
};

struct builder {
	struct element_tree *tree;
	struct pool *pool;
	const atomic_bool *cancelled;
	struct error *error;
	const unsigned long *line;
	struct element *open, *last; /* the second is the last child of the first so far */
	size_t depth, left_out;	     /* how many elements are open, of each sort */
};

const char *element_attribute(const struct element *element, const char *name)
{
	const char *const *each = element->attributes;

	while (*each && strcmp(*each, name) != 0)
		each += 2;
	return *each ? each[1] : NULL;
}

const char *element_style(const struct element *element, const char *name)
{
	const char *value = element_attribute(element, name);
	size_t length = strlen(name);

	for (const char *next = element_attribute(element, "style"); next;
	     next = strchr(next, ';')) {
		next += strspn(next, ";" SPACES);
		if (strncasecmp(next, name, length) != 0)
			continue;

		const char *colon = next + length + strspn(next + length, SPACES);

		value = *colon == ':' ? colon + 1 : value;
	}
	return value ? value + strspn(value, SPACES) : NULL;
}

const struct element *element_by_id(const struct element_tree *tree, const char *id)
{
	const struct element *element = hash_get(&tree->by_id, hash_text(id));

	while (element && strcmp(element_attribute(element, "id"), id) != 0)
		element = hash_next(&tree->by_id, hash_text(id), element);
	return element;
}

/* One block holds the element, its attributes and its name. */
static struct element *create(struct builder *builder, enum svg_tag tag, const char **attributes)
{
	size_t count = 0, size = 0, longest_name = 0;

	for (; attributes[count]; count++) {
		size_t length = strlen(attributes[count]) + 1;

		size += length;
		if (count % 2 && strcmp(attributes[count - 1], "d") != 0 &&
		    strcmp(attributes[count - 1], "points") != 0)
			longest_name = MAX(longest_name, length);
	}

	struct element *element =
		pool_alloc(builder->pool, 1,
			   sizeof(*element) + (count + 1) * sizeof(char *) + size + longest_name,
			   builder->error);

	if (!element)
		return NULL;

	char *text = (char *)&element->attributes[count + 1];

	for (size_t i = 0; i < count; i++) {
		element->attributes[i] = text;
		text = stpcpy(text, attributes[i]) + 1;
	}
	element->tag = tag;
	element->line = *builder->line;
	element->shape_count = tag >= TAG_USE;
	element->name = element_find_name(element, text) ? text : NULL;
	return element;
}

static bool on_open(void *data, const char *name, const char **attributes)
{
	struct builder *builder = data;
	struct element_tree *tree = builder->tree;
	enum svg_tag tag = TAG_SVG;

	while (tag < TAG_COUNT && !xml_name_is(name, tag_names[tag]))
		tag++;
	if (!tree->root && tag != TAG_SVG)
		return fail(builder->error, ERROR_INVALID,
			    "not an SVG: it starts with <%.60s>, not <svg>", name);
	if (builder->left_out > 0 || tag == TAG_COUNT ||
	    (builder->open && builder->open->tag >= TAG_USE)) {
		builder->left_out++;
		return true;
	}
	if (++builder->depth > SVG_MAX_DEPTH)
		return fail(builder->error, ERROR_LIMIT, "groups are nested more than %d deep",
			    SVG_MAX_DEPTH);

	struct element *element = create(builder, tag, attributes);

	if (!element)
		return false;
	element->parent = builder->open;
	*(builder->last	  ? &builder->last->next
	  : builder->open ? &builder->open->first_child
			  : &tree->root) = element;
	builder->open = element;
	builder->last = NULL;

	const char *id = element_attribute(element, "id");

	return !id || element_by_id(tree, id) ||
	       hash_add(&tree->by_id, builder->pool, hash_text(id), element, builder->error);
}

static bool on_close(void *data)
{
	struct builder *builder = data;
	struct element *element = builder->open;

	if (builder->left_out > 0) {
		builder->left_out--;
		return true;
	}
	if (element->parent && element->tag != TAG_DEFS && element->tag != TAG_SYMBOL) {
		element->parent->shape_count += element->shape_count;
		element->parent->holds_a_name |=
			element->shape_count > 0 && (element->holds_a_name || element->name);
	}
	builder->depth--;
	builder->last = element;
	builder->open = element->parent;
	return true;
}

static bool may_go_on(void *data)
{
	struct builder *builder = data;

	return !*builder->cancelled || fail(builder->error, ERROR_NOT_NOW, "it was cancelled");
}

bool element_tree_read(struct element_tree *tree, struct pool *pool, const char *path,
		       const atomic_bool *cancelled, struct error *error)
{
	unsigned long line = 0;
	struct builder builder = { tree, pool, cancelled, error, .line = &line };

	*tree = (struct element_tree){ 0 };
	return xml_read_file(&(struct xml_reader){ on_open, NULL, on_close, may_go_on, &builder,
						   .is_svg = true, .line = &line },
			     path, error);
}
