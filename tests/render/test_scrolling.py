"""However a frame came about, it equals one drawn from nothing, and only what is new was drawn.

A new kind of change is a function in ACTIONS, and a new kind of map an entry in MAPS.
"""

import functools
import random

import pytest

from harness import assert_same_picture, oracle, random_map

MAPS = [
    random_map(cols=18, rows=14, sprites=0.2, background="#204060"),
    random_map(cols=3, rows=30, tile_width=17, tile_height=13, sprites=0.2, render_order="left-up"),
    random_map("diamond", 12, 10, 64, 32, sprites=0.2),
    random_map("diamond", 13, 15, 45, 27, sprites=0.2, background="#803010"),
    random_map("slide", 14, 40, 32, 15, sprites=0.2),
    random_map("staggered", 9, 24, 64, 33, sprites=0.2, stagger_index="even"),
    random_map("staggered", 24, 14, 45, 27, sprites=0.2, stagger_axis="x"),
    random_map("hexagonal", 14, 18, 37, 31, sprites=0.2, hex_side=13),
    random_map("hexagonal", 18, 14, 36, 30, sprites=0.2, hex_side=16, stagger_axis="x"),
]

# Blends round differently by up to 3 levels, and five bits of a channel lose up to 7 more.
TOLERANCE = {"xrgb8888": 3, "rgb565": 10}


@functools.cache
def painting(index):
    return oracle.paint(MAPS[index])


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    return [map.write(tmp_path_factory.mktemp("map")) for map in MAPS]


class Run:
    """A daemon, and what the test knows of its state."""

    def __init__(self, client, size, paths, seed):
        self.client, self.size, self.paths = client, size, paths
        self.dice = random.Random(seed)
        self.area = size[0] * size[1]
        self.map = 0
        self.background = None

    def move(self, method, **params):
        """Returns the area that the move uncovers."""
        (x, y), (width, height) = self.client.camera(), self.size
        camera = self.client.call(method, **params)
        dx, dy = abs(camera["x"] - x), abs(camera["y"] - y)
        if params.get("duration"):  # it passes corners that neither end shows
            return dx * height + dy * width
        return self.area - max(width - dx, 0) * max(height - dy, 0)

    def expected_picture(self):
        background = self.background or MAPS[self.map].background or "#000000"
        return painting(self.map).view(*self.client.camera(), self.size, background)


# Each action returns the area that it uncovers or changes.

def nudge(run):
    return run.move("scroll", dx=run.dice.randint(-9, 9), dy=run.dice.randint(-9, 9))


def nudge_many_times_a_frame(run):
    return sum(nudge(run) for _ in range(5))


def scroll_by_about_a_screen(run):
    dx, dy = (run.dice.choice([0, 1, side - 1, side, side + 1]) * run.dice.choice([-1, 1])
              for side in run.size)
    return run.move("scroll", dx=dx, dy=dy)


def glide(run):
    return run.move("scroll", dx=run.dice.randint(-90, 90), dy=run.dice.randint(-90, 90),
                    duration=15)


def jump(run):
    return run.move("scroll-to", x=run.dice.randint(-150, 500), y=run.dice.randint(-120, 350))


def center(run):
    map = MAPS[run.map]
    return run.move("center", at=dict(col=run.dice.randrange(map.cols),
                                      row=run.dice.randrange(map.rows)))


def load(run):
    run.map = run.dice.randrange(len(MAPS))
    run.client.call("load", path=run.paths[run.map], keep_camera=run.dice.random() < 0.5)
    return run.area


def set_clamp(run):
    before = run.client.camera()
    run.client.call("set", clamp=run.dice.random() < 0.5)
    return 0 if run.client.camera() == before else run.area


def set_background(run):
    run.background = run.dice.choice([None, "#ffffff", "#10c080"])
    run.client.call("set", background=run.background)
    return run.area


ACTIONS = {nudge: 10, nudge_many_times_a_frame: 2, scroll_by_about_a_screen: 2, glide: 2, jump: 2,
           center: 3, load: 2, set_clamp: 1, set_background: 1}


@pytest.mark.parametrize("present", ["copy", "pan"])
@pytest.mark.parametrize("format", TOLERANCE)
@pytest.mark.parametrize("seed, size", enumerate([(200, 150), (173, 131), (256, 64), (61, 203)]),
                         ids=str)
def test_any_run_of_changes_gives_the_frame_drawn_from_nothing(start, paths, present, format, seed,
                                                               size):
    client = start(paths[0], "--format", format, "--present", present, size="%dx%d@2000" % size,
                   env={"TILEPAN_CHECK_FLIPS": "1"}).client
    run = Run(client, size, paths, seed)
    for step in range(150):
        client.call("wait")
        client.call("stats", reset=True)
        action, = run.dice.choices(list(ACTIONS), ACTIONS.values())
        note = f"(step {step}, {action.__name__})"
        uncovered = action(run)
        assert client.call("wait")["done"], note
        assert client.call("stats")["pixels_drawn"] <= 1.25 * uncovered, note
        frame = client.screenshot()
        assert_same_picture(frame, run.expected_picture(), TOLERANCE[format], note)
        if step % 10 == 9:  # not each time, so that an error can build up
            client.call("redraw")
            assert_same_picture(frame, client.screenshot(), note=note)


@pytest.mark.parametrize("method, params, area", [
    ("scroll", dict(dx=8, dy=4), 320 * 240 - 312 * 236),
    ("scroll", dict(dx=0, dy=0), 0),
    ("redraw", {}, 320 * 240),
    ("screenshot", {}, 0),
])
def test_stats_count_each_drawn_pixel_once_whatever_its_layers(show, method, params, area):
    client = show(MAPS[0])
    client.call("wait")
    assert client.call("stats", reset=True)["pixels_drawn"] == 320 * 240
    client.call(method, **params)
    client.call("wait")
    stats = client.call("stats")
    assert stats["pixels_drawn"] == area
    if area:
        assert stats["frames"] == 1
        assert 0 < stats["frame_us"]["p50"] <= stats["frame_us"]["p99"] <= stats["frame_us"]["max"]


def test_rgb565_has_five_six_and_five_bits(show):
    client = show(MAPS[0], "--format", "rgb565")
    assert client.call("status")["screen"]["format"] == "rgb565"
    red, green, blue = (len(channel.getcolors()) for channel in client.screenshot().split())
    assert 16 < red <= 32 < green <= 64 and 16 < blue <= 32


@pytest.mark.parametrize("size", [(1, 1), (8192, 2), (2, 8192)], ids=str)
def test_screens_of_extreme_shape_scroll(show, size):
    client = show(MAPS[2], size="%dx%d" % size)
    for x, y in (300, 100), (301, 99), (250, 140):
        client.look_at(x, y)
        assert_same_picture(client.screenshot(), painting(2).view(x, y, size), 3)
