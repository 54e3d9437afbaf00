/* Finds the processes that have a card open. Only debugfs could say which is the DRM master. */
#pragma once

#include <stdbool.h>

struct card_users {
	char names[512]; /* "Xorg (pid 612), systemd-logind (pid 400)"; empty if none was found */
	bool guessed;	 /* from process names: only root sees other users' descriptors */
	bool is_tilepand;
};

struct card_users card_users_of(const char *card_path);
