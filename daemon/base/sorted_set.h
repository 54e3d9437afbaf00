/*
 * Things in the order of their names, found by their rank in it. Each call takes logarithmic time
 * and allocates nothing. It is a treap whose nodes know the size of their subtrees.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct sorted_entry {
	struct sorted_entry *before, *after;
	uint32_t count;
	const char *name; /* no other entry has the same */
};

/* All zeroes is empty. */
struct sorted_set {
	struct sorted_entry *root;
};

/* From `first` up to, but not including, `end`. */
struct ranks {
	size_t first, end;
};

void sorted_set_add(struct sorted_set *set, struct sorted_entry *entry, const char *name);
void sorted_set_remove(struct sorted_set *set, const struct sorted_entry *entry);

/* Of the names that start with the first `length` bytes of `prefix`. */
struct ranks sorted_set_find(const struct sorted_set *set, const char *prefix, size_t length);

/* There is an entry of that rank. */
struct sorted_entry *sorted_set_at(const struct sorted_set *set, size_t rank);
