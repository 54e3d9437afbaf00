# The packages, built from a clone of HEAD and installed in a fresh Debian in QEMU. It needs root.

.PHONY: test-deb
test-deb:
	@.make/deps build test deb test-deb
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BUILD)/tilepand
	$(PYTEST) -o 'pythonpath=. vm' tests/deb
