"""`tilepand --check` tells what a map holds, or exactly where it is wrong, in XML and in JSON."""

import base64
import io
import json
import re
import struct

import pytest
from PIL import Image

from harness import Tileset, random_map, run
from harness.tmx import COMPRESSORS

SIZE = dict(tilewidth=32, tileheight=32)


def check(path, *arguments, **options):
    return run("tilepand", "--check", path, "--memory-limit", 32, *arguments, **options)


def refusal(path):
    done = check(path)
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1
    return done.stderr


def attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


class Xml:
    """Writes a map of 2x2 cells with the map on line 1, its tileset on 2 and a layer on 3."""

    name = "map.tmx"

    def __init__(self, folder):
        self.folder = folder
        Tileset().sheet().save(folder / "tiles.png")

    def text(self, layer, grid, tileset):
        return (f'<map {attributes(grid)}>\n<tileset firstgid="1" {attributes(tileset)}>'
                f'<image source="tiles.png"/></tileset>\n{layer}\n</map>')

    def write(self, layer=None, grid={}, tileset={}):
        path = self.folder / self.name
        path.write_text(self.text(layer or self.cells([1, 2, 3, 4]),
                                  {"width": 2, "height": 2, **SIZE, **grid}, {**SIZE, **tileset}))
        return path

    def where(self, line, member):
        return f"{self.name}:{line}: "

    def cells(self, gids):
        return f'<layer><data encoding="csv">{",".join(map(str, gids))}</data></layer>'

    def packed(self, compression, text):
        return f'<layer><data encoding="base64" compression="{compression}">{text}</data></layer>'

    def object(self, **values):
        return f"<objectgroup><object {attributes(values)}/></objectgroup>"

    def template(self, source):
        return f'<template><object template="{source}"/></template>'

    def groups(self, depth):
        return "<group>" * depth + "</group>" * depth

    def classes(self, depth):
        return ("<group>" + '<properties><property name="a" type="class">' * depth +
                "</property></properties>" * depth + "</group>")


class Json(Xml):
    name = "map.tmj"

    def text(self, layer, grid, tileset):
        tilesets = json.dumps([dict(firstgid=1, image="tiles.png", **tileset)])
        return f'{json.dumps(grid)[:-1]},\n"tilesets": {tilesets},\n"layers": [{layer}]\n}}'

    def where(self, line, member):
        return f"{self.name}: {member}"

    def cells(self, gids):
        return json.dumps(dict(type="tilelayer", data=gids))

    def packed(self, compression, text):
        return json.dumps(dict(type="tilelayer", encoding="base64", compression=compression,
                               data=text))

    def object(self, **values):
        return json.dumps(dict(type="objectgroup", objects=[values]))

    def template(self, source):
        return json.dumps(dict(type="template", object=dict(template=source)))

    def groups(self, depth):
        return '{"type": "group", "layers": [' * depth + "]}" * depth

    def classes(self, depth):
        value = '{"a": ' * depth + "1" + "}" * depth
        return f'{{"type": "group", "properties": [{{"name": "a", "value": {value}}}]}}'


@pytest.fixture(params=[Xml, Json])
def syntax(request, tmp_path):
    return request.param(tmp_path)


def test_the_facts_of_a_good_map_are_printed(tmp_path):
    map = random_map("diamond", 10, 6, 64, 32, sprites=0.5)
    map.layers[1].visible, map.layers[1].opacity = False, 0.5
    map.write(tmp_path)
    done = check("map.tmx", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "path: map.tmx", "layout: diamond", "cells: 10x6, of 64x32 pixels",
        "bounds: 512x256 pixels, from 0,0", "memory: 1 MiB", "tilesets: 2", "layers: 2",
        '  1 "ground": tile', '  2 "sprites": tile, opacity 0.5, hidden']


def test_the_map_that_the_other_tests_spoil_is_good(syntax):
    for layer in None, syntax.object(gid=8), syntax.groups(100), syntax.classes(50):
        assert check(syntax.write(layer)).returncode == 0


