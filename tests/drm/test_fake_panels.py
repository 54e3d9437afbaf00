"""Panels that are mounted turned, and displays that are turned off."""

import pytest
from test_fake_cards import await_connection, both_interfaces, screen

from harness import assert_same_picture, until, view_of

SIZE = (250, 140)


def assert_turned(rig, daemon, town, clockwise):
    daemon.client.call("scroll-to", x=30, y=20)
    daemon.client.call("wait")
    upright = view_of(town[1], 30, 20, SIZE[::-1] if clockwise % 180 else SIZE)
    assert_same_picture(rig.screen().picture, upright.rotate(-clockwise, expand=True))
    assert screen(daemon, "rotate") == (clockwise,)


def blank(daemon, on):
    daemon.client.call("blank", on=on)
    assert daemon.client.call("wait")["done"]


@pytest.mark.parametrize("orientation, arguments, clockwise", [
    (0, [], 0), (1, [], 180), (2, [], 270), (3, [], 90), (2**32 - 1, [], 0),
    (3, ["--rotate", 0], 0), (1, ["--rotate", 270], 270),
])
def test_the_turn_is_the_options_or_the_panels_and_survives_a_power_cycle(
        rig, launch, town, orientation, arguments, clockwise):
    rig.set(orientation=orientation)
    daemon = launch(*arguments)
    assert_turned(rig, daemon, town, clockwise)
    rig.hotplug(connected=False)
    await_connection(daemon, False)
    assert screen(daemon, "rotate") == (clockwise,)
    rig.hotplug(connected=True)
    await_connection(daemon)
    assert_turned(rig, daemon, town, clockwise)


def test_the_option_turns_the_picture_before_any_display_comes(launch):
    assert screen(launch("--rotate", 90), "width", "height") == (1080, 1920)


@pytest.mark.parametrize("mm, drags", [((0, 0), True), ((20, 11), False), ((16, 9), True)])
def test_a_finger_may_stray_more_pixels_on_a_dense_panel(rig, launch, mm, drags):
    rig.set(mm_width=mm[0], mm_height=mm[1])
    client = launch().client
    before = client.camera()
    client.batch([("touch", dict(phase="down", x=100, y=50)),
                  ("touch", dict(phase="move", x=118, y=50))])
    assert (client.camera() != before) == drags


@both_interfaces
@pytest.mark.parametrize("driver", ["fake", "vc4"])
def test_nothing_reaches_a_blank_display_until_it_wakes_to_the_present_scene(
        rig, launch, town, assert_scrolls, interface, driver):
    rig.set(atomic=interface == "atomic", driver=driver, damage_clips=True)
    daemon = launch()
    assert_scrolls(daemon)
    blank(daemon, True)
    events = rig.events()
    assert events[-1] == "off"
    daemon.client.call("scroll-to", x=17, y=9, duration=60)
    assert daemon.client.call("wait")["done"]
    assert_same_picture(daemon.client.screenshot(), view_of(town[1], 17, 9, SIZE))
    blank(daemon, False)
    assert rig.events() == events + [f"{interface}-modeset"]
    assert_same_picture(rig.screen().picture, view_of(town[1], 17, 9, SIZE))
    assert_scrolls(daemon)


@both_interfaces
def test_blanking_waits_for_the_flip_in_flight(rig, launch, assert_scrolls, interface):
    rig.set(atomic=interface == "atomic")
    daemon = launch()
    for round in range(1, 4):
        daemon.client.call("scroll", dx=100, dy=0, duration=60_000)
        until(lambda: rig.events()[-1].endswith("-flip"))
        daemon.client.call("blank", on=True)
        until(lambda: rig.events().count("off") == round)
        daemon.client.call("blank", on=False)
    assert_scrolls(daemon)
    assert "no display" not in daemon.log


@both_interfaces
def test_a_display_that_comes_back_stays_blank(rig, launch, assert_scrolls, interface):
    rig.set(atomic=interface == "atomic")
    daemon = launch()
    daemon.client.call("wait")
    rig.hotplug(connected=False)
    await_connection(daemon, False)
    blank(daemon, True)
    seen = len(rig.events())
    rig.hotplug(connected=True)
    await_connection(daemon, True)
    daemon.client.call("wait")
    assert screen(daemon, "blanked") == (True,)
    assert [event for event in rig.events()[seen:] if event.startswith((interface, "off"))] == [
        "off"]
    blank(daemon, False)
    assert_scrolls(daemon)


def test_a_refusal_to_turn_off_is_logged_and_tried_again(rig, launch):
    rig.set()
    daemon = launch()
    daemon.client.call("wait")
    rig.set(failing=True)
    blank(daemon, True)
    assert "cannot turn the display off: Input/output error" in daemon.log
    rig.set(failing=False)
    until(lambda: "off" in rig.events())


@both_interfaces
def test_on_exit_a_blank_display_shows_what_it_did_before(rig, launch, interface):
    rig.set(atomic=interface == "atomic")
    daemon = launch()
    blank(daemon, True)
    daemon.stop()
    assert rig.events()[-5:-3] == ["off", "restore"]
