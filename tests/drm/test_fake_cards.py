"""What QEMU's cards cannot do, on fake ones. Expected pictures are Tiled's."""

import pytest

from harness import assert_same_picture, run, until, view_of

both_interfaces = pytest.mark.parametrize("interface", ["atomic", "legacy"])


def screen(daemon, *names):
    status = daemon.client.call("status")["screen"]
    return tuple(status[name] for name in names)


def await_connection(daemon, connected=True):
    until(lambda: screen(daemon, "connected") == (connected,), "the display to come or go")


@both_interfaces
@pytest.mark.parametrize("padding", [0, 24, 1048])
@pytest.mark.parametrize("format, fourcc, depth", [("xrgb8888", "XR24", 4), ("rgb565", "RG16", 2)])
def test_frames_follow_the_format_and_the_kernels_pitch(rig, launch, assert_scrolls, interface,
                                                        padding, format, fourcc, depth):
    rig.set(atomic=interface == "atomic", padding=padding)
    assert_scrolls(launch("--format", format), fourcc=fourcc)
    assert rig.screen().pitch == 250 * depth + padding
    assert {event for event in rig.events() if event.endswith(("-modeset", "-flip"))} == {
        f"{interface}-modeset", f"{interface}-flip"}
    assert rig.events().count(f"{interface}-modeset") == 1


def test_a_display_that_has_only_rgb565_gets_it_unasked(rig, launch, assert_scrolls):
    rig.set(xrgb8888=False)
    daemon = launch()
    assert screen(daemon, "format", "output", "connected") == ("rgb565", "HDMI-A-1", True)
    assert_scrolls(daemon, fourcc="RG16")


def test_the_environment_can_forbid_atomic_commits(rig, launch, assert_scrolls):
    rig.set()
    assert_scrolls(launch(env={"TILEPAN_NO_ATOMIC": 1}))
    assert not [event for event in rig.events() if event.startswith("atomic")]


def test_cards_that_cannot_be_used_are_passed_over(rig, launch, assert_scrolls):
    rig.set("card0", render_only=True)
    rig.set("card1", connected=False)
    rig.set("card2", held=True)
    rig.set("card3", forbidden=True)
    rig.set("card4", width=300)
    assert_scrolls(launch(), size=(300, 140))


def test_device_connector_and_mode_choose_the_display(rig, launch, assert_scrolls):
    rig.set("card0")
    rig.set("card1")
    assert_scrolls(launch("--device", "/dev/dri/card1", "--connector", "hdmi-a-1",
                          "--mode", "640x480@50"), size=(640, 480))
    assert rig.screen().hz == 50
    assert rig.events("card0") == []


@pytest.mark.parametrize("traits, arguments, reason", [
    ({"render_only": True}, [], "/dev/dri/card0 cannot drive a display"),
    ({"connected": False}, [], "HDMI-A-1 (no display)"),
    ({"forbidden": True}, [], 'group "video"'),
    ({"room_for_buffers": 1}, [], "cannot make a 250x140 xrgb8888 buffer"),
    ({"rgb565": False}, ["--format", "rgb565"], "cannot show rgb565"),
    ({}, ["--connector", "DP-1"], "DP-1 (no display), HDMI-A-1 (connected)"),
    ({}, ["--mode", "800x600"], "no mode 800x600; the display offers 640x480@60 640x480@50"),
    ({}, ["--device", "/dev/dri/card7"], "cannot open /dev/dri/card7"),
])
def test_with_no_usable_display_it_says_why_and_serves(rig, launch, traits, arguments, reason):
    rig.set(**traits)
    daemon = launch(*arguments)
    assert reason in daemon.log
    assert screen(daemon, "output", "connected") == ("none", False)
    assert daemon.client.call("wait")["done"]


def test_a_file_that_is_no_card_is_refused(rig, town, socket_path):
    done = run("tilepand", "--socket", socket_path, "--input", "none", "--device", town[0],
               env=rig.environment)
    assert done.returncode != 0
    assert "is not a DRM card" in done.stderr


@pytest.mark.parametrize("arguments, size", [([], (1920, 1080)),
                                             (["--mode", "640x480"], (640, 480))])
