/*
 * Runs one client's messages, one at a time, and writes the replies. A lone request is treated as a
 * batch of one: its map, if it needs one, is loaded first, and then the members run back to back.
 */
#pragma once

#include "protocol/lines.h"
#include "rpc/call.h"

struct session {
	struct control *control;
	struct lines *out;
	/* Called when it stops waiting, to have session_continue() called soon. */
	void (*resumed)(void *data);
	void *data;

	unsigned events; /* a bit for each event that the client has subscribed to */
	bool broken;	 /* a reply could not be written, so the client must go */

	json_t *message; /* the one being run, or NULL */
	size_t next;	 /* the member to run next */
	struct lines batch_reply;
	struct call call;
};

static inline bool session_is_busy(const struct session *session)
{
	return session->message != NULL;
}

static inline bool session_is_batch(const struct session *session)
{
	return json_is_array(session->message);
}

/* For something slow. */
static inline bool session_is_waiting(const struct session *session)
{
	return session->call.waiting;
}

static inline bool session_can_continue(const struct session *session)
{
	return !session_is_waiting(session) || session->call.proceed;
}

/* Whether all that is left to do is to wait for something, only to tell the client. */
bool session_can_be_dropped(const struct session *session);

/* Each runs until the message is done, or must wait. */
void session_start(struct session *session, const char *line, size_t length);
void session_continue(struct session *session);

/* Makes room for that much more of replies. */
bool session_reserve(struct session *session, size_t size);

/* Answers the current call: with the error, or if that is NULL with its result. */
void session_answer(struct session *session, const struct error *error);

/* Answers a message that could not be read. */
void session_refuse(struct session *session, const struct error *error);

void session_clear(struct session *session);
