"""Objects as places, what pick says of them and of the tile seen, and the layer command."""

import math

import numpy
import pytest

from harness import Layer, Map, Tileset, assert_same_picture, oracle, random_map
from harness.pictures import export
from harness.samples import (ISOMETRIC, PILE, SAMPLES, Sample, objects, picture, prop, properties,
                             sheet, sprites, tag, thing, tiles)


def pick_all(client, pixels):
    return client.pipeline(("pick", dict(at=dict(x=x, y=y))) for x, y in pixels)


def ids(pick):
    return [each["id"] for each in pick["objects"]]


# Each is an object of 40x20 or so, and how far a point in its own x and y is from its outline:
# negative inside, and only roughly in pixels.
SHAPES = {
    "rectangle": ("", lambda x, y: max(abs(x - 20) - 20, abs(y - 10) - 10)),
    "ellipse": (tag("ellipse"), lambda x, y: 10 * math.hypot(x / 20 - 1, y / 10 - 1) - 10),
    "capsule": (tag("capsule"), lambda x, y: math.hypot(x - min(max(x, 10), 30), y - 10) - 10),
    "polygon": (tag("polygon", points="0,0 40,0 40,8 10,8 10,20 0,20"),
                lambda x, y: max(-x, -y, x - 40, y - 20, min(x - 10, y - 8))),
    "text": (tag("text", "."), lambda x, y: max(abs(x - 20) - 20, abs(y - 10) - 10)),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("degrees", [0, 130])
@pytest.mark.parametrize("grid", [{}, ISOMETRIC], ids=["orthogonal", "isometric"])
def test_pick_finds_an_object_within_its_outline_alone(show_sample, shape, degrees, grid):
    child, distance = SHAPES[shape]
    client = show_sample(Sample(objects(thing(child, id=7, x=70, y=50, width=40, height=20,
                                              rotation=degrees), offsetx=3, offsety=-2), grid))
    anchor = complex(70 - 50 + 9 * 16, (70 + 50) / 2) if grid else complex(70, 50)
    anchor, turn = anchor + complex(3, -2), numpy.exp(1j * math.radians(degrees))
    projected = grid and shape != "text"
    middle = anchor + turn * (complex(20 - 10, (20 + 10) / 2) if projected else complex(20, 10))
    [place] = client.call("objects")["objects"]
    assert complex(place["map_x"], place["map_y"]) == pytest.approx(middle, abs=0.001)
    pixels = [(int(middle.real) + x, int(middle.imag) + y)
              for x in range(-33, 34, 3) for y in range(-26, 27, 2)]
    for (x, y), pick in zip(pixels, pick_all(client, pixels)):
        own = (complex(x + 0.5, y + 0.5) - anchor) / turn
        if projected:
            own = complex(own.imag + own.real / 2, own.imag - own.real / 2)
        if abs(away := distance(own.real, own.imag)) > 1e-6:
            assert ids(pick) == [7] * bool(away < 0), (x, y)


@pytest.mark.parametrize("grid", [{}, ISOMETRIC], ids=["orthogonal", "isometric"])
@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
def test_a_tile_object_is_picked_where_it_is_drawn(show_sample, grid, alignment):
    client = show_sample(Sample(
        sheet("solid.png", tag("tileoffset", x=2, y=-3), objectalignment=alignment) +
        objects(thing(id=1, gid=17, x=70, y=50, width=32, height=16, rotation=33)), grid),
        "--set", "clamp=false", size="44x44")
    client.call("center", at=dict(object=1))
    drawn = numpy.asarray(client.screenshot()).any(axis=2)
    picks = client.pipeline(("pick", dict(x=x, y=y)) for y, x in numpy.ndindex(44, 44))
    assert abs(drawn.sum() - 32 * 16) < 10
    assert [bool(pick["objects"]) for pick in picks] == drawn.ravel().tolist()


def test_points_and_lines_are_picked_on_the_pixels_that_they_touch(show_sample):
    client = show_sample(Sample(objects(
        thing(tag("point"), id=1, x=10, y=10), thing(id=2, x=20.5, y=10.5),
        thing(tag("polyline", points="0,0 20,0 20,20"), id=3, x=40.5, y=10.5))))
    expected = {(10, 10): [1], (12, 10): [], (20, 10): [2], (22, 10): [], (50, 10): [3],
                (60, 25): [3], (55, 15): [], (50, 20): []}
    assert [ids(pick) for pick in pick_all(client, expected)] == list(expected.values())


def test_pick_lists_objects_topmost_first(show_sample):
    def squares(*id_and_y, **options):
        return objects(*(thing(id=id, y=y, width=50, height=50) for id, y in id_and_y), **options)

    client = show_sample(Sample(squares((1, 9), (2, 3), (3, 9)) +
                                squares((4, 9), (5, 3), draworder="index")))
    assert ids(client.call("pick", at=dict(x=20, y=20))) == [5, 4, 3, 1, 2]


@pytest.mark.parametrize("grid", ["orthogonal", "diamond", "hexagonal-x-odd"])
def test_top_is_the_tile_whose_pixel_is_seen(show, grid):
    map = random_map(cols=4, rows=4, tile_width=16, tile_height=12, sprites=0.4,
                     **oracle.GRIDS[grid])
    map.tilesets[1].shape = "diamond"
    client, seen = show(map), {}
    for layer, tileset in zip(map.layers, map.tilesets):
        for col, row in oracle.cells_back_to_front(map):
            if layer.gids[row][col]:
                x, y = [int(value) for value in oracle.box(map, col, row)]
                for v, u in numpy.argwhere(numpy.asarray(tileset.tile(0))[..., 3]):
                    seen[x + u + tileset.offset[0], y + 12 - tileset.height + v] = dict(
                        layer=layer.name, col=col, row=row)
    pixels = [(x, y) for x in range(-8, 70, 2) for y in range(-26, 56, 3)]
    assert [pick["top"] for pick in pick_all(client, pixels)] == [seen.get(at) for at in pixels]


def test_top_follows_offsets_and_leaves_out_what_is_hidden_or_covered(show_sample):
    client = show_sample(Sample(tiles(name="floor") + tiles(name="roof", offsetx=32) +
                                picture("solid.png", name="plan", visible=0)))

    def top():
        return client.call("pick", at=dict(x=40, y=5))["top"]

    assert top() == dict(layer="roof", col=0, row=0)
    client.call("layer", name="roof", visible=False)
    assert top() == dict(layer="floor", col=2, row=0)
    client.call("layer", name="plan", visible=True)
    assert top() is None


TOWN = Sample(tiles(id=1, name="ground") + tag("group", objects(
    thing(id=4, name="Gift shop", type="Shop", x=16, y=32, width=20, height=10),
    thing(tag("point"), id=9, name="Café", class_="shop", x=100, y=40),
    thing(id=12, name="WC", y=50), thing(id=31, name="WC", y=60),
    id=3, name="places"), id=2, name="floor", offsetx=16))


def test_objects_gives_each_ones_centre_and_cell(show_sample):
    expected = dict(id=4, name="Gift shop", layer="places", map_x=42, map_y=37, col=2, row=2,
                    properties={}) | {"class": "Shop"}
    assert show_sample(TOWN).call("objects")["objects"][0].items() >= expected.items()


def test_match_is_a_glob_on_name_or_class_in_any_case(show_sample):
    client = show_sample(TOWN)
    expected = {"*": [4, 9, 12, 31], "SHOP": [4, 9], "gift*": [4], "w[a-c]": [12, 31], "gift": [],
                "CAFÉ": [9], "caf?": [9]}
    assert {glob: ids(client.call("objects", match=glob)) for glob in expected} == expected


def test_an_object_is_a_place_by_name_and_by_id(start, art_folder):
    daemon = start(TOWN.write(art_folder / "sample.tmx"), "--set", "clamp=false")
    for word in "Gift shop", "object:4":
        daemon.client.look_at(0, 0)
        camera = daemon.ctl("--json", "center", word).json
        assert (camera["x"], camera["y"]) == (42 - 160, 37 - 120)
    assert ids(daemon.client.call("pick", at="Café")) == [9]


def test_a_name_of_two_objects_or_of_none_is_refused(show_sample):
    client = show_sample(TOWN)
    camera = client.camera()
    assert "12, 31" in client.refused("center", at="WC").message
    for at in "Zoo", dict(object=5):
        assert client.refused("center", at=at).code == 3
    assert client.camera() == camera


def test_a_templates_instance_overrides_what_it_states(show_sample):
    client = show_sample(Sample(objects(*(
        thing(properties(prop("lit", value="yes")), name="mine", template=f"kit/lamp.{ending}") +
        thing(template=f"kit/lamp.{ending}") for ending in ("tx", "tj")))))
    assert [(each["name"], each["class"], each["properties"])
            for each in client.call("objects")["objects"]] == 2 * [
        ("mine", "light", dict(watts=40, lit="yes")), ("lamp", "light", dict(watts=40, lit="no"))]


TYPED = [prop("open", type="bool", value="true"), prop("floor", type="int", value=-2),
         prop("area", type="float", value=1.5), prop("code", value="007"), prop("none", value=""),
         prop("ink", type="color", value="#ff102030"), prop("door", type="object", value=12),
         prop("logo", type="file", value="one.png"), prop("note", "one\ntwo")]
VALUES = dict(open=True, floor=-2, area=1.5, code="007", none="", ink="#ff102030", door=12,
              logo="one.png", note="one\ntwo")


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_properties_come_out_as_json_values(client, art_folder, ending):
    path = Sample(objects(thing(properties(*TYPED)))).write(art_folder / "sample.tmx")
    client.call("load", path=path if ending == "tmx" else export(path, art_folder / "sample.tmj"))
    found = client.call("objects")["objects"][0]["properties"]
    assert found == VALUES and found["open"] is True


def test_classes_and_lists_nest(show_sample):
    inner = prop("inner", properties(*TYPED), type="class", propertytype="Inner")
    client = show_sample(Sample(objects(thing(properties(
        prop("outer", properties(inner, prop("empty", type="class")), type="class"),
        prop("list", tag("item", type="int", value=1), tag("item", value="two"),
             tag("item", tag("item", type="bool", value="false"), type="list"),
             tag("item", properties(*TYPED), type="class"), type="list"))))))
    assert client.call("objects")["objects"][0]["properties"] == dict(
        outer=dict(inner=VALUES, empty={}), list=[1, "two", [False], VALUES])


def test_a_tile_object_inherits_its_tiles_class_and_properties(show_sample):
    tile = tag("tile", properties(prop("a", value="tile"), prop("b", value="tile")), id=0,
               class_="tree")
    client = show_sample(Sample(sheet("solid.png", tile) +
                                objects(thing(properties(prop("b", value="own")), gid=17))))
    found, = client.call("objects")["objects"]
    assert (found["class"], found["properties"]) == ("tree", dict(a="tile", b="own"))


@pytest.mark.parametrize("change, attribute", [(dict(visible=False), dict(visible=0)),
                                               (dict(opacity=0.4), dict(opacity=0.4))], ids=str)
@pytest.mark.parametrize("name", ["floor", 5, "5"], ids=repr)
def test_layer_gives_the_picture_of_a_map_saved_that_way(show_sample, name, change, attribute):
    def sample(**attributes):
        return Sample(tiles() + tag("group", sprites(), objects(*PILE), picture(), name="floor",
                                    id=5, **attributes))

    client = show_sample(sample())
    client.call("wait")
    assert client.call("layer", name=name, **change).items() >= (change | dict(id=5)).items()
    assert_same_picture(client.screenshot(), show_sample(sample(**attribute)).screenshot())


def test_layer_refuses_what_is_unknown_ambiguous_or_out_of_range(show):
    client = show(Map([Layer([[1]]), Layer([[2]])], [Tileset()]))
    layers = client.call("status")["map"]["layers"]
    assert client.refused("layer", name="roof", visible=False).code == 3
    assert "1, 2" in client.refused("layer", name="ground", visible=False).message
    assert client.refused("layer", name=1, visible=False, opacity=1.5).code == -32602
    assert client.call("status")["map"]["layers"] == layers


def test_an_infinite_map_has_cells_at_negative_coordinates(show_sample):
    client = show_sample(SAMPLES["infinite, small chunks"])
    assert client.call("status")["map"]["bounds"] == dict(x=-256, y=0, width=512, height=512)
    picks = pick_all(client, [(x, 40) for x in range(-56, 0, 16)])
    assert [(pick["col"], pick["inside"]) for pick in picks] == [(c, True) for c in range(-4, 0)]
    assert not picks[0]["tiles"] and any(pick["tiles"] for pick in picks)


def test_a_long_list_holds_up_no_other_client_and_is_whole(start, art_folder):
    many = Sample(objects(*(thing(id=id, x=id % 190, y=id % 140) for id in range(1, 30001))))
    daemon = start(many.write(art_folder / "many.tmx"))
    lister, other = daemon.connect(), daemon.client
    lister.send("objects")
    # If one turn of the event loop wrote the whole list, one answer at most would come first.
    answers = 0
    while not lister.has_input():
        other.call("stats")
        answers += 1
    listed = lister.reply()["result"]["objects"]
    assert answers >= 3
    assert sorted(each["id"] for each in listed) == list(range(1, 30001))
    assert other.batch([("objects", {})])[0]["objects"] == listed
