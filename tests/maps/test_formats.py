"""What tmxrasterizer 1.8 cannot show: newer features, old JSON, and a plain image as a map.

The pictures are built by hand, from the format's documentation.
"""

import json

import pytest
from PIL import Image, ImageOps

from harness import assert_same_picture, oracle, random_map, view_of
from harness.samples import (SOFT, SOLID, Sample, collection, embedded, layer, loose, objects,
                             sheet, tag, thing, tiles)

PART = dict(x=5, y=3, width=8, height=4)


def part(width=8, height=4):
    return SOLID.sheet().crop((5, 3, 13, 7)).resize((width, height), Image.NEAREST)


def faded(image, alpha):
    image.putalpha(alpha)
    return image


def cut_out(**attributes):
    return collection(loose(0, "solid.png", **PART), **attributes)


FIT = dict(fillmode="preserve-aspect-fit")
AT_1_1 = layer([[0, 0], [0, 17]])

# The map, the one picture in it, and that picture's top left.
DOCUMENTED = {
    "sub-rectangle": (cut_out() + AT_1_1, part(), (16, 28)),
    "sub-rectangle flipped": (cut_out() + layer([[1 << 31 | 17]]), ImageOps.mirror(part()),
                              (0, 12)),
    "sub-rectangle as an object": (cut_out() + objects(thing(gid=17, x=9, y=20)), part(), (9, 16)),
    "render size grid": (cut_out(tilerendersize="grid") + AT_1_1, part(16, 16), (16, 16)),
    "render size grid, fitted": (cut_out(tilerendersize="grid", **FIT) + AT_1_1, part(16, 8),
                                 (16, 20)),
    "fitted object": (cut_out(**FIT) + objects(thing(gid=17, x=2, y=40, width=40, height=12)),
                      part(24, 12), (10, 28)),
    "object opacity": (objects(thing(gid=1, y=16, opacity=0.5), opacity=0.5),
                       faded(SOLID.tile(0), 64), (0, 0)),
    "a tint's alpha does not darken": (layer([[1]], tintcolor="#80ffffff"),
                                       faded(SOLID.tile(0), 128), (0, 0)),
    "embedded sheet": (tag("tileset", embedded(SOFT.sheet()), firstgid=17, tilewidth=20,
                           tileheight=30) + layer([[0], [23]]), SOFT.tile(6), (0, 2)),
    "parallax is plain": (layer([[1]], parallaxx=0.5), SOLID.tile(0), (0, 0)),
    "a blend mode is plain": (layer([[1]], mode="multiply"), SOLID.tile(0), (0, 0)),
    "shapes are not drawn": (layer([[1]]) + objects(thing(width=30, height=30)), SOLID.tile(0),
                             (0, 0)),
}


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_feature_looks_as_it_is_documented(show_sample, name):
    body, image, (x, y) = DOCUMENTED[name]
    client = show_sample(Sample(body), "--set", "background=#4080c0", size="64x64")
    client.look_at(0, 0)
    assert_same_picture(client.screenshot(), view_of(image, -x, -y, (64, 64), "#4080c0"), 2)


def load_json(client, path, layers, tileset={}, **more):
    tileset = dict(firstgid=1, name="old", image="solid.png", tilewidth=16, tileheight=16) | tileset
    path.write_text(json.dumps(dict(orientation="orthogonal", width=2, height=1, tilewidth=16,
                                    tileheight=16, layers=layers, tilesets=[tileset], **more)))
    return client.call("load", path=path)


def test_old_json_keys_its_tiles_and_properties(client, art_folder):
    layers = [dict(type="tilelayer", name="ground", width=2, height=1, data=[1, 2]),
              dict(type="objectgroup", name="places", objects=[
                  dict(name="door", x=1, y=2, width=0, height=0, properties=dict(to="hall"))])]
    tileset = dict(tiles={"1": dict(animation=[dict(tileid=5, duration=100)])},
                   tileproperties={"0": dict(solid=True)},
                   tilepropertytypes={"0": dict(solid="bool")})
    loaded = load_json(client, art_folder / "old.json", layers, tileset, version=1,
                       properties=dict(floor="2"))
    assert (loaded["properties"], loaded["warnings"]) == (dict(floor="2"), [])
    assert client.call("pick", at=dict(col=0, row=0))["tiles"][0]["properties"] == dict(solid=True)
    assert client.call("objects")["objects"][0]["properties"] == dict(to="hall")
    client.look_at(16, 0)
    assert_same_picture(client.screenshot(), view_of(SOLID.tile(5), 0, 0, (320, 240)))


