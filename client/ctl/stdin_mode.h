/* `tilepanctl -`: a command on each line of standard input, as words or as JSON. */
#pragma once

#include "client/ctl/session.h"

/* Sends every line, and goes on after one that fails. The last replies are left to drain. */
void stdin_mode_run(struct session *session);
