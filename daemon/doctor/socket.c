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
 * Returns the errno of connecting. A real connection would make systemd start the service, so this
 * uses a datagram socket, which a live stream socket refuses with EPROTOTYPE.
 */
static int try_connect(const struct sockaddr_un *address)
{
	int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);

	if (fd < 0)
		return errno;

	int cause = connect(fd, (const struct sockaddr *)address, sizeof(*address)) < 0 ? errno : 0;

	close(fd);
	return cause;
}

/* Returns true if nothing exists at that address. */
static bool examine_address(struct report *report, const struct sockaddr_un *address)
{
	const char *path = address->sun_path;
	int cause = try_connect(address);
	struct stat file;

	if (cause == ENOENT) {
		report_note(1, "%s: absent, so no daemon is listening there", path);
	} else if (cause == EPROTOTYPE) {
		report_note(1, "%s: live, and this user may connect", path);
	} else if (stat(path, &file) == 0 && !S_ISSOCK(file.st_mode)) {
		report_fault(report, "%s is not a socket", path);
		report_fix("move it away, or name another path with --socket");
	} else if (cause == ECONNREFUSED) {
		report_fault(report, "%s is stale: the daemon that made it has died", path);
		report_fix("start tilepand, which replaces it");
	} else if (cause == EACCES) {
		report_fault(report, "this user may not connect to %s", path);
		suggest_access(path, "tilepan");
	} else {
		report_fault(report, "%s: %s", path,
			     cause ? strerror(cause) : "it is another program's");
		report_fix("name another path with --socket");
	}
	return cause == ENOENT;
}

static void examine_folder(struct report *report, struct sockaddr_un address, bool named)
{
	char *folder = dirname(address.sun_path);

	/* The daemon makes the system's folder itself. */
	if (!named && strcmp(folder, ADDRESS_SYSTEM_DIRECTORY) == 0 && access(folder, F_OK) < 0)
		folder = dirname(folder);
	if (access(folder, W_OK | X_OK) == 0)
		return;
	report_fault(report, "tilepand cannot make its socket in %s: %s", folder, strerror(errno));
	report_fix("name one with --socket, in a folder that exists and that this user may write");
}

void examine_socket(struct report *report)
{
	struct addresses addresses;
	struct error error;
	bool all_absent = true;

	if (!address_list(report->config->socket, &addresses, &error)) {
		report_fault(report, "%s", error.message);
		report_fix("name another path with --socket");
		return;
	}
	for (int i = 0; i < addresses.count; i++)
		all_absent &= examine_address(report, &addresses.at[i]);
	if (all_absent)
		examine_folder(report, addresses.at[geteuid() == 0 ? addresses.count - 1 : 0],
			       addresses.named);
}