def test_new_json_has_classes_capsules_and_lists(client, art_folder):
    items = [dict(type="int", value=1), dict(type="list", value=[dict(type="string", value="a")])]
    typed = [dict(name="list", type="list", value=items),
             dict(name="shop", type="class", propertytype="Shop", value=dict(hours=dict(to=17)))]
    capsule = {"id": 1, "class": "room", "capsule": True, "x": 0, "y": 0, "width": 40, "height": 20,
               "properties": typed}
    load_json(client, art_folder / "new.tmj", [dict(type="objectgroup", objects=[capsule])])
    found, = client.call("pick", at=dict(x=10, y=1))["objects"]
    assert found["class"] == "room"
    assert found["properties"] == dict(list=[1, ["a"]], shop=dict(hours=dict(to=17)))
    assert client.call("pick", at=dict(x=1, y=1))["objects"] == []


@pytest.mark.parametrize("format", ["GIF", "BMP", "TIFF"])
def test_another_image_format_is_refused_by_name(client, art_folder, format):
    SOFT.sheet().save(art_folder / "other.png", format)
    path = Sample(sheet("other.png") + tiles([17])).write(art_folder / "sample.tmx")
    assert format in client.refused("load", path=path).message.upper()


@pytest.mark.parametrize("name, orientation", [("plan.png", 1), ("PLAN.JPEG", 1),
                                               *(("plan.jpg", each) for each in range(1, 9))])
def test_a_plain_image_is_a_map_and_stands_upright(client, tmp_path, name, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    SOFT.sheet().convert("RGB").save(tmp_path / name, exif=exif)
    with Image.open(tmp_path / name) as image:
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    loaded = client.call("load", path=tmp_path / name)
    assert (loaded["layout"], loaded["tile_width"], loaded["tile_height"]) == ("orthogonal", 32, 32)
    assert (loaded["cols"], loaded["rows"]) == ((3, 2) if orientation < 5 else (2, 3))
    assert [each["kind"] for each in loaded["layers"]] == ["image"]
    assert_same_picture(client.screenshot(), view_of(upright, *client.camera(), (320, 240)), 3)


@pytest.mark.parametrize("version, step", [
    ((), 27), ((1, 9, 2), 27), ((1, 10, 0), 27), ((1, 10, 1), 28), ((1, 11, 0), 28),
    ((2018, 11, 14), 27)])
def test_odd_hexagons_are_as_far_apart_as_in_the_tiled_that_saved_them(show, version, step):
    client = show(random_map("hexagonal", 3, 3, 32, 37, hex_side=19, tiled_version=version))
    first, second = (client.call("locate", at=dict(col=0, row=row)) for row in (0, 1))
    assert second["map_y"] - first["map_y"] == step


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("size, side", [(37, 19), (32, 7), (21, 8)])
def test_new_hexagons_are_drawn_and_picked_in_their_boxes(show, axis, size, side):
    map = random_map("hexagonal", 6, 6, size, size, sprites=0.3, hex_side=side, stagger_axis=axis,
                     tiled_version=(1, 11, 0))
    client = show(map)
    client.look_at(0, 0)
    assert client.call("status")["map"]["bounds"] == oracle.bounds(map)
    assert_same_picture(client.screenshot(), oracle.paint(map).view(0, 0, (320, 240)), 2)
    owners = oracle.owners(map, 20, 20, 40, 40, reach=5)
    picks = client.pipeline(("pick", dict(x=x, y=y)) for y in range(20, 60) for x in range(20, 60))
    assert [[pick["col"], pick["row"]] for pick in picks] == owners.reshape(-1, 2).tolist()
