"""pick and locate, against a test of each pixel in each cell's shape."""

import math

import numpy
import pytest

from harness import oracle, random_map

TILE_SIZES = [(64, 32), (32, 15), (32, 32), (45, 27)]

every_grid = pytest.mark.parametrize("grid", oracle.GRIDS)
every_size = pytest.mark.parametrize("size", TILE_SIZES, ids=lambda size: "%dx%d" % size)


def small_map(grid, size):
    return random_map(cols=3, rows=2, tile_width=size[0], tile_height=size[1], **oracle.GRIDS[grid])


def assert_picks_are_exact(client, map, left, top, width, height, near=(0, 0)):
    client.look_at(left, top)
    pixels = list(numpy.ndindex(height, width))
    expected = oracle.owners(map, left, top, width, height, near).tolist()
    for first in range(0, len(pixels), 2048):
        part = pixels[first:first + 2048]
        for (y, x), pick in zip(part, client.batch(("pick", dict(x=x, y=y)) for y, x in part)):
            col, row = expected[y][x]
            inside = 0 <= col < map.cols and 0 <= row < map.rows
            assert (pick["col"], pick["row"], pick["inside"]) == (col, row, inside), (x, y)
            assert (math.floor(pick["map_x"]), math.floor(pick["map_y"])) == (left + x, top + y)


@every_grid
@every_size
def test_every_pixel_round_the_origin_picks_the_shape_that_holds_it(show, grid, size):
    map, (w, h) = small_map(grid, size), size
    assert_picks_are_exact(show(map), map, -w - 2, -h - 2, 2 * w + 4, 2 * h + 4)


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("side", [0, 1, 4, 7, 11, 12])
def test_hexagons_of_any_side_from_diamonds_to_bricks_pick_exactly(show, axis, side):
    map = random_map("hexagonal", 3, 2, 12, 12, stagger_axis=axis, hex_side=side)
    assert_picks_are_exact(show(map), map, -14, -14, 28, 28)


@every_grid
@pytest.mark.parametrize("cell", [(5_000_001, -3_000_000), (-7_000_000, 9_000_001)], ids=str)
def test_picks_stay_exact_millions_of_cells_outside_the_map(show, grid, cell):
    map = small_map(grid, (45, 27))
    x, y = oracle.box(map, *cell)
    assert_picks_are_exact(show(map), map, int(x), int(y), 46, 28, near=cell)


@every_grid
@every_size
def test_locate_gives_a_cells_centre_and_picking_there_gives_the_cell(show, grid, size):
    map = small_map(grid, size)
    client = show(map)
    client.look_at(-31, 17)
    for col, row in numpy.ndindex(7, 7):
        cell = dict(col=col - 3, row=row - 3)
        x, y = oracle.centre(map, **cell)
        place = client.call("locate", at=cell)
        assert (place["map_x"], place["map_y"]) == (x, y)
        assert abs(place["screen_x"] - (x + 31)) <= 0.5 and abs(place["screen_y"] - (y - 17)) <= 0.5
        assert place["visible"] == (0 <= x + 31 < 320 and 0 <= y - 17 < 240)
        for answer in (place, client.call("pick", at=cell),
                       client.call("pick", at=dict(x=float(x), y=float(y)))):
            assert (answer["col"], answer["row"]) == (cell["col"], cell["row"])


@pytest.mark.parametrize("grid", ["orthogonal", "diamond", "slide"])
def test_a_place_may_lie_between_cells(show, grid):
    map = small_map(grid, (64, 32))
    place = show(map).call("locate", at=dict(col=1.25, row=-0.75))
    assert (place["map_x"], place["map_y"]) == oracle.centre(map, 1.25, -0.75)


def test_a_place_off_the_screen_can_be_picked(show):
    map = random_map(cols=50, rows=50)
    client, at = show(map), dict(col=49, row=48)
    assert not client.call("locate", at=at)["visible"]
    assert [tile["gid"] for tile in client.call("pick", at=at)["tiles"]] == [
        map.layers[0].gids[48][49]]


@pytest.mark.parametrize("params", [{}, dict(x=1), dict(y=1), dict(x=1, y=1, at=dict(x=1, y=1))],
                         ids=str)
def test_pick_takes_a_whole_pixel_or_a_place(client, params):
    assert client.refused("pick", **params).code == -32602
