# The daemon on a real kernel, in QEMU. The first run downloads Debian's kernel into a cache.

.PHONY: test-vm
test-vm: all
	$(PYTEST) tests/vm
