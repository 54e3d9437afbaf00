"""Maps that are large in cells, or in objects."""

import base64
import gzip
import json
import math
import random
import zlib

import numpy

from harness import Tileset
from harness.tmx import zstd_compress

SIDE, LAYERS, TILE, TILES = 4096, 2, 32, 256
AREA_PER_OBJECT = 128 * 128
COMPRESSORS = {"zlib": lambda data: zlib.compress(data, 1),
               "gzip": lambda data: gzip.compress(data, 1), "zstd": zstd_compress}


def varied_gids():
    """Any of the tiles on each cell: the most that there can be to read."""
    return numpy.random.RandomState(1).randint(1, TILES + 1, (SIDE, SIDE), "<u4")


def repetitive_gids():
    """One patch of tiles over and over: decompressing it takes next to no time."""
    patch = numpy.random.RandomState(1).randint(1, TILES + 1, (8, 8), "<u4")
    return numpy.tile(patch, (SIDE // 8, SIDE // 8))


def write_sheet(folder):
    Tileset(TILE, TILE, columns=16, rows=TILES // 16).sheet().save(folder / "tiles.png")


def write_tmx(path, side, layers):
    write_sheet(path.parent)
    size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    path.write_text(f'<map orientation="orthogonal" width="{side}" height="{side}" {size}>\n'
                    f'<tileset firstgid="1" {size}><image source="tiles.png"/></tileset>\n'
                    f'{layers}</map>\n')
    return path


def write_cells(path, compression, packed):
    """Every layer has this data. The path's suffix chooses the syntax."""
    text = base64.b64encode(packed).decode()
    if path.suffix == ".tmx":
        data = f'<data encoding="base64" compression="{compression}">\n{text}\n</data>'
        return write_tmx(path, SIDE, f"<layer>{data}</layer>\n" * LAYERS)
    write_sheet(path.parent)
    size = dict(tilewidth=TILE, tileheight=TILE)
    layer = dict(type="tilelayer", encoding="base64", compression=compression, data=text)
    tree = dict(type="map", orientation="orthogonal", width=SIDE, height=SIDE, **size,
                layers=[layer] * LAYERS, tilesets=[dict(firstgid=1, image="tiles.png", **size)])
    path.write_text(json.dumps(tree).replace("/", "\\/"))  # as Tiled writes a slash
    return path


def write_objects(path, count):
    """Tile objects and named rectangles by turns, one somewhere in each square of a grid."""
    dice, across = random.Random(1), math.isqrt(count - 1) + 1
    step = math.isqrt(AREA_PER_OBJECT)
    objects = []
    for id in range(count):
        x, y = (step * index + dice.randrange(step) for index in divmod(id, across))
        kind = f'gid="{dice.randint(1, TILES)}"' if id % 2 else 'width="96" height="96"'
        objects.append(f'<object id="{id + 1}" name="place {id:06}" x="{x}" y="{y}" {kind}/>\n')
    return write_tmx(path, across * step // TILE, f'<objectgroup>{"".join(objects)}</objectgroup>')
