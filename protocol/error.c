#include "protocol/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text.h"

void error_set(struct error *error, enum error_code code, const char *format, ...)
{
	va_list args;

	if (!error)
		return;
	error->code = code;
	va_start(args, format);
	vsnprintf(error->message, sizeof(error->message), format, args);
	va_end(args);
	text_make_printable(error->message);
}

void error_locate(struct error *error, const char *format, ...)
{
	struct error cause = *error;
	char where[sizeof(error->message) / 2];
	va_list args;

	va_start(args, format);
	vsnprintf(where, sizeof(where), format, args);
	va_end(args);

	/* If the message is too long, its middle is cut, because the cause is at the end. */
	size_t room = sizeof(error->message) - strlen(where) - sizeof(": ...");
	size_t length = strlen(cause.message), cut = length > room ? length - room : 0;

	error_set(error, cause.code, "%s: %s%s", where, cut ? "..." : "", cause.message + cut);
}
