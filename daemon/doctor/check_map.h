/* `tilepand --check`: reports what a map contains, and which parts of it cannot be drawn. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Prints the facts on stdout, or on stderr why it cannot be loaded. */
bool check_map(const char *path, size_t memory_limit);
