/* Which processes have a card open. Only debugfs would say which of them is its master. */
#pragma once

#include <stdbool.h>

struct card_users {
	char names[512]; /* "Xorg (pid 612), systemd-logind (pid 400)"; empty if none was found */
	bool guessed;	 /* by their names alone: another user's descriptors are root's to see */
	bool is_tilepand;
};

struct card_users card_users_of(const char *card_path);
