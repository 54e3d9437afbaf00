# `make bench-stalls` times how long one request holds the event loop, `make bench-heavy` the cost
# of heavy use, and `make bench-pyramids` that of large pyramids and overlays. `make bench` runs
# them too, unless given BENCH_FLAGS. ONLY chooses cases by their words, TILEPAN_BUILD another
# daemon, and BENCH_SECONDS how long a pyramid is flung and zoomed.

TIME_TURNS := $(BUILD)/tests/stalls/time_turns.so

$(TIME_TURNS): tests/stalls/time_turns.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fPIC -shared $(LDFLAGS) -o $@ $<

.PHONY: bench-stalls bench-heavy bench-pyramids
bench-stalls: MODULE = bench
bench-heavy: MODULE = heavy
bench-pyramids: MODULE = pyramids
bench-stalls bench-heavy: PRELOAD = $(TIME_TURNS)
bench-pyramids: PRELOAD = $(BUILD)/tests/geo/slow_reads.so
bench-stalls bench-heavy bench-pyramids:
	@.make/deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(PRELOAD) $(if $(TILEPAN_BUILD),,$(BUILD)/tilepand)
	@TILEPAN_BUILD="$(abspath $(or $(TILEPAN_BUILD),$(BUILD)))" PYTHONPATH=tests \
		$(PYTHON) -m stalls.$(MODULE) $(abspath $(PRELOAD)) $(ONLY)

bench: $(if $(BENCH_FLAGS),,bench-stalls bench-heavy bench-pyramids)
test-bench: $(TIME_TURNS)