def test_a_warning_is_printed_and_is_no_failure(tmp_path):
    done = check(Xml(tmp_path).write('<group name="sky" parallaxx="0.5" mode="multiply"/>'))
    assert done.returncode == 0
    assert re.findall(r'^warning: layer "sky": (\w+)', done.stdout, re.M) == ["parallax", "blend"]


def test_names_cannot_steer_the_terminal(tmp_path):
    layer = json.dumps(dict(type="group", name="a\x1b[2J\x9bb\n", parallaxx=2))
    done = check(Json(tmp_path).write(layer))
    assert done.returncode == 0 and done.stdout.count("[2J") == 2
    assert all(line.isprintable() for line in done.stdout.split("\n"))


def test_a_check_leaves_a_running_daemon_alone(daemon, syntax):
    assert check(syntax.write(), env=dict(TILEPAN_SOCKET=daemon.socket)).returncode == 0
    with daemon.connect() as client:
        assert client.call("status")["map"]["path"] is None


def test_a_plain_image_is_checked_too(tmp_path):
    Image.new("RGB", (100, 64)).save(tmp_path / "plan.jpg")
    assert "cells: 4x2, of 32x32 pixels" in check(tmp_path / "plan.jpg").stdout


def test_text_is_set_and_leaves_nothing_behind(tmp_path):
    """Under LeakSanitizer, this holds the suppressions to what Pango's libraries keep."""
    texts = '<object width="90" height="40"><text wrap="1" bold="1">Café ありがとう</text></object>'
    done = check(Xml(tmp_path).write(f"<objectgroup>{texts * 2}</objectgroup>"))
    assert done.returncode == 0 and "object (2)" in done.stdout


@pytest.mark.parametrize("text, warned", [("Gift\tshop\nCafé", False), ("\U0010fffd", True)])
def test_a_character_that_no_font_has_is_warned_of(tmp_path, text, warned):
    layer = f"<objectgroup><object><text>{text}</text></object></objectgroup>"
    done = check(Xml(tmp_path).write(layer))
    assert done.returncode == 0 and ("no installed font" in done.stdout) == warned


@pytest.mark.parametrize("words", [["--check"], ["--check", "a.tmx", "b.tmx"]])
def test_a_check_takes_one_map(words):
    assert run("tilepand", *words).returncode == 2


def test_a_missing_map_is_named(tmp_path):
    assert "none.tmx: No such file" in refusal(tmp_path / "none.tmx")


@pytest.mark.parametrize("gids, cause", [([1, 2, 3, 9], "cell 1,1: gid 9"),
                                         ([1, 2, 3], "only 3 gids"),
                                         ([1, 2, 3, 4, 5], "more gids")])
@pytest.mark.parametrize("compression", [None, "zlib", "gzip", "zstd"])
def test_bad_cells_are_located(syntax, gids, cause, compression):
    layer = syntax.cells(gids)
    if compression:
        packed = COMPRESSORS[compression](struct.pack(f"<{len(gids)}I", *gids))
        layer = syntax.packed(compression, base64.b64encode(packed).decode())
    message = refusal(syntax.write(layer))
    assert syntax.where(3, "layers[0]") in message and cause in message


def test_an_objects_bad_gid_is_located(syntax):
    message = refusal(syntax.write(syntax.object(gid=9)))
    assert syntax.where(3, "layers[0]: objects[0]") in message and "gid 9" in message


@pytest.mark.parametrize("side", SIZE)
@pytest.mark.parametrize("owner, line, member", [("grid", 1, ""), ("tileset", 2, "tilesets[0]")])
def test_a_zero_tile_size_is_located(syntax, side, owner, line, member):
    message = refusal(syntax.write(**{owner: {side: 0}}))
    assert side in message.partition(syntax.where(line, member))[2]


