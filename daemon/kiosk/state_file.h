/*
 * The file of --state: a version line, the lines of a dump, and a line with their CRC-32. The first
 * and the last are comments to `tilepanctl -`. An empty file holds nothing.
 */
#pragma once

#include <stdint.h>

#include "base/memory_pool.h"
#include "protocol/lines.h"

/* Their length, above their CRC-32. */
uint64_t state_file_fingerprint(const struct lines *requests);

/* Slow. It replaces the file atomically, and returns once that is on the disk. */
bool state_file_write(const char *path, const struct lines *requests, struct error *error);

/* Adds the requests; none if there is no file. It fails with ERROR_INVALID for a damaged one. */
bool state_file_read(const char *path, struct budget *budget, struct lines *requests,
		     struct error *error);
