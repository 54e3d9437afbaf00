"""Other people's floor plans, compared with rsvg-convert and with a search of our own.

TILEPAN_PLANS names a folder of them, or else it is `plans` beside TILEPAN_MAPS. Ours come from:

    floorN.svg, data-floorN.svg   ucdavis/dss-wayfinding 92f8cec (University of California, Davis)
    home.svg                      ExperienceLovelace/ha-floorplan 56b9694
"""

import os
import re
from pathlib import Path

import pytest

from harness import assert_same_picture, view_of
from harness.plans import Network, compare_routes, look, rsvg_picture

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
