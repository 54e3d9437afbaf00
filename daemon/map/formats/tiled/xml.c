/* The XML syntax: TMX, TSX and TX. */
#include "base/xml.h"
#include "map/formats/tiled/reader.h"

static bool on_open(void *reader, const char *name, const char **attributes)
{
	return reader_open(reader, name, attributes);
}

static bool on_text(void *reader, const char *text, size_t length)
{
	return reader_text(reader, text, length);
}

static bool on_close(void *reader)
{
	return reader_close(reader);
}

static bool may_go_on(void *reader)
{
	return reader_may_go_on(reader);
}

bool tmx_read(struct reader *reader)
{
	return xml_read(
		&(struct xml_reader){ on_open, on_text, on_close, may_go_on, .data = reader },
		reader->file->fd, reader->file->path, &reader->file->line, reader->error);
}
