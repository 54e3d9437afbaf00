"""Markers, and what all items share: ids, order, expiry, limits."""

import numpy
import pytest
from PIL import Image
from harness.process import sleeps_through_a_second

from harness import Layer, Map, Tileset, assert_same_picture, random_map, request, until
from harness.samples import Sample, animated, sheet, tiles

RED, BLUE = (255, 0, 0), (0, 0, 255)
LAYOUTS = ["orthogonal", "diamond", "staggered", "slide", "hexagonal"]


def px(x, y):
    return dict(x=x, y=y)


def cell(col, row):
    return dict(col=col, row=row)


@pytest.fixture
def field(show):
    """A client that sees a map of 40x40 cells from its top left corner."""
    map = random_map(cols=40, rows=40)
    map.layers.append(Layer([[0] * 40] * 40, "actors"))
    client = show(map, size="320x240@500")
    client.call("scroll-to", x=0, y=0)
    return client


def ids(client, **params):
    return [item["id"] for item in client.call("items", **params)["items"]]


def area_of(client, color):
    return int((numpy.asarray(client.screenshot()) == color).all(axis=2).sum())


def test_a_marker_is_at_its_place_and_is_a_place(field):
    item = field.call("marker", id="me", at=cell(3, 4), color="#f00")
    assert (item["kind"], item["col"], item["row"]) == ("marker", 3, 4)
    assert field.screenshot().getpixel((112, 144)) == RED
    assert field.call("pick", x=112, y=144)["item"] == "me"
    assert field.call("pick", x=130, y=144)["item"] is None
    assert field.call("locate", at="me")["map_x"] == 112


def test_naming_it_again_changes_only_what_is_given(field):
    first = field.call("marker", id="me", at=cell(3, 4), color="#00f", size=30, label="A", z=2)
    assert field.call("marker", id="me", label="B") == dict(first, label="B")
    plain = dict(label=None, size=None)
    assert field.call("marker", id="me", **plain) == dict(first, **plain, label_rect=None)


def test_an_id_given_to_another_kind_replaces_the_item(field):
    field.call("marker", id="it", at=cell(3, 4))
    field.call("follow", id="it")
    field.call("marker", id="it", at=cell(30, 4), duration=60000)
    field.call("line", id="it", points=[cell(1, 1), cell(2, 2)])
    assert [item["kind"] for item in field.call("items")["items"]] == ["line"]
    assert field.call("wait", max=5000)["done"]


def test_an_item_that_replaces_one_of_another_kind_is_the_newer(field):
    field.call("marker", id="blue", at=px(50, 50))
    field.call("marker", id="red", at=px(50, 50), color="#f00")
    field.call("line", id="blue", points=[px(0, 50), px(99, 50)], color="#00f")
    assert ids(field) == ["red", "blue"]
    assert field.screenshot().getpixel((50, 50)) == BLUE


def test_higher_z_is_on_top_and_then_the_newer(field):
    def top():
        return field.screenshot().getpixel((50, 50)), field.call("pick", x=50, y=50)["item"]

    field.call("marker", id="red", at=px(50, 50), color="#f00")
    field.call("line", id="blue", points=[px(0, 50), px(99, 50)], color="#00f")
    assert top() == (BLUE, "blue")
    field.call("marker", id="red", z=1)
    assert top() == (RED, "red")


def test_a_floating_marker_keeps_its_size_and_a_standing_one_scales(field):
    areas = {}
    for layer in None, "actors":
        field.call("marker", id="me", at=cell(20, 20), color="#f00", size=40, layer=layer)
        for zoom in 1, 2:
            field.call("center", at="me", zoom=zoom)
            areas[layer, zoom] = area_of(field, RED)
    assert areas[None, 1] == areas[None, 2] == areas["actors", 1] == areas["actors", 2] / 4 > 0


def test_a_standing_marker_shows_from_far_away_and_hides_with_its_layer(field):
    field.call("marker", id="me", at=cell(20, 20), color="#f00", size=100, layer="actors")
    near = field.call("center", at="me") and area_of(field, RED)
    field.call("zoom", factor=0.2)
    assert area_of(field, RED) == pytest.approx(near / 25, rel=0.2)
    field.call("layer", name="actors", visible=False)
    assert area_of(field, RED) == 0
    assert field.call("pick", at="me")["item"] is None


