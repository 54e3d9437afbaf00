"""`new` and `set-tiles`: a map that a client makes is the map that a file would give."""

import json
import random
import re
from pathlib import Path

import pytest
from harness import Layer, Map, Tileset, assert_same_picture, random_map, request, until
from harness.tmx import FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, random_gids

LAYOUTS = ["orthogonal", "diamond", "staggered", "slide", "hexagonal"]
FLIPS = [0, 0, FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_DIAGONAL]
SIZE = "160x120@1000"


def put(client, gids, col=0, row=0, layer="ground"):
    return client.call("set-tiles", layer=layer, col=col, row=row, gids=gids)["changed"]


def blank(tileset, layout="orthogonal", cols=20, rows=20, tile_width=32, tile_height=32):
    return dict(layout=layout, cols=cols, rows=rows, tile_width=tile_width,
                tile_height=tile_height, tileset=tileset)


def settled(client):
    client.call("wait")
    return client.screenshot()


def assert_as_redrawn(client):
    shown = settled(client)
    client.call("redraw")
    assert_same_picture(shown, settled(client))
    return shown


def pick(client, col, row):
    return client.call("pick", at={"col": col, "row": row})


def resident_kib(daemon):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{daemon.pid}/status").read_text())[1])


@pytest.fixture
def sheet(tmp_path):
    Tileset().sheet().save(tmp_path / "sheet.png")
    return tmp_path / "sheet.png"


@pytest.fixture
def editor(start, sheet):
    """The client of a daemon that shows a blank map of 20x20."""
    client = start(sheet, size=SIZE).client
    client.call("new", **blank(sheet))
    return client


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_new_map_that_is_filled_looks_like_the_same_tiles_in_a_file(show, tmp_path, layout):
    drawn = random_map(layout, 9, 7, hex_side=16)
    drawn.layers.append(Layer(random_gids(9, 7, range(1, 9), 0.3, seed=2), "actors"))
    client = show(drawn, size="400x300")
    loaded, expected = client.call("status")["map"], client.screenshot()
    made, *_ = client.batch([
        ("new", blank(tmp_path / "tiles.png", layout, 9, 7)),
        *(("set-tiles", dict(layer=layer.name, col=0, row=0, gids=layer.gids))
          for layer in drawn.layers)])
    assert made == {**loaded, "path": None, "properties": {}}
    assert_same_picture(client.screenshot(), expected)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_edits_leave_no_trail_at_any_zoom(start, tmp_path, layout):
    dice = random.Random(layout)
    map = random_map(layout, 16, 16, 32, 18, sprites=0.1)
    ground, sprites = map.layers
    sprites.gids = [[0] * 16 for _ in range(16)]
    sprites.attributes = {"offsetx": 7.5, "offsety": -11}
    client, reference = (start(map.write(tmp_path), size=SIZE).client for _ in range(2))
    for zoom in 1, 2, 0.6, 0.2, 0.07:
        view = [("set", {"min_zoom": 0.01}),
                ("center", {"at": {"col": 8, "row": 8}, "zoom": zoom})]
        client.batch(view)
        for _ in range(4):
            client.call("wait")
            layer, first = dice.choice([(ground, 1), (sprites, 9)])
            choices = [gid | dice.choice(FLIPS) for gid in range(first, first + 8)]
            col, row = dice.randrange(4, 10), dice.randrange(4, 10)
            gids = random_gids(dice.randint(1, 4), dice.randint(1, 4), choices, 0.6, dice.random())
            changed = 0
            for line, new in zip(layer.gids[row:], gids):
                changed += sum(a != b for a, b in zip(line[col:], new))
                line[col:col + len(new)] = new
            assert put(client, gids, col, row, layer.name) == changed
        reference.batch([("load", {"path": map.write(tmp_path)}), *view])
        assert_same_picture(settled(client), settled(reference), note=f"at zoom {zoom}")
    assert_as_redrawn(client)


def test_a_far_view_follows_a_map_that_becomes_vast(editor, sheet):
    editor.batch([("new", blank(sheet, cols=1000, rows=1000)), ("set", {"min_zoom": 0.01}),
                  ("center", {"at": {"col": 40, "row": 40}, "zoom": 0.05})])
    pictures = set()
    for gids, at in ((random_gids(60, 60, range(1, 9), 0.5), 10), ([[1]], 999),
                     (random_gids(9, 9, range(9)), 30)):
        editor.call("wait")
        put(editor, gids, at, at)
        pictures.add(assert_as_redrawn(editor).tobytes())
    assert len(pictures) > 1


