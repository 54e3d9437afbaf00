"""Who pans, what happens when a card will not, and damage clips."""

import random

import pytest

from harness import assert_same_picture, run, to_rgb565, until, view_of

SIZE = (250, 140)
WIDE, TALL = 250 + 64, 140 + 64
FALLBACK = "copying instead of panning: "

REFUSALS = [
    ({"pixels_per_buffer": 250 * 140}, "cannot make a 250x204 xrgb8888 buffer"),
    ({"max_width": 256, "max_height": 160}, "its buffers are at most 256x160"),
    ({"atomic": False}, "without atomic commits"),
    ({"fixed_origin": True}, "cannot set the mode: Invalid argument"),
]


def state(daemon):
    screen = daemon.client.call("status")["screen"]
    return screen["present"], screen["connected"]


@pytest.fixture
def assert_long_scrolls(rig, town):
    """Each frame is right, over several ends of the margin in each direction."""
    def check(daemon, convert=lambda picture: picture):
        x, y = 100, 90
        daemon.client.call("scroll-to", x=x, y=y)
        for dx, dy in [(21, 0), (0, 19), (-17, -13), (15, -5)]:
            for _ in range(8):
                x, y = x + dx, y + dy
                daemon.client.call("scroll", dx=dx, dy=dy)
                assert daemon.client.call("wait")["done"]
                assert_same_picture(rig.screen().picture, convert(view_of(town[1], x, y, SIZE)))
        assert_same_picture(daemon.client.screenshot(), rig.screen().picture)
    return check


@pytest.mark.parametrize("traits, present, buffer_size", [
    ({"driver": "vc4"}, "auto", (WIDE, TALL)),
    ({"driver": "vc4"}, "copy", SIZE),
    ({"driver": "simpledrm"}, "auto", SIZE),
    ({"driver": "imx-drm"}, "auto", SIZE),
    ({"driver": "fake"}, "pan", (WIDE, TALL)),
    ({"driver": "mxsfb-drm"}, "auto", (250, TALL)),
    ({"driver": "tilcdc"}, "pan", (250, TALL)),
    ({"driver": "vc4", "max_width": 256}, "auto", (250, TALL)),
    ({"driver": "vc4", "max_height": 140}, "auto", (WIDE, 140)),
    ({"driver": "vc4", "pixels_per_buffer": 250 * TALL}, "auto", (250, TALL)),
])
def test_the_margin_suits_the_card(rig, launch, assert_long_scrolls, traits, present, buffer_size):
    rig.set(**traits)
    daemon = launch("--present", present)
    assert_long_scrolls(daemon)
    assert rig.screen().buffer_size == buffer_size
    assert state(daemon) == ("copy" if buffer_size == SIZE else "pan", True)
    assert FALLBACK not in daemon.log
    assert ("is not known to pan" in daemon.log) == (traits["driver"] == "fake")


def test_panning_follows_the_format_and_the_kernels_pitch(rig, launch, assert_long_scrolls):
    rig.set(driver="vc4", padding=24)
    assert_long_scrolls(launch("--format", "rgb565"), to_rgb565)
    assert rig.screen().pitch == WIDE * 2 + 24


def assert_fell_back(rig, daemon, cause):
    assert state(daemon) == ("copy", True)
    assert rig.screen().buffer_size == SIZE
    (line,) = [line for line in daemon.log.splitlines() if FALLBACK in line]
    assert cause in line
    assert "no display" not in daemon.log
    assert "close" not in rig.events()


@pytest.mark.parametrize("traits, cause", REFUSALS)
def test_auto_copies_if_the_card_will_not_pan(rig, launch, assert_scrolls, traits, cause):
    rig.set(driver="vc4", **traits)
    daemon = launch()
    assert_scrolls(daemon)
    assert_fell_back(rig, daemon, cause)


