/* A pattern for fnmatch(), and the plain text at its ends, which rules most names out sooner. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct glob {
	const char *text; /* it is borrowed */
	size_t length, prefix_length, suffix_length;
};

struct glob glob_of(const char *text);
bool glob_matches(const struct glob *glob, const char *name);

/* Whether it has no special character. */
static inline bool glob_is_plain(const struct glob *glob)
{
	return glob->prefix_length == glob->length;
}

/* Whether it matches every name that has its prefix, as `van-*` does. */
static inline bool glob_is_prefix(const struct glob *glob)
{
	return glob->prefix_length + 1 == glob->length && glob->text[glob->prefix_length] == '*';
}
