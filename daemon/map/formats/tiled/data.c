/* A tile layer's data: gids, row by row, that fill the layer, or each of its chunks, exactly. */
#include <inttypes.h>
#include <string.h>

#include "map/formats/tiled/elements.h"

/* The limit for all layers together. It bounds the time that a small file can take. */
#define MAX_CELLS ((uint64_t)1 << 30)

static bool put_gids(void *context, const uint32_t *gids, size_t count)
{
	struct reader *reader = context;
	struct layer_data *data = &reader->data;
	struct rect area = data->area;
	uint64_t width = (uint64_t)rect_width(area);

	if (count > rect_area(area) - data->count)
		return fail(reader->error, ERROR_INVALID, "more gids than its %dx%d cells",
			    rect_width(area), rect_height(area));
	while (count > 0) {
		struct cell first = { area.x0 + (int32_t)(data->count % width),
				      area.y0 + (int32_t)(data->count / width) };
		size_t part = MIN(count, (size_t)(area.x1 - first.col));

		if (!map_put_tiles(reader->map, reader->scope->subject.layer, first, gids, part,
				   reader->error))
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
		error_locate(reader->error, "layer \"%s\"", reader->scope->subject.layer->name);
	return ok;
}

/* Called at the first gid, because until then the data may still turn out to be chunks. */
static bool begin(struct reader *reader)
{
	struct layer_data *data = &reader->data;

	if (data->begun)
		return true;
	data->begun = true;
	data->area = reader->scope->subject.area;
	data->count = 0;
	reader->cell_count += rect_area(data->area);
	if (reader->cell_count > MAX_CELLS)
		return fail(reader->error, ERROR_LIMIT,
			    "%dx%d cells take the map past its limit of %" PRIu64 " cells",
			    rect_width(data->area), rect_height(data->area), MAX_CELLS);
	if (data->as_text)
		data->decoder = gid_decoder_create(data->encoding, put_gids, reader,
						   reader->scratch.budget, reader->error);
	return !data->as_text || data->decoder;
}

static bool end(struct reader *reader)
{
	struct layer_data *data = &reader->data;

	/* As in Tiled, a layer or a chunk with no data at all is empty. */
	if (!data->begun)
		return true;
	if (data->decoder && !gid_decoder_finish(data->decoder))
		return false;
	gid_decoder_destroy(data->decoder);
	data->decoder = NULL;
	data->begun = false;
	return data->count == rect_area(data->area) ||
	       fail(reader->error, ERROR_INVALID, "only %" PRIu64 " gids for its %dx%d cells",
		    data->count, rect_width(data->area), rect_height(data->area));
}

bool open_data(struct reader *reader, struct tag *tag)
{
	enum {
		XML,
		CSV,
		BASE64
	};
	static const char *const encodings[] = {
		[XML] = "xml", [CSV] = "csv", [BASE64] = "base64", NULL
	};
	static const char *const compressions[] = { "none", "zlib", "gzip", "zstd", NULL };
	static const enum gid_encoding packings[] = { GIDS_BASE64, GIDS_DEFLATE, GIDS_DEFLATE,
						      GIDS_ZSTD };
	int encoding = tag_choice(tag, "encoding", encodings);
	int compression = tag_choice(tag, "compression", compressions);
	/* An infinite map in JSON may have one block of data, which starts at this cell. */
	int32_t col = tag_integer(tag, "startx", 0, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
	int32_t row = tag_integer(tag, "starty", 0, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);

	reader->scope->subject.area = rect_moved(reader->scope->subject.area, col, row);
	reader->data = (struct layer_data){
		.as_text = encoding != XML,
		.encoding = encoding == CSV ? GIDS_CSV : packings[compression],
	};
	return in_layer(reader, tag->ok);
}

bool open_chunk(struct reader *reader, struct tag *tag)
{
	if (reader->data.begun)
		return in_layer(reader,
				fail(reader->error, ERROR_INVALID, "has both gids and chunks"));
	reader->scope->subject.area = tag_cells(tag, REQUIRED, REQUIRED);
	return in_layer(reader, tag->ok);
}

static bool is_blank(const char *text, size_t length)
{
	while (length > 0 && strchr(" \t\r\n", text[length - 1]))
		length--;
	return length == 0;
}

bool read_data(struct reader *reader, const char *text, size_t length)
{
	struct layer_data *data = &reader->data;

	if (!data->decoder && is_blank(text, length))
		return true;
	if (!data->as_text)
		return in_layer(reader,
				fail(reader->error, ERROR_INVALID, "the data has no encoding"));
	return in_layer(reader, begin(reader) && gid_decoder_feed(data->decoder, text, length));
}

bool read_gids(struct reader *reader, const uint32_t *gids, size_t count)
{
	return in_layer(reader, begin(reader) && put_gids(reader, gids, count));
}

bool open_data_tile(struct reader *reader, struct tag *tag)
{
	uint32_t gid = tag_gid(tag);

	return in_layer(reader, tag->ok) && read_gids(reader, &gid, 1);
}

bool close_data(struct reader *reader)
{
	return in_layer(reader, end(reader));
}
