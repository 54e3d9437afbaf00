"""`smooth`, `clearance` and `walk_cost`, against the cells' drawn shapes."""

import math
import random

import numpy
import pytest

from harness import Layer, Map, Tileset, oracle
from harness.mazes import at, cells_of, corners, distances, free_cells, maze, steps, walled
from harness.plans import route

every_grid = pytest.mark.parametrize("grid", oracle.GRIDS)


def points_of(found):
    return [(point["x"], point["y"]) for point in found["legs"][0]["points"]]


def touches(shape, a, b):
    """Whether a segment meets a convex shape: no line between two of their points parts them."""
    shape, ends = numpy.array(sorted(shape), float), numpy.array([a, b])
    sides = numpy.array([ends[1] - ends[0], *(p - q for p in shape for q in shape)])
    normals = sides[:, ::-1] * (1, -1)
    own, other = shape @ normals.T, ends @ normals.T
    return not ((own.max(0) < other.min(0)) | (other.max(0) < own.min(0))).any()


@every_grid
def test_a_smooth_route_touches_no_wall_and_is_no_longer(show, grid):
    map, dice = maze(grid, 24, 24, seed=3, share=0.18), random.Random(3)
    client, free, gains = show(map), free_cells(map), []
    walls = [corners(map, cell) for cell in set(oracle.cells(map)) - set(free)]
    for number in range(10):
        diagonal, start = bool(number % 2), dice.choice(free)
        goal = dice.choice(sorted(distances(steps(map, diagonal), start)))
        options = dict(diagonal=diagonal, clearance=number // 8)
        plain = route(client, at(start), at(goal), **options)
        smooth = route(client, at(start), at(goal), smooth=True, **options)
        points = points_of(smooth)
        assert [points[0], points[-1]] == [oracle.centre(map, *start), oracle.centre(map, *goal)]
        length = sum(math.dist(a, b) for a, b in zip(points, points[1:]))
        assert smooth["length"] == pytest.approx(length, abs=0.001)
        assert smooth["length"] <= plain["length"] + 0.001
        for a, b in zip(points, points[1:]):
            near = [wall for wall in walls if math.dist(min(wall), a) < math.dist(a, b) + 40]
            assert not any(touches(wall, a, b) for wall in near), (start, goal, a, b)
        gains.append(plain["length"] - smooth["length"])
    assert max(gains) > 10  # so that smoothing was put to work


@every_grid
def test_across_an_empty_hall_it_is_one_straight_line(show, grid):
    map = maze(grid, 40, 40, seed=1, share=0)
    client = show(map)
    for start, goal in ((1, 2), (37, 29)), ((30, 3), (5, 36)):
        assert points_of(route(client, at(start), at(goal), smooth=True)) == \
            [oracle.centre(map, *start), oracle.centre(map, *goal)]


def test_round_a_wall_it_is_taut(show):
    rows = ["." * 30 + "#" * (row < 30) + "." * (30 + (row >= 30)) for row in range(60)]
    found = route(show(walled(rows)), at((2, 2)), at((58, 2)), smooth=True)
    assert len(points_of(found)) <= 4 and found["length"] / 32 < 1.03 * 2 * math.hypot(28, 28)


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("width, clearance, rows", [(7, 3, {4}), (7, 20, {4}), (9, 2, {3})])
def test_with_clearance_it_keeps_from_the_walls(show, smooth, width, clearance, rows):
    client = show(walled(["#" * 70, *["." * 70] * width, "#" * 70]))
    points = points_of(route(client, at((0, 1)), at((69, 1)), clearance=clearance, smooth=smooth))
    xs, ys = zip(*points)
    assert {int(numpy.interp(x * 32, xs, ys) // 32) for x in range(15, 55)} == rows


def test_clearance_does_not_shun_a_narrow_corridor(show):
    rows = ["." * 5 + ("." if row == 2 or row > 14 else "#") * 30 + "." * 5 for row in range(30)]
    assert len(route(show(walled(rows)), at((2, 2)), at((37, 2)), clearance=3)["cells"]) == 36


@every_grid
def test_walk_costs_give_the_cheapest_way_and_follow_edits(show, grid):
    dice, costs = random.Random(5), {1: 1, 2: math.inf, 3: 4.0, 4: 0.5 + 2 * ("odd" in grid)}
    gids = [dice.choices([1, 2, 3, 4], [5, 1, 3, 1], k=36) for _ in range(12)]
    tiles = Tileset(properties={1: dict(blocked=True), 2: dict(walk_cost=costs[3]),
                                3: {"Walk Cost": str(costs[4])}})
    map = Map([Layer(gids)], [tiles], tile_width=32, tile_height=16, **oracle.GRIDS[grid])
    client = show(map)
    for diagonal in False, True:
        gids[5][:] = dice.choices([1, 3, 4], k=36)
        client.call("set-tiles", layer="ground", col=0, row=5, gids=[gids[5]])
        bare = Map([Layer([[2 if gid == 2 else 1 for gid in row] for row in gids])], [tiles],
                   tile_width=32, tile_height=16, **oracle.GRIDS[grid])
        graph = {a: {b: step * (costs[gids[a[1]][a[0]]] + costs[gids[b[1]][b[0]]]) / 2
                     for b, step in others.items()} for a, others in steps(bare, diagonal).items()}
        best = distances(graph, (18, 5))
        for goal in dice.sample(sorted(best), min(8, len(best))):
            cells = cells_of(route(client, at((18, 5)), at(goal), diagonal=diagonal))
            assert sum(graph[a][b] for a, b in zip(cells, cells[1:])) == pytest.approx(best[goal])


@pytest.mark.parametrize("smooth", [False, True])
def test_a_costly_or_closed_object_is_gone_round(plan, smooth):
    for data, closes, crosses in ("1.1", False, True), ("9", False, False), ("1", True, False):
        client = plan(f'<rect id="Lawn" x="80" y="20" width="40" height="60" '
                      f'data-walk_cost="{data}"/>')
        client.call("block", name="Lawn", on=closes)
        xs, ys = zip(*points_of(route(client, at((10, 50)), at((190, 50)), smooth=smooth)))
        assert any(20 < numpy.interp(x, xs, ys) < 80 for x in range(81, 120)) == crosses


def test_a_walk_cost_that_is_no_number_is_a_warning(plan):
    client = plan('<rect id="Lawn" width="40" height="60" data-walk_cost="high"/>')
    assert "walk_cost is left out" in client.call("status")["map"]["warnings"][0]


def test_a_smooth_walk_arrives(show):
    client = show(walled(["." * 9, "...##....", "...##....", "." * 9]))
    client.batch([("marker", dict(id="m", at=at((0, 2)))), ("subscribe", dict(events=["arrive"]))])
    assert len(client.call("walk", id="m", to=at((8, 1)), smooth=True, speed=200)["legs"]) == 1
    assert client.event("arrive")["col"] == 8
