"""A place that names an object lies inside it, and a route to a room goes in by the door."""

import random

import pytest

from harness.samples import ISOMETRIC, Sample, layer, objects, tag, thing

ELL = "0,0 32,0 32,112 144,112 144,144 0,144"
SHAPES = {
    "ell": tag("polygon", points=ELL),
    "u": tag("polygon", points="0,0 9,0 9,90 80,90 80,0 90,0 90,99 0,99"),
    "ring": tag("polygon", points="0,0 99,0 99,99 0,99 0,0 20,20 20,80 80,80 80,20 20,20"),
    "triangle": tag("polygon", points="0,0 90,0 0,70"),
    "bow tie": tag("polygon", points="0,0 80,60 80,0 0,60"),
    "hair": tag("polygon", points="0,0 900,0 900,0.5 0.5,0.5 0.5,900 0,900"),
    "polyline": tag("polyline", points="0,0 90,0 90,50"),
}


@pytest.mark.parametrize("grid", [{}, ISOMETRIC], ids=["orthogonal", "isometric"])
def test_a_pick_at_an_object_finds_it(show_sample, grid):
    dice = random.Random(1)
    stars = [tag("polygon", points=" ".join(f"{dice.uniform(0, 99)},{dice.uniform(0, 99)}"
                                            for _ in range(dice.randint(3, 12))))
             for _ in range(40)]
    members = [thing(child, x=dice.uniform(0, 99), y=dice.uniform(0, 99), rotation=degrees)
               for child in [*SHAPES.values(), *stars] for degrees in (0, 90, 211.5)]
    client = show_sample(Sample(objects(*members, offsetx=7), grid))
    for id in range(1, len(members) + 1):
        found = client.call("pick", at=dict(object=id))["objects"]
        assert id in [each["id"] for each in found], members[id - 1]


def test_a_marker_stands_well_inside_but_objects_and_fit_keep_to_the_box(show_sample):
    client = show_sample(Sample(objects(thing(SHAPES["ell"], name="L"), thing(
        tag("polygon", points="0,0 90,0 90,40 50,60 0,60"), name="Hall"))))
    client.call("marker", id="me", at="L")
    [marker] = client.call("items")["items"]
    x, y = marker["map_x"], marker["map_y"]
    assert min(x, 144 - y, max(32 - x, y - 112), y, 144 - x) >= 15
    assert [(each["map_x"], each["map_y"]) for each in client.call("objects")["objects"]] == [
        (72, 72), (45, 30)]
    hall = client.call("locate", at="Hall")
    assert (hall["map_x"], hall["map_y"]) == (45, 30)
    client.call("set", clamp=False)
    client.call("fit", at="L")
    middle = client.call("locate", at=dict(x=72, y=72))
    assert (middle["screen_x"], middle["screen_y"]) == pytest.approx((160, 120), abs=1)


@pytest.fixture
def ward(show_sample):
    """The room's rectangle overhangs its left wall, and its door is on the right."""
    rows = [".........", "..#####..", "..#...#..", "..#......", "..#...#..", "..#####..",
            "........."]
    return show_sample(Sample(
        layer([[int(mark == "#") for mark in row] for row in rows], name="collision") +
        objects(thing(name="Ward", x=22, y=16, width=90, height=80)), dict(width=9, height=7)))


def route(client, start=dict(col=0, row=3), goal="Ward"):
    return [(cell["col"], cell["row"])
            for cell in client.call("route", **{"from": start}, to=goal)["cells"]]


def block(client, col, row):
    client.call("set-tiles", layer="collision", col=col, row=row, gids=[[1]])


def test_a_route_goes_by_the_door_to_the_middle_or_else_to_the_nearest_cell(ward):
    assert route(ward)[-4:] == [(7, 3), (6, 3), (5, 3), (4, 3)]
    ward.call("marker", id="me", at=dict(col=0, row=3))
    assert ward.call("walk", id="me", to="Ward")["cells"][-1] == dict(col=4, row=3)
    block(ward, 6, 3)
    assert route(ward) == [(0, 3), (1, 3)]


def test_a_route_uses_the_door_though_something_stands_in_the_middle(ward):
    block(ward, 4, 3)
    assert route(ward)[-2:] == [(6, 3), (5, 3)]
    assert route(ward, "Ward", dict(col=0, row=3))[:2] == [(5, 3), (6, 3)]
