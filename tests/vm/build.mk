# The daemon on a real kernel, in QEMU. The first run downloads Debian's kernel into a cache.

$(BUILD)/tests/vm/inject.o: PART_FLAGS = $(call package_cflags,libevdev)

$(BUILD)/tests/vm/inject: $(BUILD)/tests/vm/inject.o
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(call package_libs,libevdev)

.PHONY: test-vm
test-vm: all $(BUILD)/tests/vm/inject
	$(PYTEST) -n 2 --dist loadfile tests/vm
