/* Tests for free resources before work that cannot fail cleanly, or that must leave a reserve. */
#pragma once

#include <stddef.h>

#include "protocol/error.h"

/* Whether the heap can hold more and still have enough to draw a frame and answer `remove`. */
bool probe_heap(struct error *error);

/* Whether the kernel would map that much more, as for a thread's stack. */
bool probe_address_space(size_t size, struct error *error);

/* Whether a few more files could be open at once. */
bool probe_descriptors(struct error *error);
