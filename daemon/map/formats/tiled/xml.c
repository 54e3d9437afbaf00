/* The XML syntax: TMX, TSX and TX. It streams, so a file's size costs no memory. */
#include <expat.h>

#include "base/file.h"
#include "map/formats/tiled/reader.h"

#define BLOCK_SIZE (256 * 1024)
/* expat holds a tag or comment whole, and scans it anew with each block. */
#define MAX_TAG_MIB 4

/* Expat 2.9 deprecates the older names. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#define XML_GetCurrentByteIndex64 XML_GetCurrentByteIndex
#endif

struct xml {
	struct reader *reader;
	XML_Parser parser;
	bool failed;
	unsigned long first_line;
};

/* Once the reader has failed, the line stays where that was. Returns whether to go on. */
static bool note_line(struct xml *xml)
{
	if (!xml->failed)
		xml->reader->file->line = xml->first_line - 1 +
					  (unsigned long)XML_GetCurrentLineNumber64(xml->parser);
	return !xml->failed;
}

static void check(struct xml *xml, bool ok)
{
	if (ok)
		return;
	xml->failed = true;
	XML_StopParser(xml->parser, XML_FALSE);
}

/* expat may deliver one more event after it is stopped. */
static void on_open(void *data, const char *name, const char **attributes)
{
	struct xml *xml = data;

	check(xml, !note_line(xml) || reader_open(xml->reader, name, attributes));
}

static void on_text(void *data, const char *text, int length)
{
	struct xml *xml = data;

	check(xml, !note_line(xml) || reader_text(xml->reader, text, (size_t)length));
}

static void on_close(void *data, const char *name)
{
	struct xml *xml = data;

	check(xml, !note_line(xml) || reader_close(xml->reader));
}

static void on_entity(void *data, const char *name, int is_parameter, const char *value, int length,
		      const char *base, const char *system, const char *public,
		      const char *notation)
{
	struct xml *xml = data;

	note_line(xml);
	check(xml, fail(xml->reader->error, ERROR_INVALID,
			"declares the entity \"%.60s\"; entities are not allowed", name));
}

static bool explain(struct xml *xml, bool at_end)
{
	enum XML_Error cause = XML_GetErrorCode(xml->parser);

	if (xml->failed)
		return false;
	if (cause == XML_ERROR_NO_MEMORY)
		return fail_memory(xml->reader->error);
	if (at_end && (cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN))
		return fail(xml->reader->error, ERROR_INVALID, "the file ends too soon");
	return fail(xml->reader->error, ERROR_INVALID, "not valid XML: %s", XML_ErrorString(cause));
}

static bool parse(struct xml *xml)
{
	struct reader *reader = xml->reader;
	unsigned long fed = 0;

	for (bool at_end = false; !at_end;) {
		void *block = XML_GetBuffer(xml->parser, BLOCK_SIZE);

		if (!block)
			return fail_memory(reader->error);

		ssize_t size = file_read(reader->file->fd, reader->file->path, block,
					 (size_t)BLOCK_SIZE, reader->error);

		if (size < 0 || !reader_may_go_on(reader))
			return false;
		at_end = size < (ssize_t)BLOCK_SIZE;
		if (XML_ParseBuffer(xml->parser, (int)size, at_end) != XML_STATUS_OK)
			return explain(xml, at_end);
		fed += (unsigned long)size;
		if (fed - (unsigned long)XML_GetCurrentByteIndex64(xml->parser) > MAX_TAG_MIB << 20)
			return fail(reader->error, ERROR_LIMIT, "a tag is longer than %d MiB",
				    MAX_TAG_MIB);
	}
	return true;
}

bool xml_read(struct reader *reader)
{
	struct xml xml = { .reader = reader,
			   .parser = XML_ParserCreate(NULL),
			   .first_line = reader->file->line };

	if (!xml.parser)
		return fail_memory(reader->error);
	XML_SetUserData(xml.parser, &xml);
	XML_SetElementHandler(xml.parser, on_open, on_close);
	XML_SetCharacterDataHandler(xml.parser, on_text);
	XML_SetEntityDeclHandler(xml.parser, on_entity);

	bool ok = parse(&xml);

	note_line(&xml);
	XML_ParserFree(xml.parser);
	return ok;
}
