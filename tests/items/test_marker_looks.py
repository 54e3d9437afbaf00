"""How markers look: dots, images, tiles and labels, against Pillow and the map's own tiles."""

import itertools
import os
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageFont

from harness import Layer, Map, Tileset, assert_same_picture, until
from harness.samples import FLIPS, SOLID, Sample, animated, layer, sheet, soft_sheet

SIZE, X, Y = (320, 240), 160, 80
GROUND = "#60a060"
AT = dict(x=X, y=Y)
ANCHORS = "top-left top top-right left center right bottom-left bottom bottom-right".split()
ICON = Tileset(30, 20).tile(0)
FONTS = Path("/usr/share/fonts/truetype/dejavu")


@pytest.fixture
def lawn(start, tmp_path):
    """lawn(*arguments) gives a daemon whose map is one colour, with (0, 0) at the top left."""
    def lawn(*arguments):
        empty = Map([Layer([[0] * 10] * 8)], [Tileset()], background=GROUND)
        daemon = start(empty.write(tmp_path), "--set", "font=DejaVu Sans", *arguments,
                       size="320x240@1000")
        daemon.client.look_at(0, 0)
        return daemon

    return lawn


@pytest.fixture
def client(lawn):
    return lawn().client


@pytest.fixture
def icon(tmp_path):
    ICON.save(tmp_path / "icon.png")
    return tmp_path / "icon.png"


def look(client, **style):
    client.call("remove", id="*")
    client.call("marker", id="m", at=AT, **style)
    return client.screenshot()


def pasted(picture, x, y):
    screen = Image.new("RGB", SIZE, GROUND)
    screen.paste(picture, (x, y), picture)
    return screen


def box_of(mask):
    return Image.fromarray(mask).getbbox()


def drawn_box(screen):
    return box_of((numpy.asarray(screen) != Image.new("RGB", (1, 1), GROUND).getpixel((0, 0)))
                  .any(axis=2))


def letters(client, text):
    """Which pixels of a label are dark, cut to those. Its plate's edge is green, not grey."""
    pixels = numpy.asarray(look(client, label=text, size=0), int)
    dark = (pixels[..., 0] < 190) & (abs(pixels[..., 0] - pixels[..., 1]) < 3)
    x0, y0, x1, y1 = box_of(dark)
    return dark[y0:y1, x0:x1]


def width_in(font, text):
    x0, _, x1, _ = ImageFont.truetype(str(FONTS / font), 15).getmask(text).getbbox()
    return pytest.approx(x1 - x0, abs=3, rel=0.03)


def test_a_dot_is_its_colour_within_a_white_rim_and_as_wide_as_its_size(client):
    for size, style in [(16, {}), (1, dict(size=1)), (7, dict(size=7)), (60, dict(size=60))]:
        screen = look(client, color="#1234ab", **style)
        left, top = X - size // 2, Y - size // 2
        assert drawn_box(screen) == (left, top, left + size, top + size)
        assert screen.getpixel((X, Y)) == (0x12, 0x34, 0xab)
    assert screen.getpixel((left + 2, Y)) == (255, 255, 255)
    assert screen.getpixel((left, Y))[1] < 0x80
    assert len(screen.getcolors(10000)) > 20, "its outline is not smooth"


def test_each_anchor_puts_that_point_of_an_image_or_a_dot_at_the_place(client, icon):
    for anchor, (row, col) in zip(ANCHORS, itertools.product(range(3), repeat=2)):
        assert_same_picture(look(client, image=icon, anchor=anchor),
                            pasted(ICON, X - 15 * col, Y - 10 * row), note=anchor)
        assert drawn_box(look(client, anchor=anchor))[:2] == (X - 8 * col, Y - 8 * row)


def test_an_image_floats_by_its_centre_and_stands_on_its_feet(client, icon):
    assert_same_picture(look(client, image=icon), pasted(ICON, X - 15, Y - 10))
    assert_same_picture(look(client, image=icon, layer="ground"), pasted(ICON, X - 15, Y - 20))


def test_an_angle_turns_clockwise_about_the_anchor(client, icon):
    upright = Image.new("RGBA", (120, 120))
    upright.paste(ICON, (60, 60))
    for angle in [90, 180, -90, 720, 30, 200.5]:
        turned = upright.convert("RGBa").rotate(-angle, Image.BILINEAR).convert("RGBA")
        exact = angle % 90 == 0
        assert_same_picture(look(client, image=icon, anchor="top-left", angle=angle),
                            pasted(turned, X - 60, Y - 60), tolerance=0 if exact else 8,
                            share=1 if exact else 0.997, note=angle)
    assert drawn_box(look(client, anchor="bottom", angle=90)) == (X, Y - 8, X + 16, Y + 8)


