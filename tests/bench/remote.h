/* A daemon of the benchmark's own, and a connection to it on which requests can be pipelined. */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

struct remote;

/* Runs this command line, and connects once it listens at `socket_path`. */
struct remote *remote_create(const char *const argv[], const char *socket_path,
			     const char *log_path, struct error *error);

/* Ends the daemon too. */
void remote_destroy(struct remote *remote);

/* The CPU time so far of all the daemon's threads, in the kernel too. Ask when it is idle. */
double remote_cpu_us(const struct remote *remote);

bool remote_resident_mib(const struct remote *remote, double *mib, struct error *error);

/* Adds a request to those that the next call sends. Both take over `params`. */
bool remote_queue(struct remote *remote, const char *method, json_t *params, struct error *error);

/* The same for a batch of one method, with an array of the members' parameters. */
bool remote_queue_batch(struct remote *remote, const char *method, json_t *list,
			struct error *error);

/* This request's result, as a new value. NULL if it, or one queued before it, failed. */
json_t *remote_call(struct remote *remote, const char *method, json_t *params, struct error *error);

/* The same, for a request whose result does not matter. */
bool remote_do(struct remote *remote, const char *method, json_t *params, struct error *error);
