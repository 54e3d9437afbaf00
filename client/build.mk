# libtilepan and tilepanctl.

PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
COMPLETIONDIR ?= $(DATADIR)/bash-completion/completions
# The compiler knows which objcopy suits its target.
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

SONAME := libtilepan.so.0
LIBRARY_FILE := libtilepan.so.$(VERSION)
LIBRARY_OBJECTS := $(call objects,$(wildcard client/lib/*.c))
CTL_OBJECTS := $(call objects,$(wildcard client/ctl/*.c))
CLIENT_LIBS = $(call package_libs,jansson) -lm
CLIENT_PRODUCTS := $(addprefix $(BUILD)/,tilepanctl libtilepan.so libtilepan.a tilepan.pc)

write_pc = sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' \
	-e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' client/lib/tilepan.pc.in

.PHONY: client install-client uninstall-client
all: client
client: $(CLIENT_PRODUCTS)

$(LIBRARY_OBJECTS) $(CTL_OBJECTS): PART_FLAGS = -fPIC $(call package_cflags,jansson)

$(BUILD)/tilepanctl: $(CTL_OBJECTS) $(LIBRARY_OBJECTS) $(PROTOCOL_OBJECTS)
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(CLIENT_LIBS)

$(BUILD)/$(LIBRARY_FILE): $(LIBRARY_OBJECTS) $(PROTOCOL_OBJECTS) client/lib/tilepan.map
	$(CC) $(ALL_LDFLAGS) -shared -Wl,-soname,$(SONAME) -Wl,--version-script,$(filter %.map,$^) \
		-o $@ $(filter %.o,$^) $(CLIENT_LIBS)

$(BUILD)/libtilepan.so: $(BUILD)/$(LIBRARY_FILE)
	ln -sf $(LIBRARY_FILE) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

# Linked into one object first, so that the names which its parts share can be made local.
$(BUILD)/libtilepan.a: $(LIBRARY_OBJECTS) $(PROTOCOL_OBJECTS)
	$(CC) -r -nostdlib -Wl,--force-group-allocation \
		$(if $(filter -flto%,$(CFLAGS)),-flinker-output=nolto-rel) -o $(BUILD)/client/tilepan.o $^
	$(OBJCOPY) --wildcard --keep-global-symbol='tilepan_*' $(BUILD)/client/tilepan.o
	rm -f $@
	$(AR) qcs $@ $(BUILD)/client/tilepan.o

$(BUILD)/tilepan.pc: client/lib/tilepan.pc.in Makefile
	@mkdir -p $(@D)
	$(write_pc) >$@

# tilepan.pc is written anew, since PREFIX may not be the one that `make` had.
install: install-client
install-client: $(CLIENT_PRODUCTS)
	install -D -m 755 $(BUILD)/tilepanctl "$(DESTDIR)$(BINDIR)/tilepanctl"
	install -D -m 644 client/tilepan.h "$(DESTDIR)$(INCLUDEDIR)/tilepan.h"
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/$(LIBRARY_FILE) $(BUILD)/libtilepan.a
	ln -sf $(LIBRARY_FILE) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libtilepan.so"
	install -d "$(DESTDIR)$(PKGCONFIGDIR)"
	$(write_pc) >"$(DESTDIR)$(PKGCONFIGDIR)/tilepan.pc"
	chmod 644 "$(DESTDIR)$(PKGCONFIGDIR)/tilepan.pc"
	install -D -m 644 client/ctl/completion.bash "$(DESTDIR)$(COMPLETIONDIR)/tilepanctl"
	ln -sf tilepanctl "$(DESTDIR)$(COMPLETIONDIR)/tilepand"

uninstall: uninstall-client
uninstall-client:
	rm -f "$(DESTDIR)$(BINDIR)/tilepanctl" "$(DESTDIR)$(INCLUDEDIR)/tilepan.h" \
		"$(DESTDIR)$(PKGCONFIGDIR)/tilepan.pc" \
		"$(DESTDIR)$(COMPLETIONDIR)/tilepanctl" "$(DESTDIR)$(COMPLETIONDIR)/tilepand" \
		$(foreach name,$(LIBRARY_FILE) $(SONAME) libtilepan.so libtilepan.a,"$(DESTDIR)$(LIBDIR)/$(name)")

# For the tests: programs that see only the header and the shared library, and the table as JSON.
LIBRARY_USERS := $(call objects,$(wildcard docs/examples/*.c) tests/client/library_shell.c)
COMMAND_TABLE := $(BUILD)/tests/client/command_table

test-programs: $(LIBRARY_USERS:.o=) $(COMMAND_TABLE)

$(LIBRARY_USERS): PART_FLAGS = -Iclient
$(LIBRARY_USERS:.o=): %: %.o $(BUILD)/libtilepan.so
	$(CC) $(ALL_LDFLAGS) -Wl,-rpath,'$$ORIGIN/../..' -o $@ $^

$(COMMAND_TABLE).o: PART_FLAGS = $(call package_cflags,jansson)
$(COMMAND_TABLE): $(COMMAND_TABLE).o $(PROTOCOL_OBJECTS)
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(CLIENT_LIBS)
