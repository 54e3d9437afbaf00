"""Writers of tile pyramids, and Web Mercator from the textbook. Nothing here is the daemon's code.

Tiles are a dict from (z, x, y), with rows from the north, to the bytes of a file.
"""

import functools
import gzip
import io
import json
import math
import sqlite3
import struct
import subprocess

import numpy
from PIL import Image

MAX_LATITUDE = math.degrees(math.atan(math.sinh(math.pi)))


def to_pixels(lat, lon, side):
    """In a world of that many pixels."""
    north = math.log(math.tan(math.pi / 4 + math.radians(lat) / 2))
    return (lon + 180) / 360 * side, (1 - north / math.pi) / 2 * side


def to_degrees(x, y, side):
    lat = math.degrees(2 * math.atan(math.exp(math.pi * (1 - 2 * y / side))) - math.pi / 2)
    return dict(lat=lat, lon=x / side * 360 - 180)


def encode(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **(dict(compress_level=1) if format == "PNG" else options))
    return file.getvalue()


def decode(data):
    return Image.open(io.BytesIO(data)).convert("RGBA")


@functools.cache
def plain_tile(color, side=64):
    return encode(Image.new("RGBA", (side, side), color))


def noise(key, side=64):
    """A picture that no other tile has, and that shows a shift of one pixel."""
    return Image.fromarray(numpy.random.default_rng(key).integers(0, 256, (side, side, 3), "u1"))


def block(z, x=0, y=0, width=None, height=None):
    """The keys of a rectangle of tiles, or of a whole level."""
    return [
        (z, x + i, y + j) for i in range(width or 1 << z) for j in range(height or width or 1 << z)]


def noise_tiles(keys, side=64, format="PNG", **options):
    return {key: encode(noise(key, side), format, **options) for key in keys}


def world(deepest, side=64):
    return noise_tiles([key for z in range(deepest + 1) for key in block(z)], side)


