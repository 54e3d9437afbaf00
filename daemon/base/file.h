/* Opening the files that clients and maps name. */
#pragma once

#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

#include "base/memory_pool.h"

/* Whether the unit's ProtectHome or PrivateTmp hides this path. */
bool file_is_hidden_from_service(const char *path);

/* Fails, with what that errno means for the path. */
bool file_fail(const char *path, int cause, struct error *error);

/* A descriptor for reading a regular file, or -1. It never opens a pipe or a device. */
int file_open(const char *path, struct error *error);

/* Fills the buffer unless the file ends first. Returns how much it read, or -1. */
ssize_t file_read(int fd, const char *path, void *buffer, size_t size, struct error *error);

/* The same for the start of a file that is not open. */
ssize_t file_peek(const char *path, void *buffer, size_t size, struct error *error);

/* Past the byte order mark and the white space that a text file may start with. */
static inline const char *skip_blanks(const char *text)
{
	text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	return text + strspn(text, " \t\r\n");
}

/* As much as fits of a file in /proc or /sys, without its last line end. Else "". */
const char *file_kernel_text(const char *path, char *text, size_t size);

/* The whole file and a 0 after it, from the pool. */
uint8_t *file_load(struct pool *pool, const char *path, size_t *size, struct error *error);

/*
 * Gives the path of the file that `reference` names inside the file `from`. Maps made on Windows
 * may have backslashes and the wrong letter case. Such a name is found if only one file matches.
 */
bool file_resolve(const char *from, const char *reference, char path[PATH_MAX],
		  struct error *error);
