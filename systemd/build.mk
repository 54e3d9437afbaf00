# The units and the config. systemd looks under lib/ of /usr and /usr/local, whatever LIBDIR is.

UNITDIR ?= $(PREFIX)/lib/systemd/system
SYSUSERSDIR ?= $(PREFIX)/lib/sysusers.d
UDEVRULESDIR ?= $(PREFIX)/lib/udev/rules.d
CONFDIR = $(SYSCONFDIR)/tilepan

UNITS := tilepand.service tilepand.socket tilepan-script@.service tilepan-wayfinder.service
INSTALLED_CONFIG = "$(DESTDIR)$(CONFDIR)/tilepand.conf"

fill_paths = sed -e 's|@BINDIR@|$(BINDIR)|g' -e 's|@CONFDIR@|$(CONFDIR)|g' \
	-e 's|@EXAMPLEDIR@|$(EXAMPLEDIR)|g'

.PHONY: install-service uninstall-service

# A config that is there is the user's, even if it is a link to nowhere.
install: install-service
install-service:
	install -d "$(DESTDIR)$(UNITDIR)"
	umask 022; for unit in $(UNITS); do \
		$(fill_paths) systemd/$$unit >"$(DESTDIR)$(UNITDIR)/$$unit" || exit; done
	install -D -m 644 systemd/tilepan.sysusers "$(DESTDIR)$(SYSUSERSDIR)/tilepan.conf"
	install -D -m 644 systemd/tilepan.rules "$(DESTDIR)$(UDEVRULESDIR)/60-tilepan.rules"
	umask 022; mkdir -p "$(DESTDIR)$(CONFDIR)/scripts"
	umask 022; test -e $(INSTALLED_CONFIG) || test -L $(INSTALLED_CONFIG) || \
		$(fill_paths) systemd/tilepand.conf >$(INSTALLED_CONFIG)

# A config that was edited stays.
uninstall: uninstall-service
uninstall-service:
	rm -f $(foreach unit,$(UNITS),"$(DESTDIR)$(UNITDIR)/$(unit)") \
		"$(DESTDIR)$(SYSUSERSDIR)/tilepan.conf" "$(DESTDIR)$(UDEVRULESDIR)/60-tilepan.rules"
	if $(fill_paths) systemd/tilepand.conf | cmp -s - $(INSTALLED_CONFIG); then \
		rm $(INSTALLED_CONFIG); fi
	rmdir "$(DESTDIR)$(CONFDIR)/scripts" "$(DESTDIR)$(CONFDIR)" 2>/dev/null || true
