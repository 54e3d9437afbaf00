"""Lines and areas, against distances to segments and counts of crossings."""

import math
import random

import numpy
import pytest

from harness import Layer, Map, Tileset, assert_same_picture, oracle, random_map
from harness.samples import ISOMETRIC, Sample, objects, tag, thing

FREE = ("--set", "clamp=false", "--set", "min_zoom=0.000244140625", "--set", "max_zoom=64")
WIDTH, HEIGHT = 200, 150
SIZE = f"{WIDTH}x{HEIGHT}@2000"


@pytest.fixture
def blank(show):
    """blank(*arguments) gives the client of a black screen, with the origin at its top left."""
    def start(*arguments, size=SIZE, **grid):
        client = show(Map([Layer([[0]])], [Tileset()], **grid), *FREE, *arguments, size=size)
        client.look_at(0, 0)
        return client
    return start


def places(points):
    return [dict(x=point.real, y=point.imag) for point in points]


def frame(client):
    assert client.call("wait")["done"]
    return client.screenshot()


def coverage(client):
    """From 0 to 255, of something white over black."""
    return numpy.asarray(frame(client), int)[:, :, 0]


def centres(height=HEIGHT, width=WIDTH):
    y, x = numpy.mgrid[:height, :width]
    return x + 0.5 + 1j * (y + 0.5)


def distances(points, at):
    nearest = numpy.full(at.shape, math.inf)
    for a, b in zip(points, points[1:]):
        along = ((at - a) / (b - a)).real.clip(0, 1) if a != b else 0
        nearest = numpy.minimum(nearest, abs(a + along * (b - a) - at))
    return nearest


def inside(ring, at):
    """A point is inside a ring that winds round it an odd number of times."""
    turned = sum(numpy.angle((b - at) / (a - at)) for a, b in zip(ring, ring[1:]))
    return numpy.rint(turned / math.tau) % 2 == 1


def scatter(count, seed=1):
    dice = random.Random(seed)
    return [complex(dice.uniform(-40, WIDTH + 40), dice.uniform(-40, HEIGHT + 40))
            for _ in range(count)]


def flower(count):
    """Many short segments, which leave the screen and come back."""
    angles = numpy.linspace(0, math.tau, count)
    return list(100 + 75j + (70 + 50 * numpy.sin(5 * angles)) * numpy.exp(2j * angles))


def fan(count):
    """More long segments in one place than cairo is given."""
    return [complex(70 + i % 2 * 9 + i / 10, 10.3 + i % 2 * 120) for i in range(count)] + [190 + 9j]


FIGURES = {"scatter": scatter(9), "flower": flower(200), "fan": fan(120),
           "dot": [50.2 + 63j] * 3, "corners": [64 + 0j, 64 + 64j, 128 + 64j, 128 + 128j, 128j]}


def assert_line(seen, away, width, alpha=255):
    assert (seen[away > width / 2 + 0.8] == 0).all()
    assert (abs(seen[away < width / 2 - 0.8] - alpha) <= 1).all()
    assert seen.max() <= alpha
    expected = (width / 2 + 0.5 - away).clip(0, 1) * alpha
    rim = abs(away - width / 2) < 0.5
    assert not rim.any() or abs(seen - expected)[rim].mean() < alpha / 10


@pytest.mark.parametrize("figure", FIGURES)
def test_a_line_evenly_covers_what_is_within_half_its_width(blank, figure):
    client, points = blank(), FIGURES[figure]
    away = distances(points, centres())
    for width in (2, 7.5, 60):
        client.call("line", id="a", points=places(points), color="#ffffff80", width=width)
        assert_line(coverage(client), away, width, 128)


@pytest.mark.parametrize("figure", FIGURES)
def test_an_area_fills_by_even_odd_within_a_solid_edge(blank, figure):
    client, points = blank(), FIGURES[figure]
    ring = points + points[:1]
    away, filled = distances(ring, centres()), inside(ring, centres())
    client.call("area", id="a", points=places(points), color="#ffffff60")
    assert (coverage(client) == 0x60 * filled)[away > 0.8].all()
    client.call("area", id="a", width=5)
    seen = coverage(client)
    assert (seen == 0x60 * filled)[away > 3.3].all()
    assert (seen[away < 1.7] >= 254).all()


