# `make bench-stalls` times how long one request holds the event loop, `make bench-heavy` the cost
# of heavy use, `make bench-pyramids` that of large pyramids and overlays, and `make bench-controls`
# that of labels and controls. `make bench` runs them too, unless given BENCH_FLAGS. ONLY chooses
# cases by their words, TILEPAN_BUILD another daemon, and BENCH_SECONDS how long a pyramid is flung.

TIME_TURNS := $(BUILD)/tests/stalls/time_turns.so

$(TIME_TURNS): tests/stalls/time_turns.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fPIC -shared $(LDFLAGS) -o $@ $<

.PHONY: bench-stalls bench-heavy bench-pyramids bench-controls
bench-stalls: MODULE = bench
bench-heavy: MODULE = heavy
bench-pyramids: MODULE = pyramids
bench-controls: MODULE = controls
bench-stalls bench-heavy: PRELOAD = $(TIME_TURNS)
bench-pyramids: PRELOAD = $(BUILD)/tests/geo/slow_reads.so
bench-stalls bench-heavy bench-pyramids bench-controls:
	@.make/deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(PRELOAD) $(if $(TILEPAN_BUILD),,$(BUILD)/tilepand)
	@TILEPAN_BUILD="$(abspath $(or $(TILEPAN_BUILD),$(BUILD)))" PYTHONPATH=tests \
		$(PYTHON) -m stalls.$(MODULE) $(abspath $(PRELOAD)) $(ONLY)

bench: $(if $(BENCH_FLAGS),,bench-stalls bench-heavy bench-pyramids bench-controls)
test-bench: $(TIME_TURNS)
