# `make fuzz` runs each of FUZZ_TARGETS for FUZZ_SECONDS, FUZZ_JOBS at a time or one for each core.
# `make test-fuzz` is a short run from a fixed seed, unoptimised since most of its time goes into
# the build. Both need clang.

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 600
ALL_FUZZ_TARGETS := wire tmx json config pmtiles dzi geojson gpx outline
FUZZ_TARGETS ?= $(ALL_FUZZ_TARGETS)

FUZZ_DIRECTORY := $(BUILD)/tests/fuzz
FUZZERS := $(addprefix $(FUZZ_DIRECTORY)/,$(ALL_FUZZ_TARGETS))
FUZZ_WRAPS := stat64 file_resolve call_duration demo_create

$(FUZZ_DIRECTORY)/%.o: PART_FLAGS = $(DAEMON_CPPFLAGS)

# Each of these sources makes two targets, and the second has a macro set.
fuzz_objects = $(1:%=$(FUZZ_DIRECTORY)/%.o)
$(call fuzz_objects,tmx json): tests/fuzz/map.c
$(call fuzz_objects,pmtiles dzi): tests/fuzz/pyramid.c
$(call fuzz_objects,geojson gpx): tests/fuzz/overlay.c
$(call fuzz_objects,json): PART_FLAGS += -DIS_JSON=true
$(call fuzz_objects,dzi): PART_FLAGS += -DIS_DZI=true
$(call fuzz_objects,gpx): PART_FLAGS += -DIS_GPX=true

$(call fuzz_objects,tmx json pmtiles dzi geojson gpx): Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(PART_FLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $(filter %.c,$^)

# The mutator is for text.
$(filter-out %/pmtiles,$(FUZZERS)): $(call fuzz_objects,mutator)

$(FUZZERS): %: %.o $(call fuzz_objects,rig folder) $(BUILD)/daemon/wiring.o $(BUILD)/daemon.a
	$(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer $(FUZZ_WRAPS:%=-Wl,--wrap=%) -o $@ $^ $(DAEMON_LIBS)

# $(call fuzz_in,DIRECTORY,OPTIMISATION,ARGUMENTS OF run.py)
define fuzz_in
@$(MAKE) $(SUBMAKE_FLAGS) --silent fuzzers BUILD=$(1) CC=$(FUZZ_CC) WITH_SDL=0 WERROR= \
	SANITIZE=address,undefined,float-cast-overflow,fuzzer-no-link CFLAGS='$(2) -gline-tables-only'
@TILEPAN_BUILD="$(abspath $(1))" PYTHONPATH=tests $(PYTHON) -m fuzz.run $(3) $(FUZZ_TARGETS)
endef

.PHONY: fuzzers fuzz test-fuzz
fuzzers: $(FUZZERS) $(BUILD)/tests/client/command_table

fuzz:
	$(call fuzz_in,$(BUILD)/fuzz,-O1,--seconds $(FUZZ_SECONDS) $(FUZZ_JOBS:%=--jobs %))

test-fuzz:
	$(call fuzz_in,$(BUILD)/fuzz-short,-O0)