def test_size_is_the_longer_side_and_scaling_is_smooth(client, icon, tmp_path):
    assert_same_picture(look(client, image=icon, size=120),
                        pasted(ICON.resize((120, 80), Image.BILINEAR), X - 60, Y - 40), tolerance=4)
    stripes = numpy.zeros((500, 1000), numpy.uint8)
    stripes[:, ::5] = 255
    Image.fromarray(stripes).save(tmp_path / "stripes.png")
    grey = Image.new("RGBA", (20, 10), "#333333")
    assert_same_picture(look(client, image=tmp_path / "stripes.png", size=20),
                        pasted(grey, X - 10, Y - 5), tolerance=12)


def test_size_0_leaves_only_the_label_and_an_empty_label_nothing(client, icon):
    label = look(client, label="Exit", size=0)
    x0, _, x1, _ = drawn_box(label)
    assert abs(x0 + x1 - 2 * X) <= 1
    assert_same_picture(look(client, label="Exit", size=0, image=icon), label)
    for blank in ["", " \t\r\n"]:
        assert drawn_box(look(client, label=blank, size=0)) is None


def test_a_label_is_never_markup_or_a_format(client):
    for text in ["<b>&%s", "<i>a</i> &amp; %n%5d", "\\n_x"]:
        assert letters(client, text).shape[1] == width_in("DejaVuSans.ttf", text)


def test_control_characters_are_spaces_and_any_line_end_is_one(client):
    for typed, clean in [("a\x1bb\x07c\td\x7fe\x9bf", "a b c d e f"), (" a\r\nb\r\n", "a\nb"),
                         ("\ufeffab", "ab")]:
        assert_same_picture(look(client, label=typed), look(client, label=clean))


def test_other_fonts_stand_in_for_what_the_family_lacks(client):
    """The box for a missing glyph is tall, and the numeral one is a flat stroke."""
    height, width = letters(client, "一").shape
    assert height <= 3 and width >= 12
    assert letters(client, "\U0010fffd").shape[0] > 8


def test_arabic_is_joined_and_runs_from_the_right(client):
    assert letters(client, "سسس").any(axis=0).all()
    tall = numpy.flatnonzero(letters(client, "اسس")[0])  # only the first letter is
    assert tall.min() > 20


def test_a_long_label_wraps_and_an_endless_one_is_refused(client):
    for text in ["word " * 20, "w" * 60]:
        x0, y0, x1, y1 = drawn_box(look(client, label=text, size=0))
        assert 150 < x1 - x0 <= 216 and y1 - y0 > 50
    assert len(client.call("marker", id="m", label="w" * 4096)["label"]) == 4096
    error = client.refused("marker", id="m", label="w" * 4097)
    assert error.code == 4 and "4096" in error.message


def test_the_font_setting_changes_labels_old_and_new(client):
    text = "illicit little lilies"
    look(client, label=text, size=0)
    client.call("set", font="DejaVu Sans Mono")
    old = client.screenshot()
    assert letters(client, text).shape[1] == width_in("DejaVuSansMono.ttf", text)
    assert_same_picture(old, client.screenshot())


@pytest.mark.native
def test_no_font_is_opened_until_there_is_text(lawn, icon):
    daemon = lawn()

    def has_fonts():
        maps = Path(f"/proc/{daemon.pid}/maps").read_text()
        return "/fonts/" in maps or "/fontconfig/" in maps

    for style in [{}, dict(image=icon, size=50, angle=10), dict(gid=1), dict(label="")]:
        look(daemon.client, **style)
    assert not has_fonts()
    look(daemon.client, label="text")
    assert has_fonts()


def assert_markers_equal_tiles(client, as_tiles, bare, gids):
    """`gids` has a gid for each (col, row), which only the first of the two maps has as tiles."""
    client.call("load", path=as_tiles)
    client.look_at(-40, -40)
    expected = client.screenshot()
    client.call("load", path=bare)
    client.look_at(-40, -40)
    assert client.screenshot() != expected
    client.batch([("marker", dict(id=f"{col},{row}", at=dict(col=col, row=row), gid=gid,
                                  layer="ground")) for (col, row), gid in gids.items()])
    assert_same_picture(client.screenshot(), expected)


