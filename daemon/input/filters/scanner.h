/*
 * Tells a barcode or card reader from a person, by how fast one keyboard types. It has no clock.
 *
 * A scan is known only by its fourth character. Until then a character that would move the camera
 * is held back, with the keys that follow it. If a person typed it, it comes out 30 ms later with
 * its own time. Arrows and the other keys that type nothing are never held back.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/clock.h"

/* The largest QR code holds 7089 digits. A longer scan comes in pieces. */
#define MAX_SCAN_LENGTH 8191
#define MAX_DELAYED_KEYS 32

struct key_event {
	unsigned code;
	bool down;
	usec_t time;
	bool scanned; /* it is part of a scan, so it must move nothing */
};

/* To initialise it, set the listener and zero the rest. */
struct scanner {
	struct scanner_listener {
		void (*key)(void *data, struct key_event key); /* every key, in order */
		void (*scan)(void *data, const char *text);    /* ASCII */
		void *data;
	} listener;
	unsigned modifiers; /* a bit for each that is down */

	/* The characters that have each come soon after the one before. */
	char text[MAX_SCAN_LENGTH + 1];
	size_t length;
	size_t typed; /* since the last pause, without Enter and Tab */
	usec_t last_time;
	bool is_scan;
	bool is_incomplete; /* some of its keys were lost */

	struct key_event delayed[MAX_DELAYED_KEYS];
	size_t delayed_count;
};

void scanner_feed(struct scanner *scanner, struct key_event key);

/* When to call scanner_wait() next, or USEC_NEVER. */
usec_t scanner_deadline(const struct scanner *scanner);

/* Tells it that no key has come until this time. USEC_NEVER lets out all that it holds. */
void scanner_wait(struct scanner *scanner, usec_t time);

/* Keys were lost until this time. The rest of a scan must move nothing, and is not reported. */
void scanner_lose_track(struct scanner *scanner, usec_t time);
