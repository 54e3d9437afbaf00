/*
 * Runs one client's messages, one at a time, and writes the replies. A lone request is treated as a
 * batch of one. What the members need is prepared first, and then they run back to back.
 */
#pragma once

#include "base/jobs.h"
#include "protocol/lines.h"
#include "rpc/message.h"

/* Enough for the usual reply to a change. */
#define USUAL_REPLY ((size_t)8 * 1024)

struct preparation;

/* What the clients are served by. */
struct service {
	struct app *app;
	struct jobs *jobs;
	struct job_series long_lines; /* they are parsed and freed there */

	/* Refuses a message as a whole, before any of it runs, if it would take too long. */
	bool (*admit)(struct session *session, struct error *error);
	/*
	 * Gets the calls from `session->next` on ready, and returns the first that is not. Or it
	 * calls session_wait(), and is then asked again.
	 */
	size_t (*prepare)(struct session *session);
	/* It ends with call_reply() or session_wait(), or fails and changes nothing. */
	bool (*run)(struct call *call, struct error *error);
	/*
	 * Whether a batch has held the event loop so long that a frame may come before its next
	 * call.
	 */
	bool (*must_pause)(struct session *session);
	void (*release)(struct preparation *preparation); /* at the end of a message that has one */

	void (*subscriptions_changed)(struct app *app);
	json_t *(*describe_camera)(const struct app *app); /* for one whose event was dropped */
};

/* Slow work that holds up a client's later requests. */
struct session_wait {
	void *data;
	void (*abandon)(void *data); /* if the client goes; may be NULL */
	/* For work on the event loop itself: does a slice, in each of its turns. May be NULL. */
	void (*proceed)(void *data);
};

struct session {
	struct service *service;
	struct lines *out;
	/* Called when it stops waiting, to have session_continue() called soon. */
	void (*resumed)(struct session *session);

	unsigned events; /* a bit for each event that the client has subscribed to */
	bool broken;	 /* a reply could not be written, so the client must go */

	struct message *message; /* the one being run, or NULL */
	size_t message_size;	 /* as the account of `out` was told */
	size_t next, prepared;	 /* the member to run next, and the first that is not ready */
	struct preparation *preparation; /* the service's, for this message */
	struct session_wait wait;
	struct lines
		result_text; /* of the call in hand, if it is so large that it is written as JSON */
	struct lines batch_reply;

	/* The rest is the service's, for a batch. */
	size_t changes_end; /* the members from here on only read */
	usec_t delay,
		longest_delay; /* of its slow members since it last paused, and of the slowest */
};

extern const struct error no_room_for_request, no_room_for_reply;

static inline bool session_is_waiting(const struct session *session)
{
	return session->wait.data;
}

static inline bool session_is_busy(const struct session *session)
{
	return session->message || session_is_waiting(session);
}

static inline bool session_is_batch(const struct session *session)
{
	return session->message && json_is_array(session->message->json);
}

static inline bool session_can_continue(const struct session *session)
{
	return !session_is_waiting(session) || session->wait.proceed;
}

/* Whether all that is left to do is to wait for something, only to tell the client. */
bool session_can_be_dropped(const struct session *session);

/* Each runs until the message is done, or must wait. */
void session_start(struct session *session, const char *line, size_t length);
void session_continue(struct session *session);

/* Until session_resume(), or for a call that has begun, call_finish(). */
static inline void session_wait(struct session *session, void *data, void (*abandon)(void *data))
{
	session->wait = (struct session_wait){ data, abandon, NULL };
}

void session_resume(struct session *session);

/* Answers a call that has waited: with the error, or if that is NULL with its result. */
void call_finish(struct call *call, const struct error *error);

/* Adds to the call's result, which is then text and not a value. */
bool call_reply_text(struct call *call, const char *json, struct error *error);

/* call_reply() before a change of map, after which nothing may fail: it reserves the memory. */
bool call_reply_ahead(struct call *call, json_t *result, struct error *error);

/* Answers a message that could not be read. */
void session_refuse(struct session *session, const struct error *error);

void session_clear(struct session *session);