@pytest.mark.parametrize("length", [1, 2, 5])
def test_a_cycle_of_templates_in_either_syntax_is_named(syntax, tmp_path, length):
    writers = [syntax, Xml(tmp_path), Json(tmp_path)]
    for index in range(length):
        text = writers[index % 3].template(f"./{(index + 1) % length}.t")
        (tmp_path / f"{index}.t").write_text(text)
    message = refusal(syntax.write(syntax.object(template="0.t")))
    assert syntax.where(3, "layers[0]") in message and "0.t: a cycle" in message


def test_an_endless_chain_of_templates_is_refused(syntax, tmp_path):
    for index in range(200):
        (tmp_path / f"{index}.t").write_text(syntax.template(f"{index + 1}.t"))
    message = refusal(syntax.write(syntax.object(template="0.t")))
    assert syntax.where(3, "") in message and "nested" in message


@pytest.mark.parametrize("kind", ["groups", "classes"])
@pytest.mark.parametrize("depth", [500, 100_000])
def test_deep_nesting_is_located(syntax, kind, depth):
    message = refusal(syntax.write(getattr(syntax, kind)(depth)))
    assert syntax.where(3, "") in message or f"{syntax.name}:3: " in message
    assert re.search("nested more|parsing depth|memory-limit", message)


def test_deep_nesting_of_json_itself_is_located(tmp_path):
    assert re.search(r"map\.tmj:3: .*depth", refusal(Json(tmp_path).write("[" * 100_000)))


@pytest.mark.parametrize("text", ["[1 2]", '{"a": 1, "a": 2}', "{'a': 1}", '"\\x"'])
def test_what_is_not_json_is_located(tmp_path, text):
    assert "map.tmj:3: not valid JSON" in refusal(Json(tmp_path).write(text))


@pytest.mark.parametrize("root", ["map", "template"])
def test_an_entity_bomb_is_located(tmp_path, root):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    bomb = tmp_path / "bomb.xml"
    bomb.write_text(f'\n<!DOCTYPE {root} [<!ENTITY e0 "a">{entities}]>\n<{root} class="&e10;"/>')
    syntax = Json(tmp_path)
    message = refusal(bomb if root == "map" else syntax.write(syntax.object(template=bomb.name)))
    assert "bomb.xml:2: " in message and "entit" in message


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
@pytest.mark.parametrize("side, cause", [(2, "more gids"), (8192, "--memory-limit"),
                                         (1 << 20, "limit")])
def test_a_compression_bomb_is_located(syntax, compression, side, cause):
    row = struct.pack("<I", 1) * 8192
    text = base64.b64encode(COMPRESSORS[compression](row * 1200)).decode()
    path = syntax.write(syntax.packed(compression, text), dict(width=side, height=side))
    done = check(path, "--memory-limit", 8)
    assert done.returncode == 1
    assert cause in done.stderr.partition(syntax.where(3, "layers[0]"))[2]


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_an_image_past_the_memory_limit_is_located(syntax, tmp_path, format):
    path, image = syntax.write(), tmp_path / "tiles.png"
    Image.new("L", (3000, 3000)).save(image, format)
    assert syntax.where(2, "tilesets[0]") in refusal(path)
    for message in refusal(path), refusal(image):
        assert re.search(r"tiles\.png: 3000x3000 .*--memory-limit", message)


@pytest.mark.parametrize("format", ["GIF", "BMP", "TIFF", "PPM"])
def test_other_image_formats_are_refused_by_name(syntax, tmp_path, format):
    path, data = syntax.write(), io.BytesIO()
    Image.new("RGB", (128, 64)).save(data, format)
    (tmp_path / "tiles.png").write_bytes(data.getvalue())
    assert syntax.where(2, "tilesets[0]") in refusal(path)
    assert f"tiles.png: {format} images are not supported" in refusal(path)
    assert format.lower() in refusal(tmp_path / "tiles.png").partition("tiles.png")[2].lower()
