# `make check` fails a sample of the allocations of each load; `make test-starve` fails every one.

$(BUILD)/tests/starve/famine.so: tests/starve/famine.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fno-builtin -fPIC -shared $(LDFLAGS) \
		-o $@ $<

test-programs: $(BUILD)/tests/starve/famine.so

.PHONY: test-starve
test-starve: $(BUILD)/tilepand $(BUILD)/tests/starve/famine.so
	TILEPAN_STARVE_ALL=1 $(PYTEST) -n $(PYTEST_JOBS) -rP tests/daemon/test_starved_loads.py
