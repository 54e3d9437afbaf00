/* Reads a JSON file as a tree, within the memory limit. */
#include <unistd.h>

#include "map/formats/tiled/json_layer_data.h"
#include "protocol/json_guard.h"

struct json_file {
	struct reader *reader;
	struct json_layer_data filter;
	size_t borrowed; /* from the budget */
	bool failed;
	json_error_t why;
};

static size_t read_block(void *block, size_t room, void *data)
{
	struct json_file *file = data;
	struct reader *reader = file->reader;
	ssize_t length = json_layer_data_filter(&file->filter, reader, block, room);
	size_t size = length > 0 ? json_guard_tree_size(block, (size_t)length) : 0;

	file->failed = length < 0 || !budget_take(reader->scratch.budget, size, reader->error);
	if (file->failed)
		return (size_t)-1;
	file->borrowed += size;
	return (size_t)length;
}

static void *parse(void *data)
{
	struct json_file *file = data;

	return json_load_callback(read_block, file, JSON_REJECT_DUPLICATES, &file->why);
}

static void explain(const struct json_file *file, bool had_memory, struct error *error)
{
	if (!had_memory)
		(void)fail_memory(error);
	else if (!file->failed && json_error_code(&file->why) == json_error_premature_end_of_input)
		error_set(error, ERROR_INVALID, "the file ends too soon");
	else if (!file->failed)
		error_set(error, ERROR_INVALID, "not valid JSON: %s", file->why.text);
	file->reader->file->line = (unsigned long)MAX(file->why.line, 1);
}

bool json_read(struct reader *reader)
{
	int fd = reader->file->fd;
	struct json_file file = { reader, .filter = { .fd = fd, .at = lseek(fd, 0, SEEK_CUR) } };
	void *root;
	bool had_memory = json_guard(parse, &file, &root);
	bool parsed = root && !file.failed;
	bool ok = parsed && json_emit_root(reader, root);

	if (!parsed)
		explain(&file, had_memory, reader->error);
	json_decref(root);
	budget_give(reader->scratch.budget, file.borrowed);
	return ok;
}
