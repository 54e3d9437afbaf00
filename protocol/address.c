#include "protocol/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

static bool add(struct addresses *addresses, const char *path, const char *suffix,
		struct error *error)
{
	struct sockaddr_un *address = &addresses->at[addresses->count++];
	size_t room = sizeof(address->sun_path);

	address->sun_family = AF_UNIX;
	if ((size_t)snprintf(address->sun_path, room, "%s%s", path, suffix) >= room)
		return fail(error, ERROR_LIMIT, "%s%s: a socket's path can have at most %zu bytes",
			    path, suffix, room - 1);
	return true;
}

static const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}

bool address_list(const char *path, struct addresses *addresses, struct error *error)
{
	const char *runtime = variable("XDG_RUNTIME_DIR");

	if (path && !*path)
		return fail(error, ERROR_PARAMS, "the socket's path is empty");
	if (!path)
		path = variable("TILEPAN_SOCKET");
	*addresses = (struct addresses){ .named = path != NULL };
	if (path)
		return add(addresses, path, "", error);
	if (runtime && !add(addresses, runtime, "/tilepan.sock", error))
		return false;
	return add(addresses, ADDRESS_SYSTEM, "", error);
}
