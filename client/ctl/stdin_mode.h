/* `tilepanctl -`: a command on each line of standard input, as words or as JSON. */
#pragma once

#include "client/ctl/session.h"

/* Sends every line, even after one fails. Call session_drain() to get the last replies. */
void stdin_mode_run(struct session *session);
