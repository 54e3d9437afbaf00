# Builds into $(BUILD). Each part of the tree adds its own rules in a build.mk.

VERSION := 0.2.0

BUILD ?= build
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
# /etc goes with the system's own prefixes, for those who may write it.
SYSCONFDIR ?= $(if $(and $(filter /usr /usr/local,$(PREFIX:/=)),\
	$(or $(DESTDIR),$(shell test -w /etc && echo yes))),/etc,$(PREFIX)/etc)
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

# WITH_SDL=0 leaves --window out. Only SDL's headers are used: the library is loaded at run time.
ifndef WITH_SDL
WITH_SDL := $(shell $(PKG_CONFIG) --exists 'sdl2 >= 2.0.22' 2>/dev/null && echo 1 || echo 0)
endif

# WERROR=1 makes warnings errors; SANITIZE=address,undefined builds with those sanitizers.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings \
	-Wstrict-prototypes -Wmissing-prototypes -Wpointer-arith -Wimplicit-fallthrough \
	-Wno-unused-parameter $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

DAEMON_PACKAGES := libdrm libevdev libudev libsystemd jansson expat zlib libzstd spng \
	libjpeg libwebp sqlite3 libqrencode pangocairo harfbuzz

# Asked when first used, so that `make deps` works before pkg-config is there.
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
package_libs = $(shell $(PKG_CONFIG) --libs $(1))

ALL_CPPFLAGS = -I. -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DTILEPAN_VERSION='"$(VERSION)"' $(CPPFLAGS)
# An item's content is written as its kind's struct, and copied as a union: see scene/items/kind.h.
ALL_CFLAGS = -std=c11 -fno-strict-aliasing -pthread $(WARNINGS) $(SANITIZERS) $(CFLAGS)
ALL_LDFLAGS = -pthread -Wl,--as-needed $(SANITIZERS) $(LDFLAGS)
DAEMON_CPPFLAGS = -Idaemon $(call package_cflags,$(DAEMON_PACKAGES))
DAEMON_LIBS = $(call package_libs,$(DAEMON_PACKAGES)) -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
PROTOCOL_OBJECTS := $(call objects,$(wildcard protocol/*.c))
HELPER_OBJECTS := $(call objects,$(wildcard daemon/svg_helper/*.c))
LEFT_OUT := daemon/svg_helper/% daemon/output/$(if $(filter 0,$(WITH_SDL)),window/%,no_window.c)
MODULE_OBJECTS := $(call objects,$(filter-out $(LEFT_OUT),$(wildcard daemon/*/*.c daemon/*/*/*.c \
	daemon/*/*/*/*.c)))
MAIN_OBJECTS := $(call objects,$(wildcard daemon/*.c))

.PHONY: all clean install uninstall install-daemon uninstall-daemon
all: $(BUILD)/tilepand

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(PART_FLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(PROTOCOL_OBJECTS): PART_FLAGS = -fPIC $(call package_cflags,jansson)
$(MODULE_OBJECTS) $(MAIN_OBJECTS): PART_FLAGS = $(DAEMON_CPPFLAGS)
$(filter $(BUILD)/daemon/output/window/%,$(MODULE_OBJECTS)): PART_FLAGS += $(call package_cflags,sdl2)

# On 32-bit ARM, NEON is chosen at run time, so only the file that is chosen may use it.
$(BUILD)/daemon/gfx/kernels/neon.o: PART_FLAGS += \
	$(if $(filter arm%hf,$(shell $(CC) -dumpmachine)),-march=armv7-a -mfpu=neon)

# New whenever WITH_SDL changes.
$(BUILD)/with-sdl-$(WITH_SDL):
	@mkdir -p $(@D)
	@rm -f $(BUILD)/with-sdl-*
	@touch $@

# All of the daemon but its main(), for the tests and the benchmark to link too.
$(BUILD)/daemon.a: $(MODULE_OBJECTS) $(PROTOCOL_OBJECTS) $(BUILD)/with-sdl-$(WITH_SDL)
	rm -f $@
	$(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/tilepand: $(MAIN_OBJECTS) $(BUILD)/daemon.a | $(BUILD)/tilepan-svg
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(DAEMON_LIBS)

# It limits its own memory, which a sanitizer's would break.
$(HELPER_OBJECTS): PART_FLAGS = -Idaemon $(call package_cflags,librsvg-2.0)
$(HELPER_OBJECTS) $(BUILD)/tilepan-svg: SANITIZERS =
$(BUILD)/tilepan-svg: $(HELPER_OBJECTS)
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(call package_libs,librsvg-2.0) -lm

# The daemon looks for its helper beside itself, and then here.
HELPER_DIR = $(dir $(BINDIR:/=))libexec

install: install-daemon
install-daemon: $(BUILD)/tilepand
	install -D -m 755 $< "$(DESTDIR)$(BINDIR)/tilepand"
	install -D -m 755 $(BUILD)/tilepan-svg "$(DESTDIR)$(HELPER_DIR)/tilepan-svg"

uninstall: uninstall-daemon
uninstall-daemon:
	rm -f "$(DESTDIR)$(BINDIR)/tilepand" "$(DESTDIR)$(HELPER_DIR)/tilepan-svg"

clean:
	rm -rf $(BUILD)

include $(wildcard client/build.mk client/python/build.mk systemd/build.mk docs/build.mk debian/build.mk \
	.make/build.mk tests/build.mk tests/*/build.mk)
-include $(shell find $(BUILD) -name '*.d' -type f 2>/dev/null)