@pytest.mark.parametrize("layout", ["orthogonal", "diamond", "staggered", "slide", "hexagonal"])
def test_a_standing_tile_is_that_tile_on_its_cell(start, tmp_path, layout):
    client = start(size="480x400@1000").client
    cells = [(3 * (i % 4), 5 * (i // 4)) for i in range(16)]
    gids = {cell: 1 + i % 8 | flags for i, (cell, flags) in enumerate(zip(cells, FLIPS))}
    for width, height in [(22, 16), (21, 15)]:
        def write(name, gids):
            rows = [[gids.get((col, row), 0) for col in range(10)] for row in range(16)]
            return Map([Layer(rows)], [Tileset(13, 18, "soft", offset=(-3, 2))], layout, width,
                       height).write(tmp_path, name)

        assert_markers_equal_tiles(client, write("tiles.tmx", gids), write("bare.tmx", {}), gids)


@pytest.mark.parametrize("fill", ["stretch", "preserve-aspect-fit"])
def test_a_tile_that_fills_its_cell_does_so_as_a_marker(start, art_folder, fill):
    gids = {(i % 4 * 3, i // 4 * 3): 17 | flags for i, flags in enumerate(FLIPS[::2])}

    def write(name, gids):
        rows = [[gids.get((col, row), 0) for col in range(12)] for row in range(9)]
        return Sample(soft_sheet(tilerendersize="grid", fillmode=fill) +
                      layer(rows, name="ground")).write(art_folder / name)

    assert_markers_equal_tiles(start().client, write("sample.tmx", gids), write("bare.tmx", {}),
                               gids)


def test_an_animated_tile_plays_as_a_marker(start, art_folder):
    sample = Sample(sheet("solid.png", animated(0, (1, 30), (2, 30))) + layer([[8] * 12] * 9))
    client = start(sample.write(art_folder / "sample.tmx"), size="64x48@1000").client
    client.look_at(0, 0)
    client.call("marker", id="m", at=dict(x=8, y=8), gid=17, angle=180)
    for id in [1, 2, 1]:
        frame = SOLID.tile(id).convert("RGB").rotate(180).tobytes()
        until(lambda: client.screenshot().crop((0, 0, 16, 16)).tobytes() == frame, f"tile {id}")


def test_an_image_that_has_changed_is_read_again_for_those_who_name_it_again(client, icon):
    look(client, image=icon)
    changed = Tileset(30, 20, seed=2).tile(0)
    changed.save(icon)
    client.call("marker", id="n", at=dict(x=15, y=10), image=icon)
    expected = pasted(ICON, X - 15, Y - 10)
    expected.paste(changed)
    assert_same_picture(client.screenshot(), expected)
    icon.unlink()
    client.call("marker", id="n", angle=360)
    assert_same_picture(client.screenshot(), expected)


def test_a_picture_that_cannot_be_had_is_named_and_changes_nothing(lawn, icon, tmp_path):
    client = lawn("--memory-limit", "16").client
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "words.png").write_text("no picture")
    (tmp_path / "empty.png").touch()
    (tmp_path / "cut.png").write_bytes(icon.read_bytes()[:200])
    for name, size in [("wide.png", (4097, 1)), ("tall.jpg", (1, 4097)), ("big.png", (4096, 1100))]:
        Image.new("L", size).save(tmp_path / name)
    files = [("none.png", 1, "No such file"), ("pipe", 1, "regular file"), ("", 1, "directory"),
             ("words.png", 2, "not a PNG"), ("empty.png", 2, "not a PNG"), ("cut.png", 2, "broken"),
             ("wide.png", 4, "4096"), ("tall.jpg", 4, "4096"), ("big.png", 4, "--memory-limit")]
    cases = [(dict(image=tmp_path / name), code, [str(tmp_path / name), cause])
             for name, code, cause in files]
    cases += [(dict(gid=9), -32602, ["gid 9"]), (dict(gid=1 << 31), -32602, ["gid 0"]),
              (dict(size=4096), 4, ["--memory-limit"]),
              (dict(size=4096, angle=45), 4, ["4096x4096"])]
    before = look(client, image=icon, label="kept"), client.call("items")
    for style, code, words in cases:
        error = client.refused("marker", id="m", at=dict(x=9, y=9), label="lost", **style)
        assert error.code == code and all(word in error.message for word in words), error
    assert (client.screenshot(), client.call("items")) == before
