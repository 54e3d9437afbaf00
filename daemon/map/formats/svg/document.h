/* The elements of an SVG that can give it outlines, as a tree. All else is left out. */
#pragma once

#include "base/hash_table.h"

enum svg_tag {
	TAG_SVG,
	TAG_G,
	TAG_A,
	TAG_SWITCH,
	TAG_DEFS,
	TAG_SYMBOL,
	TAG_USE, /* this and those after it count as shapes */
	TAG_RECT,
	TAG_CIRCLE,
	TAG_ELLIPSE,
	TAG_LINE,
	TAG_POLYLINE,
	TAG_POLYGON,
	TAG_PATH,
	TAG_COUNT,
};

struct element {
	enum svg_tag tag;
	unsigned long line;
	const char *name; /* as its author typed it, or NULL */
	struct element *parent, *first_child, *next;
	size_t shape_count;	  /* that it is, or has within it */
	bool holds_a_name;	  /* something within it has one */
	const char *attributes[]; /* names and values in turn, and NULL */
};

struct element_tree {
	struct element *root;
	struct hash_table by_id;
};

#define SVG_MAX_DEPTH 256

/* An error names the file and the line. */
bool element_tree_read(struct element_tree *tree, struct pool *pool, const char *path,
		       const atomic_bool *cancelled, struct error *error);

/* Each of these gives NULL if there is none. */
const struct element *element_by_id(const struct element_tree *tree, const char *id);
const char *element_attribute(const struct element *element, const char *name);
/* From its `style`, where the value goes on past a semicolon; or else from its attribute. */
const char *element_style(const struct element *element, const char *name);

/* Writes its name, if it has one, into room for the longest of its attributes. See names.c. */
bool element_find_name(const struct element *element, char *name);