def test_only_the_cells_that_change_are_painted(editor):
    gids = random_gids(20, 20, range(1, 8))
    put(editor, gids)
    editor.look_at(0, 0)
    editor.call("wait")
    editor.call("stats", reset=True)
    assert put(editor, gids) == 0
    gids[0][0] = gids[2][2] = gids[2][3] = gids[15][15] = 8
    assert put(editor, gids) == 4
    editor.call("wait")
    assert editor.call("stats")["pixels_drawn"] == 3 * 32 * 32


def test_more_changes_than_there_are_runs_are_all_painted(editor, sheet):
    editor.call("new", **blank(sheet, cols=80, rows=60, tile_width=2, tile_height=2))
    editor.call("wait")
    assert put(editor, [[(x + y) % 2 for x in range(80)] for y in range(60)]) == 2400
    assert_as_redrawn(editor)


@pytest.mark.parametrize("name", ["set.tsx", "set.tsj"])
def test_a_tiled_tileset_brings_its_properties_and_animations(editor, sheet, name):
    path = sheet.with_name(name)
    path.write_text({
        "set.tsx": """<tileset name="set" tilewidth="32" tileheight="32"><image source="sheet.png"/>
            <tile id="0"><properties><property name="blocked" type="bool" value="true"/>
            </properties><animation><frame tileid="2" duration="20"/>
            <frame tileid="3" duration="0"/></animation></tile></tileset>""",
        "set.tsj": json.dumps({
            "name": "set", "tilewidth": 32, "tileheight": 32, "image": "sheet.png", "tiles": [{
                "id": 0, "properties": [{"name": "blocked", "type": "bool", "value": True}],
                "animation": [{"tileid": 2, "duration": 20}, {"tileid": 3, "duration": 0}]}]}),
    }[name])
    editor.call("new", **blank(path))
    editor.look_at(0, 0)
    put(editor, [[1]])
    last_frame = Tileset().tile(3).convert("RGB").tobytes()
    until(lambda: editor.screenshot().crop((0, 0, 32, 32)).tobytes() == last_frame)
    assert pick(editor, 0, 0)["tiles"][0]["properties"] == {"blocked": True}
    assert pick(editor, 0, 0)["blocked"]
    put(editor, [[2]])
    assert not pick(editor, 0, 0)["blocked"]


def test_an_animation_that_is_set_into_a_still_view_runs(editor, sheet):
    path = sheet.with_name("set.tsx")
    path.write_text("""<tileset name="set" tilewidth="32" tileheight="32">
        <image source="sheet.png"/><tile id="0"><animation><frame tileid="2" duration="20"/>
        <frame tileid="3" duration="30"/></animation></tile></tileset>""")
    editor.call("new", **blank(path))
    editor.call("wait")
    put(editor, [[1]], 10, 10)
    first = editor.screenshot()
    until(lambda: editor.screenshot() != first)


def test_the_demo_can_be_edited(client):
    before = settled(client)
    middle = client.call("pick", x=160, y=120)
    assert put(client, [[0] * 3] * 3, middle["col"] - 1, middle["row"] - 1) == 9
    assert assert_as_redrawn(client) != before


def test_an_infinite_map_can_be_edited_within_its_extent(editor, sheet):
    path = sheet.with_name("infinite.tmx")
    path.write_text("""<map orientation="orthogonal" width="1" height="1" infinite="1"
        tilewidth="32" tileheight="32"><tileset firstgid="1" tilewidth="32" tileheight="32">
        <image source="sheet.png"/></tileset><layer name="ground"><data encoding="csv">
        <chunk x="-40" y="-40" width="1" height="1">1</chunk></data></layer>
        <objectgroup name="shops"/></map>""")
    editor.call("load", path=path)
    editor.look_at(-34 * 32, -48 * 32)
    assert put(editor, [[2, 3]], -34, -48) == 2
    assert_same_picture(editor.screenshot().crop((32, 0, 64, 32)), Tileset().tile(2))
    block = dict(col=-33, row=-48, gids=[[1, 1]])
    assert "-48,-48 to -33,-33" in editor.refused("set-tiles", layer="ground", **block).message
    assert "not tile" in editor.refused("set-tiles", layer="shops", **block).message