@pytest.mark.parametrize("count", [1, 1001], ids=["plain", "retraced"])
def test_the_edge_of_an_area_is_antialiased(blank, count):
    client = blank()
    ring = [10 + 10j] + [190 + 20j, 30 + 140j] * count
    client.call("area", id="a", points=places(ring), color="#fff")
    shares = inside(ring[:3] + ring[:1], centres(4 * HEIGHT, 4 * WIDTH) / 4)
    expected = 255 * shares.reshape(HEIGHT, 4, WIDTH, 4).mean(axis=(1, 3))
    assert abs(coverage(client) - expected).max() < 48


@pytest.mark.parametrize("zoom", [1 / 4096, 0.3, 1, 64])
def test_points_far_away_leave_a_line_its_place_and_width_at_any_zoom(blank, zoom):
    client = blank()
    client.call("center", at=dict(x=0, y=0), zoom=zoom)
    at = centres() - complex(WIDTH, HEIGHT) / 2
    far = [-1e9 - 5e8j, 1e9 + 5e8j, 1e9 - 1e9j]
    below = (at / (2 + 1j) * abs(2 + 1j)).imag
    client.call("line", id="a", points=places(far), color="#fff", width=9)
    assert_line(coverage(client), abs(below), 9)
    client.call("remove", id="a")
    client.call("area", id="a", points=places(far), color="#fff")
    assert (coverage(client) == 255 * (below < 0))[abs(below) > 0.8].all()


def test_a_line_of_the_most_points_is_drawn_all_along(blank):
    client = blank()
    angles = numpy.linspace(0, math.tau, 16384)
    client.call("line", id="a", points=places(3000 * numpy.exp(1j * angles)), color="#fff")
    for angle in (0, 1, math.pi / 2, 4):
        x, y = round(3000 * math.cos(angle)) - 100, round(3000 * math.sin(angle)) - 75
        client.look_at(x, y)
        assert_line(coverage(client), abs(abs(centres() + complex(x, y)) - 3000), 6)


def test_pick_names_the_line_or_area_at_a_pixel(blank):
    client, line, area = blank(), flower(200), scatter(9)
    client.call("line", id="line", points=places(line), width=11, z=1)
    client.call("area", id="area", points=places(area), width=4)
    at, ring = centres()[::5, ::5].ravel(), area + area[:1]
    expected = numpy.where(distances(line, at) <= 5.5, "line", numpy.where(
        inside(ring, at) | (distances(ring, at) <= 2), "area", None))
    picks = client.batch(("pick", dict(x=int(each.real), y=int(each.imag))) for each in at)
    assert [pick["item"] for pick in picks] == expected.tolist()
    assert set(expected) == {"line", "area", None}


