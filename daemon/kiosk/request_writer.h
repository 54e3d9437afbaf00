/*
 * Writes requests as lines of JSON, in two passes. The first is quick, since it only copies places
 * and gids. The second turns those into text, and any thread may do it.
 */
#pragma once

#include "base/box.h"
#include "base/memory_pool.h"
#include "protocol/lines.h"

struct request_writer {
	struct lines_account account;
	struct pool pool;
	struct lines draft, text;
	STAILQ_HEAD(, numbers) numbers;
	bool has_failed; /* then nothing more is written, and the error says why */
	struct error error;
};

void writer_init(struct request_writer *writer, struct budget *budget);
void writer_clear(struct request_writer *writer);

/* Takes over the parameters. NULL, from a builder that had no memory, fails. */
void writer_request(struct request_writer *writer, const char *method, json_t *params);

/* The same in parts. The second adds JSON text to the parameters, without its line ends. */
void writer_open(struct request_writer *writer, const char *method, json_t *params);
void writer_add(struct request_writer *writer, const char *json);
void writer_close(struct request_writer *writer);

/* Each adds values between commas, and returns room to put them in; or NULL. */
struct vertex *writer_add_places(struct request_writer *writer, size_t count, const char *floor);
uint32_t *writer_add_rows(struct request_writer *writer, struct size size);

/* The second pass, which fills `text`. */
bool writer_finish(struct request_writer *writer);
