# `make check` fails a sample of the allocations of each load; `make test-oom` fails every one.

$(BUILD)/tests/oom/fail_malloc.so: tests/oom/fail_malloc.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fno-builtin -fPIC -shared $(LDFLAGS) \
		-o $@ $<

test-programs: $(BUILD)/tests/oom/fail_malloc.so

.PHONY: test-oom
test-oom: $(BUILD)/tilepand $(BUILD)/tests/oom/fail_malloc.so
	TILEPAN_FAIL_EVERY_MALLOC=1 $(PYTEST) -n $(PYTEST_JOBS) -rP tests/oom/test_failed_allocations.py
