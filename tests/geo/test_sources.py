"""Each format shows its own tiles, pixel for pixel, as the programs that write it leave it."""

import gzip
import os
import re
import sqlite3
import subprocess

import pytest
from PIL import Image

from harness import assert_same_picture, run, view_of
from harness.pyramids import (WRITERS, block, decode, encode, level_view, noise, noise_tiles,
                              plain_tile, pmtiles_directory, pmtiles_file, show_level, to_pixels,
                              varints, world, write)

SCREEN = 320, 240
WORLD = world(3)
# A town, with what lies over it at each level.
TOWN = noise_tiles(
    block(12, 2176, 1258, 4, 3) + block(11, 1088, 629, 2) + [(10, 544, 314), (10, 544, 315)])
UNREADABLE, INVALID, OVER_LIMIT, BAD_PARAMETER = 1, 2, 4, -32602


def assert_shows(client, tiles, z, left, top, side=64):
    show_level(client, z, left, top)
    assert_same_picture(client.screenshot(), level_view(tiles, z, left, top, SCREEN, side))


def assert_shows_town(client, path, **params):
    map = client.call("load", path=path, **params)
    assert map["levels"] == dict(min=10, max=12)
    assert_shows(client, TOWN, 12, 2176 * 64 - 9, 1258 * 64 - 7)
    return map


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("kind", WRITERS)
def test_every_level_equals_its_tiles(client, tmp_path, kind, format):
    tiles = noise_tiles(WORLD, format=format)
    map = client.call("load", path=write(tmp_path, kind, tiles))
    assert (map["levels"], map["geographic"], map["warnings"]) == (dict(min=0, max=3), True, [])
    assert (map["cols"], map["rows"], map["tile_width"]) == (8, 8, 64)
    for z in range(4):
        assert_shows(client, tiles, z, 29 * z - 11, 41 * z - 5)


@pytest.mark.parametrize("side", [1, 17, 254, 512])
def test_tiles_of_any_square_size_are_shown_pixel_for_pixel(client, tmp_path, side):
    tiles = world(1, side)
    assert client.call("load", path=write(tmp_path, "pmtiles", tiles))["tile_width"] == side
    assert_shows(client, tiles, 1, side - 100, side - 100, side)
    assert_shows(client, tiles, 0, -3, -3, side)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_pyramid_opens_showing_all_its_data_with_no_metadata(client, tmp_path, kind):
    map = client.call("load", path=write(tmp_path, kind, TOWN))
    assert map["bounds"] == dict(x=2176 * 64, y=1258 * 64, width=256, height=192)
    assert (map["first_col"], map["first_row"], map["attribution"]) == (2176, 1258, None)
    for corner in (2176, 1258), (2179, 1260):
        assert client.call("locate", at=dict(col=corner[0], row=corner[1]))["visible"]


def test_rows_count_from_the_side_that_the_file_or_the_load_says(client, tmp_path):
    north = dict(tiles=TOWN, from_south=False)
    assert_shows_town(client, write(tmp_path, "mbtiles", TOWN, "usual"))
    assert_shows_town(client, write(tmp_path, "mbtiles", metadata={"Scheme": " XYZ"}, **north))
    assert_shows_town(client, write(tmp_path, "mbtiles", name="silent", **north), scheme="xyz")
    folder = write(tmp_path, "folder", TOWN, from_south=True)
    assert_shows_town(client, folder, scheme="tms")
    assert client.call("reload")["map"]["first_row"] == 1258
    (folder / "tilemapresource.xml").write_text('<TileMap><TileSets profile="mercator"/></TileMap>')
    assert_shows_town(client, folder)


def test_bounds_that_fit_the_other_scheme_say_so(client, tmp_path):
    path = write(tmp_path, "mbtiles", TOWN, from_south=False,
                 metadata=dict(bounds="11.26,56.72,11.59,56.84"))
    assert "scheme xyz" in client.call("load", path=path)["warnings"][0]
    map = assert_shows_town(client, path, scheme="xyz")
    assert (map["warnings"], map["bounds"]["x"]) == ([], round(to_pixels(0, 11.26, 64 << 12)[0]))


@pytest.mark.parametrize("metadata", [
    None,
    dict(format="pbf", minzoom="0", maxzoom="3"),
    dict(bounds="0,0,0,0"),
    dict(bounds=None),
    dict(bounds="-180,-85,180,85"),
    dict(bounds="-10,-10,-5,-5"),
    dict(bounds="nan,1e999,x"),
    dict(bounds="11.3,56.8,11.301,56.801"),
    dict(bounds="1252344,7709744,1291480,7739096")], ids=str)
