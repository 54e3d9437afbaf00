# `make bench` times scrolling. `make test-bench` only checks that every runner draws the same.

BENCH := $(BUILD)/tests/bench/bench
BENCH_PACKAGES := sdl2 pixman-1 spng jansson
BENCH_OBJECTS := $(call objects,$(wildcard tests/bench/*.c))

$(BENCH_OBJECTS): PART_FLAGS = -Idaemon $(call package_cflags,$(BENCH_PACKAGES))

$(BENCH): $(BENCH_OBJECTS) $(PROTOCOL_OBJECTS)
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(call package_libs,$(BENCH_PACKAGES)) -lm

.PHONY: bench test-bench
bench:
	@.make/deps build bench
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BENCH) $(BUILD)/tilepand
	@$(BENCH) $(BUILD)/tilepand $(BUILD)/tests/bench

test-bench: $(BENCH) $(BUILD)/tilepand
	$(BENCH) --check $(BUILD)/tilepand $(BUILD)/tests/bench
