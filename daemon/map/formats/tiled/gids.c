#include "map/formats/tiled/gids.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "protocol/base64.h"

#define TEXT_PIECE ((size_t)16 * 1024)
#define GID_PIECE ((size_t)32 * 1024)

enum csv_state {
	CSV_BEFORE_NUMBER,
	CSV_IN_NUMBER,
	CSV_AFTER_NUMBER,
};

struct gid_decoder {
	enum gid_encoding encoding;
	gid_sink *sink;
	void *data;
	struct budget *budget;
	struct error *error;

	enum csv_state csv;
	uint64_t number;
	struct base64_decoder base64;
	z_stream zlib;
	ZSTD_DStream *zstd;
	uint64_t unpacked; /* the bytes that zstd has given */
	size_t borrowed;   /* from the budget, for its window */
	bool mid_stream;

	uint8_t packed[TEXT_PIECE];
	size_t size; /* in bytes, of the little-endian gids not yet passed on */
	uint32_t gids[GID_PIECE];
};

struct gid_decoder *gid_decoder_create(enum gid_encoding encoding, gid_sink *sink, void *data,
				       struct budget *budget, struct error *error)
{
	struct gid_decoder *decoder = malloc(sizeof(*decoder));

	if (!decoder)
		return no_memory(error);
	/* The buffers are not cleared, as an infinite map has a decoder for each small chunk. */
	memset(decoder, 0, offsetof(struct gid_decoder, packed));
	decoder->size = 0;
	decoder->encoding = encoding;
	decoder->sink = sink;
	decoder->data = data;
	decoder->budget = budget;
	decoder->error = error;
	if (encoding == GIDS_ZSTD)
		decoder->zstd = ZSTD_createDStream();
	if ((encoding == GIDS_ZSTD && !decoder->zstd) ||
	    (encoding == GIDS_DEFLATE && inflateInit2(&decoder->zlib, MAX_WBITS + 32) != Z_OK)) {
		gid_decoder_destroy(decoder);
		return no_memory(error);
	}
	return decoder;
}

void gid_decoder_destroy(struct gid_decoder *decoder)
{
	if (!decoder)
		return;
	inflateEnd(&decoder->zlib);
	ZSTD_freeDStream(decoder->zstd);
	budget_give(decoder->budget, decoder->borrowed);
	free(decoder);
}

static uint8_t *free_space(struct gid_decoder *decoder)
{
	return (uint8_t *)decoder->gids + decoder->size;
}

static bool flush(struct gid_decoder *decoder)
{
	size_t count = decoder->size / 4;

	for (size_t i = 0; i < count; i++)
		decoder->gids[i] = le32toh(decoder->gids[i]);
	if (!decoder->sink(decoder->data, decoder->gids, count))
		return false;
	decoder->size %= 4;
	memmove(decoder->gids, &decoder->gids[count], decoder->size);
	return true;
}

static bool end_number(struct gid_decoder *decoder)
{
	if (decoder->csv != CSV_IN_NUMBER)
		return true;
	decoder->gids[decoder->size / 4] = htole32((uint32_t)decoder->number);
	decoder->size += 4;
	decoder->number = 0;
	decoder->csv = CSV_AFTER_NUMBER;
	return decoder->size < sizeof(decoder->gids) || flush(decoder);
}

/* A newline separates two numbers, as a comma does. */
static bool feed_csv(struct gid_decoder *decoder, const char *text, size_t length)
{
	for (const char *end = text + length; text < end; text++) {
		if (*text >= '0' && *text <= '9') {
			decoder->csv = CSV_IN_NUMBER;
			decoder->number = decoder->number * 10 + (uint64_t)(*text - '0');
			if (decoder->number > UINT32_MAX)
				return fail(decoder->error, ERROR_INVALID, "a gid is past 32 bits");
		} else if (!end_number(decoder)) {
			return false;
		} else if (*text == ',' && decoder->csv == CSV_AFTER_NUMBER) {
			decoder->csv = CSV_BEFORE_NUMBER;
		} else if (!strchr(" \t\r\n", *text)) {
			return fail(decoder->error, ERROR_INVALID,
				    "expected a gid in the CSV data, not \"%.*s\"",
				    (int)MIN(end - text, 12), text);
		}
	}
	return flush(decoder);
}