def test_an_animated_marker_on_a_hidden_layer_lets_the_daemon_rest(start, art_folder):
    sample = Sample(sheet("solid.png", animated(0, (1, 5), (2, 5)))
                    + tiles(name="cast"))
    daemon = start(sample.write(art_folder / "sample.tmx"))
    client = daemon.client
    client.call("marker", id="m", at=cell(2, 2), gid=17, layer="cast")
    client.call("layer", name="cast", visible=False)
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=5)
    client.call("layer", name="cast", visible=True)
    first = client.screenshot()
    until(lambda: client.screenshot() != first, "the marker to play again")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_hero_passes_behind_a_tree_and_in_front_of_it(show, layout):
    trees = [[9 if (col, row) == (4, 4) else 0 for col in range(9)] for row in range(9)]
    sets = [Tileset(32, 32), Tileset(200, 200, name="trees", offset=(-84, 84))]
    client = show(Map([Layer([[1] * 9] * 9), Layer(trees, "actors")], sets, layout))
    client.call("center", at=cell(4, 4))
    tree = client.call("locate", at=cell(4, 4))
    for col, row in (4, 3), (4, 5), (3, 3), (5, 5), (4, 2), (4, 6):
        hero = client.call("marker", id="hero", at=cell(col, row), layer="actors", color="#f00")
        assert (area_of(client, RED) > 0) == (hero["map_y"] > tree["map_y"]), (col, row)


@pytest.mark.parametrize("orientation, order, far_tree", [
    ("orthogonal", "topdown", (200, 130)),
    ("orthogonal", "index", (200, 130)),
    ("isometric", "topdown", (130, 40)),
])
def test_a_hero_passes_a_tile_object_whatever_else_is_painted_with_it(start, tmp_path, orientation,
                                                                      order, far_tree):
    Image.new("RGB", (32, 32), "#0f0").save(tmp_path / "tree.png")
    trees = (f'<object id="{id}" gid="1" x="{x}" y="{y}" width="32" height="32"/>'
             for id, (x, y) in enumerate([far_tree, (50, 100)], 1))
    (tmp_path / "wood.tmx").write_text(f"""
        <map orientation="{orientation}" width="9" height="9" tilewidth="32" tileheight="32">
        <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tree.png"/></tileset>
        <objectgroup name="trees" draworder="{order}">{"".join(trees)}</objectgroup></map>""")
    client = start(tmp_path / "wood.tmx", size="320x320@500").client
    tree = client.call("locate", at=dict(object=2))
    client.call("marker", id="hero", at=cell(8, 8), layer="trees", color="#f00")
    whole = area_of(client, RED)
    for below, seen in (0, 0), (17, whole):
        client.call("marker", id="hero", at=px(tree["map_x"], tree["map_y"] + below))
        assert area_of(client, RED) == seen
        client.call("redraw")
        assert area_of(client, RED) == seen


def test_of_two_standing_markers_the_lower_is_in_front_whatever_their_age(field):
    field.call("marker", id="low", at=px(50, 52), layer="ground", color="#f00", size=30)
    field.call("marker", id="high", at=px(50, 48), layer="ground", color="#00f", size=30)
    assert field.screenshot().getpixel((50, 50)) == RED
    assert field.call("pick", x=50, y=50)["item"] == "low"


def test_a_move_goes_straight_and_ends_with_arrive(field):
    field.call("subscribe", events=["arrive"])
    field.call("marker", id="bus", at=px(0, 0))
    seen = [field.call("marker", id="bus", at=px(300, 150), duration=150)]
    assert seen[0]["moving"]
    while seen[-1]["moving"]:
        seen += field.call("items")["items"]
    xs = [item["map_x"] for item in seen]
    assert xs == sorted(xs) and (xs[0], xs[-1]) == (0, 300)
    assert all(item["map_y"] == pytest.approx(item["map_x"] / 2, abs=0.001) for item in seen)
    assert field.event("arrive")["id"] == "bus"


