/*
 * Copying for the display, which is the only one to read it: past the processor's cache where that
 * can be asked for. The cache then keeps the ring, and no line is fetched only to be overwritten.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Pixels of 2 or 4 bytes. `next` is what will be copied after this, to be fetched meanwhile. */
void stream_copy(uint8_t *to, const uint8_t *from, size_t size, const uint8_t *next);

/* Call it after the last copy, before anyone else looks. */
void stream_end(void);