def test_without_a_card_it_draws_in_ram(launch, town, arguments, size):
    daemon = launch(*arguments)
    daemon.client.call("scroll-to", x=11, y=5)
    assert_same_picture(daemon.client.screenshot(), view_of(town[1], 11, 5, size))


@pytest.mark.parametrize("missing", ["present", "connected"])
def test_a_display_that_comes_later_is_attached(rig, launch, assert_scrolls, missing):
    rig.set(**{missing: False}, xrgb8888=False, padding=12)
    daemon = launch()
    daemon.client.call("wait")
    rig.hotplug(**{missing: True})
    until((rig.folder / "screen").exists, "a frame that nobody asked for")
    assert_scrolls(daemon, fourcc="RG16")


def test_an_unplugged_display_keeps_its_mode_until_another_comes(rig, launch, assert_scrolls, town):
    rig.set()
    daemon = launch()
    assert_scrolls(daemon)
    rig.hotplug(connected=False)
    await_connection(daemon, False)
    daemon.client.call("scroll-to", x=3, y=4)
    assert_same_picture(daemon.client.screenshot(), view_of(town[1], 3, 4, (250, 140)))
    rig.hotplug(connected=True, width=333, height=201)
    await_connection(daemon)
    assert_scrolls(daemon, size=(333, 201))


def test_a_card_that_vanishes_in_mid_flip_hands_over_to_the_next(rig, launch, assert_scrolls):
    rig.set("card0", silent=True)
    daemon = launch()
    daemon.client.call("scroll", dx=500, dy=0, duration=1000)
    until(lambda: "atomic-flip" in rig.events("card0"))
    rig.set("card0", present=False)
    rig.hotplug("card1", width=300)
    until(lambda: screen(daemon, "width") == (300,))
    assert_scrolls(daemon, size=(300, 140))


def test_a_uevent_that_changes_nothing_leaves_the_display_alone(rig, launch, assert_scrolls):
    rig.set()
    daemon = launch()
    assert_scrolls(daemon)
    rig.hotplug("card1")
    assert_scrolls(daemon)
    assert rig.events().count("atomic-modeset") == 1


def test_a_bad_link_gets_its_mode_set_again(rig, launch, assert_scrolls):
    rig.set()
    daemon = launch()
    assert_scrolls(daemon)
    rig.hotplug(link_bad=True)
    until(lambda: rig.events().count("atomic-modeset") == 2)
    assert_scrolls(daemon)


def test_a_card_with_another_master_is_named_once_and_tried_again(rig, launch, assert_scrolls):
    rig.set(held=True)
    daemon = launch()
    until(lambda: rig.events().count("open") >= 2)
    rig.set(held=False)
    await_connection(daemon)
    assert daemon.log.count("/dev/dri/card0 is in use by another program") == 1
    assert_scrolls(daemon)


@pytest.mark.parametrize("fault, message", [("failing", "cannot flip: Input/output error"),
                                            ("silent", "has stopped answering")])
def test_a_flip_that_fails_or_never_ends_is_recovered_from(rig, launch, assert_scrolls, fault,
                                                           message):
    rig.set()
    daemon = launch()
    assert_scrolls(daemon)
    rig.set(**{fault: True})
    daemon.client.call("scroll", dx=1, dy=1)
    assert daemon.client.call("wait")["done"]
    assert message in daemon.log
    rig.set(**{fault: False})
    until(lambda: rig.events().count("atomic-modeset") == 2)
    assert_scrolls(daemon)


@pytest.mark.parametrize("vblank", [True, False])
def test_flips_are_never_faster_than_the_mode(rig, launch, vblank):
    rig.set(vblank=vblank, hz=25)
    daemon = launch()
    for _ in range(10):
        daemon.client.call("scroll", dx=1, dy=0)
        daemon.client.call("wait")
    times = [entry.usec for entry in rig.journal() if entry.event == "atomic-flip"]
    # Each is in a period of its own. The first may be at the end of its period.
    assert len(times) >= 9
    assert times[-1] - times[0] >= (len(times) - 2) * 40_000


@both_interfaces
def test_on_exit_the_display_shows_what_it_did_before(rig, launch, assert_scrolls, interface):
    rig.set(atomic=interface == "atomic")
    daemon = launch()
    assert_scrolls(daemon)
    daemon.stop()
    assert rig.events()[-4:] == ["restore", "destroy-buffer", "destroy-buffer", "close"]
