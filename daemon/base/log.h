/* The log: lines on stderr, with whatever could steer a terminal taken out. */
#pragma once

#include "protocol/error.h"

void log_line(const char *format, ...) PRINTF_LIKE(1, 2);