def assert_area_is_where(client, holds):
    """The pixels that are mostly covered are those whose pick passes."""
    pixels = [(x, y) for y in range(0, 60, 2) for x in range(y // 2 % 2, 60, 2)]
    seen = coverage(client).T[tuple(zip(*pixels))]
    picks = client.batch(("pick", dict(x=x, y=y)) for x, y in pixels)
    held = numpy.array([holds(pick) for pick in picks])
    assert held.sum() > 20
    assert (held == (seen > 127))[abs(seen - 127) > 70].all()


SHAPES = [thing(child, id=i + 1, x=-300, y=50, width=36, height=18, rotation=130)
          for i, child in enumerate(["", tag("ellipse"), tag("capsule"),
                                     tag("polygon", points="0,0 40,0 40,8 10,8 10,20 0,20")])]


@pytest.mark.parametrize("grid", [{}, ISOMETRIC], ids=["orthogonal", "isometric"])
def test_an_area_of_one_object_takes_its_shape(show_sample, grid):
    tile = thing(id=5, gid=1, x=-300, y=50, width=30, height=16, rotation=33)
    client = show_sample(Sample(objects(*SHAPES, tile, opacity=0), grid), *FREE, size="60x60@2000")
    for id in range(1, 6):
        client.call("area", id="a", points=[dict(object=id)], color="#fff")
        client.call("center", at=dict(object=id))
        assert_area_is_where(client, lambda pick: id in [o["id"] for o in pick["objects"]])


@pytest.mark.parametrize("grid", [*oracle.GRIDS.values(), dict(layout="hexagonal", hex_side=3)],
                         ids=[*oracle.GRIDS, "odd-side"])
def test_an_area_of_one_cell_takes_its_shape(blank, grid):
    client, cell = blank(size="60x60@2000", tile_width=13, tile_height=9, **grid), (-5, 3)
    client.call("area", id="a", points=[dict(col=-5, row=3)], color="#fff")
    client.call("center", at=dict(col=-5, row=3), zoom=4)
    assert_area_is_where(client, lambda pick: (pick["col"], pick["row"]) == cell)


def test_an_area_of_a_point_object_is_its_cell(show_sample):
    client = show_sample(Sample(objects(thing(tag("point"), name="here", x=37, y=20))), *FREE)
    client.call("area", id="a", points=["here"], color="#fff")
    by_name = frame(client)
    assert (coverage(client) == 255).sum() == 16 * 16
    client.call("area", id="a", points=[dict(col=2, row=1)])
    assert_same_picture(frame(client), by_name)


@pytest.mark.parametrize("zoom", [0.3, 1, 2.7])
def test_scrolls_and_changes_leave_what_a_new_item_and_a_redraw_give(show, zoom):
    client, dice = show(random_map(cols=8, rows=8), *FREE, size=SIZE), random.Random(zoom)
    client.call("center", at=dict(x=100, y=75), zoom=zoom)
    shown = {}
    for step in range(12):
        kind = dice.choice(["line", "area"])
        points = dice.choice([scatter(3, step), scatter(40, step), flower(100), fan(120)])
        shown[kind] = dict(id=kind, points=places(points), color="#ff800090",
                           z=int(kind == "line"), width=dice.choice([0.5, 3, 25]))
        client.call(kind, **shown[kind])
        client.call("wait")
        if step % 4 == 3:
            client.call("remove", id=shown.pop(kind)["id"])
        client.call("scroll", dx=dice.randint(-25, 25), dy=dice.randint(-25, 25))
        reused = frame(client)
        client.batch([("remove", dict(id="*")), *shown.items(), ("redraw", {})])
        assert_same_picture(reused, frame(client), note=f"step {step}")


def test_a_line_is_the_same_with_no_memory_to_keep_it_in(blank):
    frames = []
    for limit in ([], ["--memory-limit", "2"]):
        client = blank(*limit, size="400x300@2000")
        client.call("line", id="a", points=places(2 * each for each in scatter(30)))
        client.call("wait")
        client.call("redraw")
        frames.append(frame(client))
    assert frames[0].getbbox()
    assert_same_picture(*frames)


def test_thousands_of_small_lines_are_all_drawn(blank):
    client, expected = blank(), numpy.zeros((HEIGHT, WIDTH), bool)
    starts = [(x, y) for x in range(0, WIDTH, 5) for y in range(0, HEIGHT, 3)]
    client.batch(("line", dict(id=f"{x},{y}", color="#fff", width=1,
                               points=places([complex(x + 1, y + 1.5), complex(x + 4, y + 1.5)])))
                 for x, y in starts)
    for x, y in starts:
        expected[y + 1, x + 1:x + 4] = True
    assert ((coverage(client) == 255) == expected).all()


def test_a_long_diagonal_line_redraws_little_of_the_screen(blank):
    client = blank(size="800x600@2000")
    for method, params in [("line", dict(points=places([-8 - 6j, 808 + 606j]))), ("remove", {})]:
        client.call("wait")
        client.call("stats", reset=True)
        client.call(method, id="a", **params)
        client.call("wait")
        assert 6 * 1000 < client.call("stats")["pixels_drawn"] < 800 * 600 / 8
    assert not coverage(client).any()


def test_naming_a_line_again_changes_only_what_is_given(blank):
    client, style = blank(), dict(color="#f80", width=11, points=places(scatter(5)))
    client.call("line", id="a", **style)
    for change in [dict(width=3), dict(color="#00ff0088"), dict(points=places(scatter(4, 2)))]:
        client.call("line", id="a", **change)
        changed = frame(client)
        style |= change
        client.batch([("remove", dict(id="a")), ("line", dict(id="a", **style))])
        assert_same_picture(changed, frame(client))


def test_a_refused_line_or_area_changes_nothing(blank):
    client, two = blank(), places([10 + 10j, 90 + 50j])
    client.call("line", id="line", points=two)
    client.call("area", id="area", points=places(scatter(3)))
    before = client.call("items"), frame(client)
    for method, params, code, words in [
        ("line", dict(id="new"), -32602, "at least 2"),
        ("line", dict(id="line", points=two[:1]), -32602, "at least 2"),
        ("area", dict(id="area", points=two), -32602, "at least 3"),
        ("area", dict(id="area", points=two[:1]), -32602, "one object or cell"),
        ("area", dict(id="area", points=["nowhere"]), 3, "nowhere"),
        ("line", dict(id="line", points=[*two, "nowhere"]), 3, "points[2]"),
        ("line", dict(id="line", points=two * 8192 + two[:1]), 4, "16384"),
    ]:
        error = client.refused(method, color="#f00", **params)
        assert error.code == code and words in error.message, error
    assert (client.call("items"), frame(client)) == before
