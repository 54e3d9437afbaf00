/* PMTiles, version 3. Tiles are numbered along a Hilbert curve through each level in turn. */
#include <endian.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hilbert.h"
#include "map/formats/pyramid/pmtiles_directory.h"
#include "map/formats/pyramid/survey.h"

#define MAX_DEPTH 3 /* of leaves below the root */
#define KEPT_LEAVES 8
#define LONGEST_TILE ((size_t)128 << 20)
#define LONGEST_METADATA ((size_t)8 << 20)
/* With more leaves than this, most are not read at the start, if the header seems right. */
#define FEW_LEAVES 8

/* Its numbers are little-endian. */
struct header {
	char magic[7];
	uint8_t version;
	struct pmtiles_range root, metadata, leaves, tiles;
	uint64_t counts[3];
	uint8_t is_clustered, compression, tile_compression, tile_type, min_level, max_level;
	uint8_t bounds[4][4]; /* in ten-millionths of a degree */
	uint8_t center[9];
};

#define HEADER_SIZE (offsetof(struct header, center) + 9)
_Static_assert(HEADER_SIZE == 127, "the header has padding");

enum {
	TYPE_MVT = 1,
	TYPE_AVIF = 5,
	TYPE_MLT = 6,
};

struct pmtiles {
	struct tile_source source;
	int fd;
	struct header header;
	struct pmtiles_directory *root;

	pthread_mutex_t lock; /* over the rest */
	struct pool pool;
	struct pmtiles_directory *leaves[KEPT_LEAVES]; /* the latest used first */
};

static uint64_t first_id(int level)
{
	return (((uint64_t)1 << 2 * level) - 1) / 3;
}

static struct pmtiles_range range_in(struct pmtiles_range section,
				     const struct pmtiles_entry *entry)
{
	return (struct pmtiles_range){ section.offset + entry->offset, entry->length };
}

static struct pmtiles_directory *read_leaf(struct pmtiles *file, const struct pmtiles_entry *entry,
					   int depth, struct error *error)
{
	if (depth >= MAX_DEPTH)
		return fail_null(error, ERROR_INVALID,
				 "its leaf directories form a loop, or are more than %d deep",
				 MAX_DEPTH);
	return pmtiles_read_directory(file->fd, range_in(file->header.leaves, entry),
				      file->header.compression, &file->pool, error);
}

static const struct pmtiles_directory *
get_leaf(struct pmtiles *file, const struct pmtiles_entry *entry, int depth, struct error *error)
{
	struct pmtiles_directory **leaves = file->leaves, *leaf = NULL;
	uint64_t offset = range_in(file->header.leaves, entry).offset;
	size_t i = 0;

	while (i < KEPT_LEAVES - 1 && leaves[i] && leaves[i]->range.offset != offset)
		i++;
	if (leaves[i] && leaves[i]->range.offset == offset && depth < MAX_DEPTH)
		leaf = leaves[i];
	else if ((leaf = read_leaf(file, entry, depth, error)))
		pool_free(&file->pool, leaves[i]);
	else
		return NULL;
	memmove(leaves + 1, leaves, i * sizeof(struct pmtiles_directory *));
	return leaves[0] = leaf;
}

static enum tile_status find_tile(struct pmtiles *file, uint64_t id, struct pmtiles_range *range,
				  struct error *error)
{
	const struct pmtiles_directory *directory = file->root;

	for (int depth = 0; directory; depth++) {
		const struct pmtiles_entry *entry = pmtiles_find(directory, id);

		if (!entry || (entry->run > 0 && id - entry->id >= entry->run))
			return TILE_ABSENT;
		if (entry->run > 0) {
			*range = range_in(file->header.tiles, entry);
			return TILE_READ;
		}
		directory = get_leaf(file, entry, depth, error);
	}
	return TILE_FAILED;
}

