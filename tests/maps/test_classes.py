"""A class in the nearest Tiled project gives default properties."""

import json

import pytest

from harness import Tileset, run
from harness.samples import layer, objects, prop, properties, sheet, tag, thing


def project_class(name, uses, **members):
    types = {bool: "bool", int: "int", str: "string", dict: "class"}
    return dict(name=name, type="class", useAs=uses.split(), color="#ffa0a0a4", members=[
        dict(name=key, type=types[type(value)], value=value) for key, value in members.items()])


def project(*types):
    return json.dumps(dict(folders=["."], propertyTypes=[
        dict(name="Side", type="enum", values=["left", "right"]), *types]), indent=4,
        ensure_ascii=False)


WALL = project_class("Wall", "tile object", solid=True, note="Café", height=2)
PROJECT = project(WALL, project_class("Floor", "layer", level=1), project_class("Door", "object"),
                  project_class("Level", "map property", hours=dict(to=17)))


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "game/maps [1]"
    folder.mkdir(parents=True)
    Tileset(16, 16).sheet().save(folder / "tiles.png")
    (folder / "wall.tx").write_text(tag("template", thing(
        properties(prop("note", value="template")), type="Wall", width=16, height=16)))
    higher = properties(prop("height", type="int", value=3))
    (folder / "map.tmx").write_text(tag(
        "map",
        sheet("tiles.png", tag("tile", id=1, type="Wall"), tag("tile", higher, id=2, class_="Wall"),
              tag("tile", properties(prop("solid", value="no")), id=3, type="Wall"),
              tag("tile", id=4, type="Floor"), firstgid=1),
        layer([[1, 2, 3, 4, 5]], class_="Floor"),
        objects(thing(type="Wall", x=0, y=16, width=16, height=16),
                thing(higher, template="wall.tx", x=16, y=16), thing(gid=3, x=32, y=32),
                thing(gid=3, x=48, y=32, type="Door"), thing(x=64, y=16, type="wall"),
                draworder="index"),
        width=5, height=2, tilewidth=16, tileheight=16, class_="Level"))
    return folder / "map.tmx"


def picks(client, row):
    return [client.call("pick", at=dict(col=col, row=row)) for col in range(5)]


def wall(client):
    return picks(client, 0)[1]["tiles"][0]["properties"]


def test_everything_has_its_classes_members_under_its_own_properties(client, path):
    path.with_name("a.tiled-project").write_text(PROJECT)
    loaded, defaults = client.call("load", path=path), dict(solid=True, note="Café", height=2)
    assert loaded["warnings"] == []
    assert [(each["class"], each["properties"]) for each in [loaded, *loaded["layers"]]] == [
        ("Level", dict(hours=dict(to=17))), ("Floor", dict(level=1)), ("", {})]
    assert [(tile["class"], tile["properties"]) for pick in picks(client, 0)
            for tile in pick["tiles"]] == [
        ("", {}), ("Wall", defaults), ("Wall", defaults | dict(height=3)),
        ("Wall", defaults | dict(solid="no")), ("Floor", {})]
    assert [each["properties"] for each in client.call("objects")["objects"]] == [
        defaults, defaults | dict(height=3, note="template"), defaults | dict(height=3),
        dict(height=3), {}]
    assert [[pick["blocked"] for pick in picks(client, row)] for row in (0, 1)] == [
        [False, True, True, False, False], [True, True, True, False, False]]


def test_the_nearest_project_counts_and_a_reload_reads_it_again(start, path, tmp_path):
    client = start(path).client
    assert wall(client) == {}
    path.with_name("._a.tiled-project").write_bytes(b"\0\5\x16\7")
    path.with_name("a.tiled-project").mkdir()
    for height, file in enumerate([tmp_path / "a.tiled-project", tmp_path / "game/Z.TILED-PROJECT",
                                   *[path.with_name("b.tiled-project")] * 2]):
        file.write_text(project(project_class("Wall", "tile", height=height)))
        assert client.call("reload")["map"]["warnings"] == []
        assert wall(client) == dict(height=height)


def test_a_new_map_has_the_classes_of_its_tilesets_project(client, path):
    path.with_name("a.tiled-project").write_text(PROJECT)
    path.with_name("set.tsx").write_text(sheet("tiles.png", tag("tile", id=0, type="Wall")))
    client.call("new", layout="diamond", cols=5, rows=1, tile_width=16, tile_height=16,
                tileset=path.with_name("set.tsx"))
    client.call("set-tiles", layer="ground", col=0, row=0, gids=[[2, 1]])
    assert [pick["blocked"] for pick in picks(client, 0)] == [False, True, False, False, False]


def test_a_project_reads_the_same_however_it_was_saved(client, path):
    for data in [PROJECT.encode("utf-8-sig"), PROJECT.replace("\n", "\r\n").encode(),
                 f"\n \n{PROJECT}\n\n".encode(), PROJECT.replace("    ", "\t").encode(),
                 json.dumps(json.loads(PROJECT), sort_keys=True).encode()]:
        path.with_name("a.tiled-project").write_bytes(data)
        assert client.call("load", path=path)["warnings"] == []
        assert wall(client) == dict(solid=True, note="Café", height=2)


@pytest.mark.parametrize("data, words", [
    (PROJECT.replace("],", "],,", 1).encode(), "a.tiled-project:4: not valid JSON"),
    (PROJECT.encode("utf-16"), "a.tiled-project:1: JSON in UTF-16"),
    (b"", "a.tiled-project:1: the file ends too soon"),
    (project(WALL, dict(members=[{}])).encode(), "propertyTypes[2]: members[0]: a property needs"),
], ids=["comma", "utf-16", "empty", "member"])
def test_a_broken_project_is_a_warning_that_says_where(client, path, data, words):
    path.with_name("a.tiled-project").write_bytes(data)
    [warning] = client.call("load", path=path)["warnings"]
    assert words in warning and wall(client) == {}


def test_the_project_is_found_from_a_relative_path(path, tmp_path):
    (tmp_path / "a.tiled-project").write_text("{")
    assert "a.tiled-project:1" in run("tilepand", "--check", path.name, cwd=path.parent).stdout
