"""Routes along paths, through doors and between floors; and closures."""

import json
import math

import pytest

from harness import Layer, Map, Tileset, pyramids
from harness.plans import (Network, compare_routes, layers, line, rect, route, write_offices)


def xy(x, y, **more):
    return dict(x=x, y=y, **more)


def points(leg):
    return [(point["x"], point["y"]) for point in leg["points"]]


def vias(found):
    return [(leg["floor"], leg["via"] and leg["via"]["name"]) for leg in found["legs"]]


def refusal(client, start, goal, **options):
    return client.refused("route", **{"from": start}, to=goal, **options)


def floor(number, *rooms, **more):
    """One corridor, with stairs at its left end and a lift at its right."""
    return layers(
        Paths=[line("", (20, 50), (60, 50), (180, 50))],
        Portals=[line("Stair.A.Ground", (20, 50), (10, 50)),
                 line("Core", (190, 50), (180, 50), more='class="Elevator"')],
        Rooms=[rect(f"R{number}", 45, 10, 30, 30), *rooms],
        Doors=[line(f"R{number}", (60, 40), (60, 50))], **more)


TOWER = dict(Ground=floor(0), First=floor(1), Second=floor(2))
SQUARE = [line("North", (10, 10), (190, 10)), line("", (190.9, 10), (190.9, 90)),
          line("South", (10, 10), (10, 90), (190.9, 90))]


def test_routes_cost_what_an_independent_search_finds(start, tmp_path):
    client = start(write_offices(tmp_path)).client
    compare_routes(client, Network(sorted(tmp_path.glob("data-*"))), 60, tolerance=1e-6)


def test_a_route_between_floors_has_its_legs_length_and_time(site):
    client = site("metres_per_pixel = 0.5", **TOWER)
    found = route(client, "R0", "R2")
    assert found == dict(
        cells=[], length=120, metres=60, seconds=pytest.approx(60 / 1.3 + 20, abs=1e-4),
        object=client.call("objects", match="R2")["objects"][0]["id"], legs=[
            dict(floor="Ground", points=[xy(60, 40), xy(60, 50), xy(10, 50)], length=60,
                 via=dict(name="Stair.A", kind="stairs")),
            dict(floor="Second", points=[xy(10, 50), xy(60, 50), xy(60, 40)], length=60, via=None)])
    assert route(client, "R0", "R2", avoid=["Stairs"])["legs"][0]["via"] == \
        dict(name="Core", kind="lift")
    error = refusal(client, "R0", "R2", avoid=["stairs", "lift"])
    assert error.code == 5 and 'from "R0" on Ground to "R2" on Second' in error.message


def test_the_command_line_takes_kinds_with_commas_or_spaces(site, daemon):
    site(**TOWER)
    for words in ["stairs,ramp"], ["ramp", "stairs"]:
        assert vias(daemon.ctl("--json", "route", "R0", "R1", "--avoid", *words).json)[0] == \
            ("Ground", "Core")


@pytest.mark.parametrize("head, goal", [("", "First"), ("metres_per_pixel = 0.1", "Ground")])
def test_a_change_of_floor_costs_100_pixels_or_20_seconds(site, head, goal):
    """Upstairs is 120 pixels and a change away, and the other is 225 pixels."""
    toilets = 'class="room Toilets"'
    client = site(head, Ground=floor(0, rect("WC0", 170, 140, 20, 10, toilets)),
                  First=floor(1).replace('id="R1" x', f'{toilets} id="R1" x'))
    assert route(client, "R0", "toilets", nearest=True)["legs"][-1]["floor"] == goal
    assert refusal(client, "R0", "Pool", nearest=True).code == 3


def test_a_place_joins_the_network_at_the_nearest_point(plan):
    client = plan(layers(Paths=SQUARE))
    found = route(client, xy(50, 30), xy(70, 0))
    assert points(found["legs"][0]) == [(50, 30), (50, 10), (70, 10), (70, 0)]
    assert (found["length"], found["metres"], found["seconds"]) == (50, None, None)
    assert route(client, xy(50, 30), xy(70, 0), over="cells")["cells"]


