/* Most changes of bytes only break the syntax. These keep it, and so get past the parsers. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"
#include "target.h"

struct span {
	size_t start, end;
};

static const char *const numbers[] = {
	"0",	      "1",	    "2",	  "3",		 "-1",	       "7",
	"17",	      "33",	    "45",	  "-90",	 "255",	       "1000",
	"4096",	      "32767",	    "-32768",	  "65536",	 "1000000",    "-1000000",
	"16777216",   "268435455",  "536870912",  "1000000000",	 "-999999999", "2000000000",
	"2147483647", "2147483657", "4294967295", "-2147483648", "0.5",	       "0.1",
	"0.001",      "0.0001",	    "1e-30",	  "1e18",	 "-1e308",     "63.9",
	"1e13",	      "-1e13",	    "1e-9",	  "85.0511",	 "90",	       "180",
	"-180",	      "360",	    "30",	  "1073741824",
};

static bool is_of_number(uint8_t byte)
{
	return isdigit(byte) || byte == '-' || byte == '.';
}

static bool is_of_line(uint8_t byte)
{
	return byte != '\n';
}

static struct span run_around(const uint8_t *data, size_t size, size_t at, bool (*holds)(uint8_t))
{
	struct span span = { at, at };

	while (span.start > 0 && holds(data[span.start - 1]))
		span.start--;
	while (span.end < size && holds(data[span.end]))
		span.end++;
	return span;
}

static size_t replace(uint8_t *data, size_t size, size_t room, struct span old, const void *text,
		      size_t length)
{
	size_t rest = size - old.end;

	if (old.start + length + rest > room)
		return size;
	memmove(data + old.start + length, data + old.end, rest);
	memcpy(data + old.start, text, length);
	return old.start + length + rest;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
	const char *number = numbers[(size_t)rand_r(&seed) % LENGTH(numbers)];
	size_t at = size ? (size_t)rand_r(&seed) % size : 0;

	while (at < size && !isdigit(data[at]))
		at++;
	if (at == size || rand_r(&seed) % 3 == 0)
		return LLVMFuzzerMutate(data, size, room);
	return replace(data, size, room, run_around(data, size, at, is_of_number), number,
		       strlen(number));
}

/* Puts a line of the donor between two of the host's. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *host, size_t host_size, const uint8_t *donor,
				 size_t donor_size, uint8_t *out, size_t room, unsigned seed)
{
	if (host_size > room || donor_size == 0)
		return 0;

	size_t at = run_around(host, host_size, (size_t)rand_r(&seed) % (host_size + 1), is_of_line)
			    .start;
	struct span line =
		run_around(donor, donor_size, (size_t)rand_r(&seed) % donor_size, is_of_line);

	memcpy(out, host, host_size);
	return replace(out, host_size, room, (struct span){ at, at }, donor + line.start,
		       MIN(line.end + 1, donor_size) - line.start);
}
