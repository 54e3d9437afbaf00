/* What libFuzzer calls. A target runs in a folder of its own, which seeds.py has furnished. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns 0, or -1 to keep the input out of the corpus. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
