#include "base/sorted_set.h"

#include <stdbool.h>
#include <string.h>

#include "base/hash_table.h"

static uint32_t count_of(const struct sorted_entry *tree)
{
	return tree ? tree->count : 0;
}

/*
 * An entry is above those of a lower priority. That is as good as random, which balances the tree.
 */
static uint64_t priority_of(const struct sorted_entry *entry)
{
	uint64_t mixed = hash_mix((uintptr_t)entry);

	return hash_mix(mixed ^ mixed >> 32);
}

static struct sorted_entry *recount(struct sorted_entry *tree)
{
	tree->count = count_of(tree->before) + 1 + count_of(tree->after);
	return tree;
}

static void split(struct sorted_entry *tree, const char *name, struct sorted_entry **before,
		  struct sorted_entry **after)
{
	if (!tree) {
		*before = *after = NULL;
	} else if (strcmp(name, tree->name) < 0) {
		split(tree->before, name, before, &tree->before);
		*after = recount(tree);
	} else {
		split(tree->after, name, &tree->after, after);
		*before = recount(tree);
	}
}

static struct sorted_entry *join(struct sorted_entry *before, struct sorted_entry *after)
{
	if (!before || !after)
		return before ? before : after;
	if (priority_of(before) > priority_of(after)) {
		before->after = join(before->after, after);
		return recount(before);
	}
	after->before = join(before, after->before);
	return recount(after);
}

static struct sorted_entry **side_for(struct sorted_entry *tree, const char *name)
{
	return strcmp(name, tree->name) < 0 ? &tree->before : &tree->after;
}

void sorted_set_add(struct sorted_set *set, struct sorted_entry *entry, const char *name)
{
	struct sorted_entry **link = &set->root;

	for (; *link && priority_of(*link) > priority_of(entry); link = side_for(*link, name))
		(*link)->count++;
	entry->name = name;
	split(*link, name, &entry->before, &entry->after);
	*link = recount(entry);
}

void sorted_set_remove(struct sorted_set *set, const struct sorted_entry *entry)
{
	struct sorted_entry **link = &set->root;

	for (; *link != entry; link = side_for(*link, entry->name))
		(*link)->count--;
	*link = join(entry->before, entry->after);
}

static size_t count_before(const struct sorted_entry *tree, const char *prefix, size_t length,
			   bool or_with)
{
	size_t count = 0;

	while (tree) {
		int order = strncmp(tree->name, prefix, length);
		bool counts = order < 0 || (order == 0 && or_with);

		count += counts ? count_of(tree->before) + 1 : 0;
		tree = counts ? tree->after : tree->before;
	}
	return count;
}

struct ranks sorted_set_find(const struct sorted_set *set, const char *prefix, size_t length)
{
	return (struct ranks){ count_before(set->root, prefix, length, false),
			       count_before(set->root, prefix, length, true) };
}

struct sorted_entry *sorted_set_at(const struct sorted_set *set, size_t rank)
{
	struct sorted_entry *tree = set->root;

	for (size_t before; (before = count_of(tree->before)) != rank;) {
		tree = rank < before ? tree->before : tree->after;
		rank -= rank < before ? 0 : before + 1;
	}
	return tree;
}
