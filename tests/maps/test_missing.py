"""Something missing is a warning if nobody would see it, and otherwise an error."""

import json

import pytest

from harness import assert_same_picture, rasterize, until, view_of
from harness.samples import (SOLID, Sample, animated, collection, layer, loose, objects, picture,
                             prop, properties, sheet, tag, thing, tiles)

SIZE = 192, 144
UNREADABLE, INVALID, BAD_PARAMS = 1, 2, -32602


@pytest.fixture
def client(start):
    return start("--set", "animate=false", size="%dx%d" % SIZE).client


@pytest.fixture
def write(art_folder):
    (art_folder / "broken.png").write_bytes((art_folder / "solid.png").read_bytes()[:999])
    (art_folder / "broken.tsx").write_text('<tileset name="a">\n<tile id="0"><properties>')
    (art_folder / "bare.tsx").write_text(tag("tileset", tag("image", source="gone.png"),
                                             tilewidth=16, tileheight=16))
    (art_folder / "bare.tx").write_text(
        tag("template", tag("tileset", firstgid=1, source="bare.tsx"), thing(gid=1)))
    return lambda body, name="sample.tmx": Sample(body + tiles()).write(art_folder / name)


def assert_looks_like(client, path):
    client.look_at(0, 0)
    assert_same_picture(client.screenshot(), view_of(rasterize(path), 0, 0, SIZE))


# Each lacks gid 17: the tileset, the words of the message, and the error's code.
LACKING = {
    "a tile's image": (collection(loose(0, "gone.png"), loose(1, "one.png")), "gone.png",
                       UNREADABLE),
    "a sheet": (sheet("gone.png"), "gone.png", UNREADABLE),
    "a sheet on Windows": (sheet("C:/art/a.png"), "Windows drive", UNREADABLE),
    "a broken sheet": (sheet("broken.png"), "broken.png: broken PNG", INVALID),
    "a tileset": (tag("tileset", firstgid=17, source="gone.tsx"), "gone.tsx", UNREADABLE),
    "the editor's own tileset": (tag("tileset", firstgid=17, source=":/automap-tiles.tsx"),
                                 "automap-tiles.tsx", UNREADABLE),
    "a broken tileset": (tag("tileset", firstgid=17, source="broken.tsx"), "broken.tsx:2", INVALID),
    "a tileset's sheet": (tag("tileset", firstgid=17, source="bare.tsx"), "gone.png", UNREADABLE),
    "a part of an image": (collection(loose(0, "one.png", x=99, width=4, height=4)), "outside",
                           INVALID),
}
HIDDEN = [layer([[17]], visible=0), tag("group", layer([[1 << 31 | 17]]), opacity=0),
          objects(thing(gid=17, visible=0)), objects(thing(gid=17, y=20), visible=0)]


@pytest.mark.parametrize("name", LACKING)
def test_a_missing_tile_is_a_warning_until_it_would_be_seen(client, write, name):
    tileset, words, code = LACKING[name]
    for users in "", "".join(HIDDEN):
        [warning] = client.call("load", path=write(tileset + users))["warnings"]
        assert words in warning
    assert_looks_like(client, write("", "plain.tmx"))
    for user in layer([[17]]), objects(thing(gid=17)):
        error = client.refused("load", path=write(tileset + user))
        assert error.code == code and "gid 17" in error.message and words in error.message


def test_a_request_for_a_missing_tile_is_refused_with_the_cause(client, write):
    client.call("load", path=write(sheet("gone.png") + layer([[1]], name="ground")))
    for error in (client.refused("set-tiles", layer="ground", col=0, row=0, gids=[[2, 18]]),
                  client.refused("marker", id="a", at=dict(x=0, y=0), gid=18)):
        assert error.code == BAD_PARAMS and "gone.png: No such file" in error.message
    assert client.call("pick", at=dict(col=0, row=0))["tiles"][-1]["gid"] == 1


@pytest.mark.parametrize("tileset", [sheet("gone.png"), collection()], ids=["file", "tile"])
def test_a_hidden_layer_keeps_its_missing_tiles_and_they_block(client, write, tileset):
    path = write(tileset + layer([[17, 0]], name="collision", visible=0))
    assert len(client.call("load", path=path)["warnings"]) == 1
    client.call("set-tiles", layer="collision", col=2, row=0, gids=[[17]])
    picks = [client.call("pick", at=dict(col=col, row=0)) for col in range(3)]
    assert [pick["blocked"] for pick in picks] == [True, False, True]
    assert picks[0]["tiles"][-1]["gid"] == 17
    client.call("layer", name="collision", visible=True)
    client.call("zoom", factor=0.1)
    client.screenshot()
    client.call("zoom", factor=1)
    assert_looks_like(client, write("", "plain.tmx"))


