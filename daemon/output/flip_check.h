/* For tests: keeps its own copy of what a display would show, and holds each flip to the rules. */
#pragma once

#include "output/output.h"

struct flip_check;

struct flip_check *flip_check_create(const struct output *output, struct error *error);
void flip_check_destroy(struct flip_check *check);

/* Aborts if what is on display was written since its flip, or if this flip's damage is short. */
void flip_check_verify(struct flip_check *check, const struct output *output,
		       const struct flip *flip);
