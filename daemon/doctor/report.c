#include "doctor/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/text.h"

void report_line(int depth, const char *label, const char *format, ...)
{
	char text[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	text_make_printable(text);
	printf("%*s%s%s\n", 2 * depth, "", label, text);
}
