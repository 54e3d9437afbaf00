# `make bench-stalls` times how long one request holds the event loop, and `make bench-heavy` the
# cost of heavy use. `make bench` runs them too, unless given BENCH_FLAGS. ONLY chooses cases by
# their words, and TILEPAN_BUILD another daemon.

TIME_TURNS := $(BUILD)/tests/stalls/time_turns.so

$(TIME_TURNS): tests/stalls/time_turns.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fPIC -shared $(LDFLAGS) -o $@ $<

.PHONY: bench-stalls bench-heavy
bench-stalls: MODULE = bench
bench-heavy: MODULE = heavy
bench-stalls bench-heavy:
	@.make/deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(TIME_TURNS) $(if $(TILEPAN_BUILD),,$(BUILD)/tilepand)
	@TILEPAN_BUILD="$(abspath $(or $(TILEPAN_BUILD),$(BUILD)))" PYTHONPATH=tests \
		$(PYTHON) -m stalls.$(MODULE) $(abspath $(TIME_TURNS)) $(ONLY)

bench: $(if $(BENCH_FLAGS),,bench-stalls bench-heavy)
test-bench: $(TIME_TURNS)
