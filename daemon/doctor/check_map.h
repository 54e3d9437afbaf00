/* `tilepand --check`: what a map holds, and what of it the picture would lack. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Prints the facts on stdout, or on stderr why it cannot be loaded. */
bool check_map(const char *path, size_t memory_limit);
