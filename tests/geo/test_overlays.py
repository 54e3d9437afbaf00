"""GeoJSON and GPX files: what is drawn, what is picked, and what is refused."""

import json
import random
import re

import numpy
import pytest
from PIL import Image, ImageDraw

from harness import assert_same_picture
from harness.pyramids import to_degrees, to_pixels, write_globe

WORLD = 256 << 16
LEFT, TOP = 9000000, 5500000
WHITE, RED, GREEN, BLUE = (255, 255, 255), (255, 0, 0), (0, 128, 0), (0, 0, 255)
UNREADABLE, INVALID, NO_SUCH, OVER_LIMIT, BAD_PARAMETER = 1, 2, 3, 4, -32602


def at(x, y):
    """The position of a screen pixel's corner."""
    place = to_degrees(LEFT + x, TOP + y, WORLD)
    return [place["lon"], place["lat"]]


def ring(x0, y0, x1, y1):
    return [at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1), at(x0, y0)]


def feature(type, coordinates, **properties):
    return dict(type="Feature", geometry=dict(type=type, coordinates=coordinates),
                properties={name.replace("_", "-"): value for name, value in properties.items()})


def collection(*features):
    return dict(type="FeatureCollection", features=features)


PARK = collection(
    feature("Polygon", [ring(10, 10, 200, 200), ring(40, 40, 170, 170), ring(20, 180, 30, 190)],
            name="Park", fill="#f00", fill_opacity=1, stroke="00f", stroke_width=4, open=True),
    feature("LineString", [at(0, 220) + [12.5], at(300, 220) + [14]], title="Path", stroke="green",
            stroke_width="6"),
    feature("Point", at(20, 100), NAME="Kiosk", marker_color="#00f"))


@pytest.fixture
def draw(globe, tmp_path):
    """draw(content) shows it as an overlay: bytes, text or JSON."""
    def draw(content, id="a", call=globe.call, **params):
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        (tmp_path / id).write_bytes(text if isinstance(text, bytes) else text.encode())
        return call("overlay", id=id, path=tmp_path / id, **params)

    globe.batch([("zoom", dict(factor=1)), ("scroll-to", dict(x=LEFT, y=TOP))])
    return draw


def names_at(client, x, y):
    return [each["name"] for each in client.call("pick", x=x, y=y)["objects"]]


def test_points_lines_and_polygons_with_holes_have_their_own_styles(globe, draw):
    item = draw(PARK)
    assert (item["kind"], item["feature_count"], item["warnings"]) == ("overlay", 3, [])
    expected = Image.new("RGB", (320, 240), WHITE)
    pen = ImageDraw.Draw(expected)
    pen.rectangle((8, 8, 201, 201), RED, BLUE, 4)
    pen.rectangle((38, 38, 171, 171), WHITE, BLUE, 4)
    pen.rectangle((18, 178, 31, 191), WHITE, BLUE, 4)
    pen.rectangle((0, 217, 301, 222), GREEN)
    pen.ellipse((11, 91, 28, 108), WHITE)
    pen.ellipse((14, 94, 25, 105), BLUE)
    assert_same_picture(globe.screenshot(), expected, 2, share=0.997)


def test_opacities_and_the_usual_style(globe, draw):
    draw(collection(feature("Polygon", [ring(0, 0, 50, 50)], fill="#000"),
                    feature("Polygon", [ring(60, 0, 110, 50)]),
                    feature("LineString", [at(0, 90), at(99, 90)], stroke_opacity=0.5),
                    feature("Point", at(200, 90), marker_color="mud")), color="#f00", width=10)
    picture = globe.screenshot()
    assert [picture.getpixel(pixel) for pixel in ((25, 25), (85, 25), (50, 86), (200, 90))] == [
        (102, 102, 102), (255, 191, 191), (255, 127, 127), RED]
    assert "cannot be read" in globe.call("items")["items"][0]["warnings"][0]
    assert draw(PARK)["width"] == 10


