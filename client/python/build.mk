# The Python package and the wayfinder. Neither needs building.

# The wayfinder and the examples find the package there. For other scripts, install it with pip.
OWN_PYTHONDIR = $(DATADIR)/tilepan/python
PYTHONDIR ?= $(OWN_PYTHONDIR)
WAYFINDERDIR = $(DATADIR)/tilepan/wayfinder

.PHONY: python-commands install-python uninstall-python
python-commands: $(COMMAND_TABLE)
	$(COMMAND_TABLE) | $(PYTHON) .make/python_commands.py >client/python/tilepan/commands.py

all: $(BUILD)/tilepan-wayfinder
$(BUILD)/tilepan-wayfinder:
	@mkdir -p $(@D)
	ln -sfr client/wayfinder/tilepan-wayfinder $@

install: install-python
install-python:
	install -D -m 644 -t "$(DESTDIR)$(PYTHONDIR)/tilepan" client/python/tilepan/*.py \
		client/python/tilepan/py.typed
	find client/wayfinder -type f ! -name '*.pyc' -printf '%P\0' | \
		xargs -0 -I {} install -D -m 644 client/wayfinder/{} "$(DESTDIR)$(WAYFINDERDIR)/{}"
	chmod 755 "$(DESTDIR)$(WAYFINDERDIR)/tilepan-wayfinder"
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(EXAMPLEDIR)"
	ln -sfr "$(DESTDIR)$(WAYFINDERDIR)/tilepan-wayfinder" "$(DESTDIR)$(BINDIR)"
	$(if $(filter file,$(origin PYTHONDIR)),ln -sfr "$(DESTDIR)$(PYTHONDIR)/tilepan" "$(DESTDIR)$(EXAMPLEDIR)")

uninstall-docs: uninstall-python
uninstall-python:
	rm -rf "$(DESTDIR)$(PYTHONDIR)/tilepan" "$(DESTDIR)$(WAYFINDERDIR)" \
		"$(DESTDIR)$(BINDIR)/tilepan-wayfinder" "$(DESTDIR)$(EXAMPLEDIR)/tilepan"
	rmdir "$(DESTDIR)$(OWN_PYTHONDIR)" 2>/dev/null || true
