# `make bench` times scrolling. `make test-bench` only checks that every runner draws the same.
# BENCH_FLAGS chooses a part (--paced, --targets, --table) or a scene (--scene NAME).

BENCH := $(BUILD)/tests/bench/bench
BENCH_PACKAGES := sdl2 pixman-1
BENCH_OBJECTS := $(call objects,$(wildcard tests/bench/*.c))

$(BENCH_OBJECTS): PART_FLAGS = $(DAEMON_CPPFLAGS) $(call package_cflags,$(BENCH_PACKAGES))

$(BENCH): $(BENCH_OBJECTS) $(BUILD)/daemon.a
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(call package_libs,$(BENCH_PACKAGES)) $(DAEMON_LIBS)

.PHONY: bench test-bench
bench:
	@.make/deps build bench
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BENCH) $(BUILD)/tilepand
	@$(BENCH) $(BENCH_FLAGS) $(BUILD)/tilepand $(BUILD)/tests/bench

test-bench: $(BENCH) $(BUILD)/tilepand
	$(BENCH) --check $(BUILD)/tilepand $(BUILD)/tests/bench