def test_a_wrong_block_is_named_and_changes_nothing(editor):
    put(editor, random_gids(20, 20, range(2, 9)))
    before = editor.screenshot()
    for params, cause in [
        ({"gids": [[1, 1], [1, 9]]}, 'cell 10,10: gid 9: tileset "sheet.png" has no tile 8'),
        ({"gids": [[1, 1], [1]]}, "gids is ragged: gids[1] is 1 long, but gids[0] is 2"),
        ({"gids": []}, "gids is empty"),
        ({"gids": [[1], []]}, "gids[1] must be a row"),
        ({"gids": [1, 1]}, "gids[0] must be a row"),
        ({"gids": [[1, 1], [1, -1]]}, "gids[1][1] must be a whole number"),
        ({"gids": [[1, 2**32]]}, "gids[0][1] must be a whole number"),
        ({"gids": [[1] * 12]}, "from 9,9 to 20,9 goes outside the map"),
        ({"row": -1}, "outside the map"),
        ({"col": 10**9}, "outside the map"),
        ({"layer": "roofs"}, '"roofs"'),
    ]:
        asked = {"layer": "ground", "col": 9, "row": 9, "gids": [[1]], **params}
        refusal = editor.refused("set-tiles", **asked)
        assert cause in refusal.message
        assert refusal.code == (3 if "layer" in params else -32602)
    assert_same_picture(assert_as_redrawn(editor), before)


def test_a_wrong_new_map_is_named_and_the_old_one_stays(editor, sheet, tmp_path):
    before = editor.call("status")["map"]
    for params, cause in [
        ({"tileset": tmp_path / "absent.png"}, "absent.png"),
        ({"tileset": Map([Layer([[1]])], [Tileset()]).write(tmp_path)}, "expected a Tiled tileset"),
        ({"tile_height": 65}, "128x64 is too small for a tile of 32x65"),
        ({"layout": "hexagonal", "tile_width": 1}, "at least 2x2"),
        ({"layout": "diamond", "cols": 10**9, "rows": 10**9}, "past the limit"),
        ({"cols": 0}, "cols must be"),
    ]:
        assert cause in editor.refused("new", **{**blank(sheet), **params}).message
    assert editor.call("status")["map"] == before


def test_the_memory_limit_counts_the_tiles_that_are_there(start, sheet):
    client = start(sheet, "--memory-limit", 2, size=SIZE).client
    client.call("new", **blank(sheet, cols=100000, rows=100000))
    too_many = client.refused("set-tiles", layer="ground", col=0, row=0, gids=[[1] * 20000])
    assert "memory" in too_many.message
    assert pick(client, 0, 0)["tiles"] == []
    # Each round fills a third of the limit, somewhere else.
    for row in range(0, 100000, 10000):
        for gid in 1, 0:
            assert put(client, [[gid] * 5000], 0, row) == 5000


def test_tiles_that_are_cleared_leave_nothing_in_memory(start, sheet):
    client = start(sheet, "--memory-limit", 1, size=SIZE).client
    client.call("new", **blank(sheet, cols=100000, rows=100000))
    client.pipeline([("set-tiles", dict(layer="ground", col=0, row=row, gids=[[gid] * 2048]))
                     for row in range(0, 3200, 32) for gid in (1, 0)])
    assert pick(client, 0, 3168)["tiles"] == []


@pytest.mark.native
def test_edits_and_refusals_do_not_pile_up(start, sheet):
    daemon = start(sheet, size=SIZE)
    daemon.client.call("new", **blank(sheet))

    def churn(first):
        for hundred in range(first, first + 4000, 100):
            daemon.client.write([request("set-tiles", layer="ground", col=3, row=3, gids=[[gid]])
                                 for wrong in range(hundred, hundred + 100)
                                 for gid in (wrong, wrong % 9)])
        assert pick(daemon.client, 3, 3)["tiles"][0]["gid"] == (first + 3999) % 9
        return resident_kib(daemon)

    before = churn(100)
    assert churn(5000) - before < 128
