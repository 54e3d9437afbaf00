$(BUILD)/tests/geo/slow_reads.so: tests/geo/slow_reads.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fPIC -shared $(LDFLAGS) -o $@ $<

test-programs: $(BUILD)/tests/geo/slow_reads.so
