"""A map that cannot be shown gets an error that names the cause, and the old one stays up."""

import base64
import os
import random
import re
import struct
import zlib

import pytest

from harness import Layer, Map, Tileset, assert_same_picture, random_map
from harness.tmx import COMPRESSORS, ENCODINGS

UNREADABLE, INVALID, OVER_LIMIT = 1, 2, 4


@pytest.fixture
def daemon(start, tmp_path):
    return start(random_map().write(tmp_path / "old"), "--memory-limit", 32)


@pytest.fixture
def refusal(client):
    """refusal(path) is the error of a load that must fail and change nothing."""
    def load(path):
        picture, before = client.screenshot(), client.call("status")
        error = client.refused("load", path=path)
        after = client.call("status")
        assert (after["map"], after["camera"]) == (before["map"], before["camera"])
        client.call("redraw")
        assert_same_picture(client.screenshot(), picture)
        return error

    return load


def tiny_map(folder, encoding="csv", **tileset):
    return Map([Layer([[1, 2], [3, 4]], encoding=encoding)], [Tileset(**tileset)]).write(folder)


def replace(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), flags=re.DOTALL)
    assert count
    path.write_text(text)
    return path


def with_data(path, packed):
    return replace(path, r"(<data[^>]*>).*</data>",
                   rf"\g<1>{base64.b64encode(packed).decode()}</data>")


FILES = ["map.tmx", "sets/tiles.tsx", "sets/tiles.png"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("make", [lambda path: None, os.mkfifo, os.mkdir,
                                  lambda path: path.symlink_to(path)],
                         ids=["missing", "fifo", "folder", "link to itself"])
def test_what_is_no_regular_file_is_unreadable(refusal, tmp_path, name, make):
    path = tiny_map(tmp_path, external=True)
    (tmp_path / name).unlink()
    make(tmp_path / name)
    error = refusal(path)
    assert error.code == UNREADABLE and name in error.message


def test_a_device_is_unreadable(refusal):
    terminal, device = os.openpty()
    try:
        assert refusal(os.ttyname(device)).code == UNREADABLE
    finally:
        os.close(terminal)
        os.close(device)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:len(data) // 2],
                                    lambda data: random.Random(1).randbytes(999)],
                         ids=["empty", "cut off", "noise"])
def test_a_damaged_file_is_invalid(refusal, tmp_path, name, damage):
    path = tiny_map(tmp_path, external=True)
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    error = refusal(path)
    assert error.code == INVALID and name in error.message


def test_a_map_cut_off_anywhere_is_invalid(client, tmp_path):
    path = tiny_map(tmp_path, "zlib", properties={0: dict(solid=True)})
    whole = path.read_bytes()
    for length in range(0, len(whole), 5):
        path.write_bytes(whole[:length])
        assert client.refused("load", path=path).code == INVALID, length


def test_an_error_names_the_file_and_the_line(refusal, tmp_path):
    path = replace(tiny_map(tmp_path), "<layer", "<layer <")
    line = path.read_text().partition("<layer")[0].count("\n") + 1
    assert re.search(rf"map\.tmx\D+{line}\b", refusal(path).message)


@pytest.mark.parametrize("pattern, replacement, cause", [
    (r"(</?)map\b", r"\1html", "map"),
    ('"orthogonal"', '"spiral"', "spiral"),
    ('"right-down"', '"inside-out"', "inside-out"),
    (' width="2"', ' width="-2"', "width"),
    (' width="2"', ' width="two"', "width"),
    (' width="2"', "", "width"),
    ('tilewidth="32"', 'tilewidth="0"', "tilewidth"),
    ('tileheight="32"', 'tileheight="32.5"', "tileheight"),
    ('spacing="0"', 'spacing="-32"', "spacing"),
    ('firstgid="1"', 'firstgid="0"', "firstgid"),
    ("<layer", '<layer opacity="nan"', "opacity"),
    ('"csv"', '"morse"', "morse"),
    ('"csv"', '"base64" compression="lzma"', "lzma"),
    ("3,4", "3,x", ""),
    ("3,4", "3,-4", ""),
    ("3,4", "3,4294967296", ""),
])
def test_a_wrong_value_is_named(refusal, tmp_path, pattern, replacement, cause):
    error = refusal(replace(tiny_map(tmp_path), pattern, replacement))
    assert error.code == INVALID
    assert cause in error.message.partition("map.tmx")[2]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("cols", [1, 3], ids=["too many", "too few"])
def test_a_layer_needs_exactly_its_cells(refusal, tmp_path, encoding, cols):
    path = replace(tiny_map(tmp_path, encoding), ' width="2"', f' width="{cols}"')
    assert refusal(path).code == INVALID


