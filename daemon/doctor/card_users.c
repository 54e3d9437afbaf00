/* Finds the processes that have a card open. Only debugfs could say which is the DRM master. */
#include <dirent.h>
#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "doctor/report.h"

static const char *const known_holders[] = {
	"tilepand", "Xorg",    "gnome-shell", "kwin_wayland", "weston",	   "sway",
	"labwc",    "wayfire", "cage",	      "kodi.bin",     "plymouthd", NULL,
};

/* Compares the text of the links, because stat() would hang on a dead network mount. */
static bool leads_to(DIR *descriptors, const char *node)
{
	for (const struct dirent *entry; (entry = readdir(descriptors));) {
		char target[PATH_MAX] = "";

		if (readlinkat(dirfd(descriptors), entry->d_name, target, sizeof(target) - 1) > 0 &&
		    strcmp(target, node) == 0)
			return true;
	}
	return false;
}

static void add(struct card_users *users, const char *name, long pid)
{
	size_t used = strlen(users->names);

	snprintf(users->names + used, sizeof(users->names) - used, "%s%s (pid %ld)",
		 used ? ", " : "", name, pid);
	users->is_tilepand |= strcmp(name, "tilepand") == 0;
}

struct card_users card_users_of(const char *card_path)
{
	struct card_users seen = { 0 }, guessed = { .guessed = true };
	char resolved[PATH_MAX];
	const char *node = realpath(card_path, resolved) ? resolved : card_path;
	DIR *processes = opendir("/proc");

	if (!processes)
		return seen;
	for (const struct dirent *entry; (entry = readdir(processes));) {
		long pid = strtol(entry->d_name, NULL, 10);
		g_autofree char *comm = NULL;
		char path[64];

		if (pid <= 0 || pid == getpid())
			continue;
		snprintf(path, sizeof(path), "/proc/%ld/comm", pid);
		if (g_file_get_contents(path, &comm, NULL, NULL))
			comm[strcspn(comm, "\n")] = '\0';
		snprintf(path, sizeof(path), "/proc/%ld/fd", pid);

		const char *name = comm ? comm : "";
		DIR *descriptors = opendir(path);

		if (descriptors ? leads_to(descriptors, node)
				: g_strv_contains(known_holders, name))
			add(descriptors ? &seen : &guessed, name, pid);
		if (descriptors)
			closedir(descriptors);
	}
	closedir(processes);
	return *seen.names ? seen : guessed;
}