def test_wrong_metadata_give_way_to_the_tiles(client, tmp_path, metadata):
    map = assert_shows_town(client, write(tmp_path, "mbtiles", TOWN, metadata=metadata))
    assert map["bounds"] == dict(x=2176 * 64, y=1258 * 64, width=256, height=192)


def test_a_world_with_one_town_in_detail_has_the_worlds_bounds(client, tmp_path):
    map = client.call("load", path=write(tmp_path, "mbtiles", {**WORLD, **TOWN}))
    assert map["bounds"] == dict(x=0, y=0, width=64 << 12, height=64 << 12)


@pytest.mark.parametrize("kind", WRITERS)
def test_the_bounds_hold_a_peninsula_one_tile_wide(client, tmp_path, kind):
    keys = block(12, 2000, 1000, 40, 3) + block(12, 2001, 1003, 1, 27)
    path = write(tmp_path, kind, dict.fromkeys(keys, plain_tile("red")))
    assert client.call("load", path=path)["rows"] == 30


def test_a_place_that_is_on_the_map_only_when_swapped_is_refused(client, tmp_path):
    client.call("load", path=write(tmp_path, "pmtiles", TOWN))
    assert "swapped" in client.refused("center", at=dict(lat=11.5, lon=56.8)).message
    assert not client.call("locate", at=dict(lat=11.5, lon=50))["inside"]


def test_tiles_that_could_never_be_read_within_the_limit_are_refused(start, tmp_path):
    path = write(tmp_path, "pmtiles", {(0, 0, 0): plain_tile("red", 2048)})
    error = start("--memory-limit", "48").client.refused("load", path=path)
    assert error.code == OVER_LIMIT and "2048 pixels" in error.message


def test_data_across_the_antimeridian_lie_at_both_edges(client, tmp_path):
    tiles = noise_tiles([(5, 31, 17), (5, 0, 17)])
    path = write(tmp_path, "mbtiles", tiles, metadata=dict(bounds="170,-21,-170,-12"))
    map = client.call("load", path=path)
    assert (map["bounds"]["width"], map["warnings"]) == (64 << 5, [])
    assert_shows(client, tiles, 5, 30 * 64, 16 * 64)
    assert_shows(client, tiles, 5, -64, 16 * 64)


@pytest.mark.parametrize("view", [None, "map", "other"])
@pytest.mark.parametrize("index, warns", [
    ("zoom_level, tile_column, tile_row", False), (None, True), ("zoom_level", True),
    ("tile_row, tile_column, zoom_level", True)])
def test_a_view_or_a_table_opens_and_a_missing_index_is_a_warning(client, tmp_path, view, index,
                                                                  warns):
    map = assert_shows_town(client, write(tmp_path, "mbtiles", TOWN, view=view, index=index))
    assert ["no index" in warning for warning in map["warnings"]] == [True] * warns


@pytest.mark.native
@pytest.mark.parametrize("kind, options",
                         [("mbtiles", dict(index=None)), ("mbtiles", {}),
                          ("pmtiles", dict(leaf_size=512, bounds=(-180, -85, 180, 85)))])
def test_a_view_reads_little_of_a_large_file(daemon, tmp_path, kind, options):
    def bytes_read():
        return int(open(f"/proc/{daemon.pid}/io").read().split()[1])

    tile = plain_tile("red")
    path = write(tmp_path, kind, {key: tile + b"%d" % i
                                  for i, key in enumerate(block(8))}, **options)
    before = bytes_read()
    daemon.client.batch([("set", dict(min_zoom=1)), ("load", dict(path=path))])
    assert daemon.client.screenshot().getcolors() == [(320 * 240, (255, 0, 0))]
    assert bytes_read() - before < path.stat().st_size * (1.2 if "index" in options else 0.1)


def test_a_database_is_read_with_its_write_ahead_log_and_left_alone(client, tmp_path):
    path = write(tmp_path, "mbtiles", {key: plain_tile("red") for key in TOWN})
    writer = sqlite3.connect(path)
    writer.execute("PRAGMA journal_mode = WAL")
    for (z, x, y), data in TOWN.items():
        writer.execute(
            "UPDATE tiles SET tile_data = ? WHERE zoom_level = ? AND tile_column = ? AND "
            "tile_row = ?", (data, z, x, (1 << z) - 1 - y))
    writer.commit()
    card = tmp_path / "a card? #1 100%"
    card.mkdir()
    files = {name: (tmp_path / name).read_bytes() for name in ("map.mbtiles", "map.mbtiles-wal")}
    for name, data in files.items():
        (card / name).write_bytes(data)
    writer.close()
    (tmp_path / "link").symlink_to(card / "map.mbtiles")
    assert_shows_town(client, tmp_path / "link")
    (tmp_path / "link").unlink()
    assert_shows_town(client, path)  # which is still in that mode, though it has no log now
    client.call("demo")
    assert {each.name: each.read_bytes() for each in card.iterdir()} == files
    assert sorted(each.name for each in tmp_path.iterdir()) == [card.name, path.name]


