"""An SVG's picture, against rsvg-convert's; and the process that draws it."""

import gzip
import os
import random
import signal
from pathlib import Path

import pytest
from PIL import Image

from harness import assert_same_picture, until, view_of
from harness.plans import look, rsvg_picture, svg, write_site, write_svg
from harness.process import helpers_of

SCREEN = 640, 480
ART = """
<linearGradient id="sky"><stop stop-color="#38f"/><stop offset="1" stop-color="#fd8"/>
</linearGradient>
<rect x="-15" y="55" width="280" height="120" rx="20" fill="url(#sky)"/>
<g opacity=".6"><circle cx="90" cy="120" r="50" fill="#d22"/>
<path d="M0 60C90 300 150 -40 270 180" fill="none" stroke="#063" stroke-width="3"/></g>
<text x="20" y="110" font-size="24" font-family="DejaVu Sans" transform="rotate(9)">Hall 12</text>
"""
EFFECTS = """
<filter id="soft"><feGaussianBlur stdDeviation="1.5"/></filter>
<mask id="hole"><rect x="-20" y="50" width="300" height="150" fill="#fff"/>
<circle cx="120" cy="130" r="30"/></mask>
<rect x="30" y="70" width="200" height="110" fill="#206" filter="url(#soft)" mask="url(#hole)"/>
"""
ICON = '<circle cx="12" cy="12" r="9" fill="#fff" stroke="#c00" stroke-width="2"/>'


def hatching(shift):
    return (f'<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse" '
            f'patternTransform="translate({shift} {shift})"><path d="M0 0h5v5z"/></pattern>'
            '<rect width="200" height="100" fill="url(#p)"/>')


@pytest.mark.parametrize("body", [ART, ART + EFFECTS], ids=["plain", "effects"])
def test_it_is_sharp_at_any_zoom_and_has_no_seams(start, tmp_path, body):
    path = write_svg(tmp_path, body, box="-20 50 300 150")
    client = start(path, size="%dx%d" % SCREEN).client
    for zoom, x, y in (0.5, -40, -30), (1, -7, 3), (2.75, 100, 0), (8, 333, 250):
        expected = view_of(rsvg_picture(path, "--zoom", zoom), x, y, SCREEN, "#ffffff")
        assert_same_picture(look(client, zoom, x, y), expected, 24, f"at {zoom}", share=0.9995)


def test_a_pattern_from_far_away_is_drawn_at_any_zoom(start, tmp_path):
    client = start(write_svg(tmp_path, hatching(-10000)), size="%dx%d" % SCREEN).client
    near = rsvg_picture(write_svg(tmp_path, hatching(0), "near.svg"), "--zoom", 12)
    assert_same_picture(look(client, 12, 700, 300), view_of(near, 700, 300, SCREEN, "#ffffff"), 8)


@pytest.mark.parametrize("options", [("--present", "pan"), ("--rotate", "90")], ids=" ".join)
def test_any_way_to_a_view_gives_the_same_picture(start, tmp_path, options):
    path, dice = write_svg(tmp_path, ART, box="-20 50 300 150"), random.Random(1)
    moving, still = (start(path, *options, "--set", "clamp=false").client for _ in range(2))
    for _ in range(6):
        moving.call("zoom", factor=dice.uniform(1, 8), duration=dice.choice([0, 40]))
        moving.call("wait")
        moving.call("scroll", dx=dice.randint(-200, 200), dy=dice.randint(-90, 90), duration=50)
        moving.call("wait")
        camera = moving.call("status")["camera"]
        still.batch([("zoom", dict(factor=camera["zoom"])),
                     ("scroll-to", dict(x=camera["x"], y=camera["y"])), ("redraw", {})])
        assert_same_picture(moving.screenshot(), still.screenshot())


@pytest.mark.parametrize("box, attributes, size, cell", [
    ("5 5 1024 300.5", 'width="10cm" height="3cm"', (1024, 301), 4),
    ("", 'width="2in" height="48"', (192, 48), 1),
    ("0,0,20,10", "", (20, 10), 1),
    ("0 0 128000 64000", 'width="100%"', (128000, 64000), 500),
])
def test_it_opens_fitted_in_its_own_units(plan, box, attributes, size, cell):
    client = plan('<rect x="-9" y="-9" width="200000" height="200000" fill="#f00"/>', box=box,
                  attributes=attributes)
    status = client.call("status")
    shown, fit = status["map"], 320 / size[0]
    assert (shown["bounds"]["width"], shown["bounds"]["height"]) == size
    assert (shown["tile_width"], shown["levels"], shown["floors"]) == (cell, None, [])
    assert status["camera"]["zoom"] == pytest.approx(fit, rel=0.001)
    picture = client.screenshot()
    assert [picture.getpixel(at) for at in [(160, 5), (3, 120)]] == [(255,) * 3, (255, 0, 0)]
    assert client.call("zoom", factor=10000)["zoom"] >= 7.99 * fit
    client.call("set", max_zoom=8)
    assert client.call("zoom", factor=10000)["zoom"] == 8