@pytest.mark.parametrize("encoding", ["zlib", "gzip", "zstd"])
@pytest.mark.parametrize("make", [lambda pack: b"not compressed at all",
                                  lambda pack: pack(struct.pack("<4I", 1, 2, 3, 4))[:-3],
                                  lambda pack: pack(bytes(40 << 20))],
                         ids=["junk", "cut off", "vast"])
def test_bad_compressed_data_is_invalid(refusal, tmp_path, encoding, make):
    path = with_data(tiny_map(tmp_path, encoding), make(COMPRESSORS[encoding]))
    assert refusal(path).code == INVALID


def test_a_gid_without_a_tile_is_named(client, tmp_path):
    client.send("load", path=replace(tiny_map(tmp_path), "3,4", "3,7777"))
    reply = client.reply()
    assert "7777" in str(reply["error"] if "error" in reply else reply["result"]["warnings"])
    client.screenshot()


@pytest.mark.parametrize("side", [65536, 2 ** 31 - 1, 2 ** 32 + 2, 10 ** 30, "1e300"])
def test_a_map_that_claims_a_vast_size_is_refused(refusal, tmp_path, side):
    path = replace(tiny_map(tmp_path), ' (width|height)="2"', rf' \1="{side}"')
    assert refusal(path).code in (INVALID, OVER_LIMIT)


def full_map(folder, side):
    path = replace(tiny_map(folder, "zlib"), ' (width|height)="2"', rf' \1="{side}"')
    return with_data(path, zlib.compress(struct.pack("<4I", 1, 2, 3, 4) * (side * side // 4), 1))


def test_cells_beyond_the_memory_limit_are_refused(refusal, tmp_path):
    error = refusal(full_map(tmp_path, 3000))
    assert error.code == OVER_LIMIT and "memory" in error.message.partition("map.tmx")[2]


def test_the_limit_covers_the_old_and_the_new_map_and_is_given_back(client, tmp_path):
    large, small = full_map(tmp_path / "large", 2200), tiny_map(tmp_path / "small")
    for _ in range(2):
        client.call("load", path=large)
        assert client.refused("load", path=large).code == OVER_LIMIT
        client.call("load", path=small)


@pytest.mark.parametrize("side", [8000, 2 ** 31 - 1])
def test_an_image_that_claims_a_vast_size_is_refused(refusal, tmp_path, side):
    path, sheet = tiny_map(tmp_path), tmp_path / "tiles.png"
    data = sheet.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    sheet.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    error = refusal(path)
    assert error.code in (INVALID, OVER_LIMIT) and "tiles.png" in error.message


def test_a_tileset_that_names_itself_is_invalid(refusal, tmp_path):
    path = tiny_map(tmp_path, external=True)
    (tmp_path / "sets/tiles.tsx").write_text('<tileset firstgid="1" source="tiles.tsx"/>')
    assert refusal(path).code == INVALID


def test_entities_that_multiply_are_refused(refusal, tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    path = replace(tiny_map(tmp_path), "<map", f'<!DOCTYPE map [<!ENTITY e0 "a">{entities}]><map')
    assert refusal(replace(path, '"ground"', '"&e10;"')).code in (INVALID, OVER_LIMIT)


def test_an_external_entity_is_not_read(refusal, tmp_path):
    cells = tmp_path / "cells.txt"
    cells.write_text("3,4")
    path = replace(tiny_map(tmp_path), "3,4", "&cells;")
    replace(path, "<map", f'<!DOCTYPE map [<!ENTITY cells SYSTEM "{cells}">]><map')
    assert refusal(path).code == INVALID


def test_endless_nesting_is_refused(refusal, tmp_path):
    path = replace(tiny_map(tmp_path), "</map>", "<group>" * 100_000)
    assert refusal(path).code in (INVALID, OVER_LIMIT)


def test_a_map_with_any_number_changed_is_shown_or_refused(client, tmp_path):
    path = tiny_map(tmp_path, margin=1, spacing=1, offset=(1, 1), properties={1: dict(cost=1)})
    text = path.read_text()
    for number in re.finditer(r'(?<=")\d+(?=")', text):
        for value in "", 0, 1, -1, 4096, 65536, 2 ** 31 - 1, -2 ** 31, 2 ** 32 - 1, 2 ** 63:
            path.write_text(f"{text[:number.start()]}{value}{text[number.end():]}")
            client.send("load", path=path)
            reply = client.reply()
            if "error" in reply:
                assert reply["error"]["code"] in (INVALID, OVER_LIMIT), reply
            else:
                assert client.call("wait")["done"]