def level_view(tiles, z, left, top, size, side=64, background="#000000"):
    """What a screen shows of a level. A tile that is not there is its ancestor, enlarged."""
    view = Image.new("RGBA", size, background)
    for x in range(max(left // side, 0), min((left + size[0] - 1) // side + 1, 1 << z)):
        for y in range(max(top // side, 0), min((top + size[1] - 1) // side + 1, 1 << z)):
            up = next((up for up in range(z + 1) if (z - up, x >> up, y >> up) in tiles), None)
            if up is None:
                continue
            pixels = numpy.asarray(decode(tiles[z - up, x >> up, y >> up]))
            rows, columns = ((numpy.arange(side) + at * side >> up) % side for at in (y, x))
            layer = Image.new("RGBA", size)
            layer.paste(Image.fromarray(pixels[rows][:, columns]),
                        (x * side - left, y * side - top))
            view.alpha_composite(layer)
    return view.convert("RGB")


def show_level(client, z, left, top):
    """Brings that pixel of a level to the screen's top left."""
    scale = 2 ** (client.call("status")["map"]["levels"]["max"] - z)
    *_, camera = client.batch([("set", dict(clamp=False, min_zoom=1e-9, attribution=False)),
                               ("zoom", dict(factor=1 / scale)),
                               ("scroll-to", dict(x=left * scale, y=top * scale))])
    assert (camera["x"], camera["y"], camera["level"]) == (left * scale, top * scale, z)


TABLE = "CREATE TABLE tiles (zoom_level integer, tile_column integer, tile_row integer, tile_data)"
VIEW = """CREATE TABLE {0} (zoom_level integer, tile_column integer, tile_row integer, tile_id);
    CREATE TABLE images (tile_data blob, tile_id);
    CREATE VIEW tiles AS SELECT zoom_level, tile_column, tile_row, tile_data
        FROM {0} JOIN images ON images.tile_id = {0}.tile_id"""


def write_mbtiles(path, tiles, metadata={}, from_south=True, view=None,
                  index="zoom_level, tile_column, tile_row"):
    """`view` names the table of places, for a file that keeps each picture once.

    With `metadata` or `index` None, it has none.
    """
    database = sqlite3.connect(path)
    rows = ((z, x, (1 << z) - 1 - y if from_south else y, data)
            for (z, x, y), data in tiles.items())
    database.executescript("PRAGMA synchronous = OFF;" + (VIEW.format(view) if view else TABLE))
    if view:
        ids = {data: id for id, data in enumerate(dict.fromkeys(tiles.values()))}
        database.executemany("INSERT INTO images VALUES (?, ?)", ids.items())
        rows = ((*row[:3], ids[row[3]]) for row in rows)
    database.executemany(f"INSERT INTO {view or 'tiles'} VALUES (?, ?, ?, ?)", rows)
    if index:
        database.execute(f"CREATE INDEX place ON {view or 'tiles'} ({index})")
    if index and view:
        database.execute("CREATE UNIQUE INDEX picture ON images (tile_id)")
    if metadata is not None:
        database.execute("CREATE TABLE metadata (name text, value text)")
        database.executemany("INSERT INTO metadata VALUES (?, ?)", metadata.items())
    database.commit()
    database.close()
    return path


def write_folder(path, tiles, metadata=None, from_south=False, suffix=".png"):
    for (z, x, y), data in tiles.items():
        (path / f"{z}/{x}").mkdir(parents=True, exist_ok=True)
        (path / f"{z}/{x}/{(1 << z) - 1 - y if from_south else y}{suffix}").write_bytes(data or b"")
    if metadata:
        (path / "metadata.json").write_text(json.dumps(metadata))
    return path


def tile_id(z, x, y):
    id, side = ((1 << 2 * z) - 1) // 3, 1 << z
    while side := side // 2:
        right, down = int(x >= side), int(y >= side)
        id += side * side * [[0, 1], [3, 2]][right][down]
        x, y = x % side, y % side
        if not down:
            x, y = (side - 1 - y, side - 1 - x) if right else (y, x)
    return id


assert tile_id(12, 3423, 1763) == 19078479  # the specification's example


def varints(numbers):
    out = bytearray()
    for number in numbers:
        while number >= 128:
            out.append(number & 127 | 128)
            number >>= 7
        out.append(number)
    return bytes(out)


def pmtiles_directory(entries):
    """Entries are (id, run, length, offset)."""
    before = [(0, 0, 0, None), *entries]
    return varints([len(entries), *(now[0] - last[0] for last, now in zip(before, entries)),
                    *(entry[1] for entry in entries), *(entry[2] for entry in entries),
                    *(0 if last[3] is not None and now[3] == last[3] + last[2] else now[3] + 1
                      for last, now in zip(before, entries))])


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


PACKERS = {"none": (1, bytes), "gzip": (2, gzip.compress), "brotli": (3, bytes), "zstd": (4, zstd)}


def pmtiles_file(root, leaves=b"", data=b"", metadata=b"", packing="none", tile_packing="none",
                 tile_type=2, bounds=(0, 0, 0, 0)):
    """From sections that are packed already."""
    sections, ranges = (root, metadata, leaves, data), []
    for i, section in enumerate(sections):
        ranges += [127 + sum(map(len, sections[:i])), len(section)]
    return struct.pack("<7sB11Q6B4iB2i", b"PMTiles", 3, *ranges, 0, 0, 0, 1, PACKERS[packing][0],
                       PACKERS[tile_packing][0], tile_type, 0, 0,
                       *(round(each * 1e7) for each in bounds), 0, 0, 0) + b"".join(sections)


def write_pmtiles(path, tiles, metadata={}, packing="gzip", tile_packing="none", leaf_size=None,
                  **header):
    """Equal tiles are kept once, and neighbours among them are a run."""
    pack, data, places, entries, leaves = PACKERS[packing][1], bytearray(), {}, [], bytearray()
    for id, tile in sorted((tile_id(*key), tile or b"") for key, tile in tiles.items()):
        if tile not in places:
            packed = PACKERS[tile_packing][1](tile)
            places[tile] = len(packed), len(data)
            data += packed
        if entries and sum(entries[-1][:2]) == id and entries[-1][2:] == places[tile]:
            entries[-1] = entries[-1][0], entries[-1][1] + 1, *places[tile]
        else:
            entries.append((id, 1, *places[tile]))
    if leaf_size:
        parts, entries = [entries[i:i + leaf_size] for i in range(0, len(entries), leaf_size)], []
        for part in parts:
            packed = pack(pmtiles_directory(part))
            entries.append((part[0][0], 0, len(packed), len(leaves)))
            leaves += packed
    path.write_bytes(pmtiles_file(pack(pmtiles_directory(entries)), leaves, data,
                                  pack(json.dumps(metadata).encode()), packing, tile_packing,
                                  **header))
    return path


WRITERS = {"mbtiles": write_mbtiles, "pmtiles": write_pmtiles, "folder": write_folder}


def write(folder, kind, tiles, name="map", **options):
    return WRITERS[kind](folder / f"{name}.{kind}", tiles, **options)


def write_globe(folder, deepest=16, side=256, name="globe"):
    """A white world, whose only tiles are its first and the last of its deepest level."""
    last = (1 << deepest) - 1
    white = plain_tile("white", side)
    return write(folder, "mbtiles", {(0, 0, 0): white, (deepest, last, last): white}, name,
                 metadata=dict(bounds="-180,-90,180,90"))
