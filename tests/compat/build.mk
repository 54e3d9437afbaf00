# `make record-interface` adds what is new to released.txt.

.PHONY: record-interface
record-interface: test-programs
	TILEPAN_BUILD="$(abspath $(BUILD))" PYTHONPATH=tests $(PYTHON) tests/compat/list_interface.py
