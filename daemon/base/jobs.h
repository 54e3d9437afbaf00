/*
 * A thread that does slow jobs in order, on data that nobody else touches meanwhile. It has a lower
 * priority than the event loop.
 */
#pragma once

#include <stdatomic.h>
#include <sys/queue.h>
#include <systemd/sd-event.h>

#include "protocol/error.h"

/* The first member of a struct that holds the job's input and result. */
struct job {
	/* On the worker. It should give up soon once `*cancelled` is set. */
	void (*run)(struct job *job, const atomic_bool *cancelled);
	/* Then on the event loop, unless the worker is destroyed first. May be NULL. */
	void (*finish)(struct job *job);
	/* Last, and always. */
	void (*destroy)(struct job *job);
	STAILQ_ENTRY(job) link;
};

struct worker;

struct worker *worker_create(sd_event *loop, struct error *error);
void worker_destroy(struct worker *worker);

void worker_submit(struct worker *worker, struct job *job);
