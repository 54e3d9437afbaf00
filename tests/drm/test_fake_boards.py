"""What small boards' kernels do differently, on fake cards. Each surprising choice is explained."""

import re

import pytest

from harness import run, until
from rig import CONNECTOR_TYPES
from test_fake_cards import await_connection, both_interfaces, screen

TELEVISION = "960x540@30p,1024x540@60,640x480@60,480x270@120,480x270@60,480x270@50,320x180@60"
NO_EDID = "640x480@60,400x240@60u"


@pytest.fixture
def doctor(rig, socket_path):
    return lambda *arguments: run("tilepand", "--doctor", "--input", "none", "--socket",
                                  socket_path, *arguments, env=rig.environment).stdout


@pytest.fixture
def check(rig, launch, doctor, assert_scrolls):
    """The daemon takes that size. Its log and the doctor give the reason, or no advice."""
    def check(arguments, size, reason, fourcc="XR24"):
        report = doctor(*arguments)
        daemon = launch(*arguments)
        assert_scrolls(daemon, size, fourcc)
        for text in report, daemon.log:
            assert reason in text if reason else not re.search("; --(mode|format|conn)", text)
        return daemon
    return check


@pytest.mark.parametrize("modes, arguments, size, hz, reason", [
    (TELEVISION, [], (480, 270), 60, "960x540 at 30 Hz is too slow for smooth scrolling; --mode"),
    (TELEVISION, ["--mode", "Preferred"], (960, 540), 30, None),
    (TELEVISION, ["--mode", "960x540"], (960, 540), 30, None),
    ("480x270@30p,480x270@60", ["--mode", "480x270@30"], (480, 270), 30, None),
    ("640x360@24p,640x360@30,480x270@48", [], (480, 270), 48, "at 24 Hz is too slow"),
    ("480x270@30p,640x480@60", [], (480, 270), 30, None),
    (NO_EDID, [], (400, 240), 60, "video= names on the kernel's command line; --mode"),
    (NO_EDID, ["--mode", "preferred"], (640, 480), 60, None),
    (NO_EDID, ["--mode", "640x480"], (640, 480), 60, None),
    ("480x270@60p,480x270@24u", [], (480, 270), 24, "video="),
    ("720x576@50ip,720x288@50", [], (720, 576), 25, "interlaced mode; --mode 720x288"),
])
def test_the_mode_is_the_users_or_else_a_smooth_one(rig, check, modes, arguments, size, hz, reason):
    rig.set(modes=modes)
    check(arguments, size, reason)
    assert rig.screen().hz == hz


def test_a_built_in_panel_keeps_its_own_mode_whatever_the_kernel_was_told(rig, check):
    rig.set(modes="400x240@60u,240x400@60p", connector_type=CONNECTOR_TYPES["DSI"])
    check([], (240, 400), None)


@pytest.mark.parametrize("limit", ["bytes_per_buffer", "bytes_on_display"])
@pytest.mark.parametrize("room, arguments, size, fourcc, reason", [
    (640 * 360 * 2, [], (640, 360), "RG16", "rgb565, as the card lacks memory"),
    (480 * 270 * 2, [], (480, 270), "RG16", "lacks memory for 640x360"),
    (200 * 200 * 2, [], (200, 200), "RG16", "lacks memory for 640x360"),
    (640 * 360 * 3, ["--format", "xrgb8888"], (480, 270), "XR24", "lacks memory for 640x360"),
    (640 * 360 * 2, ["--mode", "640x360"], (640, 360), "RG16", "--format xrgb8888 overrides"),
])
def test_a_card_that_lacks_memory_steps_down_in_what_was_not_named(
        rig, launch, assert_scrolls, limit, room, arguments, size, fourcc, reason):
    rig.set(modes="640x360@60p,500x400@60,480x270@60,200x200@60", driver="vc4", **{limit: room})
    daemon = launch(*arguments)
    daemon.client.call("wait")
    assert_scrolls(daemon, size, fourcc)
    assert reason in daemon.log and "cma=" in daemon.log
    opened = rig.events().count("open")
    rig.uevent()
    assert_scrolls(daemon, size, fourcc)
    assert rig.events().count("open") == opened


@pytest.mark.parametrize("modes, arguments", [
    ("640x360@60p,200x200@60", ["--mode", "640x360"]), ("640x360@60u,200x200@60", []),
    ("640x360@60p,200x200@60", ["--mode", "preferred"])])
def test_a_mode_that_was_named_is_never_changed(rig, launch, modes, arguments):
    rig.set(modes=modes, bytes_per_buffer=200 * 200 * 4)
    daemon = launch(*arguments)
    assert screen(daemon, "connected") == (False,) and "cannot make a 640x360" in daemon.log


def test_the_doctor_sets_contiguous_memory_against_the_mode(rig, doctor):
    rig.set(modes="1920x1080@60p")
    for kib, advice in (16384, "step down"), (32768, "too little for panning"), (65536, None):
        rig.put("/proc/meminfo", f"MemTotal: 512000 kB\nCmaTotal:  {kib} kB\nCmaFree: 9 kB")
        report = doctor()
        assert f"CmaTotal is {kib // 1024} MiB" in report
        assert advice in report and "cma=128M" in report if advice else "cma=" not in report


