"""What load reports, and the ways in which a good map may be written."""

import re

import pytest
from PIL import Image

from harness import Layer, Map, Tileset, assert_same_picture, oracle, random_map, view_of

LAYOUTS = ["orthogonal", "diamond", "staggered", "slide"]


def edit(path, old, new):
    text, count = re.subn(old, new, path.read_text(), count=1, flags=re.DOTALL)
    assert count
    path.write_text(text)


@pytest.mark.parametrize("grid", oracle.GRIDS)
@pytest.mark.parametrize("cols, rows, w, h", [(7, 4, 64, 32), (4, 7, 45, 27), (1, 1, 32, 15)])
def test_load_reports_the_grid_and_the_rectangle_round_its_cells(client, tmp_path, grid, cols, rows,
                                                                 w, h):
    map = random_map(cols=cols, rows=rows, tile_width=w, tile_height=h, **oracle.GRIDS[grid])
    path = map.write(tmp_path)
    loaded = client.call("load", path=path)
    expected = dict(path=str(path), layout=map.layout, cols=cols, rows=rows, tile_width=w,
                    tile_height=h, bounds=oracle.bounds(map), warnings=[])
    assert {name: loaded[name] for name in expected} == expected
    assert client.call("status")["map"] == loaded


def test_load_lists_the_layers_in_file_order(show):
    name = "Étage <1> & \"%s\" 地図"
    map = Map([Layer([[1]]), Layer([[2]], name, visible=False, opacity=0.25)], [Tileset()])
    layers = show(map).call("status")["map"]["layers"]
    assert [(layer["id"], layer["name"], layer["visible"], layer["opacity"])
            for layer in layers] == [(1, "ground", True, 1), (2, name, False, 0.25)]
    assert all("tile" in layer["kind"] for layer in layers)


@pytest.mark.parametrize("external", [False, True])
def test_pick_lists_a_cells_tiles_topmost_first_with_typed_properties(show, external):
    properties = dict(solid=True, wet=False, cost=-3, depth=0.5, label="Café <&>", number="12")
    tileset = Tileset(properties={4: properties}, external=external)
    layers = [Layer([[2, 0]]), Layer([[0, 0]], "empty"), Layer([[5, 0]], "top")]
    client = show(Map(layers, [tileset]))
    top, ground = client.call("pick", at=dict(col=0, row=0))["tiles"]
    assert (top["layer"], top["gid"], top["properties"]) == ("top", 5, properties)
    assert (ground["layer"], ground["gid"], ground["properties"]) == ("ground", 2, {})
    assert top["properties"]["solid"] is True
    for col in 1, 2, -1:
        assert client.call("pick", at=dict(col=col, row=0))["tiles"] == []


def test_a_flipped_tile_keeps_its_properties(show):
    client = show(Map([Layer([[0xe0000001]])], [Tileset(properties={0: dict(door=True)})]))
    assert client.call("pick", at=dict(col=0, row=0))["tiles"][0]["properties"] == dict(door=True)


def test_a_property_of_several_lines_is_read_from_its_elements_text(client, tmp_path):
    path = Map([Layer([[1]])], [Tileset()], properties=dict(note="x", floor=2)).write(tmp_path)
    edit(path, 'value="x" />', ">one\ntwo &amp; three</property>")
    assert client.call("load", path=path)["properties"] == dict(note="one\ntwo & three", floor=2)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_parameter_overrides_the_file(client, tmp_path, layout):
    map = random_map("diamond", 8, 8, 64, 32, sprites=0.2)
    assert client.call("load", path=map.write(tmp_path), layout=layout)["layout"] == layout
    map.layout = layout
    assert_same_picture(client.screenshot(),
                        oracle.paint(map).view(*client.camera(), (320, 240)), 3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_demo_comes_in_every_layout(client, layout):
    loaded = client.call("demo", layout=layout)
    assert (loaded["layout"], loaded["warnings"]) == (layout, [])
    assert client.call("pick", x=160, y=120)["tiles"]
    assert client.screenshot().getcolors(16) is None, "a town has more colours"


SPELLINGS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "one line": lambda text: text.replace("\n", "").encode(),
    "spaces in CSV": lambda text: text.replace(",", " ,\t").encode(),
    "comments": lambda text: text.replace("<layer", "<!-- <layer> --><layer").encode(),
    "old doctype": lambda text: text.replace("<map", '<!DOCTYPE map SYSTEM "a.dtd"><map').encode(),
    "wrong counts": lambda text: re.sub(r'(columns|tilecount)="\d+"', r'\1="3"', text).encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_map_saved_another_way_looks_the_same(client, tmp_path, spelling):
    map = random_map(sprites=0.2)
    map.layers[1].encoding = "zlib"
    path = map.write(tmp_path)
    client.call("load", path=path)
    clean = client.screenshot()
    path.write_bytes(SPELLINGS[spelling](path.read_text()))
    assert client.call("load", path=path)["warnings"] == []
    assert_same_picture(client.screenshot(), clean)


def test_paths_may_hold_spaces_and_accents(client, tmp_path):
    map = Map([Layer([[1]])], [Tileset(name="tuiles d'été %s", external=True)])
    path = map.write(tmp_path / "mes cartes", "Rez-de-chaussée.TMX")
    assert client.call("load", path=path)["path"] == str(path)


@pytest.mark.parametrize("mode", ["RGB", "P", "L", "LA", "1"])
def test_a_sheet_may_be_any_kind_of_png(client, tmp_path, mode):
    tileset = Tileset(shape="soft")
    path = Map([Layer([[1, 2, 3, 4], [5, 6, 7, 8]])], [tileset]).write(tmp_path)
    tileset.sheet().convert(mode).save(tmp_path / "tiles.png")
    client.call("load", path=path)
    with Image.open(tmp_path / "tiles.png") as sheet:
        expected = view_of(sheet.convert("RGBA"), *client.camera(), (320, 240))
    assert_same_picture(client.screenshot(), expected, 1)


def test_a_second_load_reads_the_sheet_anew(show, tmp_path):
    client, map = show(random_map()), random_map()
    map.tilesets[0].seed = 9
    client.call("load", path=map.write(tmp_path))
    assert_same_picture(client.screenshot(), oracle.paint(map).view(*client.camera(), (320, 240)))


UNHANDLED = {
    "parallax": ("<layer", '<layer parallaxx="0.5"'),
    "multiply": ("<layer", '<layer mode="multiply"'),
    "oblique": ('"orthogonal"', '"oblique" skewx="8"'),
    "hologram": ("</map>", "<hologram/></map>"),
}


@pytest.mark.parametrize("feature", UNHANDLED)
def test_what_is_not_handled_is_named_in_a_warning_or_refused(client, tmp_path, feature):
    path = random_map().write(tmp_path)
    edit(path, *UNHANDLED[feature])
    client.send("load", path=path)
    reply = client.reply()
    said = [reply["error"]["message"]] if "error" in reply else reply["result"]["warnings"]
    assert feature in " ".join(said).replace(str(tmp_path), "").lower()
