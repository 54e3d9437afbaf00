/* Finds the path of the daemon's socket. */
#pragma once

#include <sys/un.h>

#include "protocol/error.h"

#define ADDRESS_SYSTEM_DIRECTORY "/run/tilepan"
#define ADDRESS_SYSTEM ADDRESS_SYSTEM_DIRECTORY "/tilepan.sock"

struct addresses {
	int count;
	bool named; /* by the caller or by $TILEPAN_SOCKET */
	struct sockaddr_un at[2];
};

/*
 * The sockets that a client tries, in order: `path` if it is not NULL, else $TILEPAN_SOCKET, else
 * the user's own (if there is an $XDG_RUNTIME_DIR) and then the system's.
 */
bool address_list(const char *path, struct addresses *addresses, struct error *error);
