"""Panels as cards, bars and buttons, and their QR codes."""

import subprocess

import pytest
from PIL import Image

from harness import assert_same_picture, random_map
from harness.controls import box_of, box_with

INK, LOGO = (255, 0, 255), (0, 255, 255)
BAD_PARAMETER, OVER_LIMIT = -32602, 4
ARABIC = "مخرج"


@pytest.fixture
def client(show):
    return show(random_map(cols=1, rows=1), size="800x480@2000")


@pytest.fixture
def logo(tmp_path):
    Image.new("RGB", (40, 30), LOGO).save(tmp_path / "logo.png")
    return tmp_path / "logo.png"


def put(client, **params):
    return box_of(client.call("panel", id="p", color="#f0f", background="#008", **params)["rect"])


@pytest.mark.parametrize("align, text, share", [
    ("left", "HHH", 0), ("center", "HHH", 0.5), ("right", "HHH", 1), (None, "HHH", 0.5),
    ("start", "HHH", 0), ("start", ARABIC, 1), ("left", ARABIC, 0), ("right", ARABIC, 1)])
def test_text_is_aligned_inside_the_padding_and_centred_in_the_height(client, align, text, share):
    assert put(client, text=text, align=align, x=0, y=0, width=400, height=200, padding=30,
               size=40) == (0, 0, 400, 200)
    left, top, right, bottom = box_with(client, INK)
    assert left == pytest.approx(30 + share * (340 - (right - left)), abs=4)
    assert (top + bottom) / 2 == pytest.approx(100, abs=12)


def test_a_radius_of_0_is_square_and_a_large_one_is_a_circle(client):
    for radius, area in (0, 100 * 100), (4096, 3.1416 * 49.5 ** 2):
        put(client, text="", width=100, height=100, radius=radius)
        colors = {color: count for count, color in client.screenshot().getcolors(1 << 20)}
        assert colors[0, 0, 136] == pytest.approx(area, rel=0.01)


def test_bold_is_wider(client):
    assert put(client, text="Lift")[2] < put(client, bold=True)[2]


@pytest.mark.parametrize("text", ["The way to the ferry " * 9, "通往渡轮的路" * 20, "a\nb\nc\nd\ne",
                                  "الطريق إلى العبارة " * 9, "x" * 300],
                         ids=["latin", "chinese", "paragraphs", "arabic", "one word"])
def test_lines_and_height_cut_the_text(client, text):
    heights = [put(client, text=text, width=200, padding=8, lines=n)[3] for n in (1, 2, 3, None)]
    assert heights == sorted(set(heights))
    assert heights[2] - heights[1] == pytest.approx(heights[1] - heights[0], abs=3)
    put(client, lines=2)
    cut = client.screenshot()
    put(client, lines=None, height=heights[1] - 16)
    assert_same_picture(client.screenshot(), cut)


def test_cut_text_ends_in_an_ellipsis(client):
    put(client, text="One\nTwo\nThree", lines=2)
    cut = client.screenshot()
    put(client, text="One\nTwo…")
    assert_same_picture(client.screenshot(), cut)


@pytest.mark.parametrize("lines", [1, 2])
def test_the_last_line_is_filled_and_not_cut_between_words(client, lines):
    put(client, text="H\n" * (lines - 1) + "Dr " + "H" * 40, width=300, lines=lines)
    ink = box_with(client, INK)
    assert ink[2] - ink[0] > 220


@pytest.mark.parametrize("side, axis, is_first", [("top", 1, True), ("bottom", 1, False),
                                                  ("left", 0, True), ("right", 0, False)])
def test_the_image_goes_on_its_side_of_the_text(client, logo, side, axis, is_first):
    panel = put(client, text="HHH", image=logo, image_side=side)
    image, text = box_with(client, LOGO), box_with(client, INK)
    first, second = (image, text) if is_first else (text, image)
    assert panel[axis] < first[axis] < first[axis + 2] < second[axis] < second[axis + 2]
    assert second[axis + 2] < panel[axis + 2]
    assert (image[2] - image[0], image[3] - image[1]) == (40, 30)


def test_an_image_shrinks_to_a_given_height(client, logo):
    assert put(client, image=logo, height=25, padding=5) == (16, 16, 46, 41)
    assert box_with(client, LOGO) == (21, 21, 41, 36)


@pytest.mark.parametrize("text, style", [
    ("https://example.org/Room?id=7", {}), ("A", dict(text="Scan me", image_side="left")),
    ("x" * 2953, dict(height=440)), ("%s<b>", dict(width=200, text="Scan me"))],
    ids=["link", "beside", "longest", "given width"])
def test_a_qr_code_is_read_by_another_program(client, tmp_path, text, style):
    put(client, qr=text, **style)
    client.screenshot().save(tmp_path / "shot.png")
    assert subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "shot.png"],
                          capture_output=True, text=True).stdout == text + "\n"


def test_a_qr_code_and_an_image_take_each_others_place(client, logo):
    code = put(client, qr="A")
    assert put(client, image=logo) != code and box_with(client, LOGO)
    assert put(client, qr="A") == code and not box_with(client, LOGO)


@pytest.mark.parametrize("params, code, cause", [
    (dict(qr="x" * 2954), OVER_LIMIT, "qr has 2954 bytes, and a QR code holds at most 2953"),
    (dict(qr=""), BAD_PARAMETER, "qr must not be empty"),
    (dict(qr="x" * 999, width=100), BAD_PARAMETER, "qr: the code needs"),
    (dict(qr="a", image="/a.png"), BAD_PARAMETER, "either image or qr"),
    (dict(lines=0), BAD_PARAMETER, "lines"), (dict(align="middle"), BAD_PARAMETER, "align")],
    ids=lambda value: value if isinstance(value, str) else "")
def test_a_mistake_names_its_cause_and_changes_nothing(client, params, code, cause):
    put(client, text="Old")
    before = client.call("items"), client.screenshot()
    error = client.refused("panel", id="p", text="New", **params)
    assert error.code == code and cause in error.message
    assert (client.call("items"), client.screenshot()) == before