def test_features_are_objects_for_picks_lists_and_places(globe, draw):
    draw(PARK)
    draw(feature("Point", at(100, 100), name=7), "b")
    for pixel, names in [((20, 100), ["Kiosk", "Park"]), ((20, 20), ["Park"]), ((60, 60), []),
                         ((150, 221), ["Path"]), ((100, 100), ["7"])]:
        assert names_at(globe, *pixel) == names
    assert [globe.call("pick", x=x, y=x)["item"] for x in (20, 60)] == ["a", None]
    listed = globe.call("objects")["objects"]
    assert [(each["id"], each["layer"], each["shape"]) for each in listed] == [
        (1, "a", "polygon"), (2, "a", "polyline"), (3, "a", "point"), (4, "b", "point")]
    assert listed[0]["properties"] == PARK["features"][0]["properties"]
    assert [listed[2]["lon"], listed[2]["lat"]] == pytest.approx(at(20, 100), abs=1e-9)
    assert globe.call("objects", match="p*")["objects"] == listed[:2]
    for each in listed:
        for place in each["name"], dict(object=each["id"]):
            assert each in globe.call("pick", at=place)["objects"]
    globe.call("area", id="shade", points=["Park"], color="#0f0")
    assert [globe.screenshot().getpixel((x, x)) for x in (20, 60)] == [(0, 255, 0), WHITE]
    assert globe.call("fit", at="Park")["zoom"] == pytest.approx(240 / 190)
    draw(PARK, "b")
    error = globe.refused("center", at="Kiosk")
    assert error.code == BAD_PARAMETER and set(re.findall(r"\d", error.message)) == {"2", "3", "6"}
    globe.call("remove", id="?")
    assert globe.refused("center", at="Kiosk").code == NO_SUCH
    assert globe.call("objects")["objects"] == []


def test_null_geometries_and_collections(globe, draw):
    lines = [[at(0, 50), at(40, 50)], [at(80, 50), at(99, 50)]]
    polygons = [[ring(0, 80, 20, 99)], [ring(60, 80, 99, 99)[:-1]]]
    inner = [dict(type="MultiLineString", coordinates=lines),
             dict(type="MultiPolygon", coordinates=polygons)]
    parts = [dict(type="MultiPoint", coordinates=[at(10, 10), at(30, 10)]),
             dict(type="GeometryCollection", geometries=inner)]
    item = draw(collection(dict(type="Feature", geometry=None, properties=dict(name="Lost")),
                           feature("Point", []), feature("Polygon", [[at(1, 1), at(2, 2)]]),
                           dict(type="Feature", properties=dict(name="All"),
                                geometry=dict(type="GeometryCollection", geometries=parts))))
    assert (item["feature_count"], len(item["warnings"])) == (1, 2)
    assert [bool(names_at(globe, x, y)) for y in (10, 50, 90) for x in (10, 50, 90)] == [
        True, False, False, True, False, True, True, False, True]
    assert draw(collection())["warnings"] == ["it has nothing to draw"]
    assert globe.screenshot().getcolors() == [(320 * 240, WHITE)]


SAVED = {
    "a BOM and CRLF":
    lambda: "\ufeff\r\n" + json.dumps(PARK, indent=2).replace("\n", "\r\n"),
    "the type last":
    lambda: json.dumps({"name": '"features":[', **PARK}, sort_keys=True),
    "a crs":
    lambda: json.dumps({"crs": dict(properties=dict(name="urn:ogc:def:crs:OGC:1.3:CRS84")), **PARK}
                       ),
    "a feature a line":
    lambda: "".join(f"\x1e{json.dumps(each)}\n" for each in PARK["features"]),
    "a bare list":
    lambda: json.dumps(PARK["features"]),
    "lower case":
    lambda: re.sub(r'"type": "\w+"', lambda found: found[0].lower(), json.dumps(PARK)), }


@pytest.mark.parametrize("form", SAVED)
def test_geojson_as_people_save_it(globe, draw, form):
    clean = draw(PARK), globe.screenshot()
    assert (draw(SAVED[form]()), globe.screenshot()) == clean


