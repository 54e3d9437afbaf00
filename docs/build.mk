# Installs the manual pages and the examples.

MANDIR ?= $(DATADIR)/man
EXAMPLEDIR ?= $(DATADIR)/tilepan/examples
SCDOC ?= scdoc

MANUALS := $(patsubst docs/man/%.scd,%,$(wildcard docs/man/*.scd))
EXAMPLES := $(wildcard docs/examples/*.*)

manual_folder = $(DESTDIR)$(MANDIR)/man$(subst .,,$(suffix $(1)))

define install_manual
	install -d "$(call manual_folder,$(1))"
	umask 022; $(fill_paths) docs/man/$(1).scd | $(SCDOC) >"$(call manual_folder,$(1))/$(1)"

endef

.PHONY: install-docs uninstall-docs

install: install-docs
install-docs:
	install -D -m 644 -t "$(DESTDIR)$(EXAMPLEDIR)" $(filter-out %.sh %.py,$(EXAMPLES))
	install -m 755 -t "$(DESTDIR)$(EXAMPLEDIR)" $(filter %.sh %.py,$(EXAMPLES))
	$(if $(shell command -v $(SCDOC)),$(foreach page,$(MANUALS),$(call install_manual,$(page))),\
		@echo "The manual pages are left out, as there is no $(SCDOC).")

uninstall: uninstall-docs
uninstall-docs:
	rm -f $(foreach page,$(MANUALS),"$(call manual_folder,$(page))/$(page)") \
		$(foreach name,$(notdir $(EXAMPLES)),"$(DESTDIR)$(EXAMPLEDIR)/$(name)")
	rmdir "$(DESTDIR)$(EXAMPLEDIR)" "$(DESTDIR)$(DATADIR)/tilepan" 2>/dev/null || true