@pytest.mark.parametrize("kind", ["mbtiles", "pmtiles"])
def test_a_file_may_be_cut_short_or_replaced_while_it_is_shown(client, tmp_path, kind):
    path = write(tmp_path, kind, world(4))
    client.call("load", path=path)
    client.call("wait")
    os.truncate(path, 200)
    show_level(client, 4, 700, 700)
    assert client.call("wait")["done"] and client.call("stats")["tiles"]["failed"] > 0
    assert client.refused("reload").code == INVALID
    write(tmp_path, kind, TOWN, "new").replace(path)
    assert client.call("reload")["map"]["levels"]["max"] == 12
    assert_shows(client, TOWN, 11, 1088 * 64, 629 * 64)


@pytest.mark.parametrize("options", [
    dict(packing="none", leaf_size=2), dict(packing="zstd", leaf_size=9), dict(leaf_size=30),
    dict(tile_packing="gzip"), dict(leaf_size=3, bounds=(-180, -85, 180, 85))], ids=str)
def test_pmtiles_with_leaves_runs_and_packing(client, tmp_path, options):
    tiles = {key: plain_tile("teal") if key[1] < 5 and key[2] > 1 else data
             for key, data in WORLD.items() if key != (3, 6, 6)}
    map = client.call("load", path=write(tmp_path, "pmtiles", tiles, **options))
    assert (map["cols"], map["rows"]) == (8, 8)
    for left, top in (0, 0), (200, 50), (0, 280), (200, 280):
        assert_shows(client, tiles, 3, left, top)


def test_a_folder_may_mix_formats_and_hold_other_files(client, tmp_path):
    jpegs = noise_tiles(block(2, 0, 0, 2, 4), format="JPEG")
    pngs = noise_tiles(block(2, 2, 0, 2, 4))
    write(tmp_path, "folder", jpegs, suffix=".JPG")
    path = write(tmp_path, "folder", pngs, suffix="@2x.png", metadata=dict(attribution="Us"))
    for name in "leaflet.html", "2/.DS_Store", "2/0/._0.JPG", "2/0/0.JPG.aux.xml", "2/7 old":
        (path / name).write_text("x")
    assert client.call("load", path=f"{path}/")["attribution"] == "Us"
    assert_shows(client, jpegs | pngs, 2, -5, 9)


@pytest.mark.parametrize("options", [
    [], ["--overlap", "0", "--tile-size", "256"], ["--overlap", "7", "--tile-size", "99"],
    ["--depth", "onetile", "--tile-size", "128"], ["--depth", "one"]], ids=" ".join)
@pytest.mark.parametrize("size", [(765, 509), (255, 1025)], ids=str)
def test_a_pyramid_from_vips_equals_its_source(client, tmp_path, size, options):
    source = noise(1, 1100).crop((0, 0, *size)).convert("RGBA")
    source.save(tmp_path / "scan.png")
    subprocess.run(["vips", "dzsave", "scan.png", "scan", "--suffix", ".png", *options],
                   cwd=tmp_path, check=True)
    map = client.call("load", path=tmp_path / "scan.dzi")
    assert (map["geographic"], map["bounds"]) == (False,
                                                  dict(x=0, y=0, width=size[0], height=size[1]))
    deepest = map["levels"]["max"]
    for left in range(-5, size[0], 300):
        for top in range(-5, size[1], 230):
            show_level(client, deepest, left, top)
            assert_same_picture(client.screenshot(), view_of(source, left, top, SCREEN))
    show_level(client, deepest - 2, 0, 0)
    inside = 0, 0, size[0] // 4, min(size[1] // 4, 240)
    assert_same_picture(client.screenshot().crop(inside), source.reduce(4).crop(inside), 2)
    assert client.call("stats")["tiles"]["failed"] == 0


