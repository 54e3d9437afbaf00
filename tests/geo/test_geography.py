"""Places, results and the camera in degrees, against the textbook's Web Mercator."""

import random
import subprocess

import numpy
import pytest

from harness import ROOT, Layer, Map, Tileset, assert_same_picture
from harness.pyramids import MAX_LATITUDE, to_degrees, to_pixels, write_globe

BAD_PARAMETER, NO_SUCH, NOT_NOW = -32602, 3, 5
BERLIN = dict(lat=52.516275, lon=13.377704)


def middle_of_red(picture):
    rows, columns = numpy.nonzero(numpy.asarray(picture) @ [1, -1, -1] > 200)
    return columns.mean() + 0.5, rows.mean() + 0.5


@pytest.mark.parametrize("side", [256, 512])
def test_picks_and_markers_are_within_a_pixel_at_every_level(start, tmp_path, side):
    client = start(write_globe(tmp_path, 22, side), "--set", "clamp=false", "--set",
                   "min_zoom=1e-9", size="120x90@1000").client
    dice = random.Random(side)
    corners = [dict(lat=-85.0511, lon=179.99999), dict(lat=85.0511, lon=-179.99999)]
    for level in [*range(23), 21.5, 25]:
        anywhere = dict(lat=dice.uniform(-85, 85), lon=dice.uniform(-180, 180))
        for place in corners[0], dice.choice([corners[1], anywhere, anywhere]):
            world = side * 2 ** level
            client.call("center", at=place, level=level)
            camera = client.call("scroll", dx=dice.randint(-30, 30), dy=dice.randint(-20, 20))
            assert camera["level"] == level
            left, top = camera["x"] * camera["zoom"], camera["y"] * camera["zoom"]
            x, y = numpy.subtract(to_pixels(**place, side=world), (left, top))
            marker = client.call("marker", id="here", at=place, color="#f00")
            assert (marker["lat"], marker["lon"]) == pytest.approx(tuple(place.values()), abs=1e-9)
            assert middle_of_red(client.screenshot()) == pytest.approx((x, y), abs=1)
            located = client.call("locate", at=place)
            assert (located["screen_x"], located["screen_y"]) == pytest.approx((x, y), abs=0.01)
            pick = client.call("pick", x=int(x), y=int(y))
            assert to_pixels(pick["lat"], pick["lon"], world) == pytest.approx(
                (left + int(x), top + int(y)), abs=0.3)
            assert pick["item"] == "here"
            assert pick["col"] == (round(left + int(x)) + 0.5) / camera["zoom"] // side
            assert to_pixels(camera["lat"], camera["lon"], world) == pytest.approx(
                (left + 60, top + 45), abs=0.3)


def test_the_camera_and_places_pass_32_bits_only_on_a_pyramid(start, tmp_path):
    client = start(write_globe(tmp_path, 30, 512)).client
    far = (512 << 30) - 400
    client.call("zoom", factor=1)
    assert client.call("scroll-to", x=far, y=far)["x"] == far
    assert client.call("scroll", dx=-5e9, dy=0)["x"] == far - 5e9
    assert client.call("locate", at=dict(x=far, y=0))["col"] == (1 << 30) - 1
    last = dict(col=(1 << 30) - 1, row=0)
    assert client.call("marker", id="a", at=last)["map_x"] == (512 << 30) - 256
    assert client.call("pick", at="a")["item"] == "a"
    route = client.call("route", to="a", id="way", **{"from": dict(x=far - 2000, y=0)})
    assert len(route["cells"]) == 5
    client.call("follow", id="a")
    assert client.call("locate", at="a")["visible"]
    client.call("demo", keep_camera=True, keep_items=True)
    assert client.call("wait")["done"]
    for method, params in [("scroll-to", dict(x=2e9, y=0)), ("scroll", dict(dx=0, dy=-2e9)),
                           ("locate", dict(at=dict(x=2e9, y=0))),
                           ("locate", dict(at=dict(col=3e9, row=0)))]:
        assert client.refused(method, **params).code == BAD_PARAMETER


@pytest.mark.parametrize("place, cause", [
    (dict(lat=-118.29, lon=36.57), "swapped"), (dict(lat=86, lon=0), "85.05"),
    (dict(lat=0, lon=180.5), "lon must be"), (dict(lat=1), "lat and lon")], ids=str)