def test_the_background_shows_through_and_the_layer_fades(plan):
    client = plan('<rect width="100" height="100" fill="#f00"/>')
    client.call("set", background="#0000ff")
    assert client.screenshot().getpixel((300, 120)) == (0, 0, 255)
    client.call("layer", name="drawing", opacity=0.5)
    assert client.screenshot().getpixel((20, 120)) == (127, 0, 128)


def test_it_reads_only_files_in_its_own_folder(client, tmp_path):
    inner = tmp_path / "plans"
    (inner / "art").mkdir(parents=True)
    for path in tmp_path / "secret.png", inner / "art" / "own.png":
        Image.new("RGB", (4, 4), "#f00").save(path)
    (inner / "link.png").symlink_to(tmp_path / "secret.png")
    links = ["art/own.png", "../secret.png", f"file://{tmp_path}/secret.png", "link.png",
             ".?../../secret.png"]
    client.call("load", path=write_svg(inner, "".join(
        f'<image x="{40 * i}" y="30" width="40" height="40" xlink:href="{link}"/>'
        for i, link in enumerate(links))))
    picture = client.screenshot()
    assert [picture.getpixel((32 + 64 * i, 120)) for i in range(5)] == \
        [(255, 0, 0)] + [(255,) * 3] * 4


SAVED = {
    "BOM and CRLF": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "blank lines first": lambda text: b'\n\n<?xml version="1.0"?>' + text.encode(),
    "UTF-16": lambda text: ('<?xml version="1.0" encoding="UTF-16"?>' + text).encode("utf-16"),
    "Latin-1": lambda text: ('<?xml version="1.0" encoding="ISO-8859-1"?>' + text).encode("latin1"),
    "entities": lambda text: ('<!DOCTYPE svg [<!ENTITY ink "#f00">]>'
                              + text.replace("#f00", "&ink;")).encode(),
    "a long tag": lambda text: text.replace("<rect", f'<g a="{"x" * 5000000}"/><rect').encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_the_same(client, tmp_path, how):
    path = tmp_path / "Plan.SVG"
    path.write_bytes(SAVED[how](svg('<rect id="Café" width="100" height="100" fill="#f00"/>')))
    client.call("load", path=path)
    assert [each["name"] for each in client.call("objects")["objects"]] == ["Café"]
    assert client.screenshot().getpixel((20, 120)) == (255, 0, 0)


def copies(levels, leaf):
    return f'<defs><g id="c0">{leaf}</g>' + "".join(
        f'<g id="c{i + 1}">' + f'<use xlink:href="#c{i}"/>' * 10 + "</g>" for i in range(levels)
    ) + f'</defs><use id="all" xlink:href="#c{levels}"/>'


BAD = {
    "a mistake": (svg("<g>\n<rect></g>"), 2, "bad.svg:3: not valid XML"),
    "cut short": (svg(ART)[:300], 2, "ends too soon"),
    "empty": ("", 2, "bad.svg: the file is empty"),
    "a web page": ("<html/>", 2, "bad.svg:1: not an SVG"),
    "compressed": (gzip.compress(svg("").encode()), 2, "save it as a plain SVG"),
    "no size": (svg("", box=""), 2, "give it a viewBox"),
    "vast": (svg("", box="0 0 1e9 1e9"), 4, "a side can be at most 8388608"),
    "deep": (svg("<g>" * 300 + "</g>" * 300), 4, "bad.svg:2: groups are nested"),
    "endless copies": (svg(copies(9, "<g/>")), 4, "with its copies"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_one_is_refused(refuse, tmp_path, case):
    text, code, words = BAD[case]
    (tmp_path / "bad.svg").write_bytes(text if isinstance(text, bytes) else text.encode())
    error = refuse(tmp_path / "bad.svg")
    assert error.code == code and words in error.message and "bad.svg" in error.message, error


def test_a_huge_file_is_refused_unread(refuse, tmp_path):
    os.truncate(write_svg(tmp_path, ""), 65 << 20)
    assert "at most 64 MiB" in refuse(tmp_path / "plan.svg").message


SLOW = ('<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="9"/></filter>'
        + '<rect width="200" height="100" filter="url(#f)"/>' * 5000)


@pytest.mark.native
def test_one_that_takes_minutes_holds_up_nobody_and_is_refused(daemon, tmp_path):
    asked = daemon.client.send("load", path=write_svg(tmp_path, SLOW))
    [helper] = until(lambda: helpers_of(daemon))
    until(lambda: "rsvg" in Path(f"/proc/{helper}/maps").read_text(), "its exec")
    os.kill(helper, signal.SIGSTOP)  # which spares the other tests its ten seconds of work
    other = daemon.connect()
    other.call("scroll", dx=5, dy=5)
    other.screenshot()
    assert not daemon.client.has_input()
    reply = daemon.client.reply()
    assert (reply["id"], reply["error"]["code"]) == (asked, 4)
    assert "plan.svg: it takes more than 10 seconds to draw" in reply["error"]["message"]
    assert not helpers_of(daemon)


def test_a_slow_one_does_not_keep_the_daemon_from_stopping(daemon, tmp_path):
    daemon.client.send("load", path=write_svg(tmp_path, SLOW))
    [helper] = until(lambda: helpers_of(daemon))
    os.kill(daemon.pid, signal.SIGTERM)
    until(lambda: not Path(f"/proc/{helper}").exists(), timeout=8)


def test_one_that_needs_too_much_memory_is_refused(start, tmp_path):
    Image.new("1", (12000, 12000)).save(tmp_path / "scan.png")
    client = start("--memory-limit", "32").client
    error = client.refused("load", path=write_svg(tmp_path, '<filter id="f"><feImage '
                           'xlink:href="scan.png"/></filter>' + "".join(
                               f'<g filter="url(#f)"><rect width="9" height="{i}"/>'
                               for i in range(1, 200)) + "</g>" * 199))
    assert "plan.svg: librsvg" in error.message


def test_a_site_has_one_process_which_is_replaced_if_it_dies(daemon, tmp_path):
    client = daemon.client
    assert not helpers_of(daemon) and "rsvg" not in Path(f"/proc/{daemon.pid}/maps").read_text()
    client.call("load", path=write_site(tmp_path, A=ART, B=ART))
    before = look(client, 3, 0, 100)
    [helper] = helpers_of(daemon)
    os.kill(helper, signal.SIGKILL)
    until(lambda: "zombie" in Path(f"/proc/{helper}/status").read_text())
    client.call("floor", name="B")
    assert_same_picture(client.screenshot(), before)
    client.call("demo")
    until(lambda: not helpers_of(daemon))


@pytest.mark.parametrize("size", [None, 96])
def test_a_marker_is_drawn_at_its_own_size_or_the_one_asked(plan, tmp_path, size):
    client, icon = plan(""), write_svg(tmp_path, ICON, "icon.svg", box="0 0 24 24")
    client.call("marker", id="m", at=dict(x=0, y=0), image=icon, size=size, anchor="top-left")
    place = client.call("locate", at="m")
    assert_same_picture(client.screenshot(),
                        view_of(rsvg_picture(icon, "--width", size or 24), -int(place["screen_x"]),
                                -int(place["screen_y"]), (320, 240), "#ffffff"), 2)


def test_it_serves_for_a_panel_a_list_and_a_tileset(client, tmp_path):
    icon = write_svg(tmp_path, '<rect width="1" height="1" fill="#0f0"/>', "icon.svg",
                     box="0 0 1 1", attributes='width="32" height="32"')
    (tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">'
        '<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="icon.svg"/></tileset>'
        '<layer width="1" height="1"><data encoding="csv">1</data></layer></map>')

    def green():
        return dict(map(reversed, client.screenshot().getcolors(1 << 16))).get((0, 255, 0), 0)

    client.call("load", path=tmp_path / "map.tmx")
    assert green() == 32 * 32
    client.call("panel", id="logo", image=icon)
    assert green() == 2 * 32 * 32
    client.call("layer", name=1, visible=False)
    client.call("list", id="logo", rows=[dict(id="a", text="a", image=str(icon))])
    assert green() > 100


@pytest.mark.parametrize("attributes, warnings", [
    ('transform="scale(1)"', 0), ('style="transform:none"', 0), ('transform="scale(2)"', 1)])
def test_a_transform_of_the_root_does_not_hide_it(plan, attributes, warnings):
    expected = plan(ART).screenshot()
    client = plan(ART, attributes=attributes)
    assert_same_picture(client.screenshot(), expected)
    assert len(client.call("status")["map"]["warnings"]) == warnings