def test_a_dzi_as_people_save_it(client, tmp_path):
    (tmp_path / "Scan_Files/6").mkdir(parents=True)
    (tmp_path / "Scan_Files/6/0_0.png").write_bytes(encode(noise(1).crop((0, 0, 50, 40))))
    text = ('\r\n<?xml version="1.0"?>\r\n<dz:Image xmlns:dz="x" Format=" PNG " TileSize=" 254">'
            '\r\n<dz:Size width="50" height="40.0"/></dz:Image>')
    for name, encoding in ("scan.DZI", "utf-8-sig"), ("scan.xml", "utf-8"), ("scan.dzi", "utf-16"):
        written = text.replace("dz:Image", "Image") if name == "scan.xml" else text
        (tmp_path / name).write_bytes(
            (written.strip() if "16" in encoding else written).encode(encoding))
        assert client.call("load", path=tmp_path / name)["levels"] == dict(min=6, max=6)


@pytest.mark.parametrize("html, text", [
    ('&copy; <a href="https://example.org/?a&b">Open<b>Street</b>Map</a>\n contributors',
     "© OpenStreetMap contributors"),
    ("A<br>B &amp; C&#39;s &#x4e2d; 1 < 2 &odd; %s\x1b[2J", "A B & C's 中 1 < 2 &odd; %s [2J"),
    ('<style>a {}</style><a title="1 > 0">&Ouml;l &laquo;&yuml;&raquo;&hellip;</a>', "Öl «ÿ»…"),
    ("<p> </p>", None)])
def test_attribution_is_the_text_of_its_html(client, tmp_path, html, text):
    for kind in WRITERS:
        path = write(tmp_path, kind, TOWN, metadata=dict(attribution=html))
        assert client.call("load", path=path)["attribution"] == text


def test_attribution_is_shown_in_a_corner_unless_it_is_turned_off(client, tmp_path):
    tiles = {(0, 0, 0): plain_tile("navy", 512)}
    client.call("load", path=write(tmp_path, "mbtiles", tiles, metadata=dict(attribution="© Us")))
    client.call("zoom", factor=1)
    left, top, right, bottom = client.screenshot().getchannel("R").getbbox()
    assert (right, bottom) == SCREEN and left > 250 and top > 210
    assert client.screenshot().crop(
        (left, top, right, bottom)).getchannel("R").getextrema()[0] < 100
    assert client.call("items")["items"] == []
    client.call("set", attribution=False)
    assert client.screenshot().getchannel("R").getbbox() is None


def test_check_describes_a_pyramid(tmp_path):
    tiles = {key: data for key, data in TOWN.items() if key[0] != 11}
    lines = run("tilepand", "--check", write(tmp_path, "pmtiles", tiles)).stdout.splitlines()
    assert {"format: PMTiles", "levels: 10 to 12, not 11", "cells: 4x3, of 64x64 pixels",
            "longitude: 11.25000 to 11.60156"} <= set(lines)


def holding(data):
    return lambda path: path.write_bytes(data)


def made_by(writer, tiles, **options):
    return lambda path: WRITERS[writer](path, tiles, **options)


def cut_short(writer):
    return lambda path: os.truncate(WRITERS[writer](path, TOWN), 9000)


def database(sql):
    return lambda path: sqlite3.connect(path).executescript(sql).connection.close()


def dzi(image='TileSize="254" Format="png"', size='<Size Width="9" Height="9"/>'):
    return holding(f"<Image {image}>\n{size}</Image>".encode())


def dzi_with_an_empty_folder(path):
    dzi()(path)
    path.with_name(f"{path.stem}_files").mkdir()


def vips_in_googles_layout(path):
    noise(1, 600).save(path.with_suffix(".png"))
    subprocess.run(["vips", "dzsave", path.with_suffix(".png"), path, "--layout", "google"],
                   check=True)


VECTOR = {(0, 0, 0): b"\x1f\x8b\x08" + bytes(20)}
OBLONG = {(0, 0, 0): encode(Image.new("L", (8, 4)))}
GIF = {(0, 0, 0): encode(noise(1), "GIF")}
LOOP = pmtiles_directory([(0, 0, 5, 0)])
BOMB = pmtiles_file(gzip.compress(bytes(9 << 20)), packing="gzip")
ENDLESS = """CREATE VIEW tiles AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n)
    SELECT 0 zoom_level, 0 tile_column, 0 tile_row, '' tile_data FROM n"""
