#include "kiosk/request_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"

struct numbers {
	STAILQ_ENTRY(numbers) link;
	size_t offset; /* in the draft */
	size_t count;
	size_t width;	   /* of a row of gids; 0 for places */
	const char *floor; /* of those, or NULL. It follows the values. */
	double values[];
};

static bool resize(struct lines_account *account, size_t from, size_t to)
{
	struct request_writer *writer = (struct request_writer *)account;

	if (to > from)
		return budget_take(writer->pool.budget, to - from, &writer->error);
	budget_give(writer->pool.budget, from - to);
	return true;
}

void writer_init(struct request_writer *writer, struct budget *budget)
{
	*writer = (struct request_writer){ { resize }, .pool.budget = budget };
	writer->draft.account = writer->text.account = &writer->account;
	STAILQ_INIT(&writer->numbers);
}

void writer_clear(struct request_writer *writer)
{
	lines_clear(&writer->draft);
	lines_clear(&writer->text);
	pool_clear(&writer->pool);
}

static void check(struct request_writer *writer, bool ok)
{
	if (!ok && !writer->error.code)
		(void)fail_memory(&writer->error);
	writer->has_failed |= !ok;
}

void writer_add(struct request_writer *writer, const char *json)
{
	while (*json && !writer->has_failed) {
		size_t length = strcspn(json, "\n");

		check(writer, lines_add(&writer->draft, json, length));
		json += length + (json[length] != '\0');
	}
}

void writer_open(struct request_writer *writer, const char *method, json_t *params)
{
	writer_add(writer, "{\"method\":\"");
	writer_add(writer, method);
	writer_add(writer, "\",\"params\":");
	check(writer, params && !writer->has_failed && lines_add_json(&writer->draft, params, ""));
	if (!writer->has_failed)
		lines_truncate(&writer->draft, lines_size(&writer->draft) - strlen("}"));
	json_decref(params);
}

void writer_close(struct request_writer *writer)
{
	check(writer, !writer->has_failed && lines_add_text(&writer->draft, "}}\n"));
}

void writer_request(struct request_writer *writer, const char *method, json_t *params)
{
	writer_open(writer, method, params);
	writer_close(writer);
}

static void *add_numbers(struct request_writer *writer, size_t count, size_t width,
			 const char *floor)
{
	size_t size = count * (width ? sizeof(uint32_t) : sizeof(struct vertex));
	size_t floor_size = floor ? strlen(floor) + 1 : 0;
	struct numbers *numbers =
		writer->has_failed
			? NULL
			: pool_alloc(&writer->pool, 1, sizeof(*numbers) + size + floor_size,
				     &writer->error);

	check(writer, numbers != NULL);
	if (!numbers)
		return NULL;
	*numbers = (struct numbers){ .offset = lines_size(&writer->draft), count, width };
	if (floor)
		numbers->floor = memcpy((char *)numbers->values + size, floor, floor_size);
	STAILQ_INSERT_TAIL(&writer->numbers, numbers, link);
	return numbers->values;
}

struct vertex *writer_add_places(struct request_writer *writer, size_t count, const char *floor)
{
	return add_numbers(writer, count, 0, floor);
}

uint32_t *writer_add_rows(struct request_writer *writer, struct size size)
{
	return add_numbers(writer, (size_t)size.width * (size_t)size.height, (size_t)size.width,
			   NULL);
}

static bool write_places(struct lines *text, const struct numbers *numbers)
{
	const struct vertex *at = (const struct vertex *)numbers->values;
	json_t *floor = numbers->floor ? json_string(numbers->floor) : NULL;
	bool ok = floor || !numbers->floor;
	char place[96];

	for (size_t i = 0; ok && i < numbers->count; i++) {
		snprintf(place, sizeof(place), "%s{\"x\":%.17g,\"y\":%.17g%s", i ? "," : "",
			 at[i].x, at[i].y, floor ? ",\"floor\":" : "}");
		ok = lines_add_text(text, place) && (!floor || lines_add_json(text, floor, "}"));
	}
	json_decref(floor);
	return ok;
}

static bool write_rows(struct lines *text, const struct numbers *numbers)
{
	const uint32_t *gids = (const uint32_t *)numbers->values;
	bool ok = true;
	char gid[16];

	for (size_t i = 0; ok && i < numbers->count; i++) {
		snprintf(gid, sizeof(gid), "%s%u",
			 i == 0		      ? "["
			 : i % numbers->width ? ","
					      : "],[",
			 gids[i]);
		ok = lines_add_text(text, gid);
	}
	return ok && lines_add_text(text, "]");
}

bool writer_finish(struct request_writer *writer)
{
	const struct lines *draft = &writer->draft;
	const struct numbers *numbers;
	size_t done = 0;

	STAILQ_FOREACH(numbers, &writer->numbers, link)
	{
		check(writer,
		      !writer->has_failed &&
			      lines_add(&writer->text, draft->bytes + done,
					numbers->offset - done) &&
			      (numbers->width ? write_rows : write_places)(&writer->text, numbers));
		done = numbers->offset;
	}
	if (!writer->has_failed && done < lines_size(draft))
		check(writer,
		      lines_add(&writer->text, draft->bytes + done, lines_size(draft) - done));
	lines_clear(&writer->draft);
	pool_clear(&writer->pool);
	return !writer->has_failed;
}