@pytest.mark.parametrize("make", [
    lambda **shown: picture("gone.png", **shown),
    lambda **shown: objects(thing(template="gone.tx", **shown)),
    lambda **shown: objects(thing(template="broken.tsx") * 2, **shown),
    lambda **shown: objects(thing(template="bare.tx"), **shown),
], ids=["image layer", "template", "broken template", "a template's tile"])
def test_other_missing_files_are_a_warning_only_where_hidden(client, write, make):
    assert len(client.call("load", path=write(make(visible=0)))["warnings"]) == 1
    for body in make(), make(visible=0) + make():
        assert client.refused("load", path=write(body)).code in (UNREADABLE, INVALID)


def test_a_new_map_needs_its_sheet(client, write, art_folder):
    error = client.refused("new", layout="orthogonal", cols=1, rows=1, tile_width=16,
                           tile_height=16, tileset=art_folder / "bare.tsx")
    assert error.code == UNREADABLE and "bare.tsx:1" in error.message


def frames_seen(client, count):
    """The ids of the tiles that cell 0,0 goes through."""
    ids, seen = {SOLID.tile(id).convert("RGB").tobytes(): id for id in range(8)}, set()
    client.look_at(0, 0)
    client.call("set", animate=True)

    def has_seen_enough():
        seen.add(ids[client.screenshot().crop((0, 0, 16, 16)).tobytes()])
        return len(seen) == count

    until(has_seen_enough, "the frames")
    return seen


def test_a_frame_whose_tile_is_gone_is_left_out(client, art_folder):
    body = sheet("solid.png", animated(0, (99, 20), (2, 20), (-1, 20), (3, 30)),
                 animated(1, (8, 20))) + layer([[17, 18]])
    loaded = client.call("load", path=Sample(body).write(art_folder / "sample.tmx"))
    assert len(loaded["warnings"]) == 3 and "tile 99" in str(loaded["warnings"])
    assert_looks_like(client, Sample(layer([[3, 2]])).write(art_folder / "plain.tmx"))
    assert frames_seen(client, 2) == {2, 3}


def test_frames_may_be_properties_in_hundredths_of_a_second(client, art_folder):
    def tile(id, *frames):
        members = [prop(f"animation-{name}{index}", value=value, type=type)
                   for index, frame in enumerate(frames)
                   for name, value, type in zip(["frame", "delay"], frame, ["string", "int"])]
        return tag("tile", properties(*members), id=id)

    path = Sample(sheet("solid.png", tile(0, (2, 2), (3, 3), (4,)), tile(1, (5, 9000), (6, 1))) +
                  layer([[17, 18]])).write(art_folder / "sample.tmx")
    assert client.call("load", path=path)["warnings"] == []
    assert_looks_like(client, path)
    assert frames_seen(client, 2) == {2, 3}
    assert_same_picture(client.screenshot().crop((16, 0, 32, 16)), SOLID.tile(5))


def write_json(path, *layers, **more):
    shared = dict(opacity=1, visible=True, width=2, height=2)
    path.write_text(json.dumps(dict(
        orientation="orthogonal", width=12, height=9, tilewidth=16, tileheight=16,
        tilesets=[dict(firstgid=1, name="a", image="solid.png", tilewidth=16, tileheight=16)],
        layers=[shared | each for each in layers]) | more))
    return path


def test_what_tiled_reads_without_complaint_gives_its_picture(client, art_folder):
    (art_folder / "edited.tsx").write_text(tag(
        "tileset", tag("editorsettings", tag("export", target="a.tsj", format="json")),
        tag("image", source="solid.png"), tilewidth=16, tileheight=16))
    empty = "".join(tag("layer", data, width=12, height=9) for data in [
        "", tag("data"), tag("data", "\n", encoding="csv"), tag("data", encoding="base64")])
    for path in [
        Sample(tag("tileset", firstgid=17, source="edited.tsx") + layer([[18]]) + empty).write(
            art_folder / "sample.tmx"),
        write_json(art_folder / "sample.tmj", dict(type="tilelayer"),
                   dict(type="tilelayer", data=None),
                   dict(type="tilelayer", data=[1, 2, 3, 4], startx=5, starty=3),
                   dict(type="imagelayer", image="one.png", x=8, y=8)),
    ]:
        assert client.call("load", path=path)["warnings"] == []
        assert_looks_like(client, path)


@pytest.mark.parametrize("content", [dict(type="world", maps=[]), dict(patterns=[]),
                                     dict(maps=[dict(fileName="a.tmx", x=0, y=0)])])
def test_a_world_is_refused_by_name(client, tmp_path, content):
    (tmp_path / "a.json").write_text(json.dumps(content))
    error = client.refused("load", path=tmp_path / "a.json")
    assert error.code == INVALID and "worlds are not supported" in error.message


def test_a_map_that_is_used_as_an_image_is_refused_by_name(client, write, art_folder):
    for inner in write("", "inner.tmx"), write_json(art_folder / "inner.tmj"):
        error = client.refused("load", path=write(sheet(inner.name) + layer([[17]])))
        assert error.code == INVALID
        assert f"{inner.name}: a Tiled map cannot be used as an image" in error.message
