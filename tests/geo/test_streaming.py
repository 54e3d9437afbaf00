"""Tiles come late, out of order, broken or not at all, and the picture still ends up right."""

import random
from pathlib import Path

import numpy
import pytest
from PIL import Image

from harness import BUILD, assert_same_picture, is_native, to_rgb565
from harness.pyramids import (WRITERS, block, encode, level_view, noise, noise_tiles,
                              plain_tile, show_level, world, write)

SCREEN = 320, 240
FAULTS = [
    None, b"",
    encode(noise(1))[:900],
    encode(noise(1), "GIF"), b"<html>",
    encode(noise(1, 32)),
    encode(noise(1, 128))]


def slow_card():
    """The environment for it. A sanitizer or an emulator is slow enough by itself."""
    return dict(LD_PRELOAD=BUILD /
                "tests/geo/slow_reads.so", READ_JITTER=3000) if is_native() else {}


@pytest.mark.parametrize("kind", WRITERS)
def test_a_broken_tile_alone_falls_back_and_is_logged_and_counted_once(daemon, tmp_path, kind):
    client, good = daemon.client, world(3)
    broken = dict(zip(block(3, 0, 0, 4, 2), FAULTS))
    client.call("load", path=write(tmp_path, kind, good | broken))
    for left in 0, 5000, 0:
        show_level(client, 3, left, 0)
        whole = {key: data for key, data in good.items() if key not in broken}
        assert_same_picture(client.screenshot(), level_view(whole, 3, left, 0, SCREEN))
    assert client.call("stats")["tiles"]["failed"] == len(broken)
    assert [daemon.log.count(f"tile 3/{x}/{y}: ") for _, x, y in broken] == [1] * len(broken)


def test_one_odd_first_tile_does_not_decide_the_size(client, tmp_path):
    tiles = world(2) | {(0, 0, 0): plain_tile("red", 32)}
    assert client.call("load", path=write(tmp_path, "mbtiles", tiles))["tile_width"] == 64


@pytest.mark.parametrize("kind", WRITERS)
def test_a_gap_shows_the_nearest_coarser_tile_enlarged(client, tmp_path, kind):
    tiles = world(1) | noise_tiles([(3, 2, 2), (3, 3, 3), (6, 23, 23), (6, 25, 24)])
    client.call("load", path=write(tmp_path, kind, tiles))
    for z in 2, 3, 5, 6:
        left, top = (3 * 64 << z >> 3) - 150, (3 * 64 << z >> 3) - 110
        show_level(client, z, left, top)
        assert_same_picture(client.screenshot(), level_view(tiles, z, left, top, SCREEN))
    assert client.call("stats")["tiles"]["failed"] == 0


@pytest.mark.parametrize("side", [64, 50])
def test_before_the_first_level_its_tiles_are_reduced(client, tmp_path, side):
    tiles = noise_tiles(block(12, 2000, 1000, 9, 7), side)
    client.call("load", path=write(tmp_path, "mbtiles", tiles))
    whole = level_view(tiles, 12, 2000 * side, 1000 * side, (9 * side, 7 * side), side)
    for up in 1, 2, 3:
        show_level(client, 12 - up, 2000 * side >> up, 1000 * side >> up)
        inside = 0, 0, 9 * side >> up, 7 * side >> up
        assert_same_picture(client.screenshot().crop(inside), whole.reduce(1 << up).crop(inside), 3)


def test_a_vast_single_level_opens_within_bounded_work(client, tmp_path):
    colors = "red", "blue"
    tiles = {key: plain_tile(colors[key[1] >= 2304], 16) for key in block(12, 2048, 1024, 512, 256)}
    client.call("load", path=write(tmp_path, "pmtiles", tiles))
    picture = client.screenshot()
    assert [picture.getpixel((x, 120))[0] for x in (5, 150, 170, 315)] == [255, 255, 0, 0]
    assert picture.getpixel((315, 120)) == (0, 0, 255)
    assert client.call("stats")["tiles"]["read"] < len(tiles) / 4
    client.call("set", min_zoom=1e-9)
    client.call("zoom", factor=1e-9)
    assert client.call("wait")["done"]


def test_between_levels_there_are_no_seams(client, tmp_path):
    """The world is one smooth ramp, so a seam, or a shift of any tile, is a step in it."""
    def ramp(z, x, y):
        columns, rows = ((numpy.arange(64) + 0.5 + 64 * at) * 4 / (1 << z) for at in (x, y))
        red, green = numpy.meshgrid(columns, rows)
        return encode(Image.fromarray(numpy.dstack([red, green, red * 0 + 255]).astype("u1")))

    client.call("load", path=write(tmp_path, "folder", {key: ramp(*key) for key in world(4)}))
    for filter in "auto", "smooth", "nearest":
        client.call("set", filter=filter)
        for level in 2.4, 2.5, 2.93, 3.01, 3.49, 3.51, 4.3, 6.7:
            camera = client.call("center", at=dict(x=500, y=530), level=level)
            pixels = numpy.asarray(client.screenshot(), float)
            columns, rows = ((camera[axis] + (numpy.arange(length) + 0.5) / camera["zoom"]) / 4
                             for axis, length in zip("xy", SCREEN))
            assert (pixels[..., 2] == 255).all()
            assert abs(pixels[..., 0] - columns).max() <= 1.5
            assert abs(pixels[..., 1] - rows[:, None]).max() <= 1.5


