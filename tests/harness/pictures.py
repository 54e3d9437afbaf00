"""Reference pictures, and comparing a frame with one."""

import subprocess
import tempfile
from pathlib import Path

import numpy
from PIL import Image

from .programs import TIMEOUT, environment


def run_tiled(*words):
    """Runs one of Tiled's programs with no display, and none of the user's preferences."""
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        homes = dict.fromkeys(["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], folder)
        done = subprocess.run(words, env=environment({"QT_QPA_PLATFORM": "offscreen", **homes}),
                              capture_output=True, text=True, timeout=TIMEOUT)
        assert done.returncode == 0, done.stderr


def export(path, copy, *options):
    """Has Tiled save a map again, in the format that the copy's name asks for."""
    run_tiled("tiled", *options, "--export-map", "tmx" if copy.suffix == ".tmx" else "json", path,
              copy)
    return copy


def rasterize(path, *options):
    """Tiled's own picture of a map, in RGBA. It leaves the background transparent."""
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        picture = Path(folder) / "map.png"
        run_tiled("tmxrasterizer", "--no-smoothing", *options, path, picture)
        with Image.open(picture) as image:
            return image.convert("RGBA")


def view_of(picture, x, y, size, background="#000000"):
    """What a screen of that size shows with this pixel of an RGBA picture at its top left."""
    part = picture.crop((x, y, x + size[0], y + size[1]))
    return Image.alpha_composite(Image.new("RGBA", size, background), part).convert("RGB")


def to_rgb565(image):
    """The image cut to 5, 6 and 5 bits, and widened again by repeating the high bits."""
    bits = numpy.array([5, 6, 5], numpy.uint8)
    kept = numpy.asarray(image.convert("RGB")) >> (8 - bits) << (8 - bits)
    return Image.fromarray(kept | kept >> bits)


def assert_same_picture(actual, expected, tolerance=0, note="", share=1):
    """In that share of the pixels, no channel may differ by more than `tolerance`.

    A failure keeps both pictures.
    """
    assert actual.size == expected.size
    ours, theirs = (numpy.asarray(image.convert("RGB"), int) for image in (actual, expected))
    difference = abs(ours - theirs).max(axis=2)
    wrong = numpy.argwhere(difference > tolerance)
    if len(wrong) > (1 - share) * difference.size:
        folder = Path(tempfile.mkdtemp(prefix="tilepan-pictures-"))
        actual.save(folder / "actual.png")
        expected.save(folder / "expected.png")
        y, x = wrong[0]
        raise AssertionError(f"{len(wrong)} pixels differ, by up to {difference.max()}; ({x}, {y})"
                             f" is {ours[y, x]}, not {theirs[y, x]}; see {folder} {note}")
