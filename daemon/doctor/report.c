#include "doctor/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/text.h"

PRINTF_LIKE(3, 0)
static void print_line(int depth, const char *label, const char *format, va_list arguments)
{
	char text[2048];

	vsnprintf(text, sizeof(text), format, arguments);
	text_make_printable(text);
	printf("%*s%s%s\n", 2 * depth, "", label, text);
}

void report_note(int depth, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_line(depth, "", format, arguments);
	va_end(arguments);
}

void report_fault(struct report *report, const char *format, ...)
{
	va_list arguments;

	report->faults++;
	va_start(arguments, format);
	print_line(1, "FAULT: ", format, arguments);
	va_end(arguments);
}

void report_fix(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_line(2, "fix: ", format, arguments);
	va_end(arguments);
}
