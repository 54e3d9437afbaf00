"""Many moving markers are drawn over the bare map, and look as if painted with the tiles."""

import random

import pytest

from harness import assert_same_picture, random_map

MAP = random_map("diamond", 30, 30, 64, 32, sprites=0.2)


def scatter(client, count, seed):
    dice, (x, y) = random.Random(seed), client.camera()
    zoom = client.call("status")["camera"]["zoom"]
    client.batch([("marker", {"id": f"m{i}", "size": 8, "label": None if i % 9 else str(i),
                              "at": {"x": x + dice.randrange(640) / zoom,
                                     "y": y + dice.randrange(480) / zoom}})
                  for i in range(count)] + [("wait", {})])


def painted_by(client, action):
    client.call("stats", reset=True)
    action()
    return client.call("stats")["pixels_drawn"]


@pytest.fixture(params=["copy", "pan", "pan --rotate 90", "copy --rotate 180 --format rgb565",
                        "pan --format rgb565", "pan --format rgb565 --set declutter=true"])
def moving_markers(request, show):
    """A client whose markers have moved for some frames, a way to move them, and a check."""
    options, count = request.param.split(), 60
    size = "480x640@1000" if "90" in options else "640x480@1000"
    moving, still = (show(MAP, "--present", *options, "--set", "clamp=false", size=size,
                          env={"TILEPAN_CHECK_FLIPS": "1"}) for _ in range(2))

    def check(*calls):
        for client in moving, still:
            client.pipeline([*calls, ("wait", {})])
        assert_same_picture(moving.screenshot(), still.screenshot())

    for seed in range(8):
        scatter(moving, count, seed)
    scatter(still, count, 7)
    assert painted_by(moving, lambda: scatter(moving, count, 6)) == 0
    scatter(moving, count, 7)
    return moving, check


def test_a_crowd_keeps_its_looks_through_scrolls_zooms_and_other_items(moving_markers):
    _, check = moving_markers
    check()
    check(("scroll", {"dx": 13, "dy": -7}))
    check(("line", {"id": "way", "points": [{"col": 3, "row": 9}, {"col": 25, "row": 20}]}))
    check(("remove", {"id": "m1*"}))
    for factor in 1.5, 0.2, 1:
        check(("zoom", {"factor": factor}))


def test_a_marker_can_stand_among_the_tiles_beside_a_crowd(moving_markers):
    moving, check = moving_markers
    check(("marker", {"id": "hero", "at": {"col": 15, "row": 15}, "layer": "sprites", "size": 60}))
    check(("marker", {"id": "hero", "at": {"col": 16, "row": 15}}))
    assert painted_by(moving, lambda: scatter(moving, 60, 6)) == 0


def test_a_crowd_that_has_come_to_rest_is_painted_with_the_tiles_again(moving_markers):
    moving, check = moving_markers
    check(*[("scroll", {"dx": 1, "dy": 0}), ("wait", {})] * 70)
    assert painted_by(moving, lambda: check(("remove", {"id": "m*"}))) > 0


def test_what_lies_still_beneath_a_crowd_stays_in_the_ring(moving_markers):
    moving, check = moving_markers
    corners = [{"col": 3, "row": 9}, {"col": 25, "row": 12}, {"col": 14, "row": 25}]
    park = {"id": "park", "points": corners, "color": "#33cc88aa"}
    assert painted_by(moving, lambda: check(("area", {**park, "z": -1}))) > 0
    assert painted_by(moving, lambda: scatter(moving, 60, 6)) == 0
    scatter(moving, 60, 7)
    check(("area", {**park, "z": 1}))
    check(("marker", {"id": "park", "at": corners[0], "z": -1}))
    check(("area", park))
    check(("marker", {"id": "m3", "z": -2}))
