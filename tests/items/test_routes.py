"""Blocked cells, routes, walks and steering, against a search of the cells' drawn shapes."""

import collections
import itertools
import random

import pytest

from harness import Layer, Map, Tileset, oracle, until
from harness.mazes import (FREE, WALL, at, cells_of, distances, maze, route,
                           steps, walled)

LARGE = 1_000_000

every_grid = pytest.mark.parametrize("grid", oracle.GRIDS)


def with_objects(path, *objects):
    """Each is (name, x, y, width, height)."""
    text = "".join('<object name="%s" x="%d" y="%d" width="%d" height="%d"/>' % each
                   for each in objects)
    path.write_text(path.read_text().replace("</map>", f"<objectgroup>{text}</objectgroup></map>"))
    return path


def marker_cell(client, id="hero"):
    (item,) = client.call("items", id=id)["items"]
    return item["col"], item["row"]


@every_grid
def test_routes_are_as_short_as_brute_force_finds(start, tmp_path, grid):
    client, outcomes = start().client, collections.Counter()
    for seed, (cols, rows, share) in enumerate([(9, 8, 0.55), (68, 16, 0.3), (8, 68, 0.1)]):
        map, dice = maze(grid, cols, rows, seed, share), random.Random(seed)
        client.call("load", path=map.write(tmp_path))
        for diagonal in False, True:
            costs = steps(map, diagonal)
            for origin in dice.sample(sorted(costs), 2):
                best = distances(costs, origin)
                for goal in [origin, *dice.sample(sorted(costs), 12)]:
                    outcomes[goal in best] += 1
                    if goal not in best:
                        error = client.refused("route", **{"from": at(origin)}, to=at(goal),
                                               diagonal=diagonal)
                        assert error.code == 5 and "no way" in error.message
                        continue
                    cells = route(client, origin, goal, diagonal=diagonal)
                    assert (cells[0], cells[-1]) == (origin, goal)
                    assert sum(costs[a][b] for a, b in zip(cells, cells[1:])) == pytest.approx(
                        best[goal])
    assert outcomes[True] > 50 and outcomes[False] > 0


def test_cells_are_blocked_by_properties_as_people_type_them_and_by_collision_layers(show):
    yes = [dict(blocked=True), dict(Solid="True"), {"COLLIDES ": 1}, dict(solid="yes")]
    no = [dict(blocked=False), dict(solid="false"), dict(collides=0), dict(unblocked=True)]
    client = show(Map([Layer([[1, 2, 3, 4, 5, 6, 7, 8, 0, 0]]),
                       Layer([[0] * 8 + [5, 0]], "Collisions", visible=False),
                       Layer([[0] * 9 + [5]], "no collision")],
                      [Tileset(properties=dict(enumerate(yes + no)))]))
    blocked = [col for col in range(-1, 11) if client.call("pick", at=at((col, 0)))["blocked"]]
    assert blocked == [-1, 0, 1, 2, 3, 8, 10]


def test_a_route_over_open_ground_turns_once(show):
    client = show(walled(["." * 20] * 20))
    for goal, diagonal in itertools.product([(0, 2), (19, 3), (1, 19), (17, 19)], [False, True]):
        cells = route(client, (9, 9), goal, diagonal=diagonal)
        moves = [(b[0] - a[0], b[1] - a[1]) for a, b in zip(cells, cells[1:])]
        assert len(list(itertools.groupby(moves))) <= 2


def test_a_route_to_an_object_ends_in_it_or_else_beside_it(start, tmp_path):
    map = walled([".........",
                  ".##...###",
                  ".##...#.#",
                  "......###"])
    client = start(with_objects(map.write(tmp_path), ("Hut", 32, 32, 64, 64),
                                ("Lawn", 128, 0, 64, 128), ("Vault", 192, 32, 96, 96),
                                ("Well", 100, 100, 0, 0), ("Far", 900, 0, 32, 32))).client
    assert route(client, (0, 0), "Lawn")[-1] == (5, 2)
    assert route(client, (0, 0), "Well")[-1] == (3, 3)
    assert route(client, (5, 2), "Hut")[-1] == (3, 2)
    assert route(client, (3, 2), "Vault")[-1] == (5, 2)
    assert route(client, "Hut", (5, 2)) == [(3, 2), (4, 2), (5, 2)]
    error = client.refused("route", **{"from": "Hut"}, to="Far")
    assert (error.code, error.message) == (5, 'no cell in or beside "Far" is free')


def test_a_route_is_drawn_and_keeps_its_style_and_one_that_fails_changes_nothing(show):
    client = show(walled(["...#.", ".#.#.", "...#."]))
    client.look_at(0, 0)
    client.call("marker", id="hero", at=at((0, 2)))
    route(client, (0, 0), (0, 1), id="way", color="#ff0000", width=10)
    route(client, (0, 0), (2, 0), id="way")
    items, picture = client.call("items"), client.screenshot()
    assert picture.getpixel((48, 20)) == (255, 0, 0) != picture.getpixel((16, 40))
    for goal, code, words in [(at((4, 0)), 5, "no way"), (at((1, 1)), 5, "cell 1,1 is blocked"),
                              (at((5, 0)), 5, "outside the map"), ("Nowhere", 3, "Nowhere")]:
        for error in (client.refused("route", **{"from": at((0, 0))}, to=goal, id="way"),
                      client.refused("walk", id="hero", to=goal)):
            assert error.code == code and words in error.message
    assert client.refused("walk", id="nobody", to=at((0, 0))).code == 3
    assert (client.call("items"), client.screenshot()) == (items, picture)