@pytest.mark.parametrize("method, params", [("marker", dict(at=px(5, 5))), ("remove", {})])
def test_a_wait_for_a_marker_is_cut_short_by_another_move_or_its_end(daemon, method, params):
    client = daemon.client
    client.call("marker", id="bus", at=px(0, 0))
    client.call("marker", id="bus", at=px(300, 0), duration=600000)
    assert client.call("wait")["done"]
    client.write([request("stats"), request("subscribe", events=["key"]),
                  request("key", name="x"), request("wait", 1, id="bus")])
    client.event("key")
    with daemon.connect() as other:
        other.call(method, id="bus", **params)
    assert client.reply()[0]["result"]["done"] is False


def test_a_moved_marker_costs_only_its_own_pixels(field):
    field.call("marker", id="bus", at=px(100, 100))
    field.call("wait")
    field.call("stats", reset=True)
    field.call("marker", id="bus", at=px(102, 100))
    field.call("wait")
    assert 0 < field.call("stats")["pixels_drawn"] <= 20 * 18


def test_the_camera_follows_a_marker_until_told_to_stop(field):
    def on_screen():
        place = field.call("locate", at="hero")
        return place["screen_x"], place["screen_y"]

    field.call("marker", id="hero", at=cell(20, 20))
    field.call("follow", id="hero")
    assert on_screen() == (160, 120)
    field.call("scroll", dx=100, dy=0)
    field.call("marker", id="hero", at=cell(30, 25), duration=30)
    assert field.call("wait", id="hero")["done"]
    assert on_screen() == (160, 120)
    field.call("follow")
    field.call("marker", id="hero", at=cell(31, 25))
    assert on_screen() == (192, 120)


def test_the_keys_that_zoom_keep_a_followed_marker_in_a_corner_in_view(field):
    field.call("marker", id="hero", at=cell(0, 0))
    field.call("follow", id="hero")
    field.call("key", name="equal")
    assert field.call("wait")["zoom"] == 2
    assert field.call("locate", at="hero")["visible"]


def test_keys_move_a_steered_marker_and_not_the_camera(field):
    field.call("marker", id="hero", at=cell(3, 3))
    field.call("steer", id="hero", speed=20)
    field.call("key", name="right")
    hero = field.call("locate", at="hero")
    assert hero["map_x"] >= 112 + 32 and hero["map_y"] == 112 and field.camera() == (0, 0)
    field.call("steer")
    field.call("key", name="right")
    assert field.call("locate", at="hero")["map_x"] == hero["map_x"] and field.camera()[0] > 0


def test_each_cell_that_the_steered_marker_comes_onto_is_told(field):
    field.call("subscribe", events=["step"])
    for id in "other", "hero":
        field.call("marker", id=id, at=cell(3, 3))
    field.call("steer", id="hero")
    for id in "other", "hero":
        field.call("walk", id=id, to=cell(7, 3), speed=10000)
    for col in range(4, 8):
        step = field.event("step")
        assert (step["id"], step["col"], step["row"]) == ("hero", col, 3)
        assert step["tiles"] == field.call("pick", at=cell(col, 3))["tiles"]


def test_a_marker_enters_and_leaves_named_objects_however_fast(start, tmp_path):
    path = random_map().write(tmp_path)
    path.write_text(path.read_text().replace("</map>", """<objectgroup name="rooms">
        <object id="1" name="Hall" x="100" y="0" width="50" height="200"/>
        <object id="2" x="0" y="0" width="200" height="200"/>
        <object id="3" name="Shop" x="300" y="0" width="50" height="200"/></objectgroup></map>"""))
    client = start(path).client
    client.call("subscribe", events=["enter", "leave", "arrive"])
    client.call("marker", id="me", at=px(10, 50))
    client.call("marker", id="me", at=px(320, 50), duration=1)
    events = [client.event() for _ in range(4)]
    client.call("marker", id="me", at=px(10, 50))
    client.call("marker", id="me", at=px(120, 50))
    events += [client.event() for _ in range(2)]
    assert [(event["method"], event["params"].get("object", {}).get("name"))
            for event in events] == [("enter", "Hall"), ("leave", "Hall"), ("enter", "Shop"),
                                     ("arrive", None), ("leave", "Shop"), ("enter", "Hall")]
    assert {event["params"]["id"] for event in events} == {"me"}


