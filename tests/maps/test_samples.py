"""Each sample against Tiled's picture of it, Tiled's JSON export of it, and itself redrawn."""

import random

import numpy
import pytest

from harness import assert_same_picture, rasterize, view_of
from harness.pictures import export
from harness.samples import SAMPLES

BACKGROUND = "#305070"
STILL = "--set", "animate=false", "--set", f"background={BACKGROUND}"


def drawn_box(image):
    """The corners of what is not background."""
    pixels = numpy.asarray(image, int)
    inked = numpy.argwhere(abs(pixels - pixels[0, 0]).max(axis=2) > 24)
    return numpy.array([inked.min(axis=0), inked.max(axis=0)])


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_looks_as_it_does_in_tiled(start, art_folder, name):
    sample = SAMPLES[name]
    path = comparable = sample.write(art_folder / "sample.tmx")
    if ".tx" in sample.body:  # which tmxrasterizer cannot read before 1.11
        comparable = export(path, art_folder / "detached.tmx", "--detach-templates")
    reference = rasterize(comparable)
    assert reference.getbbox(), "the sample shows nothing"
    client = start(path, *STILL, size="%dx%d" % reference.size).client
    assert client.call("status")["map"]["warnings"] == []
    client.look_at(*sample.origin)
    ours, theirs = client.screenshot(), view_of(reference, 0, 0, reference.size, BACKGROUND)
    assert_same_picture(ours, theirs, 3, share=sample.share)
    if "<text" in sample.body:  # so few pixels that the share alone would pass without them
        assert abs(drawn_box(ours) - drawn_box(theirs)).max() <= 2


@pytest.mark.parametrize("name", [name for name in SAMPLES if SAMPLES[name].exports and
                                  not name.startswith(("PNG", "JPEG"))])
def test_a_sample_exported_to_json_is_the_same_map(start, art_folder, name):
    path = SAMPLES[name].write(art_folder / "sample.tmx")
    client = start(path, *STILL).client
    picture, objects = client.screenshot(), client.call("objects")
    bounds = client.call("status")["map"]["bounds"]
    loaded = client.call("load", path=export(path, art_folder / "sample.tmj"))
    assert (loaded["bounds"], loaded["warnings"]) == (bounds, [])
    assert_same_picture(client.screenshot(), picture)
    assert client.call("objects") == objects


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.startswith(("PNG", "JPEG"))])
def test_scrolling_and_hiding_layers_give_the_frame_drawn_from_nothing(show_sample, name):
    dice, (width, height) = random.Random(name), (113, 87)
    client = show_sample(SAMPLES[name], *STILL, "--set", "clamp=false", "--format",
                         dice.choice(["xrgb8888", "rgb565"]), size=f"{width}x{height}@5000")
    layers, home = client.call("status")["map"]["layers"], client.camera()
    first = client.screenshot()
    for step in range(6):
        if step % 3:
            client.call("layer", name=dice.choice(layers)["id"], visible=dice.random() < 0.7,
                        opacity=dice.choice([1, 1, 0.6]))
        for _ in range(4):
            client.call("wait")
            client.call("stats", reset=True)
            x, y = client.camera()
            dx, dy = (dice.randint(-25, 25) - int(drift) // 4
                      for drift in (x - home[0], y - home[1]))
            client.call("scroll", dx=dx, dy=dy)
            client.call("wait")
            uncovered = width * height - (width - abs(dx)) * (height - abs(dy))
            assert client.call("stats")["pixels_drawn"] <= 1.25 * uncovered
        frame = client.screenshot()
        client.call("redraw")
        assert_same_picture(frame, client.screenshot(), note=f"(step {step})")
    for layer in layers:
        client.call("layer", name=layer["id"], visible=layer["visible"], opacity=layer["opacity"])
    client.look_at(*home)
    assert_same_picture(client.screenshot(), first)
