/*
 * Why a file that a map names could not be used. That is only a warning until something visible
 * needs the file, so the error is kept for then.
 */
#pragma once

#include "base/memory_pool.h"

struct missing;

/* Whether the cause lies in the file, and not in a limit or in the daemon's state. */
static inline bool error_is_about_file(const struct error *error)
{
	return error->code == ERROR_UNREADABLE || error->code == ERROR_INVALID;
}

/* `cause` and `error` may be the same. */
const struct missing *missing_create(struct pool *pool, const struct error *cause,
				     struct error *error);

/* Gives the error again, and returns false. */
bool missing_fail(const struct missing *missing, struct error *error);
