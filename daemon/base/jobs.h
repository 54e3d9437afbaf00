/*
 * One pool of threads for all slow work, so that the event loop never waits. They have a lower
 * priority than the loop. Call these functions on the loop only.
 */
#pragma once

#include <stdatomic.h>
#include <sys/queue.h>
#include <systemd/sd-event.h>

#include "protocol/error.h"

#define JOBS_MAX_THREADS 8

/* Jobs start in this order, and those of one priority in the order that they came. */
enum job_priority {
	JOB_FOR_FRAME,	 /* the picture lacks something until it is done */
	JOB_FOR_REQUEST, /* a client waits for it */
	JOB_CONTINUED,	 /* a further slice of long work */
	JOB_PRIORITIES,
};

/* The jobs of a series have one priority, and run one at a time. Starts as all zeroes. */
struct job_series {
	bool is_busy;		 /* one of them is waiting for a thread, or running */
	TAILQ_HEAD(, job) later; /* the others, while that is so */
};

/* The first member of a struct that holds the job's input and result. */
struct job {
	/*
	 * On a worker, with data that nobody else changes. It should end soon if it is cancelled.
	 */
	void (*run)(struct job *job);
	/* Then on the loop, even if it was cancelled and never ran. It may free or resubmit it. */
	void (*done)(struct job *job);
	enum job_priority priority;
	struct job_series *series; /* or NULL */
	atomic_bool cancelled;
	TAILQ_ENTRY(job) link;
};

/* For whoever waits for several jobs, or for another's. It may remove itself, but no other. */
struct job_watch {
	/* Some jobs are done; or with `is_stopping`, no more will run. */
	void (*notify)(struct job_watch *watch, bool is_stopping);
	struct jobs *jobs; /* NULL while it does not watch */
	TAILQ_ENTRY(job_watch) link;
};

struct jobs *jobs_create(sd_event *loop, struct error *error);
/* Cancels all jobs, and returns when each has had its `done`. None may be submitted afterwards. */
void jobs_destroy(struct jobs *jobs);

/* It is 0 once they are being destroyed. */
int jobs_thread_count(const struct jobs *jobs);

void jobs_submit(struct jobs *jobs, struct job *job);

/* It takes a struct that starts with a job too, and so serves as a callback. */
static inline void job_cancel(void *job)
{
	((struct job *)job)->cancelled = true;
}

/*
 * Runs `call` on the loop, with a `share` of 0. Meanwhile up to that many threads that are free run
 * it too, with shares from 1. It returns when they all have, so none may wait for the loop.
 */
void jobs_share(struct jobs *jobs, int helpers, void (*call)(void *data, int share), void *data);

/* Has `destroy` called on a worker, for something that takes long to free. */
void jobs_dispose(struct jobs *jobs, struct job_series *series, void (*destroy)(void *thing),
		  void *thing);

/*
 * The one function that a worker may call too. It waits until the loop has run `call`, and returns
 * its result; or false if the jobs are being destroyed.
 */
bool jobs_call_on_loop(struct jobs *jobs, bool (*call)(void *data), void *data);

void jobs_watch(struct jobs *jobs, struct job_watch *watch);
void jobs_unwatch(struct job_watch *watch); /* takes one that is not watching too */
