# pytest is the one runner: it also runs the cmocka programs of tests/unit.

PYTHON ?= /usr/bin/python3
PYTEST = TILEPAN_BUILD="$(abspath $(BUILD))" $(PYTHON) -m pytest -q $(PYTEST_FLAGS)
# More than there are cores, since many tests spend their time waiting.
PYTEST_JOBS ?= $(shell echo $$(($$(nproc) + 2)))

UNIT_OBJECTS := $(call objects,$(wildcard tests/unit/test_*.c))
UNIT_PROGRAMS := $(UNIT_OBJECTS:.o=)

$(UNIT_OBJECTS): PART_FLAGS = $(DAEMON_CPPFLAGS) $(call package_cflags,cmocka)

$(UNIT_PROGRAMS): %: %.o $(BUILD)/daemon.a
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(DAEMON_LIBS) $(call package_libs,cmocka)

.PHONY: test-programs check test-threads test-public

# Whatever `make check` runs. A suite's own build.mk adds to it.
test-programs: all $(UNIT_PROGRAMS)

CHECK_SUITES := unit maps geo plans render items controls input rpc client kiosk service oom drm loads compat
check: test-programs
	$(PYTEST) -n $(PYTEST_JOBS) $(CHECK_SUITES:%=tests/%)

# The tests in which threads meet, for a build with SANITIZE=thread.
test-threads: $(BUILD)/tilepand $(BUILD)/tests/unit/test_jobs $(BUILD)/tests/unit/test_painting \
		$(BUILD)/tests/unit/test_tile_cache
	$(PYTEST) -n 2 tests/unit tests/items/test_slow_work.py tests/geo/test_streaming.py \
		tests/geo/test_overlays.py tests/render/test_zoom.py \
		-k 'jobs or painting or tile_cache or slow_work or threads or (scroll and not zoom)'

# TILEPAN_MAPS names the folder of other projects' maps: see tests/public/test_public_maps.py.
test-public: all
	$(PYTEST) -n $(PYTEST_JOBS) tests/public
