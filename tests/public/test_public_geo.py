"""Other people's tiles and tracks, compared with an independent reading of them.

TILEPAN_GEO names a folder of them, or else it is `geo` beside TILEPAN_MAPS. Everything in it is
tried. Ours come from these GitHub repositories:

    usgs-mt-whitney-*.pmtiles    protomaps/PMTiles 182d5b3 (U.S. Geological Survey)
    plain_1, unindexed.mbtiles   mapbox/node-mbtiles 03220bc
    geography-*, world_cities    consbio/mbtileserver 3358834
    anholt_osmbright/            fleaflet/flutter_map f614459 (OpenStreetMap contributors)
    testpattern.dzi              openseadragon/openseadragon bcea92f
    korita-zbevnica.gpx          tkrajina/gpxpy 017d996
"""

import gzip
import itertools
import os
import sqlite3
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from harness import assert_same_picture, view_of
from harness.pyramids import block, decode, level_view, show_level, tile_id, write_globe

FOLDER = Path(os.environ.get("TILEPAN_GEO") or Path(os.environ["TILEPAN_MAPS"]).with_name("geo"))
SCREEN = 1024, 1024
TOLERANCE = 3


def read_mbtiles(path):
    rows = sqlite3.connect(f"file:{path}?immutable=1", uri=True).execute(
        "SELECT zoom_level, tile_column, tile_row, tile_data FROM tiles")
    return {(z, x, (1 << z) - 1 - y): data for z, x, y, data in rows}


def read_folder(path):
    return {(int(file.parts[-3]), int(file.parts[-2]), int(file.stem)): file.read_bytes()
            for file in path.glob("*/*/*.*")}


def read_pmtiles(path):
    """It walks down from the world's tile, through those whose stretch of the curve has any."""
    file = path.read_bytes()
    root, root_length, _, _, leaves, _, data = struct.unpack_from("<7Q", file, 8)

    def numbers(text):
        number = shift = 0
        for byte in text:
            number, shift = number | (byte & 127) << shift, shift + 7
            if byte < 128:
                yield number
                number = shift = 0

    def entries(start, length):
        count, *rest = numbers(gzip.decompress(file[start:start + length]))
        steps, runs, lengths, offsets = (rest[i * count:(i + 1) * count] for i in range(4))
        end = 0
        for id, run, length, offset in zip(itertools.accumulate(steps), runs, lengths, offsets):
            offset = offset - 1 if offset else end
            end = offset + length
            yield from ([(id + i, file[data + offset:data + end]) for i in range(run)] or
                        entries(leaves + offset, length))

    def has_any(z, x, y):
        index = tile_id(z, x, y) - tile_id(z, 0, 0)
        return any(id - tile_id(deeper, 0, 0) >> 2 * (deeper - z) == index
                   for deeper in range(z, file[101] + 1) for id in by_id)

    by_id, keys = dict(entries(root, root_length)), [(0, 0, 0)]
    for z, x, y in keys:
        keys += [key for key in block(z + 1, 2 * x, 2 * y, 2) if has_any(*key)]
    tiles = {key: by_id[tile_id(*key)] for key in keys if tile_id(*key) in by_id}
    assert len(tiles) == len(by_id)
    return tiles


READERS = {".mbtiles": read_mbtiles, ".pmtiles": read_pmtiles, "": read_folder}
PYRAMIDS = [path for path in sorted(FOLDER.iterdir())
            if path.suffix in READERS and not path.name.endswith("_files")]


@pytest.fixture
def client(start):
    return start(size="{}x{}@1000".format(*SCREEN)).client


@pytest.mark.parametrize("path", PYRAMIDS, ids=lambda path: path.name)
def test_every_tile_of_every_level_is_shown_as_it_is(client, path):
    tiles = READERS[path.suffix](path)
    if next(iter(tiles.values())).startswith(b"\x1f\x8b"):
        assert "vector tiles" in client.refused("load", path=path).message
        return
    map = client.call("load", path=path)
    side = decode(next(iter(tiles.values()))).width
    assert (map["levels"], map["tile_width"]) == (dict(min=min(tiles)[0], max=max(tiles)[0]), side)
    for z, left, top in sorted({(z, x * side // 1024 * 1024, y * side // 1024 * 1024)
                                for z, x, y in tiles}):
        show_level(client, z, left, top)
        assert_same_picture(client.screenshot(), level_view(tiles, z, left, top, SCREEN, side),
                            TOLERANCE)
    assert client.call("stats")["tiles"]["failed"] == 0


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.dzi")), ids=lambda path: path.name)
def test_every_level_of_a_deep_zoom_image_is_its_tiles_without_their_overlap(client, path):
    image = ElementTree.parse(path).getroot()
    side, overlap = int(image.get("TileSize")), int(image.get("Overlap"))
    deepest = client.call("load", path=path)["levels"]["max"]
    for z in range(deepest + 1):
        level = Image.new(
            "RGBA", [-(-int(image[0].get(name)) >> deepest - z) for name in ("Width", "Height")])
        for file in path.with_name(f"{path.stem}_files").glob(f"{z}/*"):
            x, y = map(int, file.stem.split("_"))
            left, top = overlap * (x > 0), overlap * (y > 0)
            level.paste(
                decode(file.read_bytes()).crop((left, top, left + side, top + side)),
                (x * side, y * side))
        show_level(client, z, 0, 0)
        assert_same_picture(client.screenshot(), view_of(level, 0, 0, SCREEN), TOLERANCE)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.gpx")), ids=lambda path: path.name)
def test_every_point_of_a_track_picks_that_track(client, tmp_path, path):
    client.batch([("load", dict(path=write_globe(tmp_path))), ("zoom", dict(factor=1)),
                  ("overlay", dict(id="walk", path=path))])
    points = [(track.findtext("{*}name"), {name: float(point.get(name))
                                           for name in ("lat", "lon")})
              for track in ElementTree.parse(path).iterfind("{*}trk")
              for point in track.iterfind(".//{*}trkpt")]
    picks = client.pipeline([("pick", dict(at=place)) for _, place in points])
    assert points and all(name in [each["name"] for each in pick["objects"]]
                          for (name, _), pick in zip(points, picks))
