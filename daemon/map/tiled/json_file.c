#include "map/tiled/json_file.h"

#include <unistd.h>

/* What jansson will need for this much text, at most: a tree can take 80 times as much. */
static size_t tree_size(const char *text, size_t length)
{
	size_t size = 2 * length;

	for (size_t i = 0; i < length; i++) {
		if (text[i] == ',' || text[i] == ':')
			size += 48;
		else if (text[i] == '{' || text[i] == '[')
			size += 240;
	}
	return size;
}

static size_t read_block(void *block, size_t room, void *data)
{
	struct json_file *file = data;
	struct reader *reader = file->reader;
	ssize_t length = json_bulk_filter(&file->bulk, reader, block, room);
	size_t size = length > 0 ? tree_size(block, (size_t)length) : 0;

	file->failed = length < 0 || !budget_take(reader->scratch.budget, size, reader->error);
	if (file->failed)
		return (size_t)-1;
	file->borrowed += size;
	return (size_t)length;
}

bool json_file_parse(struct json_file *file, struct reader *reader, int fd)
{
	json_error_t why;

	*file = (struct json_file){ .reader = reader,
				    .bulk = { .fd = fd, .at = lseek(fd, 0, SEEK_CUR) } };
	file->root = json_load_callback(read_block, file, JSON_REJECT_DUPLICATES, &why);
	if (file->root && !file->failed)
		return true;
	if (!file->failed && json_error_code(&why) == json_error_out_of_memory)
		(void)fail_memory(reader->error);
	else if (!file->failed && json_error_code(&why) == json_error_premature_end_of_input)
		error_set(reader->error, ERROR_INVALID, "the file ends too soon");
	else if (!file->failed)
		error_set(reader->error, ERROR_INVALID, "not valid JSON: %s", why.text);
	error_locate(reader->error, "%s:%d", reader->path, MAX(why.line, 1));
	return false;
}

void json_file_clear(struct json_file *file)
{
	json_decref(file->root);
	budget_give(file->reader->scratch.budget, file->borrowed);
}
