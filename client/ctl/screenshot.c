/* The daemon writes no files, so the client saves its pictures. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/ctl/print.h"
#include "protocol/base64.h"

static bool write_file(const char *path, const uint8_t *bytes, size_t size, struct error *error)
{
	/* Standard output is checked as a whole, when it is flushed. */
	if (strcmp(path, SCREENSHOT_STDOUT) == 0) {
		fwrite(bytes, 1, size, stdout);
		return true;
	}

	FILE *file = fopen(path, "we");
	bool written = file && fwrite(bytes, 1, size, file) == size;

	if (file && fclose(file) != 0)
		written = false;
	return written ||
	       fail(error, ERROR_UNREADABLE, "cannot write %s: %s", path, strerror(errno));
}

bool screenshot_save(json_t *result, json_t *file, struct error *error)
{
	const json_t *png = json_object_get(result, "png");
	size_t length = json_string_length(png);
	struct base64_decoder decoder = { 0 };
	uint8_t *bytes = malloc(length + 1);
	size_t size;
	bool written;

	if (!bytes)
		return fail_memory(error);
	if (length > 0 && base64_decode(&decoder, json_string_value(png), length, bytes, &size))
		written = write_file(json_string_value(file), bytes, size, error);
	else
		written = fail(error, ERROR_INTERNAL, "the daemon's reply holds no picture");
	free(bytes);
	json_object_del(result, "png");
	return written && (json_object_set(result, "file", file) == 0 || fail_memory(error));
}
