"""One region as a pyramid of a thousand tiles and of a million, for the benchmark of pyramids."""

import functools
import os
import random
import shutil

from PIL import Image, ImageDraw

from harness import BUILD
from harness.pyramids import (block, encode, to_degrees, write_folder, write_mbtiles,
                              write_pmtiles)

# What is here is used again, so a change to this file needs a new name.
CACHE = BUILD / "tests/stalls/extracts-1"
SIDE, PICTURES = 256, 400
SMALL, LARGE = 12, 17  # their deepest levels
LEFT, TOP, TILES_ACROSS = 2141, 1379, 28  # at the level SMALL
ATTRIBUTION = "© The benchmark's contributors"


def street_map(seed):
    """Fields, houses, roads and names, with the smooth edges that make a real tile large."""
    dice, side = random.Random(seed), 2 * SIDE
    image = Image.new("RGB", (side, side), "#f2efe9")
    draw = ImageDraw.Draw(image)

    def points(count):
        return [(dice.randint(-60, side + 60), dice.randint(-60, side + 60)) for _ in range(count)]

    for _ in range(4):
        draw.polygon(points(4), dice.choice(["#cdebb0", "#aad3df", "#add19e", "#e0dfdf"]))
    for center in points(dice.randint(30, 160)):
        draw.regular_polygon((center, dice.randint(6, 16)), 4, dice.randrange(90), "#d9d0c9",
                             "#b9a99c")
    for road in [points(3) for _ in range(dice.randint(2, 5))]:
        draw.line(road, "#bbbbbb", 14, "curve")
        draw.line(road, dice.choice(["white", "#f7fabf", "#fcd6a4"]), 10, "curve")
    image = image.resize((SIDE, SIDE), Image.LANCZOS)
    for x, y in points(6):
        ImageDraw.Draw(image).text((x // 2, y // 2), f"Street {dice.randrange(999)}", "#333333")
    return encode(image)


@functools.cache
def pictures():
    return [street_map(seed) for seed in range(PICTURES)]


def tiles_down_to(deepest):
    """Neighbours differ, so that PMTiles has an entry for nearly every tile."""
    def span(start, z):
        first, last = (at << z >> SMALL for at in (start, start + TILES_ACROSS))
        return first, last - first + ((start + TILES_ACROSS << z) % (1 << SMALL) > 0)

    dice, choices, tiles = random.Random(1), pictures(), {}
    for z in range(deepest + 1):
        (x, width), (y, height) = span(LEFT, z), span(TOP, z)
        tiles.update(zip(block(z, x, y, width, height), dice.choices(choices, k=width * height)))
    return tiles


def link_folder(path, tiles, metadata):
    """Equal tiles are hard links to one file."""
    first = {}
    for z, x in {key[:2] for key in tiles}:
        (path / f"{z}/{x}").mkdir(parents=True)
    for key, data in tiles.items():
        name = "{}/{}/{}/{}.png".format(path, *key)
        if data in first:
            os.link(first[data], name)
        else:
            write_folder(path, {key: data})
            first[data] = name
    write_folder(path, {}, metadata)


def extract(kind, deepest):
    """Its path. It is written if it is not there."""
    path = CACHE / f"{deepest}.{kind.lower()}"
    if path.exists():
        return path
    south_west = to_degrees(LEFT, TOP + TILES_ACROSS, 1 << SMALL)
    north_east = to_degrees(LEFT + TILES_ACROSS, TOP, 1 << SMALL)
    bounds = [corner[axis] for corner in (south_west, north_east) for axis in ("lon", "lat")]
    metadata = dict(attribution=ATTRIBUTION, bounds=",".join(map(str, bounds)))
    tiles, draft = tiles_down_to(deepest), CACHE / "draft" / path.name
    shutil.rmtree(draft.parent, ignore_errors=True)
    draft.parent.mkdir(parents=True)
    if kind == "MBTiles":
        write_mbtiles(draft, tiles, metadata, view="map")
    elif kind == "PMTiles":
        write_pmtiles(draft, tiles, metadata, leaf_size=4096, bounds=bounds)
    else:
        link_folder(draft, tiles, metadata)
    os.sync()  # or the kernel would write it out during a measurement
    return draft.rename(path)