def test_a_marker_walks_its_route_even_out_of_a_blocked_cell(show):
    client = show(walled(["#.#.", "#..."]))
    client.call("marker", id="hero", at=at((0, 0)))
    client.call("subscribe", events=["arrive"])
    assert cells_of(client.call("walk", id="hero", to=at((3, 0)), speed=200, diagonal=True)) == [
        (0, 0), (1, 0), (1, 1), (2, 1), (3, 1), (3, 0)]
    assert client.event("arrive")["id"] == "hero"
    assert marker_cell(client) == (3, 0)


def test_a_tap_on_a_blocked_cell_sends_the_steered_marker_beside_it(show):
    client = show(walled(["....#."]))
    client.look_at(0, 0)
    client.call("marker", id="hero", at=at((0, 0)))
    client.call("steer", id="hero", speed=200)
    client.call("subscribe", events=["arrive"])
    client.batch(("touch", dict(phase=phase, x=140, y=16)) for phase in ("down", "up"))
    client.event("arrive")
    assert marker_cell(client) == (3, 0)


def write_plain(folder, walls, side=LARGE):
    """An infinite map that is open but for these cells, `side` cells each way from the origin."""
    path = walled(["."]).write(folder)
    gids = {(-side, -side): FREE, (side - 1, side - 1): FREE, **dict.fromkeys(walls, WALL)}
    chunks = "".join(f'<chunk x="{col}" y="{row}" width="1" height="1">{gid}</chunk>'
                     for (col, row), gid in gids.items())
    head = path.read_text().partition("<layer")[0].replace('infinite="0"', 'infinite="1"')
    path.write_text(f'{head}<layer name="ground"><data encoding="csv">{chunks}</data></layer>'
                    '</map>')
    return path


def test_on_a_vast_plain_a_walled_in_goal_and_the_limits_end_a_search(start, tmp_path):
    path = write_plain(tmp_path, [(99, 0), (101, 0), (100, 1), (100, -1)])
    client = start(path, "--memory-limit", "16").client
    assert route(client, (-1, -10), (-1, 9990)) == [(-1, row) for row in range(-10, 9991)]
    assert client.refused("route", **{"from": at((0, 0))}, to=at((100, 0))).code == 5
    error = client.refused("route", **{"from": at((-LARGE, -LARGE))}, to=at((LARGE - 1, LARGE - 1)))
    assert error.code == 4 and "--memory-limit" in error.message
    assert len(route(client, (0, 0), (0, 10000))) == 10001


@pytest.fixture
def divided(start, tmp_path):
    """A daemon whose map has a wall all down column 0, with millions of cells a side."""
    side = 2048
    return start(write_plain(tmp_path, [(0, row) for row in range(-side, side)], side))


def start_long_search(daemon):
    slow = daemon.connect()
    slow.call("status")
    id = slow.send("route", **{"from": at((-5, 0))}, to=at((5, 0)), diagonal=True)
    daemon.client.call("status")
    return slow, id


def test_a_long_search_holds_up_nobody_and_ends_with_its_map(divided):
    slow, id = start_long_search(divided)
    assert route(divided.client, (1, 0), (3, 0)) == [(1, 0), (2, 0), (3, 0)]
    assert not slow.has_input()
    divided.client.call("demo")
    error = slow.reply()["error"]
    assert error["code"] == 5 and "replaced" in error["message"]


def test_a_search_outlives_an_edit_its_client_and_the_daemon(divided):
    slow, _ = start_long_search(divided)
    start_long_search(divided)
    divided.client.call("set-tiles", layer="ground", col=0, row=0, gids=[[FREE]])
    assert len(route(divided.client, (-5, 0), (5, 0))) == 11
    slow.close()
    divided.client.call("status")
    divided.stop()


@pytest.mark.parametrize("grid, rate, speed", zip(
    oracle.GRIDS, itertools.cycle([60, 240, 1000, 30]), itertools.cycle([100000, 900, 60])))
def test_a_steered_hero_never_enters_a_blocked_cell(show, grid, rate, speed):
    map, dice = maze(grid, 12, 12, 7, 0.4), random.Random(rate)
    costs = steps(map, False)
    yard = max((distances(costs, cell) for cell in costs), key=len)
    client = show(map, size=f"64x64@{rate}")
    client.call("marker", id="hero", at=at(min(yard)))
    client.call("steer", id="hero", speed=speed)
    seen = []

    def has_roamed():
        keys = [dice.choice(pair) for pair in dice.sample([("left", "right"), ("up", "down")],
                                                          dice.randint(1, 2))]
        client.batch(("key", dict(name=key, state="down")) for key in keys)
        for _ in range(2):
            client.call("marker", id="clock", at=dict(x=len(seen) % 2, y=0))
            client.call("screenshot")
            seen.append(marker_cell(client))
            assert seen[-1] in yard
        client.batch(("key", dict(name=key, state="up")) for key in keys)
        return len(seen) >= 12 and len(set(seen)) >= 3

    until(has_roamed, "the hero to roam")
