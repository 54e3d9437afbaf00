#include "base/xml.h"

#include <expat.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"

#define BLOCK_SIZE (256UL * 1024)
/* expat holds a tag or comment whole, and scans it anew with each block. */
#define MAX_TAG_MIB 4

/* Expat 2.9 deprecates the older names. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#define XML_GetCurrentByteIndex64 XML_GetCurrentByteIndex
#endif

struct xml {
	const struct xml_reader *reader;
	struct error *error;
	XML_Parser parser;
	bool failed;
	unsigned long first_line, *line;
};

/* Once the reader has failed, the line stays where that was. Returns whether to go on. */
static bool note_line(struct xml *xml)
{
	if (!xml->failed)
		*xml->line = xml->first_line - 1 +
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

	check(xml, !note_line(xml) || xml->reader->open(xml->reader->data, name, attributes));
}

static void on_text(void *data, const char *text, int length)
{
	struct xml *xml = data;

	check(xml, !note_line(xml) || !xml->reader->text ||
			   xml->reader->text(xml->reader->data, text, (size_t)length));
}

static void on_close(void *data, const char *name)
{
	struct xml *xml = data;

	check(xml, !note_line(xml) || !xml->reader->close || xml->reader->close(xml->reader->data));
}

static void on_entity(void *data, const char *name, int is_parameter, const char *value, int length,
		      const char *base, const char *system, const char *public,
		      const char *notation)
{
	struct xml *xml = data;

	note_line(xml);
	check(xml, fail(xml->error, ERROR_INVALID,
			"declares the entity \"%.60s\"; entities are not allowed", name));
}

/* For the encodings of one byte that expat lacks, such as windows-1252. */
static int on_encoding(void *data, const char *name, XML_Encoding *encoding)
{
	iconv_t converter = iconv_open("WCHAR_T", name);

	if ((intptr_t)converter == -1)
		return XML_STATUS_ERROR;
	for (int i = 0; i < 256; i++) {
		char byte = (char)i, *from = &byte;
		wchar_t character = 0;
		char *to = (char *)&character;
		size_t left = 1, room = sizeof(character);

		iconv(converter, &from, &left, &to, &room);
		iconv(converter, NULL, NULL, &to, &room);
		encoding->map[i] = room == 0 ? (int)character : -1;
	}
	iconv_close(converter);
	return XML_STATUS_OK;
}

static bool explain(struct xml *xml, bool at_end)
{
	enum XML_Error cause = XML_GetErrorCode(xml->parser);

	if (xml->failed)
		return false;
	if (cause == XML_ERROR_NO_MEMORY)
		return fail_memory(xml->error);
	if (at_end && (cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN))
		return fail(xml->error, ERROR_INVALID, "the file ends too soon");
	return fail(xml->error, ERROR_INVALID, "not valid XML: %s", XML_ErrorString(cause));
}

static bool parse(struct xml *xml, int fd, const char *path)
{
	const struct xml_reader *reader = xml->reader;
	unsigned long fed = 0, pending = 0;

	for (bool at_end = false; !at_end;) {
		/* Blocks that grow with a long tag keep the time for it linear. */
		size_t wanted = pending > BLOCK_SIZE ? pending : BLOCK_SIZE;
		void *block = XML_GetBuffer(xml->parser, (int)wanted);

		if (!block)
			return fail_memory(xml->error);

		ssize_t size = file_read(fd, path, block, wanted, xml->error);

		if (size < 0 || (reader->may_go_on && !reader->may_go_on(reader->data)))
			return false;
		at_end = size < (ssize_t)wanted;
		if (XML_ParseBuffer(xml->parser, (int)size, at_end) != XML_STATUS_OK)
			return explain(xml, at_end);
		fed += (unsigned long)size;
		pending = fed - (unsigned long)XML_GetCurrentByteIndex64(xml->parser);
		if (pending > MAX_TAG_MIB << 20 && !reader->is_svg)
			return fail(xml->error, ERROR_LIMIT, "a tag is longer than %d MiB",
				    MAX_TAG_MIB);
	}
	return true;
}

bool xml_read(const struct xml_reader *reader, int fd, const char *path, unsigned long *line,
	      struct error *error)
{
	struct xml xml = { reader, error, XML_ParserCreate(NULL), false, *line, line };

	if (!xml.parser)
		return fail_memory(error);
	XML_SetUserData(xml.parser, &xml);
	XML_SetElementHandler(xml.parser, on_open, on_close);
	XML_SetCharacterDataHandler(xml.parser, on_text);
	if (!reader->is_svg)
		XML_SetEntityDeclHandler(xml.parser, on_entity);
	XML_SetUnknownEncodingHandler(xml.parser, on_encoding, NULL);

	bool ok = parse(&xml, fd, path);

	note_line(&xml);
	XML_ParserFree(xml.parser);
	return ok;
}

bool xml_read_file(const struct xml_reader *reader, const char *path, struct error *error)
{
	int fd = file_open(path, error);
	char start[256] = "";
	unsigned long own_line, *line = reader->line ? reader->line : &own_line;

	*line = 1;
	if (fd < 0)
		return false;
	file_read(fd, path, start, sizeof(start) - 1, NULL);

	const char *first = skip_blanks(start);

	for (const char *each = start; each < first; each++)
		*line += *each == '\n';
	lseek(fd, first - start, SEEK_SET);

	bool ok = xml_read(reader, fd, path, line, error);

	close(fd);
	if (!ok)
		error_locate(error, "%s:%lu", path, *line);
	return ok;
}

bool xml_name_is(const char *name, const char *wanted)
{
	const char *colon = strrchr(name, ':');

	return strcasecmp(colon ? colon + 1 : name, wanted) == 0;
}

const char *xml_attribute(const char **attributes, const char *wanted)
{
	while (*attributes && !xml_name_is(*attributes, wanted))
		attributes += 2;
	return *attributes ? attributes[1] : NULL;
}
