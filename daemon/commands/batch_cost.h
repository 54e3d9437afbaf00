/*
 * A batch holds the event loop from its first change to its last. Most members cost little, but
 * some cost in step with the scene, and this adds those up beforehand.
 */
#pragma once

#include "rpc/session.h"

/* The members after a batch's last change may hold the loop for this long at a time. */
#define BATCH_READING_TIME (50 * USEC_PER_MSEC)

/* Fails if the first `count` calls of the message would hold the loop for too long. */
bool batch_cost_check(const struct message *message, size_t count, struct error *error);
