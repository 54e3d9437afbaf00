/* The tiles of the generated scenes. Each function paints one variant on a transparent picture. */
#pragma once

#include "picture.h"

/* The same well-mixed number for the same arguments, on every machine. */
uint32_t art_noise(uint32_t x, uint32_t y, uint32_t seed);

void art_square(struct picture *tile, int variant);

/* Opaque inside, with a hard edge, so that neighbours meet without gap or overlap. */
void art_diamond(struct picture *tile, int variant);

/* An upright oval whose edge fades out. */
void art_sprite(struct picture *tile, int variant);