def gpx_points(element, *pixels):
    return "".join(
        '<{} lon="{!r}" lat=" {!r}"><name>no</name></{}>'.format(element, *at(*pixel), element)
        for pixel in pixels)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_gpx_has_waypoints_routes_and_tracks(globe, draw, encoding):
    text = f"""<?xml version="1.0" encoding="{encoding.removesuffix('-sig')}"?>
        <gpx xmlns="http://www.topografix.com/GPX/1/1"><metadata><name>File</name></metadata>
        <wpt lon="{at(9, 9)[0]}" lat="{at(9, 9)[1]}">
        <ele>12.5</ele><name> Café &amp; hut </name></wpt>
        <rte><name><![CDATA[<Up>]]></name>{gpx_points("rtept", (0, 50), (99, 50))}</rte>
        <trk><name>Down</name><extensions><a><name>no</name></a></extensions>
        <trkseg>{gpx_points("trkpt", (0, 90), (40, 90))}</trkseg><trkseg/>
        <trkseg>{gpx_points("trkpt", (80, 90), (99, 90))}</trkseg></trk></gpx>"""
    assert draw(text.encode(encoding))["feature_count"] == 3
    listed = globe.call("objects")["objects"]
    assert [(each["name"], each["class"]) for each in listed] == [
        ("Café & hut", "waypoint"), ("<Up>", "route"), ("Down", "track")]
    assert listed[0]["properties"]["ele"] == 12.5
    assert [names_at(globe, x, 90) for x in (20, 60, 90)] == [["Down"], [], ["Down"]]
    assert globe.screenshot().getpixel((50, 50)) == (0x1a, 0x73, 0xe8)


def drawn_at(client, lat, *lons):
    return [bool(client.call("pick", at=dict(lat=lat, lon=lon))["objects"]) for lon in lons]


def test_what_crosses_the_antimeridian_goes_the_short_way(globe, draw):
    def box(west, east, half=10):
        return [[west, -half], [east, -half], [east, half], [west, half], [west, -half]]

    for content in (feature("LineString", [[170, 0], [-170, 0]]),
                    feature("LineString", [[170, 0], [190, 0]]),
                    feature("Polygon", [box(-170, 170)]),
                    '<gpx><rte><rtept lat="0" lon="170"/><rtept lat="0" lon="-170"/></rte></gpx>'):
        draw(content)
        assert drawn_at(globe, 0, 175, -175, 0, 160, -160) == [True, True, False, False, False]
    with_hole = feature("Polygon", [box(170, -170), box(-178, -174, 2)])
    assert "antimeridian" in draw(with_hole)["warnings"][0]
    assert drawn_at(globe, 0, 175, -176, -172) == [True, False, True]
    assert "85.05" in draw(feature("Polygon", [box(-180, 180, 90), box(150, 160)]))["warnings"][0]
    assert drawn_at(globe, 0, 0, 155, 179) == [True, False, True]


def test_what_is_merely_wide_is_drawn_as_it_is_written(globe, draw):
    def box(side, half):
        return [[-side, -half], [side, -half], [side, half], [-side, half]]

    for content in feature("Polygon", [box(170, 60)]), feature("LineString", [[-150, 0], [150, 0]]):
        assert draw(content)["warnings"] == []
        assert drawn_at(globe, 0, 0, 175) == [True, False]
    draw(feature("Polygon", [box(179.9, 80), box(5, 5)]))
    assert drawn_at(globe, 0, 0, 90) == [False, True]


@pytest.mark.native
def test_one_long_line_takes_little_more_memory_than_its_points(start, tmp_path):
    client = start(write_globe(tmp_path, name="small"), "--memory-limit", "32").client
    points = [[i / 1e5, i % 7 / 1e4] for i in range(300000)]
    (tmp_path / "a").write_text(json.dumps(feature("LineString", points, id=(1 << 64) - 1)))
    client.call("overlay", id="a", path=tmp_path / "a")
    assert client.call("objects")["objects"][0]["properties"]["id"] == pytest.approx(2 ** 64)


def test_fills_that_cover_the_view_are_blended_in_their_order(globe, draw):
    all = [ring(-999, -999, 999, 999)]
    draw(collection(feature("Polygon", all, fill="#f00", fill_opacity=1),
                    feature("Point", at(100, 100), marker_color="#00f"),
                    feature("Polygon", all, fill="#000", fill_opacity=0.2)))
    assert [globe.screenshot().getpixel((x, 100)) for x in (9, 100, 120)] == [
        (204, 0, 0), (0, 0, 204), (204, 0, 0)]