def test_transparent_tiles_and_a_faded_layer_show_the_background(client, tmp_path):
    tiles = {(0, 0, 0): plain_tile("red"), (1, 0, 0): plain_tile((0, 0, 255, 128))}
    client.batch([("load", dict(path=write(tmp_path, "mbtiles", tiles))),
                  ("set", dict(background="#0f0"))])
    show_level(client, 1, 0, 0)
    assert_same_picture(client.screenshot(), level_view(tiles, 1, 0, 0, SCREEN, background="#0f0"),
                        1)
    client.call("layer", name="tiles", opacity=0.5)
    assert client.screenshot().getpixel((100, 100)) == (127, 128, 0)


@pytest.mark.native
def test_the_cache_is_bounded_and_a_whole_view_wakes_nothing(start, tmp_path):
    def wake_ups():
        return sum(
            int(line.split()[1]) for task in tasks.iterdir()
            for line in (task / "status").read_text().splitlines() if "ctxt_switches" in line)

    tile = plain_tile("teal", 256)
    daemon = start(write(tmp_path, "pmtiles", dict.fromkeys(block(0) + block(7), tile)),
                   "--memory-limit", "4", size="320x240@2000")
    client, tasks = daemon.client, Path(f"/proc/{daemon.pid}/task")
    show_level(client, 7, 0, 0)
    for _ in range(60):
        client.call("scroll", dx=300, dy=200, duration=2)
        assert client.call("wait")["done"]
    stats = client.call("stats")
    assert stats["tiles"]["read"] > 150 and stats["tiles"]["cached_mib"] < 8
    assert client.screenshot().getcolors() == [(320 * 240, (0, 128, 128))]
    before = wake_ups()
    client.call("subscribe", events=["idle"])
    client.call("set", idle_after=client.call("status")["idle"] + 300)
    client.event("idle")
    assert wake_ups() - before < 30 and client.call("stats")["tiles"] == stats["tiles"]


@pytest.mark.parametrize("present", ["copy", "pan"])
@pytest.mark.parametrize("seed, format, rotation, deepest", [
    (0, "xrgb8888", 0, 5), (1, "rgb565", 90, 5), (2, "xrgb8888", 270, 25), (3, "rgb565", 180, 30)])
def test_scrolling_gives_the_picture_drawn_from_nothing(start, tmp_path, present, seed, format,
                                                        rotation, deepest):
    """The deep ones lie round the place where world pixels change their origin."""
    dice = random.Random(seed)
    middle = 16 if deepest == 5 else ((1 << 29) + 4096) // 64 * (1 + seed // 3 * 99)
    keys = {(deepest - up, x >> up, y >> up)
            for _, x, y in block(deepest, middle - 8, middle - 8, 16) for up in range(5)}
    tiles = noise_tiles(key for key in sorted(keys)
                        if key[0] == deepest - 4 or dice.random() < 0.85)
    broken = {
        key: dice.choice(FAULTS[2:5])
        for key in sorted(keys - set(tiles)) if dice.random() < 0.5}
    path = write(tmp_path, "pmtiles", tiles | broken)
    client = start(path, "--present", present, "--format", format, "--rotate", rotation,
                   size="200x150@500", env=dict(slow_card(), TILEPAN_CHECK_FLIPS=1)).client
    size = (150, 200) if rotation % 180 else (200, 150)
    fresh = start(path, "--format", format, size="{}x{}@500".format(*size)).client
    for each in client, fresh:
        each.call("set", clamp=False, min_zoom=1e-9)

    def somewhere():
        return {axis: middle * 64 + dice.randint(-300, 300) for axis in "xy"}

    for _ in range(14):
        level = deepest - dice.choice([0, 0, 0, 1, 2, dice.uniform(-1, 6)])
        client.call("center", at=somewhere(), level=level, duration=dice.choice([0, 20]))
        client.call("wait", max=dice.choice([25, 1000]))
        for _ in range(dice.randint(1, 8)):
            client.call("scroll", dx=dice.randint(-60, 60), dy=dice.randint(-60, 60),
                        duration=dice.choice([0, 8]))
            client.call("wait", max=dice.choice([0, 3]))
        camera = client.call("wait")
        assert camera["done"]
        if camera["zoom"] in (1, 0.5, 0.25):
            left, top = (round(camera[axis] * camera["zoom"]) for axis in "xy")
            expected = level_view(tiles, round(camera["level"]), left, top, size)
            assert_same_picture(client.screenshot(),
                                to_rgb565(expected) if format == "rgb565" else expected)
        elif camera["level"] == pytest.approx(level):
            fresh.batch([("load", dict(path=path)), ("center", dict(at=somewhere(), level=level)),
                         ("scroll-to", dict(x=camera["x"], y=camera["y"]))])
            assert_same_picture(client.screenshot(), fresh.screenshot())
