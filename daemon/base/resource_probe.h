/* Looks ahead, before work that could not fail cleanly, or that must leave something over. */
#pragma once

#include <stddef.h>

#include "protocol/error.h"

/* Whether more can be kept, and still leave enough to draw a frame and to answer `remove`. */
bool probe_heap(struct error *error);

/* Whether the kernel would map that much more, as for a thread's stack. */
bool probe_address_space(size_t size, struct error *error);

/* Whether a few more files could be open at once. */
bool probe_descriptors(struct error *error);