def test_lines_are_joined_only_where_ends_or_corners_are_within_a_pixel(plan):
    for second, is_joined in [(((100.9, 10), (100, 90)), True), (((101.1, 10), (100, 90)), False),
                              (((50, 0), (100, 90)), False)]:
        client = plan(layers(Paths=[line("", (0, 10), (100, 10)), line("", *second)]))
        if is_joined:
            assert route(client, xy(0, 10), xy(100, 90))["length"] == pytest.approx(180.9, 0.001)
        else:
            assert refusal(client, xy(0, 10), xy(100, 90)).code == 5


def test_a_curved_path_is_followed(plan):
    client = plan(layers(Paths=['<path d="M20 90A80 80 0 0 1 180 90"/>']))
    assert route(client, xy(20, 90), xy(180, 90))["length"] == pytest.approx(80 * math.pi, 1e-4)


def test_of_several_doors_the_best_counts_and_each_floor_has_its_own(site):
    def with_doors(number):
        return floor(number, rect("WC", 80, 60, 80, 30),
                     Doors2=[line("WC", (90, 50), (90, 60)), line("WC", (150, 60), (150, 50))])

    client = site(Ground=with_doors(0), First=with_doors(1))
    assert points(route(client, "R0", "WC")["legs"][0])[-1] == (90, 60)
    assert points(route(client, "WC", xy(180, 50))["legs"][0])[0] == (150, 60)
    assert route(client, "R0", "WC@First")["legs"][-1]["floor"] == "First"


def test_a_closure_turns_routes_aside_and_outlasts_a_reload(plan):
    client = plan(layers(Paths=SQUARE, Rooms=[rect("Works", 90, 80, 20, 20)]))
    ends = xy(20, 10), xy(190.9, 20)
    assert route(client, *ends)["length"] == pytest.approx(180.9)
    ends = xy(10, 10), xy(190.9, 20)
    assert client.call("block", name="North") == dict(blocked=["North"])
    client.call("reload")
    assert route(client, *ends)["length"] == pytest.approx(330.9)
    assert client.call("block", name="Works") == dict(blocked=["North", "Works"])
    assert refusal(client, *ends).code == 5
    assert "closed" in refusal(client, ends[0], "Works").message
    assert route(client, "Works", ends[1])
    assert client.refused("block", name="Nowhere").code == 3
    assert client.call("block", name="North", on=False) == client.call("block") == \
        dict(blocked=["Works"])
    assert plan("").call("block") == dict(blocked=[])


def test_a_portal_is_closed_under_all_its_names(site):
    more = dict(Portals2=[line("Stair.A.Attic", (20, 50), (10, 51))])
    client = site(Ground=floor(0, **more), First=floor(1, **more))
    client.call("block", name="Stair.A")
    assert vias(route(client, "R0", "R1"))[0] == ("Ground", "Core")


@pytest.mark.parametrize("cost, expected", [(1.5, 190.9), (9, 330.9)])
@pytest.mark.parametrize("on_area", [False, True])
def test_a_walk_cost_weighs_on_a_path(plan, cost, expected, on_area):
    data = f'data-walk_cost="{cost}"'
    north = line("", (10, 10), (190, 10), more=data * (not on_area))
    client = plan(layers(Paths=[north, *SQUARE[1:]],
                         Rooms=[rect("Crowd", 50, 0, 50, 20, data * on_area)]))
    assert route(client, xy(10, 10), xy(190.9, 20))["length"] == pytest.approx(expected)


def test_a_drawn_route_shows_each_floors_own_leg(site):
    client = site(Ground=floor(0), First=floor(1), Second=floor(2))
    found = route(client, "R0", xy(150, 50, floor="Second"), id="way", color="#f00")
    client.call("line", id="way", width=3)
    legs = {leg["floor"]: leg["points"] for leg in found["legs"]}
    drawn = {}
    for name in TOWER:
        client.call("floor", name=name)
        drawn[name] = client.screenshot()
    client.call("remove", id="way")
    for name in TOWER:
        client.call("floor", name=name)
        if name in legs:
            client.call("line", id=name, points=legs[name], color="#f00", width=3)
        assert client.screenshot() == drawn[name], name


