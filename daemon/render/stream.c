#include "render/stream.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

#define LINE 64

/* Less than a vector. A line that gets both kinds of store is slow, so these stream too. */
static void stream_words(uint8_t *to, const uint8_t *from, size_t size)
{
	size_t done = size > 0 ? (uintptr_t)to % 4 : 0;
	int word;

	if (done > 0)
		memcpy(to, from, 2);
	for (; done + 4 <= size; done += 4) {
		memcpy(&word, from + done, 4);
		_mm_stream_si32((int *)(to + done), word);
	}
	if (done < size)
		memcpy(to + done, from + done, 2);
}

static void stream_vector(uint8_t *to, const uint8_t *from)
{
	_mm_stream_si128((__m128i *)to, _mm_loadu_si128((const __m128i *)from));
}

void stream_copy(uint8_t *to, const uint8_t *from, size_t size, const uint8_t *next)
{
	size_t done = -(uintptr_t)to % 16;

	if (done > size)
		done = size;
	stream_words(to, from, done);
	for (; done + LINE <= size; done += LINE) {
		__builtin_prefetch(next + done);
		stream_vector(to + done, from + done);
		stream_vector(to + done + 16, from + done + 16);
		stream_vector(to + done + 32, from + done + 32);
		stream_vector(to + done + 48, from + done + 48);
	}
	for (; done + 16 <= size; done += 16)
		stream_vector(to + done, from + done);
	stream_words(to + done, from + done, size - done);
}

void stream_end(void)
{
	_mm_sfence();
}

#else

/* ARM cores notice a long run of stores by themselves. */
void stream_copy(uint8_t *to, const uint8_t *from, size_t size, const uint8_t *next)
{
	memcpy(to, from, size);
}

void stream_end(void)
{
}

#endif