static enum tile_status read_tile(struct tile_source *source, struct tile_key key,
				  struct pool *pool, struct image_file *tile, struct error *error)
{
	struct pmtiles *file = (struct pmtiles *)source;
	uint64_t id =
		first_id(key.level) + hilbert_index((struct offset){ key.x, key.y }, key.level);
	struct pmtiles_range range = { 0 };

	pthread_mutex_lock(&file->lock);

	enum tile_status status = find_tile(file, id, &range, error);

	pthread_mutex_unlock(&file->lock);
	if (status == TILE_READ &&
	    !pmtiles_read_part(file->fd, range, file->header.tile_compression, LONGEST_TILE, pool,
			       tile, error))
		return TILE_FAILED;
	return status;
}

static void close_file(struct tile_source *source)
{
	struct pmtiles *file = (struct pmtiles *)source;

	if (file->fd >= 0)
		close(file->fd);
	pool_clear(&file->pool);
	pthread_mutex_destroy(&file->lock);
}

static bool read_header(struct pmtiles *file, const char *path, struct error *error)
{
	struct header *header = &file->header;
	struct pmtiles_range *ranges[] = { &header->root, &header->metadata, &header->leaves,
					   &header->tiles };
	ssize_t size = file_read(file->fd, path, header, HEADER_SIZE, error);
	struct stat status = { 0 };

	if (size < 0)
		return false;
	if (memcmp(header->magic, "PM", 2) != 0)
		return fail(error, ERROR_INVALID, "it is not a PMTiles file");
	if (size < (ssize_t)HEADER_SIZE)
		return fail(error, ERROR_INVALID, "the file ends too soon");
	if (memcmp(header->magic, "PMTiles", 7) != 0 || header->version != 3)
		return fail(error, ERROR_INVALID, "only version 3 of PMTiles can be read");
	if (header->tile_type == TYPE_MVT || header->tile_type == TYPE_MLT)
		return fail_vector_tiles(error);
	if (header->tile_type == TYPE_AVIF)
		return fail(error, ERROR_INVALID,
			    "its tiles are AVIF, and must be PNG, JPEG or WebP");
	fstat(file->fd, &status);
	for (size_t i = 0; i < LENGTH(ranges); i++) {
		struct pmtiles_range range = { le64toh(ranges[i]->offset),
					       le64toh(ranges[i]->length) };
		uint64_t end = (uint64_t)status.st_size;

		if (range.length > 0 && (range.offset > end || range.length > end - range.offset))
			return fail(error, ERROR_INVALID, "the file ends too soon");
		*ranges[i] = range;
	}
	return pmtiles_check_compression(header->compression, error) &&
	       pmtiles_check_compression(header->tile_compression, error);
}

static bool read_metadata(struct pmtiles *file, struct survey *survey, struct error *error)
{
	struct image_file text = { 0 };
	double degrees[4];

	if (file->header.metadata.length > 0 &&
	    !pmtiles_read_part(file->fd, file->header.metadata, file->header.compression,
			       LONGEST_METADATA, &file->pool, &text, error)) {
		error_locate(error, "the metadata");
		return false;
	}
	if (text.size > 0 && !survey_json_metadata(survey, text.bytes, text.size, error))
		return false;
	pool_free(&file->pool, text.bytes);
	for (int i = 0; i < 4; i++) {
		uint32_t number;

		memcpy(&number, file->header.bounds[i], sizeof(number));
		degrees[i] = (int32_t)le32toh(number) / 1e7;
	}
	survey_state_bounds(survey, degrees);
	return true;
}

/* A run is cut into stretches of the curve that each fill a square. */
static void note_run(struct survey *survey, uint64_t id, uint64_t end)
{
	for (int level = 0; id < MIN(end, first_id(PYRAMID_MAX_LEVEL + 1));) {
		while (id >= first_id(level + 1))
			level++;

		uint64_t index = id - first_id(level);
		int bits = 0;

		while (bits < level && index % ((uint64_t)4 << 2 * bits) == 0 &&
		       end - id >= (uint64_t)4 << 2 * bits)
			bits++;

		struct offset cell = hilbert_cell(index, level);
		int32_t side = 1 << bits;

		survey_note(survey, level,
			    rect_at(cell.x & -side, cell.y & -side, (struct size){ side, side }));
		id += (uint64_t)1 << 2 * bits;
	}
}

