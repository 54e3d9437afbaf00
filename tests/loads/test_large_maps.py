"""Large maps take the memory of their cells and little more, and hold nobody up."""

import json

import numpy
import pytest

from harness import run

from loads import map_writer
from loads.bench import MAX_PEAK_MIB, peak_mib


@pytest.fixture(scope="module")
def varied():
    gids = map_writer.varied_gids()
    return gids, map_writer.COMPRESSORS["zstd"](gids.tobytes())


def gids_at(client, cells):
    picks = client.pipeline([("pick", dict(at=dict(col=col, row=row))) for col, row in cells])
    return [[tile["gid"] for tile in pick["tiles"]] for pick in picks]


@pytest.mark.native
@pytest.mark.parametrize("name", ["cells.tmx", "cells.tmj"])
def test_a_load_peaks_at_4_bytes_a_cell_and_48_mib(daemon, tmp_path, varied, name):
    gids, packed = varied
    daemon.client.call("load", path=map_writer.write_cells(tmp_path / name, "zstd", packed))
    assert peak_mib(daemon) <= MAX_PEAK_MIB
    cells = [(0, 0), (4095, 4095), *numpy.random.RandomState(1).randint(0, 4096, (99, 2)).tolist()]
    assert gids_at(daemon.client, cells) == [[gids[row, col]] * 2 for col, row in cells]


def test_the_screen_keeps_scrolling_during_a_load(start, tmp_path, varied):
    daemon = start(size="320x240@1000")
    loader, client = daemon.connect(), daemon.client
    client.call("set", clamp=False)
    id = loader.send("load", path=map_writer.write_cells(tmp_path / "cells.tmx", "zstd", varied[1]))
    for _ in range(5):
        client.call("scroll", dx=3, dy=1)
        assert client.call("wait")["done"]
    assert client.call("status")["map"]["path"] is None
    assert loader.result(id)["cols"] == map_writer.SIDE


def test_loads_are_done_in_the_order_asked(daemon, tmp_path, varied):
    first, second = daemon.connect(), daemon.client
    path = map_writer.write_cells(tmp_path / "cells.tmx", "zstd", varied[1])
    first.write(b'{"id":1,"method":"status"}\n' +
                json.dumps(dict(method="load", params=dict(path=str(path)))).encode() + b"\n")
    first.reply()
    second.call("screenshot")  # by when the first client has had its turn
    second.call("demo")
    first.call("status")
    assert second.call("status")["map"]["path"] is None


def write_list(folder, gids, indent=None, **more):
    map_writer.write_sheet(folder)
    size = dict(tilewidth=map_writer.TILE, tileheight=map_writer.TILE)
    tree = dict(width=len(gids[0]), height=len(gids), **size, **more,
                layers=[dict(data=gids.ravel().tolist(), type="tilelayer")],
                tilesets=[dict(firstgid=1, image="tiles.png", **size)])
    (folder / "list.tmj").write_text(json.dumps(tree, indent=indent))
    return folder / "list.tmj"


@pytest.mark.parametrize("indent", [None, 1])
def test_a_json_list_of_gids_takes_only_the_memory_of_its_cells(start, tmp_path, varied, indent):
    gids = varied[0][:500, :500]
    client = start(write_list(tmp_path, gids, indent), "--memory-limit", 4).client
    cells = [(index, 499 - index) for index in range(500)]
    assert gids_at(client, cells) == [[gids[row, col]] for col, row in cells]


def test_lines_are_counted_through_a_json_list_of_gids(tmp_path, varied):
    path = write_list(tmp_path, varied[0][:100, :100], indent=1)
    before, _, after = path.read_text().partition('"tilesets"')
    path.write_text(f"{before}?{after}")
    line = before.count("\n") + 1
    assert f"list.tmj:{line}: not valid JSON" in run("tilepand", "--check", path).stderr


@pytest.mark.parametrize("value", ["a/b" * 999, list(range(999))], ids=["text", "list"])
def test_a_property_named_data_is_no_layer_data(start, tmp_path, varied, value):
    properties = [dict(name="sign", type="class", value=dict(data=value))]
    path = write_list(tmp_path, varied[0][:99, :99], properties=properties)
    client = start(path, "--memory-limit", 4).client
    assert client.call("status")["map"]["properties"] == dict(sign=dict(data=value))