BAD_FILES = {
    "vector.mbtiles": (made_by("mbtiles", VECTOR), INVALID, "vector.*Generate XYZ tiles"),
    "vector.pmtiles": (made_by("pmtiles", VECTOR, tile_type=1), INVALID, "vector.*QGIS"),
    "vector": (made_by("folder", VECTOR, suffix=".pbf"), INVALID, "vector.*QGIS"),
    "avif.pmtiles": (made_by("pmtiles", TOWN, tile_type=5), INVALID, "AVIF"),
    "brotli.pmtiles": (made_by("pmtiles", TOWN, packing="brotli"), INVALID, "Brotli"),
    "loop.pmtiles": (holding(pmtiles_file(LOOP, LOOP)), INVALID, "form a loop"),
    "vast.pmtiles": (holding(pmtiles_file(varints([1 << 40]))), OVER_LIMIT, "entries"),
    "bomb.pmtiles": (holding(BOMB), OVER_LIMIT, "directory.*8 MiB"),
    "cut.pmtiles": (cut_short("pmtiles"), INVALID, "ends too soon"),
    "old.pmtiles": (holding(b"PM\2\0" + bytes(200)), INVALID, "version 3"),
    "page.pmtiles": (holding(b"<html>404"), INVALID, "not a PMTiles"),
    "page.mbtiles": (holding(b"<html>404" * 99), INVALID, "not a database"),
    "cut.mbtiles": (cut_short("mbtiles"), INVALID, "malformed"),
    "empty.mbtiles": (made_by("mbtiles", {}), INVALID, "no tiles"),
    "town.gpkg": (database("PRAGMA application_id = 1196444487"), INVALID, "GeoPackage"),
    "scan.zip": (holding(b"PK\3\4" + bytes(99)), INVALID, "zip archive"),
    "google": (vips_in_googles_layout, INVALID, "z/y/x"),
    "other.db": (database("CREATE TABLE a (b)"), INVALID, "no such table: tiles"),
    "endless.mbtiles": (database(ENDLESS), OVER_LIMIT, "too long"),
    "oblong.mbtiles": (made_by("mbtiles", OBLONG), INVALID, "8x4.*square"),
    "gif.mbtiles": (made_by("mbtiles", GIF), INVALID, "GIF"),
    "flat": (made_by("folder", TOWN, metadata=dict(profile="geodetic")), INVALID, "Web Mercator"),
    "empty": (lambda path: path.mkdir(), UNREADABLE, "no tiles"),
    "alone.dzi": (dzi(), UNREADABLE, "alone_files"),
    "bare.dzi": (dzi_with_an_empty_folder, INVALID, "no tiles"),
    "sizeless.dzi": (dzi(size=""), INVALID, "no <Size>"),
    "wide.dzi": (dzi(size='<Size Width="1e12" Height="9"/>'), OVER_LIMIT, "wide.dzi:2: Width"),
    "path.dzi": (dzi('TileSize="9" Format="/../x"'), INVALID, "path.dzi:1: Format"),
    "scan.tif": (noise(1).save, INVALID, "TIFF.*vips dzsave"),
    "huge.jpg": (Image.new("L", (40000, 8)).save, OVER_LIMIT, "40000.*vips dzsave"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_file_that_cannot_be_shown_is_refused_by_its_cause(refuse, tmp_path, name):
    make, code, cause = BAD_FILES[name]
    make(tmp_path / name)
    error = refuse(tmp_path / name)
    assert error.code == code and error.message.count(f"{tmp_path / name}:") == 1
    assert re.search(cause, error.message), error.message


def test_a_scheme_or_a_layout_that_does_not_apply_is_refused(refuse, tmp_path):
    noise(1).save(tmp_path / "plan.png")
    assert refuse(tmp_path / "plan.png", scheme="tms").code == BAD_PARAMETER
    assert refuse(write(tmp_path, "pmtiles", TOWN), layout="diamond").code == BAD_PARAMETER


@pytest.mark.parametrize("options", [dict(lossless=True), dict(quality=80)], ids=str)
def test_webp_works_wherever_png_does(client, refuse, tmp_path, options):
    picture = noise(1).convert("RGBA")
    picture.putalpha(noise(2).getchannel("R"))
    (tmp_path / "a.webp").write_bytes(data := encode(picture, "WEBP", **options))
    decode(data).save(tmp_path / "a.png")

    def show(path):
        client.batch([("load", dict(path=path)), ("panel", dict(id="a", image=path)),
                      ("marker", dict(id="b", at=dict(x=60, y=60), image=path))])
        return client.screenshot()

    assert_same_picture(show(tmp_path / "a.webp"), show(tmp_path / "a.png"))
    (tmp_path / "cut.webp").write_bytes(data[:-300])
    assert "cut off" in refuse(tmp_path / "cut.webp").message
    picture.save(tmp_path / "film.webp", save_all=True, append_images=[noise(3)])
    assert "animated" in refuse(tmp_path / "film.webp").message
