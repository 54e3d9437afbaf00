#include "map/formats/tiled/json_file.h"

#include <unistd.h>

#include "protocol/json_guard.h"

/* The most memory that jansson and its guard need for this text. It can be 100 times the length. */
static size_t tree_size(const char *text, size_t length)
{
	size_t size = 2 * length;

	for (size_t i = 0; i < length; i++) {
		if (text[i] == ',' || text[i] == ':')
			size += 80;
		else if (text[i] == '{' || text[i] == '[')
			size += 288;
	}
	return size;
}

static size_t read_block(void *block, size_t room, void *data)
{
	struct json_file *file = data;
	struct reader *reader = file->reader;
	ssize_t length = json_layer_data_filter(&file->filter, reader, block, room);
	size_t size = length > 0 ? tree_size(block, (size_t)length) : 0;

	file->failed = length < 0 || !budget_take(reader->scratch.budget, size, reader->error);
	if (file->failed)
		return (size_t)-1;
	file->borrowed += size;
	return (size_t)length;
}

struct parsing {
	struct json_file *file;
	json_error_t why;
};

static void *parse(void *data)
{
	struct parsing *parsing = data;

	return json_load_callback(read_block, parsing->file, JSON_REJECT_DUPLICATES, &parsing->why);
}

bool json_file_parse(struct json_file *file, struct reader *reader, int fd)
{
	struct parsing parsing = { .file = file };
	const json_error_t *why = &parsing.why;
	void *root;

	*file = (struct json_file){ .reader = reader,
				    .filter = { .fd = fd, .at = lseek(fd, 0, SEEK_CUR) } };

	bool had_memory = json_guard(parse, &parsing, &root);

	file->root = root;
	if (file->root && !file->failed)
		return true;
	if (!had_memory)
		(void)fail_memory(reader->error);
	else if (!file->failed && json_error_code(why) == json_error_premature_end_of_input)
		error_set(reader->error, ERROR_INVALID, "the file ends too soon");
	else if (!file->failed)
		error_set(reader->error, ERROR_INVALID, "not valid JSON: %s", why->text);
	error_locate(reader->error, "%s:%d", reader->path, MAX(why->line, 1));
	return false;
}

void json_file_clear(struct json_file *file)
{
	json_decref(file->root);
	budget_give(file->reader->scratch.budget, file->borrowed);
}
