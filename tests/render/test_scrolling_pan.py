"""Panning: the same frames as copying, for a fraction of the writes, and never to what is shown.

The daemons run with TILEPAN_CHECK_FLIPS, which aborts on a write to the pixels on display and on a
change outside a flip's damage.
"""

import random

import numpy
import pytest

from harness import random_map, rasterize, to_rgb565, view_of
from harness.samples import Sample, animated, layer, sheet
from harness.tmx import random_gids

CHECKED = {"TILEPAN_CHECK_FLIPS": "1"}
SIZE = (240, 160)
HUD = numpy.s_[4:19, 4:150]


def lake(water):
    """Every fifth cell is that gid. Gid 17 is animated: it shows gids 18 and 19 in turn."""
    gids = random_gids(48, 40, [water, 5, 6, 7, 8])
    return Sample(sheet("solid.png", animated(0, (1, 3), (2, 3))) + layer(gids),
                  dict(width=48, height=40))


@pytest.fixture(scope="module")
def stills(art_folder):
    return [rasterize(lake(gid).write(art_folder / f"still{gid}.tmx")) for gid in (18, 19)]


@pytest.mark.parametrize("format", ["xrgb8888", "rgb565"])
@pytest.mark.parametrize("present", ["pan", "copy"])
def test_the_hud_and_animation_leave_no_trail(start, art_folder, stills, present, format):
    client = start(lake(17).write(art_folder / "lake.tmx"), "--present", present,
                   "--format", format, size="%dx%d@2000" % SIZE, env=CHECKED).client
    dice, seen, hud = random.Random(4), set(), False
    for step in range(120):
        if step % 30 == 0:
            hud = client.call("set", hud=step != 60)["hud"]
        dx, dy = dice.randint(-12, 12), dice.randint(-12, 12)
        for _ in range(dice.randint(1, 8)):
            client.call("scroll", dx=dx, dy=dy)
            client.call("wait")
        frame = numpy.asarray(client.screenshot().convert("RGB"))
        matches = []
        for index, still in enumerate(stills):
            view = view_of(still, *client.camera(), SIZE)
            wrong = (frame != numpy.asarray(to_rgb565(view) if format == "rgb565" else view))
            assert not hud or wrong[HUD].any(axis=2).mean() > 0.9, f"no HUD at step {step}"
            if hud:
                wrong[HUD] = False
            if not wrong.any():
                matches.append(index)
        assert len(matches) == 1, f"step {step}"
        seen.update(matches)
    assert seen == {0, 1}


@pytest.mark.parametrize("option, used", [("auto", "copy"), ("copy", "copy"), ("PAN", "pan")])
def test_status_says_how_it_presents(start, option, used):
    assert start("--present", option).client.call("status")["screen"]["present"] == used


@pytest.mark.parametrize("hud, share", [(False, 0.06), (True, 0.15)])
@pytest.mark.parametrize("dx, dy", [(2, 1), (-2, 0), (0, -2)])
def test_a_steady_scroll_copies_little_more_than_it_uncovers(show, hud, share, dx, dy):
    client = show(random_map(cols=60, rows=60), "--present", "pan", "--set", f"hud={hud}",
                  size="640x480@5000", env=CHECKED)
    client.call("wait")
    client.call("stats", reset=True)
    for _ in range(200):
        client.call("scroll", dx=dx, dy=dy)
        client.call("wait")
    stats = client.call("stats")
    assert stats["frames"] == 200
    assert stats["pixels_drawn"] < stats["pixels_copied"] < share * 200 * 640 * 480


def test_a_trembling_finger_does_not_copy_the_screen_again_and_again(show):
    client = show(random_map(cols=60, rows=60), "--present", "pan", size="640x480@5000",
                  env=CHECKED)
    for dx in [8] * 40 + [-2, 2] * 2:
        client.call("scroll", dx=dx, dy=0)
        client.call("wait")
    client.call("stats", reset=True)
    for dx in [-2, 2] * 20:
        client.call("scroll", dx=dx, dy=0)
        client.call("wait")
    assert client.call("stats")["pixels_copied"] < 640 * 480
