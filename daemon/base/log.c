#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/text.h"

void log_line(const char *format, ...)
{
	char line[2048];
	va_list args;

	va_start(args, format);
	vsnprintf(line, sizeof(line), format, args);
	va_end(args);
	text_make_printable(line);
	fprintf(stderr, "tilepand: %s\n", line);
}