@pytest.mark.parametrize("kind", CONNECTOR_TYPES)
@pytest.mark.parametrize("monitor", ["DP-1", "HDMI-A-1"], ids=["one card", "two cards"])
def test_a_built_in_panel_goes_before_a_monitor(rig, launch, check, kind, monitor):
    if monitor == "HDMI-A-1":
        rig.set("card0", width=300)
    rig.set("card1", connector_type=CONNECTOR_TYPES[kind], monitor_too=monitor == "DP-1",
            rgb565=False)
    rig.set("card2", width=310)
    daemon = check([], (250, 140), f"goes before {monitor}; --connector {monitor}")
    assert screen(daemon, "output") == (f"{kind}-1",)


def test_a_panel_whose_driver_comes_later_takes_over_unless_the_monitor_was_named(rig, launch):
    rig.set("card0")
    rig.put("/sys/class/drm/card1-DSI-1/status", "connected")
    for arguments, output in (["--connector", "HDMI-A-1"], "HDMI-A-1"), ([], "DSI-1"):
        rig.set("card1", forbidden=True, connector_type=CONNECTOR_TYPES["DSI"])
        daemon = launch(*arguments)
        assert screen(daemon, "output") == ("HDMI-A-1",)
        rig.hotplug("card1", forbidden=False)
        daemon.client.pipeline([("redraw", {}), ("wait", {})] * 2)
        assert screen(daemon, "output") == (output,)
        daemon.stop()


def test_an_spi_panel_gets_rgb565_unless_a_format_is_named(rig, check):
    rig.set(connector_type=CONNECTOR_TYPES["SPI"])
    check([], (250, 140), "SPI panel", "RG16").stop()
    check(["--format", "xrgb8888"], (250, 140), None)


@both_interfaces
@pytest.mark.parametrize("driver", ["mxsfb-drm", "imx-lcdif"])
def test_a_driver_that_latches_its_format_is_turned_off_first(rig, check, driver, interface):
    rig.set(driver=driver, latches_format=True, atomic=interface == "atomic", modes="640x480@60p")
    check(["--format", "rgb565"], (640, 480), None, "RG16").stop()
    assert "restore" in rig.events()


@pytest.mark.parametrize("driver, present", [("vc4", "pan"), ("fake", "copy")])
def test_a_commit_that_is_busy_is_tried_again(rig, launch, assert_scrolls, driver, present):
    rig.set(driver=driver, busy_commits=1)
    daemon = launch()
    for count in 1, 4:
        rig.set(busy_commits=count)
        assert_scrolls(daemon)
        assert rig.events().count("busy") == count
    assert screen(daemon, "present") == (present,) and rig.events().count("open") == 1
    rig.set(busy_commits=1 << 30)
    daemon.client.call("scroll", dx=1, dy=0)
    until(lambda: "no display" in daemon.log and "busy" in daemon.log, "it to give up")


@both_interfaces
@pytest.mark.parametrize("comes_back", [True, False])
def test_a_monitor_that_drops_hot_plug_in_its_sleep_keeps_its_card(rig, launch, assert_scrolls,
                                                                   interface, comes_back):
    rig.set(atomic=interface == "atomic")
    daemon = launch()
    daemon.client.pipeline([("blank", dict(on=True)), ("wait", {})])
    rig.hotplug(connected=False)
    daemon.client.pipeline([("redraw", {}), ("wait", {})] * 2 + [("blank", dict(on=False))])
    assert_scrolls(daemon)
    assert "close" not in rig.events()
    if comes_back:
        rig.hotplug(connected=True, width=300)
        until(lambda: screen(daemon, "width") == (300,), "the new mode")
    else:
        await_connection(daemon, False)


def test_a_card_that_vanishes_in_the_dark_is_let_go(rig, launch):
    rig.set()
    daemon = launch()
    daemon.client.pipeline([("blank", dict(on=True)), ("wait", {})])
    rig.hotplug(present=False)
    await_connection(daemon, False)


@pytest.mark.parametrize("word, arguments, finding", [
    ("video=HDMI-A-1:800x480@60,rotate=90", [], "FAULT: video=HDMI-A-1:800x480@60,rotate=90"),
    ("video=800x480,rotate=180", [], "FAULT: video=800x480,rotate=180"),
    ("video=HDMI-A-1:800x480,rotate=90", ["--rotate", 270], "turns only the console"),
    ("video=HDMI-A-1:800x480,rotate=0", [], None), ("video=DSI-1:800x480,rotate=90", [], None),
])
def test_the_doctor_flags_a_rotation_that_is_only_the_consoles(rig, doctor, word, arguments,
                                                               finding):
    rig.set()
    rig.put("/proc/cmdline", f"console=tty1 {word} quiet")
    report = doctor(*arguments)
    assert finding in report and "swapxy" in report if finding else "swapxy" not in report
    assert report.count("FAULT") == (finding or "").count("FAULT")


def test_a_desktops_card_is_left_alone_while_a_third_console_is_in_front(rig, launch):
    def switch(number, **traits):
        rig.put("/sys/class/tty/tty0/active", f"tty{number}")
        for _ in range(3):
            rig.hotplug(**traits)
            daemon.client.pipeline([("redraw", {}), ("wait", {})] * 2)

    rig.set(held=True)
    rig.put("/sys/class/tty/tty0/active", "tty7")
    daemon = launch()
    switch(2, held=False)
    assert screen(daemon, "connected") == (False,)
    switch(7)
    await_connection(daemon)
