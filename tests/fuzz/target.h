/* What libFuzzer calls. A target runs in a folder of its own, which seeds.py has filled. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns 0, or -1 to keep the input out of the corpus. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each returns the new size. The first is libFuzzer's own. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *host, size_t host_size, const uint8_t *donor,
				 size_t donor_size, uint8_t *out, size_t room, unsigned seed);
