"""An SVG's shapes as objects: their names, their layers, and outlines against its own picture."""

import random

import numpy
import pytest
from PIL import ImageFilter

from harness.plans import layers, line, rect, rsvg_picture

SHAPES = {
    "rect": '<rect id="it" x="30" y="20" width="40%" height="1cm"/>',
    "rounded": '<rect id="it" x="30" y="20" width="90" height="50" rx="25"/>',
    "circle": '<circle id="it" cx="70" cy="50" r="35"/>',
    "ellipse": '<ellipse id="it" cx="70" cy="50" rx="55" ry="20"/>',
    "an L": '<polygon id="it" points="20,10 40,10 40,70 130,70 130,90 20,90"/>',
    "a ring": '<path id="it" fill-rule="evenodd" d="M20 10h120v80H20zm20 15h80v50H40z"/>',
    "islands": '<path id="it" d="M10 10h30v30zM90 20l40 0 0 40-40 0z m-50 40h30v30h-30"/>',
    "curves": '<path id="it" d="M10 50C10-10 70 0 70 30s70-40 70 20Q140 99 90 80T10 50z"/>',
    "arcs": '<path id="it" d="M30 50a30 20 30 1160 0A9 9 0 0 1 70 90a40 40 0 00-40-40z"/>',
    "terse": '<path id="it" d="M1e1.1e2L.12e3,10v70-10l-.5e2.2e2Z"/>',
    "a mistake": '<path id="it" d="M10 10H120V90H10ZL 5 oops L190 0 190 90"/>',
    "a copy": '<defs><circle id="c" r="30"/></defs><use id="it" xlink:href="#c" x="70" y="50"/>',
    "a symbol": '<symbol id="s" viewBox="0 0 2 2"><path d="M0 0h2v2z"/></symbol>'
                '<use id="it" href="#s" x="20" y="10" width="120" height="70"/>',
    "a viewport": '<svg x="10" y="10" width="130" height="80" viewBox="5 5 10 10" '
                  'preserveAspectRatio="xMaxYMid"><circle id="it" cx="10" cy="10" r="5"/></svg>',
}
TRANSFORMS = ['transform="translate(25) rotate(20, 70 50) scale(1.1 .8)"',
              'transform="matrix(-1 0 0 1 190 0)skewX(20),skewY(-8)"',
              'style="opacity:1; transform: translate(30px, 5px) rotate(4deg)"']


def objects(client):
    return client.call("objects")["objects"]


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_holds_the_pixels_that_it_fills(plan, tmp_path, name):
    dice = random.Random(1)
    for transform in TRANSFORMS:
        client = plan(f"<g {transform}>{SHAPES[name]}</g>", box="-5 -10 220 130")
        ink = rsvg_picture(tmp_path / "plan.svg").getchannel("A")
        inside = numpy.asarray(ink.filter(ImageFilter.MinFilter(3))) == 255
        outside = numpy.asarray(ink.filter(ImageFilter.MaxFilter(3))) == 0
        for pixels, expected in (inside, ["it"]), (outside, []):
            for pick in client.pipeline([("pick", dict(at=dict(x=int(x), y=int(y)))) for y, x
                                         in dice.sample(list(numpy.argwhere(pixels)), 120)]):
                assert [each["name"] for each in pick["objects"]] == expected, (pick, transform)
        assert client.call("pick", at="it")["objects"]


