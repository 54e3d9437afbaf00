# The events that Xvfb cannot make. tests/input/test_window.py runs this program.

ifneq ($(WITH_SDL),0)
WINDOW_TEST := $(BUILD)/tests/window/test_events

$(WINDOW_TEST).o: PART_FLAGS = $(DAEMON_CPPFLAGS) $(call package_cflags,cmocka sdl2)

$(WINDOW_TEST): $(WINDOW_TEST).o $(BUILD)/daemon.a
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(call package_libs,cmocka)

test-programs: $(WINDOW_TEST)
endif
