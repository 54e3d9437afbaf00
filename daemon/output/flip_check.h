/* For tests: keeps a copy of what a display would show, and checks each flip against it. */
#pragma once

#include "output/output.h"

struct flip_check;

struct flip_check *flip_check_create(const struct output *output, struct error *error);
void flip_check_destroy(struct flip_check *check);

/* Aborts if the displayed buffer was written since its flip, or if the damage misses a change. */
void flip_check_verify(struct flip_check *check, const struct output *output,
		       const struct flip *flip);
