# systemd looks under lib/ of /usr and /usr/local, whatever LIBDIR is.

UNITDIR ?= $(PREFIX)/lib/systemd/system
SYSUSERSDIR ?= $(PREFIX)/lib/sysusers.d

.PHONY: install-service uninstall-service

install: install-service
install-service:
	install -D -m 644 -t "$(DESTDIR)$(UNITDIR)" systemd/tilepand.service systemd/tilepand.socket
	sed -i 's|^ExecStart=/usr/local/bin/tilepand|ExecStart="$(BINDIR)/tilepand"|' \
		"$(DESTDIR)$(UNITDIR)/tilepand.service"
	install -D -m 644 systemd/tilepan.sysusers "$(DESTDIR)$(SYSUSERSDIR)/tilepan.conf"

uninstall: uninstall-service
uninstall-service:
	rm -f "$(DESTDIR)$(UNITDIR)/tilepand.service" "$(DESTDIR)$(UNITDIR)/tilepand.socket" \
		"$(DESTDIR)$(SYSUSERSDIR)/tilepan.conf"
