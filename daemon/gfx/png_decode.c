/*
 * PNG files. spng has no way to skip the chunks that we don't use, and fails if there are too many
 * or too large ones. Nor does it check the last chunk of pixels. So it gets a file that has only
 * the chunks that make the picture, and their checksums are checked here.
 */
#include <endian.h>
#include <errno.h>
#include <spng.h>
#include <string.h>
#include <zlib.h>

#include "gfx/decoders.h"

#define SIGNATURE_SIZE 8
#define HEAD_SIZE 8 /* a chunk's length and type */
#define CRC_SIZE 4
#define COLOR_TYPE_AT (SIGNATURE_SIZE + HEAD_SIZE + 9)
/* spng holds three rows, of up to 8 bytes a pixel. */
#define BYTES_PER_COLUMN 24

struct chunk {
	uint8_t *head;
	size_t length;	/* of as much of its data as the file has */
	bool has_a_crc; /* the file does not end before that */
};

/* The compressed pixels, once they are joined into one chunk. */
struct pixel_data {
	uint8_t *bytes;
	size_t size;
	bool is_doubtful; /* a chunk's CRC is wrong or absent */
};

static uint32_t read_number(const uint8_t *bytes)
{
	uint32_t number;

	memcpy(&number, bytes, sizeof(number));
	return be32toh(number);
}

static bool next_chunk(const struct image_file *file, size_t *at, struct chunk *chunk)
{
	if (*at + HEAD_SIZE > file->size)
		return false;

	size_t left = file->size - *at - HEAD_SIZE;

	chunk->head = file->bytes + *at;
	chunk->length = MIN(read_number(chunk->head), left);
	chunk->has_a_crc = left - chunk->length >= CRC_SIZE;
	*at += HEAD_SIZE + chunk->length + CRC_SIZE;
	return true;
}

static bool is_a(struct chunk chunk, const char *type)
{
	return memcmp(chunk.head + 4, type, 4) == 0;
}

static bool is_intact(struct chunk chunk)
{
	return chunk.has_a_crc && crc32_z(0, chunk.head + 4, 4 + chunk.length) ==
					  read_number(chunk.head + HEAD_SIZE + chunk.length);
}

/* An image without indices may suggest a palette. A damaged tRNS is left out, as Tiled does. */
static bool describes_pixels(const struct image_file *file, struct chunk chunk)
{
	bool has_indices =
		file->size > COLOR_TYPE_AT && file->bytes[COLOR_TYPE_AT] == SPNG_COLOR_TYPE_INDEXED;

	return is_a(chunk, "IHDR") || (is_a(chunk, "PLTE") && has_indices) ||
	       (is_a(chunk, "tRNS") && is_intact(chunk));
}

static uint8_t *append(uint8_t *end, const uint8_t *bytes, size_t size)
{
	return (uint8_t *)memmove(end, bytes, size) + size;
}

/* Moves the chunks that we use to the front of the file. Those with pixels become one. */
static bool keep_used_chunks(struct image_file *file, struct pixel_data *data, struct error *error)
{
	uint8_t *end = file->bytes + MIN(file->size, SIGNATURE_SIZE);
	struct chunk chunk;

	for (size_t at = SIGNATURE_SIZE; next_chunk(file, &at, &chunk) && !is_a(chunk, "IEND");) {
		if (is_a(chunk, "IDAT")) {
			data->is_doubtful |= !is_intact(chunk);
			if (!data->bytes)
				data->bytes = end = append(end, chunk.head, HEAD_SIZE);
			end = append(end, chunk.head + HEAD_SIZE, chunk.length);
		} else if (!data->bytes && describes_pixels(file, chunk)) {
			if (!is_intact(chunk))
				return fail(error, ERROR_INVALID,
					    "broken PNG: its %.4s chunk is cut off or damaged",
					    (const char *)chunk.head + 4);
			end = append(end, chunk.head, HEAD_SIZE + chunk.length + CRC_SIZE);
		}
	}
	if (!data->bytes)
		return fail(error, ERROR_INVALID, "broken PNG: it is cut off before its pixels");
	data->size = (size_t)(end - data->bytes);
	memcpy(data->bytes - HEAD_SIZE, &(uint32_t){ htobe32((uint32_t)data->size) }, 4);
	file->size = (size_t)(end - file->bytes);
	return true;
}

/* The compressed data has an end and a checksum of its own, which settle the doubt. */
static int check_stream(struct pixel_data data, uint64_t max_size)
{
	const int after_last_block = 64 + 128;
	z_stream stream = { .next_in = data.bytes, .avail_in = (uInt)data.size };
	uint8_t unused[16384];
	uint64_t size = 0;
	bool has_ended = false;
	int status = inflateInit(&stream);

	while (status == Z_OK && size <= max_size) {
		stream.next_out = unused;
		stream.avail_out = sizeof(unused);
		status = inflate(&stream, Z_BLOCK);
		size += sizeof(unused) - stream.avail_out;
		has_ended |= (stream.data_type & after_last_block) == after_last_block;
	}
	inflateEnd(&stream);
	return status == Z_STREAM_END || (status == Z_BUF_ERROR && has_ended) ? 0
									      : SPNG_EIDAT_STREAM;
}

static bool check_status(int status, struct error *error)
{
	/* spng reports a bad file when in fact zlib ran out of memory. */
	if (status != 0 && errno == ENOMEM)
		return fail_memory(error);
	if (status == SPNG_IO_EOF || status == SPNG_EIDAT_TOO_SHORT || status == SPNG_EIDAT_STREAM)
		return fail(error, ERROR_INVALID, "broken PNG: its pixels are cut off or damaged");
	return status == 0 || fail(error, ERROR_INVALID, "broken PNG: %s", spng_strerror(status));
}

static bool read_pixels(spng_ctx *png, struct pixel_data data, struct budget *budget,
			struct image *image, struct error *error)
{
	size_t count = image_pixel_count(image);
	size_t rows = (size_t)image->size.width * BYTES_PER_COLUMN;

	if (!budget_take(budget, rows, error))
		return false;

	int status =
		spng_decode_image(png, image->pixels, count * 4, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);

	budget_give(budget, rows);
	/* A pixel has at most 8 bytes, and in the narrowest image one more for its row's filter. */
	if (status == 0 && data.is_doubtful)
		status = check_stream(data, (uint64_t)count * 9);
	for (size_t i = 0; status == 0 && i < count; i++) {
		uint32_t rgba = be32toh(image->pixels[i]);

		image->pixels[i] = pixel_premultiply(rgba << 24 | rgba >> 8);
	}
	return check_status(status, error);
}

struct image *png_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			 struct error *error)
{
	struct pixel_data data = { 0 };

	if (!keep_used_chunks(file, &data, error))
		return NULL;

	spng_ctx *png = spng_ctx_new(SPNG_CTX_IGNORE_ADLER32);
	struct image *image = NULL;
	struct spng_ihdr header;

	if (!png)
		return no_memory(error);
	spng_set_crc_action(png, SPNG_CRC_USE, SPNG_CRC_USE);
	spng_set_png_buffer(png, file->bytes, file->size);
	errno = 0;
	if (check_status(spng_get_ihdr(png, &header), error))
		image = image_create_within(
			pool, (struct size){ (int32_t)header.width, (int32_t)header.height },
			max_side, error);
	if (image && !read_pixels(png, data, pool->budget, image, error)) {
		pool_free(pool, image);
		image = NULL;
	}
	spng_ctx_free(png);
	return image;
}
