/* The virtual console behind the picture: keeps its text off the display, and follows switches. */
#pragma once

#include <systemd/sd-event.h>

#include "protocol/error.h"

struct console;

/*
 * Takes the console that we were started on, else the one in front. `switched` is called before
 * another console comes to the front, and after ours has come back.
 */
struct console *console_create(sd_event *loop, void (*switched)(void *data, bool in_front),
			       void *data, struct error *error);

/* Restores the console to the state in which it was found. */
void console_destroy(struct console *console);

/* Asks for another console. `switched` follows, if there is one of that number. */
void console_switch(struct console *console, int number);

/* These take no console: the one that we were started on, and the one in front. 0 is none. */
int console_own_number(void);
int console_front_number(void);
