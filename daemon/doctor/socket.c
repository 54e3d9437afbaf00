/* The sockets that a client would try, and the one that the daemon would make. */
#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "doctor/report.h"
#include "protocol/address.h"

/*
 * Returns the errno of connecting. A real connection would have systemd start the service, so this
 * is a datagram's, which a live stream socket refuses with EPROTOTYPE.
 */
static int knock(const struct sockaddr_un *address)
{
	int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);

	if (fd < 0)
		return errno;

	int cause = connect(fd, (const struct sockaddr *)address, sizeof(*address)) < 0 ? errno : 0;

	close(fd);
	return cause;
}

/* Returns whether nothing is there. */
static bool examine_address(struct chart *chart, const struct sockaddr_un *address)
{
	const char *path = address->sun_path;
	int cause = knock(address);
	struct stat file;

	if (cause == ENOENT) {
		chart_note(1, "%s: absent, so no daemon is listening there", path);
	} else if (cause == EPROTOTYPE) {
		chart_note(1, "%s: live, and this user may connect", path);
	} else if (stat(path, &file) == 0 && !S_ISSOCK(file.st_mode)) {
		chart_fault(chart, "%s is not a socket", path);
		chart_fix("move it away, or name another path with --socket");
	} else if (cause == ECONNREFUSED) {
		chart_fault(chart, "%s is stale: the daemon that made it has died", path);
		chart_fix("start tilepand, which replaces it");
	} else if (cause == EACCES) {
		chart_fault(chart, "this user may not connect to %s", path);
		prescribe_access(path, "tilepan");
	} else {
		chart_fault(chart, "%s: %s", path,
			    cause ? strerror(cause) : "it is another program's");
		chart_fix("name another path with --socket");
	}
	return cause == ENOENT;
}

static void examine_folder(struct chart *chart, struct sockaddr_un address, bool named)
{
	char *folder = dirname(address.sun_path);

	/* The daemon makes the system's folder itself. */
	if (!named && strcmp(folder, ADDRESS_SYSTEM_DIRECTORY) == 0 && access(folder, F_OK) < 0)
		folder = dirname(folder);
	if (access(folder, W_OK | X_OK) == 0)
		return;
	chart_fault(chart, "tilepand cannot make its socket in %s: %s", folder, strerror(errno));
	chart_fix("name one with --socket, in a folder that exists and that this user may write");
}

void examine_socket(struct chart *chart)
{
	struct addresses addresses;
	struct error error;
	bool all_absent = true;

	if (!address_list(chart->patient->socket, &addresses, &error)) {
		chart_fault(chart, "%s", error.message);
		chart_fix("name another path with --socket");
		return;
	}
	for (int i = 0; i < addresses.count; i++)
		all_absent &= examine_address(chart, &addresses.at[i]);
	if (all_absent)
		examine_folder(chart, addresses.at[geteuid() == 0 ? addresses.count - 1 : 0],
			       addresses.named);
}