def test_an_item_that_is_listed_no_more_is_in_no_screenshot(show):
    client = show(random_map(), size="320x240@10")
    bare = client.screenshot()
    client.call("marker", id="brief", at=cell(10, 10), ttl=250)
    until(lambda: not ids(client), "the marker to go")
    assert_same_picture(client.screenshot(), bare)


def test_items_go_when_their_time_is_up_and_a_change_starts_it_again(field):
    bare = field.screenshot()
    field.pipeline([("marker", dict(id=f"m{i}", at=px(i, 99), ttl=[5 + i % 40, 10**7][i % 3 == 0]))
                    for i in range(300)])
    field.call("blank", on=True)
    until(lambda: ids(field) == [f"m{i}" for i in range(0, 300, 3)], "the brief ones to go")
    field.call("blank", on=False)
    field.pipeline([("marker", dict(id=f"m{i}", ttl=1)) for i in range(0, 300, 3)])
    until(lambda: not ids(field), "the rest to go")
    assert_same_picture(field.screenshot(), bare)


def test_remove_and_items_take_globs(field):
    for id in "bus-1", "bus-2", "tram", "a[1]":
        field.call("marker", id=id, at=cell(1, 1))
    assert ids(field, id="bus-*") == ["bus-1", "bus-2"] and ids(field, id="a[1]") == ["a[1]"]
    for id, count in ("bus-?", 2), ("bus-1", 0), ("a[1]", 1):
        assert field.call("remove", id=id)["removed"] == count
    assert ids(field) == ["tram"]


def test_a_load_removes_items_unless_they_are_kept(field, tmp_path):
    path = random_map(cols=40, rows=40, seed=2).write(tmp_path / "next")
    field.call("marker", id="me", at=cell(3, 3), gid=2, layer="ground")
    field.call("load", path=path, keep_items=True, keep_camera=True)
    assert field.call("items")["items"][0]["layer"] == "ground"
    assert field.screenshot().getpixel((96, 96)) == random_map().tilesets[0].tile(1).getpixel(
        (0, 0))[:3]
    field.call("load", path=path)
    assert ids(field) == []


def test_fit_shows_all_of_a_line(field):
    field.call("line", id="way", points=[cell(10, 10), cell(30, 14)])
    assert field.call("fit", at="way")["zoom"] == 0.5


@pytest.mark.parametrize("params, code, cause", [
    (dict(at="Nowhere", color="#0f0"), 3, "Nowhere"),
    (dict(at=cell(9, 9), image="/no/such.png"), 1, "/no/such.png"),
    (dict(at=cell(9, 9), gid=999), -32602, "999"),
    (dict(at=cell(9, 9), layer="roof"), 3, "roof"),
    (dict(at=cell(9, 9), gid=1, image="/a.png"), -32602, "either image or gid"),
    (dict(at=cell(9, 9), label="x" * 4097), 4, "label"),
    (dict(at="sign"), -32602, "panel"),
    (dict(id="new"), -32602, "at is missing"),
    (dict(id="", at=cell(9, 9)), -32602, "id"),
])
def test_a_refused_marker_names_the_cause_and_changes_nothing(field, params, code, cause):
    field.call("marker", id="me", at=cell(3, 3))
    field.call("panel", id="sign", text="")
    before = field.call("items"), field.screenshot()
    error = field.refused("marker", **{"id": "me", **params})
    assert error.code == code and cause in error.message
    assert (field.call("items"), field.screenshot()) == before


@pytest.mark.parametrize("method", ["follow", "steer", "wait"])
def test_only_a_marker_can_be_followed_steered_or_waited_for(field, method):
    field.call("line", id="fence", points=[cell(1, 1), cell(2, 2)])
    assert field.refused(method, id="nobody").code == 3
    assert "not a marker" in field.refused(method, id="fence").message


@pytest.mark.native
def test_there_can_be_65536_items_and_no_more(field):
    for first in range(0, 65536, 4096):
        field.write([request("marker", id=f"m{i}", at=px(1000 + i % 256, 1000 + i // 256))
                     for i in range(first, first + 4096)])
    assert field.refused("marker", id="more", at=cell(1, 1)).code == 4
    assert field.call("marker", id="m7", at=cell(1, 1), size=9)["size"] == 9
    assert ids(field, id="*7") == [f"m{i}" for i in range(7, 65536, 10)]
    assert field.call("remove", id="*")["removed"] == 65536
