/* One line from a client, parsed and checked: a request, or a batch. Any thread may use these. */
#pragma once

#include "rpc/call.h"

struct message {
	json_t *json;
	size_t length; /* of its line */
	size_t count;
	struct call calls[];
};

/* It fails if the line as a whole is wrong. A member that is wrong is only not valid. */
struct message *message_parse(const char *line, size_t length, struct error *error);
void message_destroy(void *message); /* takes NULL */

/* Fills in why that member is not valid. */
void message_explain(struct message *message, size_t index, struct error *error);