def test_auto_copies_after_a_later_flip_is_refused(rig, launch, assert_scrolls):
    rig.set(driver="vc4")
    daemon = launch()
    assert_scrolls(daemon)
    assert state(daemon) == ("pan", True)
    rig.set(fixed_origin=True)
    assert_scrolls(daemon)
    assert_fell_back(rig, daemon, "cannot flip: Invalid argument")


def test_a_card_that_fails_for_a_while_pans_again(rig, launch, assert_scrolls):
    rig.set(driver="vc4")
    daemon = launch()
    assert_scrolls(daemon)
    rig.set(failing=True)
    daemon.client.call("scroll", dx=1, dy=1)
    until(lambda: state(daemon) == ("copy", False))
    rig.set(failing=False)
    until(lambda: rig.events().count("atomic-modeset") == 2)
    rig.hotplug(connected=False)
    until(lambda: not state(daemon)[1])
    rig.hotplug(connected=True)
    until(lambda: state(daemon) == ("pan", True))
    assert_scrolls(daemon)


@pytest.mark.parametrize("traits, cause", REFUSALS)
def test_a_forced_pan_that_is_refused_at_start_is_an_error(rig, town, socket_path, traits, cause):
    rig.set(driver="vc4", **traits)
    done = run("tilepand", "--socket", socket_path, "--input", "none", "--present", "pan", town[0],
               env=rig.environment)
    assert done.returncode == 1
    assert "--present pan: " in done.stderr and cause in done.stderr


@pytest.mark.parametrize("traits, cause", REFUSALS)
def test_a_later_display_that_refuses_a_forced_pan_is_not_used(rig, launch, town, traits, cause):
    rig.set(driver="vc4", connected=False, **traits)
    daemon = launch("--present", "pan")
    assert state(daemon) == ("pan", False)
    rig.hotplug(connected=True)
    until(lambda: "no display: --present pan: " in daemon.log)
    assert cause in daemon.log
    until(lambda: state(daemon) == ("pan", False))
    daemon.client.call("scroll-to", x=3, y=4)
    picture = daemon.client.screenshot()
    assert_same_picture(picture, view_of(town[1], 3, 4, picture.size))
    assert not (rig.folder / "screen").exists()


def test_a_forced_pan_outlasts_a_refused_flip(rig, launch, assert_scrolls):
    rig.set(driver="vc4")
    daemon = launch("--present", "pan")
    assert_scrolls(daemon)
    rig.set(fixed_origin=True)
    daemon.client.call("scroll", dx=1, dy=1)
    until(lambda: "no display: --present pan: " in daemon.log)
    rig.set(fixed_origin=False)
    until(lambda: rig.events().count("atomic-modeset") == 2)
    assert_scrolls(daemon)
    assert state(daemon) == ("pan", True)


@pytest.mark.parametrize("present", ["copy", "pan"])
def test_a_panel_that_takes_only_the_clips_shows_the_right_picture(rig, launch, town, present):
    rig.set(driver="vc4", damage_clips=True, hz=500)
    client = launch("--present", present).client
    dice, x, y, clipped = random.Random(7), 200, 150, []
    for _ in range(12):
        x, y = x + dice.randint(-25, 25), y + dice.randint(-25, 25)
        client.call("scroll-to", x=x, y=y)
        client.call("wait")
        plain = view_of(town[1], x, y, SIZE)
        for hud in [True, False] * 2:
            client.call("set", hud=hud)
            client.call("wait")
            shown = rig.screen()
            assert (shown.picture.tobytes() != plain.tobytes()) == hud
        clipped.append(shown.uploaded < 250 * 140 / 4)
    # The kernel uploads everything if the window moves, as it does between unlike placed buffers.
    assert all(clipped) if present == "copy" else any(clipped)


def test_a_frame_that_changes_nothing_uploads_next_to_nothing(rig, launch):
    rig.set(damage_clips=True)
    daemon = launch()
    daemon.client.call("wait")
    daemon.client.call("scroll", dx=1, dy=0, duration=60000)
    until(lambda: rig.screen().uploaded == 1)
    assert "no display" not in daemon.log
