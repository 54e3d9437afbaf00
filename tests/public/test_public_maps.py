"""Maps that other people drew, loaded and scrolled through tilepanctl.

Their licences keep them out of this repository. TILEPAN_MAPS names a folder that holds these
GitHub repositories, or just the maps below with the files they name:

    tiled/    mapeditor/tiled      aa069419db754412a2b4d51d8ea03bb048499f0a
    sktiled/  mfessenden/SKTiled   69e520c05f12beb9493c2509a71b259e52342c4a
    flare/    clintbellanger/flare b3344302fd201bae58f2f53f7f9e746555c3ff99
"""

import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from harness import assert_same_picture, rasterize, view_of

MAPS = [
    "tiled/examples/desert.tmx",
    "tiled/examples/sewers.tmx",
    "tiled/examples/isometric_grass_and_water.tmx",
    "sktiled/Demo/Assets/staggered-64x33.tmx",
    "flare/tiled/frontier/frontier_outpost.tmx",
]
SCREEN = (800, 480)
BACKGROUND = "#305070"


@pytest.fixture
def folder():
    assert os.environ.get("TILEPAN_MAPS"), "set TILEPAN_MAPS: see the top of this file"
    return Path(os.environ["TILEPAN_MAPS"]).resolve()


def tile_layers_in_tiled(path):
    others = [node.get("name") for node in ElementTree.parse(path).iter()
              if node.tag in ("objectgroup", "imagelayer")]
    return rasterize(path, *(word for name in others for word in ("--hide-layer", name)))


def stops(length, side):
    """Views along one axis that overlap, so that pixels are reused, and that miss nothing."""
    return [*range(0, length - side, side - 37), length - side]


@pytest.mark.parametrize("name", MAPS, ids=os.path.basename)
def test_every_part_of_the_map_looks_as_in_tiled(start, folder, tmp_path, name):
    reference, shot = tile_layers_in_tiled(folder / name), tmp_path / "shot.png"
    daemon = start("--set", f"background={BACKGROUND}", size="%dx%d" % SCREEN)
    loaded = daemon.ctl("--json", "load", name, cwd=folder).json
    assert loaded["bounds"] == dict(x=0, y=0, width=reference.width, height=reference.height)

    camera = daemon.ctl("--json", "scroll-to", 0, 0).json
    for y in stops(reference.height, SCREEN[1]):
        for x in stops(reference.width, SCREEN[0]):
            camera = daemon.ctl("--json", "scroll", x - camera["x"], y - camera["y"]).json
            assert (camera["x"], camera["y"]) == (x, y)
            assert daemon.ctl("screenshot", shot).returncode == 0
            with Image.open(shot) as frame:
                assert_same_picture(frame, view_of(reference, x, y, SCREEN, BACKGROUND), 3,
                                    f"(the view at {x}, {y})")


def test_every_map_in_the_folder_is_shown_or_refused_with_a_cause(client, folder):
    paths = sorted(folder.rglob("*.tmx"))
    assert len(paths) >= len(MAPS)
    for path in paths:
        client.send("load", path=path)
        reply = client.reply()
        if "error" in reply:
            assert reply["error"]["code"] in (1, 2) and str(folder) in reply["error"]["message"]
        else:
            client.call("scroll", dx=33, dy=-21)
            scrolled = client.screenshot()
            client.call("redraw")
            assert_same_picture(scrolled, client.screenshot(), note=path)