BAD = {
    "projected": (feature("Point", [1489200.1, 6894018.5]), INVALID, ":1: .*projected.*ogr2ogr"),
    "a projected crs": ({**PARK, "crs":
                         dict(properties=dict(name="EPSG:27700"))}, INVALID, "27700.*projected"),
    "swapped": (feature("Point", [36.57, -118.29]), INVALID, "swapped"),
    "too shallow": (feature("Polygon", ring(0, 0, 9,
                                            9)), INVALID, r"Polygon must be \[\[\[longitude"),
    "too deep": (feature("LineString", [ring(0, 0, 9, 9)]), INVALID, "LineString must be"),
    "text for a number": (feature("Point", ["13", "52"]), INVALID, "Point must be"),
    "TopoJSON": (dict(type="Topology"), INVALID, "Topology"),
    "other JSON": (dict(a=1), INVALID, "not GeoJSON"),
    "cut off": (json.dumps(PARK)[:-40], INVALID, "ends too soon"),
    "cut after a feature": (json.dumps(PARK)[:-2], INVALID, "ends too soon"),
    "a comma too many":
    (json.dumps(PARK, indent=1).replace("12.5", "12.5,"), INVALID, r":\d\d+: not valid JSON"),
    "Latin-1": (json.dumps(PARK).replace("Park", "Café").encode("latin-1"), INVALID, "0xe9.*UTF-8"),
    "UTF-16": (json.dumps(PARK).encode("utf-16"), INVALID, "UTF-16"),
    "empty": ("", INVALID, "neither GeoJSON nor GPX"),
    "KML": ("\n<kml/>", INVALID, ":2: .*<kml>"),
    "a decimal comma": ('<gpx>\n<wpt lat="52,5" lon="13"/></gpx>', INVALID, ':2: <wpt>.*"52,5"'),
    "cut GPX": ("<gpx><trk><name>", INVALID, "ends too soon"),
    "entities": ('<!DOCTYPE gpx [<!ENTITY a "b">]><gpx/>', INVALID, "entities"), }


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_by_its_cause_and_the_old_overlay_stays(globe, draw, name):
    content, code, cause = BAD[name]
    before = draw(PARK), globe.screenshot()
    error = draw(content, call=globe.refused)
    assert error.code == code and re.search(cause, error.message), error.message
    assert (globe.call("items")["items"][0], globe.screenshot()) == before


@pytest.mark.native
def test_limits(globe, draw, tmp_path):
    point = '<rtept lat="1" lon="1"/>'
    for content, cause in [(" " * (65 << 20), "64 MiB"),
                           (f"<gpx><rte>{point * 2000001}", "2000000 points"),
                           ("<gpx>" + point.replace("rtept", "wpt") * 250001, "250000 features")]:
        error = draw(content, call=globe.refused)
        assert error.code == OVER_LIMIT and cause in error.message
    assert globe.refused("overlay", id="a", path=tmp_path / "none").code == UNREADABLE
    draw(PARK, "0")
    globe.pipeline([("overlay", dict(id=str(i), path=tmp_path / "0")) for i in range(256)])
    assert "256 overlays" in draw(PARK, call=globe.refused).message
    assert [each["id"] for each in globe.call("objects")["objects"]] == list(range(1, 3 * 256 + 1))


def test_a_crowd_scrolls_as_it_is_drawn_from_nothing_and_picks_as_brute_force_does(globe, draw):
    dice = random.Random(1)
    dots = numpy.array([(dice.uniform(-300, 600), dice.uniform(-300, 500)) for _ in range(9000)])
    colors = "#f00", "#080", "#00f"
    draw(collection(*(feature("Point", at(*dot), name=i, marker_color=colors[i % 3])
                      for i, dot in enumerate(dots))))
    for _ in range(40):
        x, y = dice.randrange(320), dice.randrange(240)
        near = numpy.nonzero(numpy.hypot(*(dots - (x + 0.5, y + 0.5)).T) <= 9)[0]
        assert names_at(globe, x, y) == [str(i) for i in near[::-1]]
    for factor in 1, 0.37:
        globe.call("zoom", factor=factor)
        for _ in range(4):
            globe.call("scroll", dx=dice.randint(-70, 70), dy=dice.randint(-70, 70), duration=30)
            globe.call("wait")
        scrolled = globe.screenshot()
        globe.call("redraw")
        assert_same_picture(scrolled, globe.screenshot())


def test_a_batch_loads_a_map_and_draws_on_it(client, tmp_path):
    (tmp_path / "a").write_text(json.dumps(PARK))
    overlay = dict(id="a", path=tmp_path / "a")
    *_, item, marker = client.batch([("load", dict(path=write_globe(tmp_path))),
                                     ("overlay", dict(overlay, width=9)), ("overlay", overlay),
                                     ("marker", dict(id="me", at="Kiosk", label="Here"))])
    assert item["width"] == 9
    assert to_pixels(marker["lat"], marker["lon"], WORLD) == pytest.approx((LEFT + 20, TOP + 100),
                                                                           abs=0.01)
