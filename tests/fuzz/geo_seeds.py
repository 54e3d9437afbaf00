"""Small pyramids and overlays, for the fuzzers, the soak and the failed allocations."""

import json
import tempfile
from pathlib import Path

from harness import pyramids
from harness.pyramids import block, encode, noise, plain_tile

SIDE = 8  # of a tile
WORLD = {key: plain_tile("navy" if sum(key) % 3 else "#ff000080", SIDE)
         for z in range(3) for key in block(z)}
DEEPEST = {(0, 0, 0): WORLD[0, 0, 0], (30, 1, 1): WORLD[0, 0, 0],
           (30, 2 ** 30 - 1, 2 ** 30 - 1): WORLD[1, 0, 1]}


def ring(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(type, coordinates, **properties):
    return dict(type="Feature", geometry=dict(type=type, coordinates=coordinates),
                properties={name.replace("_", "-"): value for name, value in properties.items()})


FEATURES = [
    feature("Polygon", [ring(10, 10, 40, 50), ring(20, 20, 30, 30)], name="a", fill="#f00",
            fill_opacity=0.5, stroke="00f", stroke_width=4, more=dict(list=[1.5, None, "é"])),
    feature("LineString", [[-20, 5, 12.5], [30.5, 45], [31, -60]], title="path", stroke="green",
            stroke_width="6", stroke_opacity=0.5),
    feature("Point", [11.54, 56.7], NAME=7, marker_color="#00f", marker_size="large"),
    feature("MultiPoint", [[190, 89], [-180, -90]], name="a"),
    feature("MultiLineString", [[[170, 1], [-170, 2]], [[5, 5]], []]),
    feature("MultiPolygon", [[ring(170, -20, -170, 20), ring(-175, -5, -172, 5)],
                             [ring(-180, -90, 180, -70)], [[[1, 1], [2, 2]]]]),
    dict(type="Feature", id=3, properties=None, geometry=dict(
        type="GeometryCollection", geometries=[dict(type="Point", coordinates=[0, 0]), None])),
    dict(type="Feature", geometry=None),
]
GEOJSON = json.dumps(dict(type="FeatureCollection", bbox=[0, 0, 1, 1], features=FEATURES))
GPX = """<?xml version="1.0"?>
<gpx xmlns="http://www.topografix.com/GPX/1/1">
<metadata><name>Walks</name></metadata>
<wpt lat="56.7" lon="11.54"><name>a</name><ele>12.5</ele><desc><![CDATA[é & <b>]]></desc></wpt>
<rte><name>road</name><number>3</number>
<rtept lat="10" lon="10"/>
<rtept lat="45.5" lon="30"><name>end</name></rtept>
</rte>
<trk><type>boat</type><extensions><color>red</color></extensions>
<trkseg>
<trkpt lat="1" lon="170"><time>2020-01-01T00:00:00Z</time></trkpt>
<trkpt lat="88" lon="-170"/>
</trkseg>
<trkseg/>
</trk>
</gpx>
"""


def dzi(width, height, side=SIDE, overlap=1):
    return (f'<Image TileSize="{side}" Overlap="{overlap}" Format="png">\n'
            f'<Size Width="{width}" Height="{height}"/>\n</Image>\n')


def write_deep_zoom(path, width=21, height=12, side=SIDE):
    """With an overlap of 1."""
    deepest, whole = (max(width, height) - 1).bit_length(), noise(1, max(width, height))
    for z in range(deepest + 1):
        level = whole.crop((0, 0, width, height)).reduce(1 << deepest - z)
        (folder := path.with_name(f"{path.stem}_files") / str(z)).mkdir(parents=True, exist_ok=True)
        for x in range(0, level.width, side):
            for y in range(0, level.height, side):
                (folder / f"{x // side}_{y // side}.png").write_bytes(encode(level.crop((
                    max(x - 1, 0), max(y - 1, 0),
                    min(x + side + 1, level.width), min(y + side + 1, level.height)))))
    path.write_text(dzi(width, height, side))
    return path


def write_overlays(folder):
    (folder / "park.geojson").write_text(GEOJSON)
    (folder / "walk.gpx").write_text(GPX)
    return [folder / "park.geojson", folder / "walk.gpx"]


def write_files(folder):
    """The files that the seeds and the targets name."""
    last = (1 << 16) - 1
    white = plain_tile("white", 64)
    pyramids.write_pmtiles(folder / "globe.pmtiles", {(0, 0, 0): white, (16, last, last): white},
                           bounds=(-180, -90, 180, 90))
    pyramids.write_pmtiles(folder / "deep.pmtiles", DEEPEST)
    pyramids.write_mbtiles(folder / "world.mbtiles", WORLD, dict(attribution="&copy; Us"))
    pyramids.write_folder(folder / "world", WORLD)
    write_deep_zoom(folder / "input.dzi").rename(folder / "scan.dzi")
    write_deep_zoom(folder / "scan.dzi")
    write_overlays(folder)


def pmtiles_seeds(folder):
    """Most are not packed, since a change to packed bytes only breaks their checksum."""
    tile = WORLD[0, 0, 0]
    mixed = {(1, 0, 0): encode(noise(1, SIDE), "JPEG"), (1, 1, 0): encode(noise(2, SIDE), "WEBP"),
             (1, 1, 1): plain_tile("red", 4), (1, 0, 1): b"", (2, 1, 1): tile, (2, 2, 2): tile}
    credit = dict(attribution='&copy; <a href="x">Us</a><br>&#x4e2d; é', bounds=[-9, -9, 99, 70])
    with tempfile.TemporaryDirectory() as scratch:
        for tiles, options in [
                (WORLD, {}), (DEEPEST, {}), (mixed, {}), (WORLD, dict(metadata=credit)),
                (WORLD, dict(leaf_size=4, metadata=dict(bounds="170,-80,-170,80", profile="x"))),
                (WORLD, dict(leaf_size=1, bounds=(-180, -85, 180, 85))),
                (dict.fromkeys(block(12, 2000, 1200, 3), tile), dict(bounds=(-4.2, 59, -4, 60))),
                (dict.fromkeys(DEEPEST, plain_tile("white", 256)), {}),
                (dict.fromkeys(block(7, 0, 0, 70, 1), tile), {}),
                *((WORLD, dict(packing=packing, tile_packing=packing, leaf_size=9))
                  for packing in ("gzip", "zstd"))]:
            yield pyramids.write_pmtiles(Path(scratch) / "seed", tiles,
                                         **dict(packing="none") | options).read_bytes()
    whole_level = pyramids.pmtiles_directory([(pyramids.tile_id(15, 0, 0), 4 ** 15, len(tile), 0)])
    yield pyramids.pmtiles_file(whole_level, data=tile)


def dzi_seeds(folder):
    for text in (dzi(21, 12), dzi(20, 11, overlap=0), dzi(1, 1, 1), dzi(2 ** 30, 2 ** 30, 254),
                 dzi(700, 1), dzi(21, 12).replace("<S", "<dz:S").replace("png", " PNG")):
        yield text.encode()
    yield dzi(21, 12).encode("utf-16")


def geojson_seeds(folder):
    """A feature has a line to itself, so that the mutator can move it to another input."""
    lines = [json.dumps(each) for each in FEATURES]
    for text in (GEOJSON.replace('{"type": "Feature"', '\n{"type": "Feature"'), *lines,
                 "\n".join(lines), "\ufeff[%s]" % ",\n".join(lines[:3]), "\x1e" + lines[0],
                 json.dumps(FEATURES[0]["geometry"] | dict(crs=dict(
                     type="name", properties=dict(name="EPSG:4326"))))):
        yield text.encode()


def gpx_seeds(folder):
    yield from (GPX.encode(), GPX.encode("utf-16"), GPX.replace("<wpt", "<x/><wpt").replace(
        "?>", ' encoding="ISO-8859-1"?>').encode("latin-1"))
    yield b'<g:gpx xmlns:g="x">\n<g:wpt lat="0" lon="0"><g:name>a</g:name></g:wpt>\n</g:gpx>'
