"""Editing a map that is seen from so far that it is drawn from reduced copies."""

import random
import threading

import pytest

from harness import assert_same_picture, random_map, request


@pytest.mark.parametrize("layout, side, factor, limit", [
    ("orthogonal", 200, 0.2, 256), ("diamond", 200, 0.06, 256), ("staggered", 200, 0.011, 256),
    ("orthogonal", 300, 0.07, 4), ("orthogonal", 600, 0.1, 256), ("diamond", 600, 0.004, 256)])
def test_scattered_edits_leave_the_picture_of_a_redraw(show, layout, side, factor, limit):
    client = show(random_map(layout, side, side, 32, 32, sprites=0.05), "--memory-limit", limit,
                  "--set", "min_zoom=0.001", "--set", "clamp=false", size="640x480@1000",
                  env={"TILEPAN_CHECK_FLIPS": "1"})
    dice = random.Random(side)
    client.call("zoom", factor=factor)
    before = client.screenshot()
    for _ in range(12):
        client.pipeline([("set-tiles", dict(
            layer=dice.choice([1, 2]), col=dice.randrange(side - 4), row=dice.randrange(side - 4),
            gids=[[dice.randrange(17)] * dice.randint(1, 4)] * dice.randint(1, 4)))
            for _ in range(50)] + [("scroll", dict(dx=7, dy=-3)), ("wait", {})])
    client.call("scroll", dx=-84, dy=36)
    edited = client.screenshot()
    client.call("redraw")
    assert edited != before
    assert_same_picture(edited, client.screenshot())


def test_wait_answers_while_edits_come_faster_than_they_are_painted(start, tmp_path):
    daemon = start(random_map(cols=400, rows=400).write(tmp_path))
    feeder, stop = daemon.connect(), threading.Event()

    def feed():
        for gid in range(1 << 30):
            feeder.write([request("set-tiles", layer=1, col=0, row=row, gids=[[gid % 8 + 1] * 400])
                          for row in range(100, 300, 4)] + [request("status", 1)])
            feeder.reply()
            if stop.is_set():
                break

    thread = threading.Thread(target=feed)
    thread.start()
    try:
        for _ in range(2):
            assert daemon.client.pipeline([("fit", {}), ("wait", dict(max=50000))])[1]["done"]
            daemon.client.screenshot()
    finally:
        stop.set()
        thread.join()


@pytest.mark.parametrize("factor", [1, 0.2, 0.05])
def test_a_layer_that_is_hidden_or_faded_costs_only_its_own_pixels(show, factor):
    client = show(random_map(cols=400, rows=400, sprites=1e-9), size="640x480@1000")
    for col in 191, 208:
        client.call("set-tiles", layer="sprites", col=col, row=200, gids=[[9]])
    client.call("zoom", factor=factor)
    for change in dict(visible=False), dict(visible=True), dict(opacity=0.5):
        before = client.screenshot()
        client.batch([("stats", dict(reset=True)), ("layer", dict(name="sprites", **change))])
        changed = client.screenshot()
        assert changed != before and client.call("stats")["pixels_drawn"] < 640 * 480 / 2
        client.call("redraw")
        assert_same_picture(changed, client.screenshot())
