"""Maps that other people drew, compared with what Tiled makes of them.

Their licences keep them out of this repository. TILEPAN_MAPS names a folder of maps with the files
they name, and every map in it is tried. Ours come from these GitHub repositories:

    flare/    clintbellanger/flare  b3344302fd201bae58f2f53f7f9e746555c3ff99
    libtmx/   baylej/tmx            11ffdcdc9bd65669f1a8dbd3a0362a324dda2e0c
    pyscroll/ bitcraft/pyscroll     31e1c282d09542ec89c6c1ac3ee6a1ff991ff5c2
    pytmx/    bitcraft/pytmx        7af805bc916e666fdf7165d5d6ba4c0eddfcde18
    raytmx/   luphi/raytmx          22c355986a221a840a683576e3da8cb865fedee6
    rs-tiled/ mapeditor/rs-tiled    1f9614905cc2c2337bfaa39ce6c24f0ba6bd5e2e
    sktiled/  mfessenden/SKTiled    69e520c05f12beb9493c2509a71b259e52342c4a
    tiled/    mapeditor/tiled       aa069419db754412a2b4d51d8ea03bb048499f0a
    tileson/  SSBMTonberry/tileson  70212ef9ba42e5122b7b9b146443b8fbfd34084c
    tmxlite/  fallahn/tmxlite       014c361c6284fcea01a016ab167237853982ced9

PYTEST_FLAGS=-rP shows how well each one matches.
"""

import json
import os
import random
import shutil
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageChops

from harness import assert_same_picture
from harness.tiled_reference import TiledReference, export

assert os.environ.get("TILEPAN_MAPS"), "set TILEPAN_MAPS: see the top of this file"
FOLDER = Path(os.environ["TILEPAN_MAPS"]).resolve()
BACKGROUND = "#305070"
LARGEST_SCREEN = 2048
TOLERANCE = 3

Image.MAX_IMAGE_PIXELS = None


def is_map(path):
    return path.suffix in (".tmx", ".tmj") or (path.suffix == ".json"
                                               and "layers" in json.loads(path.read_bytes()))


MAPS = [str(path.relative_to(FOLDER)) for path in sorted(FOLDER.rglob("*")) if is_map(path)]
assert MAPS, f"there are no maps in {FOLDER}"


@pytest.fixture
def still(start):
    """Tiles stand still, and no test waits for a slow display."""
    return lambda path, size: start(path, "--set", "animate=false", "--set", "clamp=false", "--set",
                                    f"background={BACKGROUND}", size="%dx%d@1000" % size).client


def views(picture_size):
    """A screen's size, and where to put it to see the whole picture in few steps."""
    screen = [-(-side // -(-side // LARGEST_SCREEN)) for side in picture_size]
    return tuple(screen), [(x, y) for y in range(0, picture_size[1], screen[1])
                           for x in range(0, picture_size[0], screen[0])]


def count_wrong(ours, theirs):
    """How many pixels are beyond the tolerance, and the largest difference."""
    difference = ImageChops.difference(ours, theirs)
    if not difference.getbbox():
        return 0, 0
    red, green, blue = difference.split()
    largest = numpy.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))
    return int((largest > TOLERANCE).sum()), int(largest.max())


@pytest.mark.parametrize("name", MAPS)
def test_looks_as_in_tiled(still, tmp_path, name):
    tiled = TiledReference(FOLDER / name, tmp_path)
    reference, (left, top) = tiled.draw(BACKGROUND), tiled.origin()
    screen, corners = views(reference.size)
    client = still(FOLDER / name, screen)
    wrong = worst = 0
    for x, y in corners:
        size = min(screen[0], reference.width - x), min(screen[1], reference.height - y)
        client.look_at(left + x, top + y)
        ours = client.screenshot().crop((0, 0, *size))
        theirs = reference.crop((x, y, x + size[0], y + size[1]))
        count, largest = count_wrong(ours, theirs)
        if count and not wrong:
            ours.save(tmp_path / "ours.png", compress_level=1)
            theirs.save(tmp_path / "tiled.png", compress_level=1)
        wrong, worst = wrong + count, max(worst, largest)
    share = 1 - wrong / (reference.width * reference.height)
    print(f"{name}: {share:.4%} match; {wrong} pixels do not; differences reach {worst}")
    assert share >= (0.97 if tiled.draws_freely() else 0.999), f"see {tmp_path}"


def random_views(client, seed):
    """Random views within the map's bounds."""
    bounds, chance = client.call("status")["map"]["bounds"], random.Random(seed)
    screen = client.call("status")["screen"]
    while True:
        yield [bounds[axis] + chance.randint(0, max(bounds[side] - screen[side], 0))
               for axis, side in (("x", "width"), ("y", "height"))]


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    """A folder to export in: saved anywhere but beside its map, a file property would change."""
    folder = shutil.copytree(FOLDER, tmp_path_factory.mktemp("mirror") / "maps",
                             copy_function=shutil.copyfile)
    for path in [folder, *folder.rglob("*/")]:
        path.chmod(0o700)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("name", [name for name in MAPS if name.endswith(".tmx")])
def test_is_the_same_once_tiled_has_exported_it_to_json(still, mirror, name):
    screen = 1024, 768
    original = still(FOLDER / name, screen)
    exported = still(export(mirror / name, mirror / f"{name}.tmj"), screen)
    assert exported.call("objects") == original.call("objects")
    bounds = original.call("status")["map"]["bounds"]
    assert exported.call("status")["map"]["bounds"] == bounds
    for x, y in {tuple(view) for view, _ in zip(random_views(original, name), range(3))}:
        original.look_at(x, y)
        exported.look_at(x, y)
        assert original.call("screenshot") == exported.call("screenshot"), f"the view at {x}, {y}"


@pytest.mark.parametrize("name", MAPS)
def test_scrolling_while_layers_come_and_go_equals_drawing_anew(still, name):
    client, chance = still(FOLDER / name, (320, 240)), random.Random(name)
    layers = client.call("status")["map"]["layers"]
    for (x, y), _ in zip(random_views(client, name), range(5)):
        client.look_at(x, y)
        for _ in range(4):
            if layers and chance.random() < 0.5:
                layer = chance.choice(layers)
                layer.update(client.call("layer", name=layer["id"], visible=not layer["visible"]))
            client.call("scroll", dx=chance.randint(-40, 40), dy=chance.randint(-40, 40))
            client.call("wait")
        scrolled = client.screenshot()
        client.call("redraw")
        assert_same_picture(scrolled, client.screenshot(), note=f"(near {x}, {y})")