static bool unpack_deflate(struct gid_decoder *decoder, size_t size)
{
	z_stream *zlib = &decoder->zlib;
	int status;

	zlib->next_in = decoder->packed;
	zlib->avail_in = (uInt)size;
	do {
		zlib->next_out = free_space(decoder);
		zlib->avail_out = (uInt)(sizeof(decoder->gids) - decoder->size);
		status = inflate(zlib, Z_NO_FLUSH);
		if (status == Z_MEM_ERROR)
			return fail_memory(decoder->error);
		if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
			return fail(decoder->error, ERROR_INVALID, "broken zlib or gzip data: %s",
				    zlib->msg ? zlib->msg : zError(status));
		decoder->size = sizeof(decoder->gids) - zlib->avail_out;
		if (!flush(decoder))
			return false;
	} while (status == Z_OK && zlib->avail_out == 0);
	decoder->mid_stream = status != Z_STREAM_END;
	return zlib->avail_in == 0 ||
	       fail(decoder->error, ERROR_INVALID, "more data follows the compressed data");
}

/*
 * The data chooses the size of zstd's window, up to 128 MiB. Only the part that has been written
 * takes memory, so a small layer may name a large window.
 */
static bool count_window(struct gid_decoder *decoder, size_t added)
{
	decoder->unpacked += added;

	size_t size = (size_t)MIN(decoder->unpacked, ZSTD_sizeof_DStream(decoder->zstd));

	if (size <= decoder->borrowed)
		return true;
	if (!budget_take(decoder->budget, size - decoder->borrowed, decoder->error)) {
		error_locate(decoder->error, "zstd's window");
		return false;
	}
	decoder->borrowed = size;
	return true;
}

static bool unpack_zstd(struct gid_decoder *decoder, size_t size)
{
	ZSTD_inBuffer in = { decoder->packed, size, 0 };
	ZSTD_outBuffer out;

	do {
		out = (ZSTD_outBuffer){ decoder->gids, sizeof(decoder->gids), decoder->size };

		size_t status = ZSTD_decompressStream(decoder->zstd, &out, &in);

		if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
			return fail_memory(decoder->error);
		if (ZSTD_isError(status))
			return fail(decoder->error, ERROR_INVALID, "broken zstd data: %s",
				    ZSTD_getErrorName(status));
		if (!count_window(decoder, out.pos - decoder->size))
			return false;
		decoder->mid_stream = status != 0;
		decoder->size = out.pos;
		if (!flush(decoder))
			return false;
	} while (in.pos < in.size || (decoder->mid_stream && out.pos == out.size));
	return true;
}

static bool feed_base64(struct gid_decoder *decoder, const char *text, size_t length)
{
	bool plain = decoder->encoding == GIDS_BASE64;
	size_t size;

	if (!base64_decode(&decoder->base64, text, length,
			   plain ? free_space(decoder) : decoder->packed, &size))
		return fail(decoder->error, ERROR_INVALID, "the data is not base64");
	if (size == 0)
		return true;
	if (!plain)
		return decoder->zstd ? unpack_zstd(decoder, size) : unpack_deflate(decoder, size);
	decoder->size += size;
	return flush(decoder);
}

bool gid_decoder_feed(struct gid_decoder *decoder, const char *text, size_t length)
{
	if (decoder->encoding == GIDS_CSV)
		return feed_csv(decoder, text, length);
	for (size_t done = 0; done < length; done += TEXT_PIECE) {
		if (!feed_base64(decoder, text + done, MIN(length - done, TEXT_PIECE)))
			return false;
	}
	return true;
}

bool gid_decoder_finish(struct gid_decoder *decoder)
{
	if (!end_number(decoder) || !flush(decoder))
		return false;
	return (!decoder->mid_stream && decoder->size == 0) ||
	       fail(decoder->error, ERROR_INVALID, "the data is cut off");
}