struct scan {
	struct pmtiles *file;
	struct survey *survey;
	bool skips_leaves; /* all but the first and the last */
	uint64_t next_id;  /* ids must rise, so no leaf is gone through twice */
};

static bool scan_directory(struct scan *scan, const struct pmtiles_directory *directory, int depth,
			   struct error *error)
{
	for (size_t i = 0; i < directory->count; i++) {
		const struct pmtiles_entry *entry = &directory->entries[i];

		if (*scan->survey->cancelled)
			return fail(error, ERROR_NOT_NOW, "the load was cancelled");
		if (entry->id < scan->next_id)
			return fail(error, ERROR_INVALID,
				    "its directories form a loop, or are out of order");
		/* A leaf's id is that of its first tile. */
		if (entry->run > 0 || (scan->skips_leaves && i > 0 && i < directory->count - 1)) {
			scan->next_id = entry->id + MAX(entry->run, 1);
			note_run(scan->survey, entry->id, scan->next_id);
			continue;
		}

		struct pmtiles_directory *leaf = read_leaf(scan->file, entry, depth, error);

		if (leaf && leaf->count == 0)
			return fail(error, ERROR_INVALID, "it has an empty leaf directory");
		if (!leaf || !scan_directory(scan, leaf, depth + 1, error))
			return false;
		pool_free(&scan->file->pool, leaf);
	}
	return true;
}

static struct rect stated_tiles(const struct survey *survey, int level)
{
	return rect_round(box_scaled(survey->stated, ldexp(1, level)));
}

/* If the tiles that were seen fill much of the header's bounds, those stand for the rest. */
static bool take_stated_tiles(struct survey *survey)
{
	struct rect *tiles = survey->pyramid->tiles;
	int first = 0, last = PYRAMID_MAX_LEVEL;

	while (first < last && rect_is_empty(tiles[first]))
		first++;
	while (first < last && rect_is_empty(tiles[last]))
		last--;

	struct rect stated = stated_tiles(survey, last);

	if (box_is_empty(survey->stated) || !rect_contains(rect_grown(stated, 1), tiles[last]) ||
	    rect_area(stated) / 4 > rect_area(tiles[last]))
		return false;
	for (int level = first; level <= last; level++)
		tiles[level] = rect_hull(tiles[level], stated_tiles(survey, level));
	return true;
}

static bool scan_tiles(struct pmtiles *file, struct survey *survey, struct error *error)
{
	size_t leaves = 0;

	for (size_t i = 0; i < file->root->count; i++)
		leaves += file->root->entries[i].run == 0;
	if (leaves > FEW_LEAVES) {
		if (!scan_directory(&(struct scan){ file, survey, true, 0 }, file->root, 0, error))
			return false;
		if (take_stated_tiles(survey))
			return true;
	}
	return scan_directory(&(struct scan){ file, survey, false, 0 }, file->root, 0, error);
}

bool pmtiles_open(struct survey *survey, struct error *error)
{
	struct pyramid *pyramid = survey->pyramid;
	struct pmtiles *file = pool_alloc(&pyramid->pool, 1, sizeof(*file), error);

	if (!file)
		return false;
	*file = (struct pmtiles){ { read_tile, .close = close_file },
				  file_open(pyramid->path, error),
				  .lock = PTHREAD_MUTEX_INITIALIZER,
				  .pool.budget = pyramid->pool.budget };
	pyramid->source = &file->source;
	if (file->fd < 0 || !read_header(file, pyramid->path, error))
		return false;
	file->root = pmtiles_read_directory(file->fd, file->header.root, file->header.compression,
					    &file->pool, error);
	return file->root && read_metadata(file, survey, error) && scan_tiles(file, survey, error);
}
