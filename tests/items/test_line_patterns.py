"""Dashes, outlines and arrows."""

import itertools
import random

import numpy
import pytest

from harness import assert_same_picture

BLACK, RED, WHITE = (0, 0, 0), (255, 0, 0), (255, 255, 255)
FAR = 100000  # where the demo has nothing


@pytest.fixture
def line(client):
    """line(*pixels, **style) draws a red one on an empty screen, and gives the picture."""
    def line(*pixels, **style):
        client.call("line", id="a", color="#f00", points=[dict(x=FAR + x, y=y) for x, y in pixels],
                    **style)
        return client.screenshot()

    client.call("set", background="#000")
    client.look_at(FAR, 0)
    return line


def runs(pixels):
    return [(color, len(list(run))) for color, run in itertools.groupby(map(tuple, pixels))]


@pytest.mark.parametrize("dash, width", [(10, 2), (20, 6), (33, 12)])
def test_dashes_and_gaps_are_as_long_as_asked_across_corners_and_squares(line, dash, width):
    pixels = [(x, 100.5) for x in (-5000, 7, 64, 65, 200, 900)]
    inked = numpy.asarray(line(*pixels, dash=dash, width=width))[100, :, :1] > 127
    assert {length for _, length in runs(inked)[1:-1]} == {dash}


def test_an_outline_lies_on_both_sides_and_is_picked(client, line):
    column = numpy.asarray(line((0, 100), (300, 100), width=8, outline="#fff"))[:, 150]
    assert runs(column) == [(BLACK, 94), (WHITE, 2), (RED, 8), (WHITE, 2), (BLACK, 134)]
    assert client.call("pick", x=150, y=94)["item"] == "a"
    item = client.call("line", id="a", arrows=True, dash=3)
    assert (item["outline"], item["arrows"], item["dash"]) == ("#ffffff", True, 3)
    assert client.call("line", id="a", outline=None)["outline"] is None


@pytest.mark.parametrize("way", [1, -1])
def test_arrows_point_to_the_end_and_a_short_line_has_one(line, way):
    inked = numpy.asarray(line((160 - 20 * way, 100),
                               (160 + 20 * way, 100), width=2, arrows=True))[..., 0] > 127
    near, far = (numpy.nonzero(inked[100 + aside])[0].mean() + 0.5 for aside in (2, 5))
    assert (near, far) == pytest.approx((160 - 2.5 * way, 160 - 5.5 * way), abs=0.8)


def test_patterned_lines_scroll_and_go_as_if_drawn_from_nothing(client, line):
    dice = random.Random(1)
    for _ in range(12):
        line(
            *((dice.uniform(-99, 400), dice.uniform(-99, 300))
              for _ in range(dice.choice([2, 9, 900]))), width=dice.uniform(0.5, 14),
            dash=dice.choice([0, 0.1, 7, 30]), arrows=dice.random() < 0.6,
            outline=dice.choice([None, "#ffffff80"]))
        client.call("scroll", dx=dice.randint(-30, 30), dy=dice.randint(-30, 30))
        scrolled = client.screenshot()
        client.call("redraw")
        assert_same_picture(scrolled, client.screenshot())


def test_a_route_takes_them_too(client):
    client.call("demo")
    client.call("route", to="Fountain", id="way", dash=8, outline="#fff", arrows=True,
                **{"from": "hero"})
    assert client.call("items", id="way")["items"][0]["dash"] == 8
