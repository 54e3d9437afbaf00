"""The built-in town."""

import collections
from pathlib import Path

import pytest
from PIL import ImageChops

from harness import assert_same_picture, random_map, until

# Where a step east and a step south go, in map pixels.
SQUARES = (48, 0), (0, 48)
DIAMONDS = (32, 16), (-32, 16)
STEPS = {"orthogonal": SQUARES, "diamond": DIAMONDS, "staggered": DIAMONDS, "slide": DIAMONDS}
TOWN_REACH = 26

every_layout = pytest.mark.parametrize("layout", STEPS)


def survey(client, layout):
    """The ground's properties, by cells east and south of where the camera starts."""
    bounds = client.call("demo", layout=layout)["bounds"]
    middle = client.call("pick", at={"x": bounds["x"] + bounds["width"] / 2,
                                     "y": bounds["y"] + bounds["height"] / 2})
    origin = client.call("locate", at={"col": middle["col"], "row": middle["row"]})
    east, south = STEPS[layout]
    span = range(-TOWN_REACH, TOWN_REACH + 1)
    sites = [(x, y) for x in span for y in span]
    picks = client.pipeline(
        ("pick", {"at": {"x": origin["map_x"] + x * east[0] + y * south[0],
                         "y": origin["map_y"] + x * east[1] + y * south[1]}}) for x, y in sites)
    return {site: pick["tiles"][-1]["properties"] for site, pick in zip(sites, picks)}


def of_kind(town, *kinds):
    return {site for site, properties in town.items() if properties["kind"] in kinds}


def reachable(start, sites):
    found, frontier = {start}, [start]
    while frontier:
        x, y = frontier.pop()
        new = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & sites - found
        found |= new
        frontier += new
    return found


@every_layout
def test_the_town_has_room_to_scroll_on_a_full_hd_screen(client, layout):
    town = client.call("demo", layout=layout)
    assert (town["layout"], town["warnings"]) == (layout, [])
    assert [layer["name"] for layer in town["layers"]] == ["ground", "bridges", "actors", "places"]
    assert town["bounds"]["width"] >= 2 * 1920 and town["bounds"]["height"] >= 2 * 1080


@every_layout
def test_no_background_shows_through_the_first_view(start, layout):
    client = start(size="1920x1080").client
    client.call("demo", layout=layout, keep_items=True)
    client.call("set", background="#000000")
    on_black = client.screenshot()
    client.call("set", background="#ffffff")
    assert_same_picture(client.screenshot(), on_black)


