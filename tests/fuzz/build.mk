# `make fuzz` runs each of FUZZ_TARGETS for FUZZ_SECONDS. `make test-fuzz` is a short run from a
# fixed seed, unoptimised since most of its time goes into the build. Both need clang.

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= wire tmx json config

FUZZ_DIRECTORY := $(BUILD)/tests/fuzz
FUZZERS := $(addprefix $(FUZZ_DIRECTORY)/,wire tmx json config)
FUZZ_WRAPS := stat64 file_resolve call_duration demo_create

$(FUZZ_DIRECTORY)/%.o: PART_FLAGS = $(DAEMON_CPPFLAGS)

$(FUZZ_DIRECTORY)/tmx.o $(FUZZ_DIRECTORY)/json.o: $(FUZZ_DIRECTORY)/%.o: tests/fuzz/map.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(PART_FLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $< \
		-DIS_JSON=$(if $(filter json,$*),true,false)

$(FUZZERS): %: %.o $(addprefix $(FUZZ_DIRECTORY)/,rig.o folder.o mutator.o) \
		$(BUILD)/daemon/wiring.o $(BUILD)/daemon.a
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
	$(call fuzz_in,$(BUILD)/fuzz,-O1,--seconds $(FUZZ_SECONDS))

test-fuzz:
	$(call fuzz_in,$(BUILD)/fuzz-short,-O0)
