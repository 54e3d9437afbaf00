/* Keeps an item's `request` up to date: see struct item_common. */
#pragma once

#include "commands/handlers.h"

/* Adds the old one, which may be NULL, with the call's changes, and a 0. False without memory. */
bool item_request_write(struct lines *out, const struct item_kind *kind, const char *old,
			const struct call *call);
