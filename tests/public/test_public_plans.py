"""Other people's floor plans, compared with rsvg-convert and with a search of our own.

TILEPAN_PLANS names a folder of them, or else it is `plans` beside TILEPAN_MAPS. Ours come from:

    floorN.svg, data-floorN.svg   ucdavis/dss-wayfinding 92f8cec (University of California, Davis)
    home.svg                      ExperienceLovelace/ha-floorplan 56b9694
"""

import os
import re
from pathlib import Path

import pytest

from harness import assert_same_picture, until, view_of
from harness.plans import Network, compare_routes, look, rsvg_picture
from harness.wayfinder import Visitor, Wayfinder, await_start

FOLDER = Path(os.environ.get("TILEPAN_PLANS")
              or Path(os.environ["TILEPAN_MAPS"]).with_name("plans"))
PICTURES = sorted(path for path in FOLDER.glob("*.svg") if not path.name.startswith("data-"))
SCREEN = 1920, 1080


def with_patterns_near(path, folder):
    """Moves the hatching by whole periods.

    With its origin 10,000 units away, rsvg-convert leaves it out at zoom 4, and fails at zoom 8.
    """
    def moved(match):
        period = 57.6 * 0.32
        return f"{match[1]}{float(match[2]) % period} {float(match[3]) % period})"

    copy = folder / path.name
    copy.write_text(re.sub(r'(patternTransform="matrix\(0.32 0 0 -0.32 )(\S+) (\S+)\)', moved,
                           path.read_text()))
    return copy


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.name)
def test_a_plan_is_drawn_as_rsvg_convert_draws_it(start, tmp_path, path):
    client = start(path, size="%dx%d" % SCREEN).client
    for zoom in 1, 4, 8:
        picture = rsvg_picture(with_patterns_near(path, tmp_path), "--zoom", zoom)
        for y in range(0, picture.height, SCREEN[1]):
            for x in range(0, picture.width, SCREEN[0]):
                assert_same_picture(look(client, zoom, x, y),
                                    view_of(picture, x, y, SCREEN, "#ffffff"), 48,
                                    f"at zoom {zoom}", share=0.997)


def test_routes_on_the_campus_are_the_cheapest(start):
    network = Network(sorted(FOLDER.glob("data-floor[012].svg")))
    compare_routes(start(FOLDER / "campus.site").client, network, 500, tolerance=0.03)


def test_each_rooms_place_picks_that_room(start):
    client = start(FOLDER / "campus.site").client
    rooms = [each for each in client.call("objects")["objects"] if each["layer"] == "Rooms"]
    assert len(rooms) == sum(path.read_text().count("<a ")
                             for path in FOLDER.glob("data-floor[012].svg"))
    for room, pick in zip(rooms, client.pipeline([("pick", dict(at=room["name"]))
                                                  for room in rooms])):
        assert pick["floor"] == room["floor"]
        assert room["id"] in [each["id"] for each in pick["objects"]], room["name"]


def test_a_visitor_finds_a_step_free_route_on_the_campus(start, tmp_path):
    daemon = start(FOLDER / "campus.site", size="1280x720")
    doors = {each["name"]: each["floor"] for each in daemon.client.call("objects")["objects"]
             if each["layer"] == "Doors"}
    rooms = {floor: sorted(name for name in doors if doors[name] == floor and name[1:].isdigit())
             for floor in daemon.client.call("floor")["floors"]}
    (ground, [here, *_]), _, (top, goals) = rooms.items()
    (tmp_path / "wayfinder.conf").write_text(f"map = {FOLDER}/campus.site\nhere = {here}\n")
    (tmp_path / "destinations.csv").write_text("room;name;name fr\n" + "".join(
        f"{room};Office {room};Bureau {room}\n" for room in goals))
    with Wayfinder(daemon, tmp_path) as wayfinder:
        visitor = Visitor(daemon.client)
        visitor.search(goals[5].lower())
        visitor.choose(*visitor.rows())
        visitor.sees("card-name", goals[5])
        visitor.press("step-free")
        visitor.sees("leg:0", "Take the lift")
        visitor.press("leg:1")
        until(lambda: visitor.floor() == top)
        visitor.press("language:fr")
        visitor.sees("card-name", "Bureau")
        daemon.client.call("set", idle_after=1)
        await_start(visitor, "Directory", ground)
        assert ", row" not in wayfinder.log
