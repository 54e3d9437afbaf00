# The benchmarks that drive the daemon from Python: see docs/benchmarks.md. `make bench` runs them too,
# unless given BENCH_FLAGS. ONLY chooses cases by their words, TILEPAN_BUILD another daemon, and
# BENCH_SECONDS how long a pyramid is flung.

TIME_TURNS := $(BUILD)/tests/stalls/time_turns.so
SCRIPTED_BENCHES := $(addprefix bench-,stalls heavy pyramids controls plans kiosk late)

$(TIME_TURNS): tests/stalls/time_turns.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fPIC -shared $(LDFLAGS) -o $@ $<

.PHONY: $(SCRIPTED_BENCHES)
bench-stalls bench-heavy: PRELOAD = $(TIME_TURNS)
# These time the loop's thread, which must then do all the painting: of a redraw and of a stall.
bench-stalls bench-heavy: export TILEPAN_THREADS = 1
bench-pyramids: PRELOAD = $(BUILD)/tests/geo/slow_reads.so
$(SCRIPTED_BENCHES): bench-%:
	@.make/deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(PRELOAD) $(if $(TILEPAN_BUILD),,all)
	@TILEPAN_BUILD="$(abspath $(or $(TILEPAN_BUILD),$(BUILD)))" PYTHONPATH=tests \
		$(PYTHON) -m stalls.$(*:stalls=bench) $(abspath $(PRELOAD)) $(ONLY)

# `make bench` leaves this out, since it installs a browser. CHART names an SVG to draw.
.PHONY: bench-browser
bench-browser:
	@.make/deps build test bench browser
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BENCH) $(BUILD)/tilepand
	@TILEPAN_BUILD="$(abspath $(BUILD))" PYTHONPATH=tests $(PYTHON) -m stalls.browser $(BENCH) $(CHART)

bench: $(if $(BENCH_FLAGS),,$(SCRIPTED_BENCHES))
test-bench: $(TIME_TURNS)
