/* The parts of a PMTiles file that lie after its header: directories, metadata and tiles. */
#pragma once

#include "gfx/image.h"

struct pmtiles_range {
	uint64_t offset, length;
};

struct pmtiles_entry {
	uint64_t id, offset;
	uint32_t length;
	uint32_t run; /* how many tiles from `id` on it is for; 0 if it is a leaf directory */
};

struct pmtiles_directory {
	struct pmtiles_range range; /* in the file */
	size_t count;
	struct pmtiles_entry entries[]; /* by their ids */
};

/* By the header's number for it. */
bool pmtiles_check_compression(int compression, struct error *error);

/* Reads a range of the file and unpacks it, unless that gives more than `most` bytes. */
bool pmtiles_read_part(int fd, struct pmtiles_range range, int compression, size_t most,
		       struct pool *pool, struct image_file *part, struct error *error);

struct pmtiles_directory *pmtiles_read_directory(int fd, struct pmtiles_range range,
						 int compression, struct pool *pool,
						 struct error *error);

/* The last entry that starts at or before that id, or NULL. */
const struct pmtiles_entry *pmtiles_find(const struct pmtiles_directory *directory, uint64_t id);
