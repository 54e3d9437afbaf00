# Setting up, the demo and the linters.

# The groups of .make/packages that `make deps` installs.
DEPS ?= build window test bench

CORES = $(shell nproc)

# A second make, which sees the packages that were just installed. It uses every core unless the
# first one was given a number.
SUBMAKE_FLAGS = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))

.PHONY: deps demo demo-wayfinder test
deps:
	@.make/deps $(DEPS)

demo demo-wayfinder:
	@.make/deps build $(if $(filter-out demo,$@),wayfinder) $(if $(DISPLAY)$(WAYLAND_DISPLAY),window)
	@echo "Building in $(BUILD)"
	@$(MAKE) $(SUBMAKE_FLAGS) --silent all
	@.make/demo $(BUILD) $(if $(filter-out demo,$@),client/wayfinder/sample)

test:
	@.make/deps build window test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent test-programs
	@$(MAKE) --no-print-directory check

sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))
SHELL_SCRIPTS = $(shell grep -d skip -lE '^.!/.*\b(ba)?sh$$' $(call sources,':!*.[ch]' ':!*.md' ':!*.png'))
TIDY_FLAGS = $(call package_cflags,librsvg-2.0) -std=c11 $(ALL_CPPFLAGS) $(DAEMON_CPPFLAGS) -Iclient $(WARNINGS) \
	$(call package_cflags,cmocka pixman-1 sdl2)

# `make lint-tidy TIDY_FILES=daemon/main.c` checks one file.
TIDY_FILES ?= $(call sources,'*.c')

LINTERS := lint-format lint-includes lint-tidy lint-shell lint-python lint-types
.PHONY: lint $(LINTERS)
lint:
	@$(MAKE) --no-print-directory --keep-going $(LINTERS)

lint-format:
	@clang-format --dry-run --Werror $(or $(call sources,'*.[ch]'),$(error no C files found))

lint-includes:
	@.make/includes $(call sources,'daemon/*.[ch]' 'client/*.[ch]' 'protocol/*.[ch]')

# One process a file: clang-tidy 14 carries the state of its va_list check from file to file.
lint-tidy:
	@printf '%s\n' $(TIDY_FILES) | xargs -P $(CORES) -I {} \
		clang-tidy --quiet {} -- $(TIDY_FLAGS) -fno-caret-diagnostics

lint-shell:
	@shellcheck --external-sources $(sort $(SHELL_SCRIPTS) $(call sources,'*.sh'))

lint-python:
	@/usr/bin/python3 -m flake8

lint-types:
	@/usr/bin/python3 -m mypy --strict --cache-dir $(BUILD)/mypy client/python/tilepan \
		client/wayfinder/wayfinder docs/examples/*.py