def test_a_place_off_the_globe_is_refused_by_its_cause(globe, place, cause):
    error = globe.refused("marker", id="a", at=place)
    assert error.code == BAD_PARAMETER and cause in error.message
    assert globe.call("items")["items"] == []


def test_the_worlds_own_corners_are_on_it(globe):
    assert globe.call("locate", at=dict(lat=MAX_LATITUDE,
                                        lon=-180))["map_y"] == pytest.approx(0, abs=1e-3)
    assert globe.call("locate", at=dict(lat=-85.05113, lon=180))["map_y"] == 256 << 16


def test_degrees_and_levels_need_a_map_that_has_them(client, tmp_path):
    map = client.call("status")["map"]
    assert (map["levels"], map["geographic"], map["attribution"]) == (None, False, None)
    assert client.refused("center", at=BERLIN).code == NOT_NOW
    assert client.refused("center", at=dict(x=0, y=0), level=3).code == NOT_NOW
    assert client.refused("overlay", id="a", path=tmp_path).code == NOT_NOW
    assert "lat" not in client.call("pick", x=0, y=0)


@pytest.mark.parametrize("word", [
    "geo:-36.57,-118.29", "GEO: -36.57, -118.29 ", "geo:-36.57,-118.29,40;u=3",
    "geo:-36.57,-118.29?z=12"])
def test_the_cli_takes_a_geo_uri(start, tmp_path, word):
    found = start(write_globe(tmp_path)).ctl("--json", "locate", word).json
    assert (found["lat"], found["lon"]) == (-36.57, -118.29)


def test_events_have_degrees(globe):
    globe.call("wait")
    globe.call("subscribe", events=["tap", "arrive", "camera"])
    globe.call("center", at=BERLIN, level=16)
    assert globe.event("camera")["lat"] == pytest.approx(BERLIN["lat"], abs=1e-4)
    globe.batch([("touch", dict(phase=phase, x=160, y=120)) for phase in ("down", "up")])
    assert globe.event("tap")["lon"] == pytest.approx(BERLIN["lon"], abs=1e-4)
    globe.call("marker", id="bus", at=dict(lat=52, lon=13))
    globe.call("marker", id="bus", at=BERLIN, duration=20)
    assert globe.event("arrive")["lat"] == BERLIN["lat"]


def test_a_key_or_a_double_tap_settles_on_a_whole_level(globe):
    tap = [("touch", dict(phase=phase, x=99, y=99)) for phase in ("down", "up")]
    for start, calls, end in [(12.2, [("key", dict(name="+"))], 13),
                              (12.2, [("key", dict(name="-"))], 11), (9.8, tap * 2, 11),
                              (3, [("key", dict(name="+"))] * 2, 5)]:
        globe.call("center", at=BERLIN, level=start)
        globe.batch(calls)
        assert globe.call("wait")["zoom"] == 2 ** (end - 16)


def test_a_zoom_is_as_asked_however_far_out(globe):
    globe.call("set", min_zoom=1e-9)
    for factor in 0.3, 1.234e-3, 7.7e-7, 1e-9:
        assert globe.call("zoom", factor=factor)["zoom"] == factor
        assert globe.call("wait")["done"]


def test_fit_shows_all_the_items_that_match_with_their_labels(globe):
    for id, lat, lon in ("bus-1", 52.5, 13.3), ("bus-2", 52.51, 13.5), ("tram", 48, 2):
        globe.call("marker", id=id, at=dict(lat=lat, lon=lon), label="A long label")
    globe.call("panel", id="bus-times", text="", background="#00000000")
    globe.call("fit", match="bus-*", padding=10)
    left, _, right, _ = globe.screenshot().getchannel("B").point(lambda blue: blue < 250).getbbox()
    assert 9 <= left <= 14 and 306 <= right <= 311
    assert globe.refused("fit", match="train-*").code == NO_SUCH
    assert globe.refused("fit", match="bus-*", at="tram").code == BAD_PARAMETER


