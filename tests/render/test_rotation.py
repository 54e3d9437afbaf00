"""--rotate: clients see an upright screen, whichever way the panel is mounted."""

import pytest

from harness import assert_same_picture, random_map, run

MOVES = [
    ("scroll", dict(dx=7, dy=-3)), ("scroll", dict(dx=-150, dy=90)), ("zoom", dict(factor=1.7)),
    ("scroll", dict(dx=-5, dy=11)), ("zoom", dict(factor=0.3, x=20, y=30)), ("fit", {}),
]


def pair(start, rotate, *arguments):
    """The clients of an unturned and a turned daemon, whose visitors see 203x120."""
    panel = "120x203" if rotate % 180 else "203x120"
    return [start(*arguments, "--rotate", str(angle), size=size + "@2000",
                  env={"TILEPAN_CHECK_FLIPS": "1"}).client
            for angle, size in [(0, "203x120"), (rotate, panel)]]


@pytest.mark.parametrize("rotate", [90, 180, 270])
@pytest.mark.parametrize("format, present", [("xrgb8888", "pan"), ("rgb565", "copy")])
def test_a_turned_screen_answers_as_an_unturned_one(start, tmp_path, rotate, format, present):
    path = random_map("diamond", 30, 30, 45, 27, sprites=0.2).write(tmp_path)
    plain, turned = pair(start, rotate, path, "--format", format, "--present", present)
    assert turned.call("status")["screen"] == {**plain.call("status")["screen"], "rotate": rotate}
    for method, params in MOVES:
        assert turned.call(method, **params) == plain.call(method, **params)
        assert turned.call("pick", x=200, y=3) == plain.call("pick", x=200, y=3)
        assert_same_picture(turned.screenshot(), plain.screenshot(), note=method)


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_what_is_fixed_to_the_screen_turns_too(start, tmp_path, rotate):
    plain, turned = pair(start, rotate, "--kiosk", tmp_path / "absent.tmx")
    assert len(plain.screenshot().getcolors()) > 2
    assert_same_picture(turned.screenshot(), plain.screenshot())


@pytest.mark.parametrize("angle", ["45", "-90", "360", "left", "nan"])
def test_another_angle_is_a_usage_error(socket_path, angle):
    done = run("tilepand", "--headless", "64x64", "--socket", socket_path, "--rotate", angle)
    assert done.returncode == 2 and "0, 90, 180 or 270" in done.stderr
