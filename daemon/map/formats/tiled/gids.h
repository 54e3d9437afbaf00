/* Decodes a layer's data (CSV, or base64 that may be compressed) to gids, piece by piece. */
#pragma once

#include "base/memory_pool.h"

#include <stdint.h>

enum gid_encoding {
	GIDS_CSV,
	GIDS_BASE64,
	GIDS_DEFLATE, /* in base64, with zlib's or gzip's header */
	GIDS_ZSTD,    /* in base64 */
};

struct gid_decoder;

/* Returning false stops the decoder, so a decompression bomb stops at the first extra gid. */
typedef bool gid_sink(void *data, const uint32_t *gids, size_t count);

struct gid_decoder *gid_decoder_create(enum gid_encoding encoding, gid_sink *sink, void *data,
				       struct budget *budget, struct error *error);
void gid_decoder_destroy(struct gid_decoder *decoder);

bool gid_decoder_feed(struct gid_decoder *decoder, const char *text, size_t length);

/* Fails if the text stopped in the middle of something. */
bool gid_decoder_finish(struct gid_decoder *decoder);
