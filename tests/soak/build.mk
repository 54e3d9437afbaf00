# `make soak` takes minutes, and wants a quiet machine. `make test-soak` is a short one that judges
# neither time nor memory, for the sanitizers.

.PHONY: soak test-soak
soak:
	@.make/deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BUILD)/tilepand
	@TILEPAN_BUILD="$(abspath $(BUILD))" PYTHONPATH=tests $(PYTHON) -m soak.full $(SOAK_FLAGS)
	$(if $(SOAK_FLAGS),,@$(MAKE) $(SUBMAKE_FLAGS) soak SOAK_FLAGS='--memory-limit 32 --requests 300000')

test-soak: $(BUILD)/tilepand
	$(PYTEST) tests/soak
