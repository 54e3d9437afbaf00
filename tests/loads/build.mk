# `make bench-load` times loads of large maps, and scrolls and picks among many objects.

.PHONY: bench-load
bench-load:
	@.make/deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent all
	@TILEPAN_BUILD="$(abspath $(BUILD))" PYTHONPATH=tests $(PYTHON) -m loads.bench $(ONLY)
