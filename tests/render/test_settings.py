"""set, and what each setting does to the picture."""

import pytest

from harness import assert_same_picture, random_map

DEFAULTS = dict(clamp=True, background=None, drag_gain=1, key_speed=600, hud=False)


def corner(client):
    return client.screenshot().getpixel((0, 0))


def test_set_changes_what_is_given_and_lists_all_settings(client):
    before = client.call("set")
    assert before.items() >= DEFAULTS.items()
    assert client.call("set", drag_gain=0.1, hud=True) == {**before, "drag_gain": 0.1, "hud": True}


@pytest.mark.parametrize("name, value", [
    ("colour", 1), ("hud", "yes"), ("hud", None), ("key_speed", -1), ("drag_gain", 1e300),
    ("background", "#12"), ("background", "#12345g"), ("background", 0x123456),
])
def test_one_bad_setting_leaves_all_unchanged(client, name, value):
    before = client.call("set")
    error = client.refused("set", clamp=False, **{name: value})
    assert error.code == -32602 and name in error.message
    assert client.call("set") == before


@pytest.mark.parametrize("colour, expected", [
    ("#1aF", (0x11, 0xaa, 0xff)), ("#A0b1C2", (0xa0, 0xb1, 0xc2)), ("#102030ff", (16, 32, 48)),
])
def test_colours_are_css_hex(show, colour, expected):
    client = show(random_map(cols=1, rows=1))
    client.call("set", background=colour)
    assert corner(client) == expected


def test_the_background_is_the_setting_else_the_maps_else_black(show, tmp_path):
    client = show(random_map(cols=1, rows=1))
    assert corner(client) == (0, 0, 0)
    client.call("set", background="#010203")
    client.call("load", path=random_map(cols=1, rows=1, background="#ff405060").write(tmp_path))
    assert corner(client) == (1, 2, 3)
    client.call("set", background=None)
    assert corner(client) == (0x40, 0x50, 0x60)


@pytest.mark.parametrize("format", ["xrgb8888", "rgb565"])
def test_the_hud_shows_and_leaves_no_trail(show, format):
    client = show(random_map(cols=40, rows=40), "--format", format)
    plain = client.screenshot()
    client.call("set", hud=True)
    assert client.screenshot().tobytes() != plain.tobytes()
    for step in 7, 7, -14:
        client.call("scroll", dx=step, dy=step)
        client.call("wait")
    client.call("set", hud=False)
    assert_same_picture(client.screenshot(), plain)
