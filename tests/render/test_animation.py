"""Animated tiles: only those in view cost anything, and none is ever stale."""

import random

import pytest
from harness.process import sleeps_through_a_second

from harness import until
from harness.samples import SOLID, Sample, animated, layer, objects, sheet, tag, thing

HOUR = 3_600_000
FRAMES = [SOLID.tile(id).convert("RGB").tobytes() for id in range(8)]


def pond(*frames, kind="tile"):
    """One animated tile, at the map pixel (160, 0)."""
    water = {"tile": layer([[0] * 10 + [17, 0]]), "object": objects(thing(gid=17, x=160, y=16))}
    return Sample(sheet("solid.png", animated(0, *frames)) + layer([[8] * 12] * 9) +
                  tag("group", water[kind], name="water"))


def shown(client, x=160):
    """Which of the sheet's tiles is at that map pixel of the first row."""
    left, top = x - client.camera()[0], -client.camera()[1]
    return FRAMES.index(client.screenshot().crop((left, top, left + 16, top + 16)).tobytes())


def await_frames(client, *ids):
    for id in ids:
        until(lambda: shown(client) == id, f"tile {id}", timeout=10)


@pytest.fixture
def watch(start, art_folder):
    def watch(sample, x):
        daemon = start(sample.write(art_folder / "sample.tmx"), size="64x48@1000")
        daemon.client.look_at(x, 0)
        return daemon

    return watch


@pytest.mark.parametrize("kind", ["tile", "object"])
def test_a_tile_scrolled_into_view_animates_and_is_all_that_is_drawn(watch, kind):
    client = watch(pond((1, 30), (2, 30), (3, 30), kind=kind), 0).client
    client.call("scroll", dx=130, dy=0, duration=20)
    client.call("wait")
    client.call("stats", reset=True)
    await_frames(client, 1, 2, 3, 1)
    stats = client.call("stats")
    assert 3 * 256 <= stats["pixels_drawn"] <= 256 * stats["frames"]


@pytest.mark.parametrize("method, params", [("scroll-to", dict(x=96, y=0)),
                                            ("layer", dict(name="water", visible=False)),
                                            ("set", dict(animate=False))])
def test_nothing_wakes_the_daemon_once_no_animation_is_seen(watch, method, params):
    daemon = watch(pond((1, 30), (2, 30)), 130)
    client = daemon.client
    await_frames(client, 2, 1)
    client.call(method, **params)
    client.call("wait")
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=5)
    if method == "set":
        assert shown(client) == 1
    client.batch([("scroll-to", dict(x=130, y=0)), ("layer", dict(name="water", visible=True)),
                  ("set", dict(animate=True))])
    await_frames(client, 2, 1, 2)


@pytest.mark.parametrize("last", [HOUR, 0])
def test_the_daemon_sleeps_through_a_long_frame_or_one_that_halts(watch, last):
    daemon = watch(pond((1, 30), (2, last), (3, 30)), 130)
    await_frames(daemon.client, 2)
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=5)
    assert shown(daemon.client) == 2


@pytest.mark.parametrize("away", [96, 97, 104, 168])
def test_a_tile_that_changed_while_partly_or_wholly_out_of_view_is_not_stale(watch, away):
    sample = pond((1, 150), (2, HOUR))
    client = watch(sample, 130).client
    client.call("wait")
    client.look_at(away, 0)
    reference = watch(sample, 130).client  # started later, so it changes later
    await_frames(reference, 2)
    client.look_at(130, 0)
    assert shown(client) == 2


@pytest.mark.parametrize("seed", range(4))
def test_tiles_of_one_animation_keep_in_step_however_the_view_moves(watch, seed):
    dice = random.Random(seed)
    sea = Sample(sheet("solid.png", animated(0, *((id, 2 + id) for id in range(8)))) +
                 layer([[dice.choice([17, 0]) for _ in range(12)] for _ in range(9)]))
    client = watch(sea, 0).client
    client.call("set", clamp=True)
    sheets = [SOLID.tile(id).convert("RGB") for id in range(8)]
    for step in range(60):
        client.call("scroll", dx=dice.randint(-40, 40), dy=dice.randint(-30, 30))
        (left, top), frame = client.camera(), client.screenshot()
        samples = [((left + x) % 16, (top + y) % 16, color) for x in range(0, 64, 3)
                   for y in range(0, 48, 3) if any(color := frame.getpixel((x, y)))]
        assert any(all(tile.getpixel((u, v)) == color for u, v, color in samples)
                   for tile in sheets), step
