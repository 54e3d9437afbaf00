/* The whole daemon but its listener, on a tiny headless screen, for the length of one input. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define REQUEST(method, ...) "{\"id\":1,\"method\":\"" method "\",\"params\":" #__VA_ARGS__ "}\n"

/*
 * Loads the map and shows it, has a client send the bytes, and draws a few more frames. Returns
 * false if the map is refused. Aborts if that gives no cause, or if the daemon sends anything but
 * lines of JSON, or does not give back all of the budget.
 * Any number does as `variant`, which picks the pixel format, the rotation and whether it pans.
 */
bool rig_try_map(const char *path, const void *bytes, size_t size, size_t variant);
