/* For tests: keeps its own copy of what a display would show, and holds each flip to the rules. */
#pragma once

#include "output/output.h"

struct witness;

struct witness *witness_create(const struct output *output, struct error *error);
void witness_destroy(struct witness *witness);

/* Aborts if what is on display was written since its flip, or if this flip's damage is short. */
void witness_flip(struct witness *witness, const struct output *output, const struct flip *flip);
