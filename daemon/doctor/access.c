/* Checks the current user, and suggests how to get access to a file. */
#include <glib.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "doctor/report.h"

static bool is_in(const struct group *group)
{
	return getegid() == group->gr_gid || group_member(group->gr_gid);
}

/* Groups are assigned at login, so a session can lack a group that its user has joined since. */
static bool has_joined(const struct group *group)
{
	const struct passwd *user = getpwuid(geteuid());

	return user && g_strv_contains((const char *const *)group->gr_mem, user->pw_name);
}

void examine_user(struct report *report)
{
	static const struct {
		const char *name, *purpose;
	} groups[] = {
		{ "video", "displays" },
		{ "input", "touch, mice and keys" },
		{ "tilepan", "the service's socket" },
	};
	const struct passwd *user = getpwuid(geteuid());

	report_note(1, "%s (uid %u)", user ? user->pw_name : "nameless", geteuid());
	if (geteuid() == 0) {
		report_note(1, "root needs no groups; run this without sudo to examine your own");
		return;
	}
	for (size_t i = 0; i < LENGTH(groups); i++) {
		const struct group *group = getgrnam(groups[i].name);

		report_note(1, "group %s, for %s: %s", groups[i].name, groups[i].purpose,
			    !group		? "there is no such group"
			    : is_in(group)	? "a member"
			    : has_joined(group) ? "a member from the next login"
						: "not a member");
	}
}

void suggest_access(const char *path, const char *usual_group)
{
	struct stat file;

	if (stat(path, &file) < 0) {
		report_fix("let this user into the folders above it (namei -l shows them), or use "
			   "sudo");
		return;
	}

	const struct group *group = getgrgid(file.st_gid);
	bool group_may = group && file.st_gid != 0 && (file.st_mode & 0060) == 0060;

	report_note(2, "%s has mode %04o and the group %s", path, file.st_mode & 07777,
		    group ? group->gr_name : "of no name");
	if (!group_may)
		report_fix("give it mode 0660 and the group %s, or use sudo%s", usual_group,
			   S_ISCHR(file.st_mode) ? "; udev does so: sudo udevadm trigger" : "");
	else if (is_in(group))
		report_fix(
			"the group is right, so a sandbox or container forbids it: allow it there");
	else if (has_joined(group))
		report_fix("log out and in again, for the group %s to take effect", group->gr_name);
	else
		report_fix("sudo usermod -aG %s \"$USER\", then log out and in again",
			   group->gr_name);
}
