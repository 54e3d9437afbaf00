/* A tile layer's data: gids, row by row, that fill an area exactly. */
#include <inttypes.h>

#include "map/tiled/elements.h"
#include "map/tiled/gids.h"

/* In all layers together. It bounds the time that a small file can take. */
#define MAX_CELLS ((uint64_t)1 << 30)

struct layer_data {
	struct gid_decoder *decoder; /* NULL if the gids come as elements */
	struct layer *layer;
	struct rect area;
	uint64_t count; /* of the gids so far */
};

static bool put_gids(void *context, const uint32_t *gids, size_t count)
{
	struct reader *reader = context;
	struct layer_data *data = reader->data;
	struct rect area = data->area;
	uint64_t width = (uint64_t)rect_width(area);

	if (count > rect_area(area) - data->count)
		return fail(reader->error, ERROR_INVALID, "more gids than its %dx%d cells",
			    rect_width(area), rect_height(area));
	while (count > 0) {
		struct cell first = { area.x0 + (int32_t)(data->count % width),
				      area.y0 + (int32_t)(data->count / width) };
		size_t part = MIN(count, (size_t)(area.x1 - first.col));

		if (!map_put_tiles(reader->map, data->layer, first, gids, part, reader->error))
			return false;
		data->count += part;
		gids += part;
		count -= part;
	}
	return reader_may_go_on(reader);
}

static bool in_layer(struct reader *reader, bool ok)
{
	if (!ok)
		error_locate(reader->error, "layer \"%s\"", reader->scope->layer->name);
	return ok;
}

static bool start(struct reader *reader, struct tag *tag)
{
	static const char *const encodings[] = { "xml", "csv", "base64", NULL };
	static const char *const compressions[] = { "none", "zlib", "gzip", "zstd", NULL };
	static const enum gid_encoding packings[] = { GIDS_BASE64, GIDS_DEFLATE, GIDS_DEFLATE,
						      GIDS_ZSTD };
	struct layer_data *data = reader->data;
	int encoding = tag_choice(tag, "encoding", encodings);
	int compression = tag_choice(tag, "compression", compressions);

	data->layer = reader->scope->layer;
	data->area = reader->scope->area;
	reader->cell_count += rect_area(data->area);
	if (reader->cell_count > MAX_CELLS)
		return fail(reader->error, ERROR_LIMIT,
			    "%dx%d cells take the map past its limit of %" PRIu64,
			    rect_width(data->area), rect_height(data->area), MAX_CELLS);
	if (!tag->ok || encoding == 0)
		return tag->ok;
	data->decoder = gid_decoder_create(encoding == 1 ? GIDS_CSV : packings[compression],
					   put_gids, reader, reader->error);
	return data->decoder != NULL;
}

bool open_data(struct reader *reader, struct tag *tag)
{
	reader->data = pool_alloc(&reader->scratch, 1, sizeof(*reader->data), reader->error);
	return in_layer(reader, reader->data && start(reader, tag));
}

bool read_data(struct reader *reader, const char *text, size_t length)
{
	struct gid_decoder *decoder = reader->data->decoder;

	return !decoder || in_layer(reader, gid_decoder_feed(decoder, text, length));
}

bool open_data_tile(struct reader *reader, struct tag *tag)
{
	uint32_t gid = tag_gid(tag);

	return in_layer(reader, tag->ok && put_gids(reader, &gid, 1));
}

static bool finish(struct reader *reader)
{
	const struct layer_data *data = reader->data;

	if (data->decoder && !gid_decoder_finish(data->decoder))
		return false;
	return data->count == rect_area(data->area) ||
	       fail(reader->error, ERROR_INVALID, "only %" PRIu64 " gids for its %dx%d cells",
		    data->count, rect_width(data->area), rect_height(data->area));
}

bool close_data(struct reader *reader)
{
	bool ok = in_layer(reader, finish(reader));

	discard_data(reader);
	return ok;
}

void discard_data(struct reader *reader)
{
	if (reader->data)
		gid_decoder_destroy(reader->data->decoder);
	pool_free(&reader->scratch, reader->data);
	reader->data = NULL;
}
