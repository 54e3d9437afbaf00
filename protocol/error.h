/* The one way to fail: a code for programs and a sentence for people. */
#pragma once

#include <stdbool.h>

enum error_code {
	ERROR_PARSE = -32700,
	ERROR_REQUEST = -32600,
	ERROR_METHOD = -32601,
	ERROR_PARAMS = -32602,
	ERROR_INTERNAL = -32603,
	ERROR_UNREADABLE = 1,
	ERROR_INVALID = 2,
	ERROR_NO_SUCH = 3,
	ERROR_LIMIT = 4,
	ERROR_NOT_NOW = 5,
};

struct error {
	enum error_code code;
	/* Always valid UTF-8 without control characters, whatever text went into it. */
	char message[1024];
};

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* `error` may be NULL, and so may that of a function that only passes it on to this. */
void error_set(struct error *error, enum error_code code, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Puts "where: " before the sentence, for a caller that knows the place but not the cause. */
void error_locate(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return fail(error, code, ...)`. */
#define fail(...) (error_set(__VA_ARGS__), false)
#define fail_memory(error) fail(error, ERROR_LIMIT, "out of memory")

/* The same for a function that returns a pointer. */
#define fail_null(...) (error_set(__VA_ARGS__), NULL)
#define no_memory(error) fail_null(error, ERROR_LIMIT, "out of memory")
