#include "map/formats/pyramid/pmtiles_directory.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* The directories of a whole planet have about a tenth of these. */
#define MAX_ENTRIES 524288
#define MAX_DIRECTORY ((size_t)8 << 20)

enum compression {
	COMPRESSION_UNKNOWN,
	COMPRESSION_NONE,
	COMPRESSION_GZIP,
	COMPRESSION_BROTLI,
	COMPRESSION_ZSTD,
};

bool pmtiles_check_compression(int compression, struct error *error)
{
	return (compression != COMPRESSION_BROTLI && compression <= COMPRESSION_ZSTD) ||
	       fail(error, ERROR_INVALID,
		    "it is packed with %s, and only gzip and zstd can be read",
		    compression == COMPRESSION_BROTLI ? "Brotli" : "something unknown");
}

/* These two set the size of the result, and return an errno: ENOSPC if it needs more room. */
static int unpack_gzip(struct image_file from, struct image_file *to)
{
	z_stream stream = { .next_in = from.bytes,
			    .avail_in = (uInt)from.size,
			    .next_out = to->bytes,
			    .avail_out = (uInt)to->size };
	int status = inflateInit2(&stream, MAX_WBITS + 32);

	if (status == Z_OK)
		status = inflate(&stream, Z_FINISH);
	inflateEnd(&stream);
	to->size -= stream.avail_out;
	if (status == Z_BUF_ERROR && stream.avail_out == 0)
		return ENOSPC;
	if (status == Z_MEM_ERROR)
		return ENOMEM;
	return status == Z_STREAM_END ? 0 : EINVAL;
}

static int unpack_zstd(struct image_file from, struct image_file *to)
{
	to->size = ZSTD_decompress(to->bytes, to->size, from.bytes, from.size);
	if (ZSTD_getErrorCode(to->size) == ZSTD_error_dstSize_tooSmall)
		return ENOSPC;
	if (ZSTD_getErrorCode(to->size) == ZSTD_error_memory_allocation)
		return ENOMEM;
	return ZSTD_isError(to->size) ? EINVAL : 0;
}

static bool fail_too_long(size_t most, struct error *error)
{
	return fail(error, ERROR_LIMIT, "it is longer than %zu MiB", most >> 20);
}

static bool unpack(struct image_file packed, int compression, size_t most, struct pool *pool,
		   struct image_file *part, struct error *error)
{
	for (size_t room = packed.size + 65536;; room *= 2) {
		*part = (struct image_file){ pool_alloc(pool, MIN(room, most), 1, error),
					     MIN(room, most), 0 };
		if (!part->bytes)
			return false;

		int cause =
			(compression == COMPRESSION_GZIP ? unpack_gzip : unpack_zstd)(packed, part);

		if (cause == 0)
			return true;
		pool_free(pool, part->bytes);
		part->bytes = NULL;
		if (cause == ENOMEM)
			return fail_memory(error);
		if (cause == EINVAL)
			return fail(error, ERROR_INVALID, "its packed data are damaged");
		if (room >= most)
			return fail_too_long(most, error);
	}
}

bool pmtiles_read_part(int fd, struct pmtiles_range range, int compression, size_t most,
		       struct pool *pool, struct image_file *part, struct error *error)
{
	if (range.length > most)
		return fail_too_long(most, error);

	size_t size = (size_t)range.length;
	struct image_file stored = { pool_alloc(pool, size, 1, error), size, 0 };

	if (!stored.bytes)
		return false;

	ssize_t done = range.offset < (uint64_t)1 << 62
			       ? pread(fd, stored.bytes, size, (off_t)range.offset)
			       : 0;
	bool ok = done == (ssize_t)size;

	if (ok && compression <= COMPRESSION_NONE) {
		*part = stored;
		return true;
	}
	if (done < 0)
		error_set(error, ERROR_UNREADABLE, "%s", strerror(errno));
	else if (!ok)
		error_set(error, ERROR_INVALID, "the file ends too soon");
	ok = ok && unpack(stored, compression, most, pool, part, error);
	pool_free(pool, stored.bytes);
	return ok;
}

struct numbers {
	const uint8_t *next, *end;
	bool are_valid;
};

/* Seven bits a byte, the lowest first. */
static uint64_t next_number(struct numbers *numbers, uint64_t least, uint64_t most)
{
	uint64_t number = 0;

	for (int shift = 0; shift < 63 && numbers->next < numbers->end; shift += 7) {
		number |= (uint64_t)(*numbers->next & 127) << shift;
		if (*numbers->next++ < 128) {
			numbers->are_valid &= number >= least && number <= most;
			return number;
		}
	}
	numbers->are_valid = false;
	return 0;
}

/* Each of the four fields is a list of its own. */
static void read_entries(struct numbers *numbers, struct pmtiles_entry *entries, size_t count)
{
	const uint64_t most = (uint64_t)1 << 62;
	uint64_t id = 0;

	for (size_t i = 0; i < count; i++)
		entries[i].id = id += next_number(numbers, i > 0, most - MIN(id, most));
	for (size_t i = 0; i < count; i++)
		entries[i].run = (uint32_t)next_number(numbers, 0, UINT32_MAX);
	for (size_t i = 0; i < count; i++)
		entries[i].length = (uint32_t)next_number(numbers, 0, UINT32_MAX);
	for (size_t i = 0; i < count; i++) {
		uint64_t offset = next_number(numbers, i == 0, most);

		entries[i].offset = offset > 0 || i == 0
					    ? offset - 1
					    : entries[i - 1].offset + entries[i - 1].length;
	}
}

static struct pmtiles_directory *parse(struct image_file part, struct pool *pool,
				       struct error *error)
{
	struct numbers numbers = { part.bytes, part.bytes + part.size, true };
	uint64_t count = next_number(&numbers, 0, UINT64_MAX);

	if (count > MAX_ENTRIES)
		return fail_null(error, ERROR_LIMIT, "it has more than %d entries", MAX_ENTRIES);
	if (count > part.size / 4)
		return fail_null(error, ERROR_INVALID, "it is damaged");

	struct pmtiles_directory *directory = pool_alloc(
		pool, 1, sizeof(*directory) + (size_t)count * sizeof(*directory->entries), error);

	if (!directory)
		return NULL;
	directory->count = (size_t)count;
	read_entries(&numbers, directory->entries, directory->count);
	if (numbers.are_valid)
		return directory;
	pool_free(pool, directory);
	return fail_null(error, ERROR_INVALID, "it is damaged");
}

struct pmtiles_directory *pmtiles_read_directory(int fd, struct pmtiles_range range,
						 int compression, struct pool *pool,
						 struct error *error)
{
	struct image_file part = { 0 };
	struct pmtiles_directory *directory =
		pmtiles_read_part(fd, range, compression, MAX_DIRECTORY, pool, &part, error)
			? parse(part, pool, error)
			: NULL;

	pool_free(pool, part.bytes);
	if (directory)
		directory->range = range;
	else
		error_locate(error, "the directory at byte %llu", (unsigned long long)range.offset);
	return directory;
}

const struct pmtiles_entry *pmtiles_find(const struct pmtiles_directory *directory, uint64_t id)
{
	size_t low = 0, high = directory->count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (directory->entries[middle].id <= id)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? &directory->entries[low - 1] : NULL;
}