def test_a_marker_walks_to_another_floor_and_the_camera_follows(site):
    client = site(**TOWER)
    client.batch([("marker", dict(id="m", at="R0")), ("follow", dict(id="m")),
                  ("subscribe", dict(events=["floor", "arrive", "leave"]))])
    assert vias(client.call("walk", id="m", to="R1", speed=2000)) == \
        [("Ground", "Stair.A"), ("First", None)]
    assert client.event("leave")["object"]["floor"] == "Ground"
    assert client.event("floor")["floor"] == "First"
    arrived = client.event("arrive")
    assert (arrived["floor"], arrived["map_x"], arrived["map_y"]) == ("First", 60, 40)


def test_floors_without_paths_are_crossed_by_cells_and_doors(site):
    upstairs = layers(Collision=[line("", (100.5, 0), (100.5, 80))],
                      Rooms=[rect("Lab", 150, 0, 50, 40)], Doors=[rect("Lab", 170, 40, 1, 1)],
                      Portals=[rect("Stair.A", 10, 50, 1, 1)],
                      Doors2=[line("Gate", (100.5, 80), (100.5, 100))])
    client = site(Ground=floor(0), First=upstairs)
    found = route(client, "R0", "Lab")
    assert vias(found) == [("Ground", "Stair.A"), ("First", None)]
    assert [found["cells"][i] for i in (0, -1)] == [dict(col=10, row=50), dict(col=170, row=40)]
    assert found["legs"][1]["length"] == 30 + 160 + 40
    client.call("block", name="Gate")
    assert refusal(client, "R0", "Lab").code == 5
    assert "First has no lines" in refusal(client, "R0", "Lab", over="paths").message


def test_a_tiled_map_follows_its_paths_only_when_asked_or_in_a_site(client, tmp_path):
    path = Map([Layer([[1] * 9] * 9)], [Tileset()], properties=dict(metres_per_pixel=0.25)
               ).write(tmp_path)
    path.write_text(path.read_text().replace("</map>", '<objectgroup name="Paths"><object x="16" '
                    'y="16"><polyline points="0,0 30,40 60,0"/></object></objectgroup></map>'))
    ends = xy(16, 16), xy(76, 16)
    client.call("load", path=path)
    assert route(client, *ends)["metres"] == 16
    assert route(client, *ends, over="paths")["metres"] == 25
    (tmp_path / "one.site").write_text("[Only]\nmap = map.tmx")
    client.call("load", path=tmp_path / "one.site")
    assert route(client, *ends)["metres"] == 25


def test_on_a_geographic_map_an_overlay_is_the_network_in_true_metres(start, tmp_path):
    def feature(name, *positions):
        return dict(type="Feature", properties=dict(name=name),
                    geometry=dict(type="LineString", coordinates=positions))

    client = start(pyramids.write_globe(tmp_path)).client
    half_a_metre = 0.5 / 111195
    (tmp_path / "paths.json").write_text(json.dumps(dict(type="FeatureCollection", features=[
        feature("High Street", (10, 60), (10, 60.01)),
        feature("Lane", (10, 60.01 + half_a_metre), (10.02, 60.01)),
        feature("Apart", (10.02, 60.01 + 3 * half_a_metre), (10.03, 60.02))])))
    client.call("overlay", id="Paths", path=tmp_path / "paths.json")
    ends = dict(lat=60, lon=10), dict(lat=60.01, lon=10.02)
    found = route(client, *ends)
    assert found["metres"] == pytest.approx(111195 * (0.01 + 0.02 * math.cos(math.radians(60.01))),
                                            abs=1)
    assert found["legs"][0]["points"][-1]["lon"] == pytest.approx(10.02)
    assert refusal(client, ends[0], dict(lat=60.02, lon=10.03)).code == 5
    client.call("block", name="Lane")
    assert refusal(client, *ends).code == 5


def test_any_word_of_a_class_gives_a_portal_its_kind(site):
    body = layers(Paths=[line("", (0, 0), (50, 0))],
                  Portals=[rect("A", 49, 0, 2, 2, 'class="st0 stairs"')])
    found = route(site(Ground=body, First=body), xy(0, 0), xy(0, 0, floor="First"))
    assert found["legs"][0]["via"] == dict(name="A", kind="stairs")
