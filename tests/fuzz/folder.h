/* The target's working directory. The daemon's code finds no file outside it. */
#pragma once

#include <stddef.h>

void folder_write(const char *name, const void *bytes, size_t size);
