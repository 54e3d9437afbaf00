/* Whether this machine has a display that the daemon can take. */
#pragma once

#include "runner.h"

struct display {
	bool found;
	bool pans;
	struct mode mode;
};

/* Starts a daemon to see. */
struct display display_probe(const struct site *site);