BOX = 'width="9" height="9"'
NAMES = {
    f'<rect id="Shop" {BOX}/>': [("Shop", "objects")],
    f'<rect id="rect12" inkscape:label="Café 2" {BOX}/>': [("Café 2", "objects")],
    f'<rect id="Main_x20_Hall_1_" {BOX}/><rect id="_x31_01_x2F_2" {BOX}/>':
        [("Main Hall", "objects"), ("101/2", "objects")],
    f'<rect id="Tea_Room-2" data-name="Tea Room" {BOX}/><rect id="R1" data-name="Tea" {BOX}/>':
        [("Tea Room", "objects"), ("R1", "objects")],
    f'<rect id="path1234" {BOX}/><rect id="rect9-2-7" {BOX}/><g id="g12"><rect {BOX}/></g>'
    f'<rect id="XMLID_4_" {BOX}/><rect id="g13" {BOX}/>': [("g13", "objects")],
    f'<g id="Rooms"><a id="R1"><g><rect {BOX}/><text>1</text></g></a></g>': [("R1", "Rooms")],
    f'<g id="Rooms"><g id="R1"><rect id="rect5" {BOX}/></g><rect {BOX}/></g>': [("R1", "Rooms")],
    f'<g id="layer1" inkscape:groupmode="layer" inkscape:label="Art"><rect {BOX}/></g>': [],
    f'<g id="West"><g id="g7"><g id="Shops"><rect id="A" {BOX}/></g></g></g>': [("A", "Shops")],
    f'<g id="PATHS 2"><line x2="9"/></g><g id="Collision"><g><rect {BOX}/></g></g>':
        [("", "PATHS 2"), ("", "Collision")],
    f'<defs><rect id="A" {BOX}/></defs><clipPath><rect id="B" {BOX}/></clipPath>'
    '<text id="C">c</text><path id="D" d="M1 1"/><use id="E" href="#E"/>': [],
    f'<defs><g id="wc"><rect id="A" {BOX}/><circle r="3"/></g></defs><use id="WC" href="#wc"/>':
        [("WC", "objects")],
}


def test_names_and_layers_are_as_the_author_typed_them(plan):
    for body, expected in NAMES.items():
        assert [(each["name"], each["layer"]) for each in objects(plan(body))] == expected, body


def test_an_object_has_its_data_class_shape_and_box(plan):
    client = plan('<g id="Rooms" data-wing="east" style="display:none">'
                  '<a id="A" data-hours="9–5" class="shop big"><rect x="110" y="60" width="20" '
                  'height="10" data-walk-cost="2"/></a><line id="B" x2="9" data-class="fence" '
                  'class="st3"/></g>', box="100 50 200 100", attributes='data-owner="us"')
    a, b = objects(client)
    assert (a["class"], a["shape"], a["map_x"], a["map_y"]) == ("shop big", "rectangle", 20, 15)
    assert a["properties"] == {"hours": "9–5", "walk-cost": "2"}
    assert (b["class"], b["shape"], b["visible"], b["floor"]) == ("fence", "polyline", False, None)
    assert client.call("layer", name="Rooms")["properties"] == dict(wing="east")
    assert client.call("status")["map"]["properties"] == dict(owner="us")


def test_collision_shapes_block_and_the_gaps_between_their_parts_do_not(plan):
    client = plan(layers(Collision=[
        '<path d="M10 10h20v20H10zM10 70h20v20H10z"/>', line("", (60.5, 0), (60.5, 100)),
        '<path fill="none" d="M100.5 0v30m0 40v30"/>',
    ], Things=[rect("Desk", 150, 40, 20, 20, 'data-solid="true"'), rect("Rug", 150, 0, 20, 20)]))
    cells = {(20, 20): True, (20, 80): True, (10, 50): False, (60, 50): True, (100, 20): True,
             (100, 50): False, (160, 50): True, (160, 10): False}
    assert {(x, y): client.call("pick", at=dict(x=x, y=y))["blocked"] for x, y in cells} == cells


def test_names_are_as_typed_in_figma_and_a_group_of_doors_names_each(plan):
    client = plan(layers(
        Rooms=[rect("Caf&#195;&#169;", 0, 0, 9, 9), rect("Hall", 20, 0, 9, 9),
               rect("Rectangle 12", 0, 0, 1, 1), rect("Vector", 0, 0, 1, 1),
               rect("", 50, 0, 9, 9, 'data-blocked="true"')],
        Doors=[line("Hall_2", (0, 0), (1, 1)), line("Gate_2", (0, 0), (1, 1)),
               layers(Double=[line("", (0, 0), (1, 1))] * 2)]))
    assert [each["name"] for each in objects(client)] == \
        ["Café", "Hall", "", "Hall", "Gate_2", "Double", "Double"]


def test_a_pick_on_a_plan_is_at_the_very_point(plan):
    client = plan(rect("A", 0, 0, 19.6, 30) + rect("B", 19.6, 0, 20, 30))
    assert client.call("pick", at=dict(x=19.9, y=15))["objects"][0]["name"] == "B"
