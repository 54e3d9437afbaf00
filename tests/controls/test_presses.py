"""Fingers on controls, through the `touch` command. unit/test_presses.c has the timed sequences."""

import pytest

from harness import assert_same_picture, random_map
from harness.controls import box_of, events_so_far, middle_of, tap, touch


@pytest.fixture
def client(show):
    client = show(random_map(cols=60, rows=60))
    client.call("subscribe", events=["tap"])
    return client


@pytest.fixture
def button(client):
    return client.call("panel", id="go", text="Go", x=100, y=100, width=100, height=50,
                       background="#000080")["rect"]


def tapped(client):
    return [(tap["item"], tap["x"], tap["y"]) for tap in events_so_far(client, "tap")]


@pytest.mark.parametrize("end, taps", [((199, 149), True), ((100, 100), True), ((260, 125), False)])
def test_a_finger_that_lands_on_a_panel_taps_if_it_lifts_there_and_never_drags(client, button, end,
                                                                               taps):
    before = client.camera()
    touch(client, ("down", 150, 125), ("move", 20, 20), ("move", *end), ("up", *end))
    assert tapped(client) == [("go", 150, 125)] * taps
    assert client.call("wait")["done"] and client.camera() == before


def test_a_finger_that_lands_on_the_map_drags_it_across_a_panel(client, button):
    x, y = client.camera()
    client.call("set", fling=False)
    touch(client, ("down", 20, 20), ("move", 150, 125), ("up", 150, 125))
    assert (tapped(client), client.camera()) == ([], (x - 130, y - 105))


def test_a_press_and_a_drag_at_once_are_no_pinch(client, button):
    x, y = client.camera()
    touch(client, ("down", 20, 20, 0), ("down", 150, 125, 1), ("move", 60, 20, 0),
          ("up", 150, 125, 1))
    assert tapped(client) == [("go", 150, 125)]
    assert (client.camera(), client.call("status")["camera"]["zoom"]) == ((x - 40, y), 1)


@pytest.mark.parametrize("pressed", [None, "#ff0000"])
def test_a_press_shows_while_the_finger_is_on_the_panel(client, button, pressed):
    client.call("panel", id="go", pressed=pressed)
    rest = client.screenshot()
    for phase, at, is_shown in [("down", (150, 125), True), ("move", (20, 20), False),
                                ("move", (110, 110), True), ("up", (110, 110), False)]:
        touch(client, (phase, *at))
        shot = client.screenshot()
        color = shot.getpixel((104, 125))
        assert (color != (0, 0, 128)) == is_shown, phase
        assert not (pressed and is_shown) or color == (255, 0, 0)
        if is_shown:
            shot.paste(rest.crop(box_of(button)), box_of(button))
        assert_same_picture(shot, rest)


def test_a_press_outlasts_a_change_of_its_panel_and_a_new_one_over_it(client, button):
    touch(client, ("down", 150, 125))
    client.call("panel", id="go", text="Going")
    client.call("panel", id="cover", text="", x=0, y=0, width=320, height=240)
    touch(client, ("up", 150, 125))
    assert tapped(client) == [("go", 150, 125)]


@pytest.mark.parametrize("change", [("remove", {}), ("list", dict(rows=[dict(id="a", text="a")]))])
def test_a_finger_whose_panel_goes_does_nothing_more(client, button, change):
    before = client.camera()
    touch(client, ("down", 150, 125))
    client.call(change[0], id="go", **change[1])
    touch(client, ("move", 30, 30), ("up", 30, 30))
    assert (tapped(client), client.camera()) == ([], before)


def test_touches_and_picks_go_through_a_passive_panel(client, button):
    client.call("panel", id="glass", text="", x=0, y=0, width=320, height=240, passive=True)
    tap(client, 150, 125)
    tap(client, 20, 20)
    assert tapped(client) == [("go", 150, 125), (None, 20, 20)]
    assert client.call("pick", x=20, y=20)["item"] is None


def test_a_long_press_is_a_tap_for_those_who_do_not_take_long_presses(start):
    daemon = start()
    plain, both = daemon.client, daemon.connect()
    at = middle_of(plain.call("panel", id="go", text="Go")["rect"])
    plain.call("subscribe", events=["tap"])
    both.call("subscribe", events=["tap", "long-press"])
    touch(plain, ("down", *at))
    assert both.event("long-press")["item"] == "go"
    touch(plain, ("up", *at))
    assert (tapped(plain), tapped(both)) == ([("go", *at)], [])


def test_a_press_that_wakes_the_display_is_no_tap(client, button):
    client.batch([("blank", dict(on=True)), ("wait", {})])
    tap(client, 150, 125)
    assert tapped(client) == []


def test_the_demos_buttons_zoom(start):
    client = start(welcome=True).client
    for id, zoom in ("in", 2), ("in", 4), ("out", 2):
        tap(client, *middle_of(client.call("items", id=f"demo-zoom-{id}")["items"][0]["rect"]))
        assert client.call("wait")["zoom"] == zoom