def test_the_sea_goes_on_past_the_edge_of_the_map(client):
    bounds = client.call("demo", layout="diamond")["bounds"]
    client.call("scroll-to", x=bounds["x"], y=bounds["y"] + bounds["height"] // 2 - 120)
    assert not client.call("pick", x=0, y=0)["inside"]
    assert client.call("pick", x=250, y=120)["inside"]
    picture = client.screenshot()
    assert picture.getpixel((0, 0)) == max(picture.crop((200, 80, 320, 160)).getcolors(9600))[1]


@every_layout
def test_every_daemon_draws_the_same_town(start, layout):
    clients = [start(size="800x480").client for _ in range(2)]
    for client in clients:
        client.call("demo", layout=layout)
    assert_same_picture(*(client.screenshot() for client in clients))


@pytest.mark.parametrize("layout", ["orthogonal", "staggered", "slide"])
def test_every_layout_has_the_same_plan(client, layout):
    assert survey(client, layout) == survey(client, "diamond")


@pytest.mark.parametrize("layout", ["staggered", "slide"])
def test_the_layouts_of_diamonds_look_the_same(start, layout):
    client = start(size="1280x720").client
    client.call("demo", layout="diamond", keep_items=True)
    expected = client.screenshot()
    town = client.call("demo", layout=layout, keep_items=True)
    client.call("center", at={"col": town["cols"] // 2, "row": town["rows"] // 2})
    assert_same_picture(client.screenshot(), expected)


def test_the_fountain_is_amid_water_roads_fields_trees_and_buildings(client):
    town = survey(client, "diamond")
    cells = collections.Counter(properties["kind"] for properties in town.values())
    assert town[0, 0]["kind"] == "fountain"
    assert all(cells[kind] > 100 for kind in ("water", "road", "field", "tree", "building")), cells


def test_water_trees_and_buildings_block_the_way_and_roads_do_not(client):
    town = survey(client, "diamond")
    blocked = {site for site, properties in town.items() if properties.get("blocked")}
    assert of_kind(town, "water", "tree", "building") <= blocked
    assert not of_kind(town, "road", "bridge", "pier", "paving") & blocked


def test_the_roads_are_one_network_and_only_by_the_bridges(client):
    town = survey(client, "diamond")
    roads, network = of_kind(town, "road"), of_kind(town, "road", "bridge", "pier")
    assert reachable(min(roads), network) == network
    assert reachable(min(roads), roads) != roads


@every_layout
def test_the_town_takes_under_two_mib(start, tmp_path, layout):
    tiny = random_map(cols=1, rows=1).write(tmp_path)
    client = start("--memory-limit", 2, tiny).client
    assert client.call("demo", layout=layout)["layout"] == layout


def test_a_town_that_does_not_fit_is_refused_and_changes_nothing(start, tmp_path):
    client = start("--memory-limit", 1, random_map(cols=1, rows=1).write(tmp_path)).client
    before = client.screenshot()
    assert client.refused("demo").code == 4
    assert_same_picture(client.screenshot(), before)


def hero_of(client):
    return client.call("items", id="hero")["items"][0]


def ids(client):
    return [item["id"] for item in client.call("items")["items"]]


@every_layout
def test_the_hero_can_reach_each_named_place_and_it_is_what_its_name_says(client, layout):
    client.call("demo", layout=layout)
    kinds = {}
    for place in client.call("objects")["objects"]:
        name = place["name"]
        client.call("route", to=name, **{"from": "hero"})
        pick = client.call("pick", at={"x": place["map_x"] + 1, "y": place["map_y"] - 2})
        kinds[name] = pick["tiles"][-1]["properties"]["kind"]
    assert kinds.items() >= {"Fountain": "fountain", "Bakery": "building", "Inn": "building",
                             "Town Hall": "building", "Windmill": "building",
                             "Bridge": "bridge"}.items()
    assert "Harbour" in kinds


@every_layout
def test_the_hero_starts_on_a_free_cell_and_leaves_the_camera_alone(client, layout):
    client.call("demo", layout=layout, keep_items=True)
    bare = client.screenshot()
    client.call("demo", layout=layout)
    hero = hero_of(client)
    assert (hero["layer"], hero["moving"]) == ("actors", False)
    assert client.call("pick", at="hero")["tiles"][-1]["properties"] == {"kind": "paving"}
    client.batch([("remove", dict(id=id)) for id in ("caption", "demo-*")])
    left, top, right, bottom = ImageChops.difference(client.screenshot(), bare).getbbox()
    assert 80 < left < right < 260 and 100 < top < bottom < 240 and right - left < 64


def test_keys_walk_the_hero_and_the_camera_follows(start):
    client = start(welcome=True).client
    before, camera = hero_of(client), client.camera()
    client.call("key", name="down", state="down")
    until(lambda: hero_of(client)["map_y"] > before["map_y"] + 4, "the hero to walk")
    client.call("key", name="down", state="up")
    client.call("wait")
    after = hero_of(client)
    assert client.camera() != camera
    assert client.camera() == pytest.approx((after["map_x"] - 160, after["map_y"] - 120), abs=1)


@pytest.mark.parametrize("width, height", [(320, 240), (800, 480)])
def test_the_caption_fits_the_screen_below_the_hero(start, width, height):
    client = start(size=f"{width}x{height}", welcome=True).client
    rect = client.call("items", id="caption")["items"][0]["rect"]
    assert 0 < rect["x"] < rect["x"] + rect["width"] < width
    assert hero_of(client)["map_y"] - client.camera()[1] < rect["y"] < height - rect["height"]


def test_the_caption_looks_like_any_panel(start):
    client = start(size="800x480", welcome=True).client
    caption, shown = client.call("items", id="caption")["items"][0], client.screenshot()
    client.call("remove", id="caption")
    client.call("panel", id="own", text=caption["text"], anchor="bottom", size=20, color="#ffffff",
                background="#202124e0")
    assert_same_picture(client.screenshot(), shown)


@pytest.mark.native
def test_no_font_is_opened_before_the_first_text(start, tmp_path):
    daemon = start(random_map(cols=1, rows=1).write(tmp_path))

    def has_fonts():
        daemon.client.call("wait")
        return "/fonts/" in Path(f"/proc/{daemon.pid}/maps").read_text()

    assert not has_fonts()
    daemon.client.call("panel", id="caption", text="Grüß Gott")
    assert has_fonts()


def test_a_demo_that_keeps_the_items_adds_none(client):
    client.call("marker", id="me", at="Bakery")
    client.call("demo", keep_items=True)
    assert ids(client) == ["me"]
    client.call("demo")
    assert ids(client) == ["hero", "caption", "demo-labels", "demo-zoom-in", "demo-zoom-out"]