def test_items_and_the_camera_keep_their_places_from_one_geographic_map_to_another(globe, tmp_path):
    world = 256 << 16
    x, y = to_pixels(**BERLIN, side=world)
    (tmp_path / "a.json").write_text(f'{{"type":"Point","coordinates":[{BERLIN["lon"]},52.517]}}')
    globe.batch([("center", dict(at=BERLIN, level=16)), ("marker", dict(id="a", at=BERLIN)),
                 ("line", dict(id="b", points=["a", to_degrees(x + 90, y + 40, world)], dash=9)),
                 ("overlay", dict(id="c", path=tmp_path / "a.json"))])
    before = globe.screenshot()
    globe.call("load", path=write_globe(tmp_path, 19, 512, "deeper"), keep_camera=True,
               keep_items=True)
    assert_same_picture(globe.screenshot(), before)
    globe.call("line", id="b", z=1)
    assert globe.call("items", id="a")["items"][0]["lat"] == BERLIN["lat"]
    globe.call("line", id="b", z=0)
    assert_same_picture(globe.screenshot(), before)


def test_kept_items_that_are_beyond_the_reach_of_the_new_map_are_removed(start, tmp_path):
    client = start(write_globe(tmp_path, 1, 8, "small")).client
    (tmp_path / "empty.json").write_text("[]")
    client.batch([("marker", dict(id="far", at=dict(x=1e10, y=0))),
                  ("line", dict(id="long", points=["far", BERLIN])),
                  ("marker", dict(id="near", at=BERLIN)), ("panel", dict(id="sign", text="a")),
                  ("overlay", dict(id="empty", path=tmp_path / "empty.json"))])
    for path, kept in [(write_globe(tmp_path, 30, 512), {"near", "sign", "empty"}),
                       (Map([Layer([[1]])], [Tileset()]).write(tmp_path), {"sign", "empty"})]:
        client.call("load", path=path, keep_items=True)
        assert {item["id"] for item in client.call("items")["items"]} == kept


def test_a_world_that_is_too_large_to_fit_is_shown_at_the_least_zoom(start, tmp_path):
    client = start(write_globe(tmp_path, 30, 512), size="96x64@1000").client
    assert client.call("fit")["zoom"] == 1e-9
    assert client.screenshot().getcolors() == [(96 * 64, (255, 255, 255))]


def test_a_marker_cannot_stand_in_a_pyramid(globe):
    assert "float" in globe.refused("marker", id="a", at=BERLIN, layer="tiles").message
    assert globe.refused("set-tiles", layer="tiles", col=0, row=0, gids=[[0]]).code == BAD_PARAMETER


def test_a_tiled_map_of_32_million_pixels_fits(client, tmp_path):
    Map([Layer([[1]])], [Tileset()]).write(tmp_path)
    client.call("new", layout="orthogonal", cols=10**6, rows=10**6, tile_width=32, tile_height=32,
                tileset=next(tmp_path.glob("*.png")))
    client.call("set-tiles", layer="ground", col=0, row=0, gids=[[1]])
    assert client.call("fit")["zoom"] == 240 / 32e6
    assert client.call("pick", x=160, y=120)["col"] == pytest.approx(500000, abs=5000)
    client.call("set", min_zoom=1e-9)
    for factor in 240 / 32e6, 3e-7, 1e-9:
        assert client.call("zoom", factor=factor)["zoom"] == factor
        assert client.call("wait")["done"]


def test_the_vehicles_example_takes_plain_lines_and_mqtt_messages(start, tmp_path):
    daemon = start(write_globe(tmp_path))
    feed = (
        '\ufeffVan "7" 52.5 13.4\r\n\nowntracks/us/bus {"_type":"location","lat":-1.5,"lon":2}\n'
        'a {"Latitude":"3","lng":4}\nb {"_type":"lwt"}\nc nan 1\nd\n')
    done = subprocess.run([ROOT / "docs/examples/vehicles.py"], input=feed, capture_output=True,
                          encoding="utf-8", check=True)
    assert len(done.stderr.splitlines()) == 3
    assert daemon.ctl("-", input=done.stdout).returncode == 0
    items = daemon.client.call("items")["items"]
    assert [(item["label"], item["lat"], item["lon"]) for item in items] == [
        ('Van "7"', 52.5, 13.4), ("bus", -1.5, 2), ("a", 3, 4)]
