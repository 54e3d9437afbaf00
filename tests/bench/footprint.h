/* What the daemon takes to show the demo: memory, and the time to start. */
#pragma once

#include "runner.h"

bool footprint_measure(const struct site *site, struct error *error);
