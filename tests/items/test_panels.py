"""Panels: where they go, what they hold, and that they stay still while the map moves."""

import random

import numpy
import pytest
from PIL import Image

from harness import assert_same_picture, random_map, rasterize, to_rgb565, view_of

SIZE = (320, 240)
CLEAR = "#00000000"


@pytest.fixture
def picture(tmp_path):
    """picture(size, color) gives the path of an image of one colour."""
    def write(size, color):
        path = tmp_path / f"{size}{color}.png"
        Image.new("RGBA", size, color).save(path)
        return path
    return write


def put(client, id="p", **params):
    """The box that the panel takes: left, top, right, bottom."""
    rect = client.call("panel", id=id, **params)["rect"]
    return rect["x"], rect["y"], rect["x"] + rect["width"], rect["y"] + rect["height"]


def size_of(box):
    return box[2] - box[0], box[3] - box[1]


def where(client, color):
    """A mask of the screen's pixels that have that colour."""
    return Image.fromarray((numpy.asarray(client.screenshot()) == color).all(axis=2))


def test_anchors_keep_a_margin_from_the_sides_and_none_from_the_middle(client, picture):
    put(client, image=picture((40, 20), "#ff00ff"), background=CLEAR)
    anchors = ["top-left", "top", "top-right", "left", "center", "right",
               "bottom-left", "bottom", "bottom-right"]
    places = [(x, y) for y in (16, 110, 204) for x in (16, 140, 264)]
    for anchor, (x, y) in zip(anchors, places):
        box = put(client, anchor=anchor)
        assert box == (x, y, x + 40, y + 20) == where(client, (255, 0, 255)).getbbox()


def test_a_margin_that_was_given_outlasts_the_anchor(client, picture):
    assert put(client, image=picture((40, 20), "red"), background=CLEAR, x=5)[:2] == (5, 16)
    assert put(client, anchor="center")[:2] == (145, 110)
    assert put(client, anchor="bottom-right")[:2] == (275, 204)


def test_naming_it_again_changes_only_what_is_given(client):
    style = dict(anchor="bottom", y=3, width=150, size=18, color="#ff0", background="#00f")
    put(client, text="Second", **style)
    expected = client.screenshot()
    client.call("remove", id="p")
    put(client, text="First", **style)
    put(client, text="Second")
    assert_same_picture(client.screenshot(), expected)


def test_the_plate_is_rounded_and_fills_its_rect(client):
    box = put(client, text="Lift", background="#ff00ff")
    plate = where(client, (255, 0, 255))
    assert plate.getbbox() == box and not plate.getpixel(box[:2])
    assert where(client, (255, 255, 255)).crop(box).getbbox()


def test_buttons_are_of_one_size_whatever_their_letters(client):
    assert len({put(client, text=text, width=101) for text in ("ace", "Tl", "gjy", "É", "")}) == 1
    assert size_of(put(client))[0] == 101


@pytest.mark.parametrize("text", ["The way to the ferry " * 3, "通往渡轮的路" * 4,
                                  "الطريق إلى العبارة " * 3],
                         ids=["latin", "chinese", "arabic"])
def test_text_wraps_at_the_width_or_else_at_the_screen(client, text):
    line = size_of(put(client, text=text[:2], size=16))[1]
    wide = put(client, text=text)
    narrow = put(client, width=120)
    assert wide[2] <= SIZE[0] - 16 and size_of(narrow)[0] == 120
    assert line < size_of(wide)[1] < size_of(narrow)[1]
    assert put(client, width=None) == wide


@pytest.mark.parametrize("text, from_right", [("Way out\nI", False), ("الطريق إلى\nا", True)],
                         ids=["latin", "arabic"])
def test_a_short_line_starts_where_its_script_does(client, text, from_right):
    box = put(client, text=text, size=40, color="#f0f", background="#000")
    ink = where(client, (255, 0, 255)).crop(box)
    last_line = ink.crop((0, ink.height * 3 // 5, ink.width, ink.height)).getbbox()
    assert (last_line[0] > ink.width / 2) == from_right


@pytest.mark.parametrize("text", ["Gate É7\nferry", "出口 مخرج 7", "\U0010fff0?", "🚌 7"],
                         ids=["latin", "mixed", "unknown", "emoji"])
def test_large_text_is_small_text_enlarged(start, text):
    client = start("--set", "background=#000", size="800x400").client
    for name in client.call("status")["map"]["layers"]:
        client.call("layer", name=name["name"], visible=False)

    def ink(size):
        put(client, text=text, size=size, background=CLEAR)
        return (shot := client.screenshot()).crop(shot.getbbox())

    small, large = ink(16), ink(96)  # Pango draws the one, and the other is traced
    assert large.size == pytest.approx((6 * small.width, 6 * small.height), abs=14)
    blurred = [numpy.asarray(image.resize((6, 2), Image.BOX), float) for image in (small, large)]
    assert abs(blurred[0] - blurred[1]).mean() < 12
    assert (numpy.ptp(numpy.asarray(large), axis=2).max() > 50) == ("🚌" in text)


@pytest.mark.parametrize("letter", ["H", "ש"], ids=["latin", "hebrew"])
def test_a_long_line_has_all_its_letters(start, letter):
    client = start(size="1920x100").client
    for size in (16, 17, 24, 40):
        box = put(client, text=f"{letter} " * 40, size=size, color="#f0f", background="#000")
        pixels = numpy.asarray(client.screenshot().crop(box), int)
        inked = (pixels[..., 2] - pixels[..., 1] > 100).any(axis=0)
        assert (inked[1:] & ~inked[:-1]).sum() == 40, size


def test_text_is_never_markup(client):
    widths = [size_of(put(client, text=text))[0] for text in ("&", "&amp;", "<b>&amp;</b>%s")]
    assert widths[0] + 40 < widths[1] < widths[2] - 80


def test_an_image_shrinks_to_fit_and_lies_above_the_text(client, picture):
    path = picture((1000, 500), "#ff00ff")
    assert size_of(put(client, image=path, background=CLEAR)) == (288, 144)
    box = put(client, width=100)
    assert size_of(box) == (100, 50) and where(client, (255, 0, 255)).getbbox() == box
    put(client, text="Shop", color="#0ff")
    assert where(client, (255, 0, 255)).getbbox()[3] <= where(client, (0, 255, 255)).getbbox()[1]
    put(client, image=None)
    assert not where(client, (255, 0, 255)).getbbox()


def test_a_refused_change_leaves_the_panel_as_it_was(client, picture, tmp_path):
    put(client, image=picture((40, 20), "red"))
    before = client.screenshot(), client.call("items")
    assert client.refused("panel", id="p", image=tmp_path / "none.png", x=90).code == 1
    assert "text or an image" in client.refused("panel", id="p", image=None).message
    assert "text or an image" in client.refused("panel", id="new").message
    assert_same_picture(client.screenshot(), before[0])
    assert client.call("items") == before[1]


def test_a_plate_takes_no_memory_but_its_text_does(show):
    client = show(random_map(cols=1, rows=1), "--memory-limit", 2)
    assert put(client, text="\n" * 4000, width=8192, x=-4000, y=0) == (-4000, 0, 4192, 240)
    for index in range(50):
        put(client, f"wall{index}", text="\n" * 40, width=320, x=0, y=0)
    assert client.refused("panel", id="more", text="W" * 4000, width=8192).code == 4


@pytest.mark.parametrize("present, format, rotate, most", [
    ("copy", "xrgb8888", 0, 5), ("pan", "xrgb8888", 0, 300), ("pan", "rgb565", 90, 5),
    ("copy", "rgb565", 180, 60), ("pan", "xrgb8888", 270, 20),
])
def test_panels_stay_still_and_leave_no_trail(start, tmp_path, picture, present, format, rotate,
                                              most):
    path = random_map(cols=40, rows=40).write(tmp_path)
    whole = rasterize(path)
    client = start(path, "--present", present, "--format", format, "--rotate", rotate,
                   size="320x240@5000", env={"TILEPAN_CHECK_FLIPS": "1"}).client
    screen, dice, panels = client.screenshot().size, random.Random(rotate + most), {}
    # Blending one translucent colour is exact to within rounding; 565 would magnify that.
    colors = ["#ff0000", "#00ff00", "#0000ff", "#ffff0080" if format == "xrgb8888" else "#ffff00"]
    images = [picture((dice.randint(4, 40), dice.randint(4, 30)), color) for color in colors * 2]
    pixels = {image: Image.open(image).convert("RGBA") for image in images}

    def change(id):
        image, z = dice.choice(images), dice.random()
        x, y = (dice.randint(-20, side * 2 // 3) for side in screen)
        box = put(client, id, image=image, background=CLEAR, x=x, y=y, z=z)
        panels[id] = z, box, image

    for index in range(most):
        change(f"p{index}")
    for step in range(24):
        id = f"p{dice.randrange(most)}"
        if step % 3 == 0:
            change(id)
        elif step % 4 == 0:
            client.call("remove", id=id if step < 20 else "*")
            panels = {name: panels[name] for name in panels if name != id and step < 20}
        dx, dy = dice.randint(-12, 12), dice.randint(-12, 12)
        client.pipeline([("scroll", dict(dx=dx, dy=dy)), ("wait", {})] * dice.randint(0, 6))
        expected = view_of(whole, *client.camera(), screen)
        for _, box, image in sorted(panels.values()):
            expected.paste(pixels[image], box, pixels[image])
        assert_same_picture(client.screenshot(),
                            to_rgb565(expected) if format == "rgb565" else expected,
                            tolerance=3, note=f"step {step}")


def test_a_change_to_one_panel_writes_no_other(show):
    client = show(random_map(cols=40, rows=40))
    put(client, "still", text="Ground floor", anchor="bottom")
    for text in "123":
        client.call("stats", reset=True)
        width, height = size_of(put(client, text=text, width=60))
        client.call("wait")
    stats = client.call("stats")
    assert (stats["pixels_drawn"], stats["pixels_copied"]) == (0, width * height)


def test_a_panel_is_tapped_while_no_map_is_loaded(start, tmp_path):
    client = start("--kiosk", tmp_path / "absent.tmx").client
    client.call("subscribe", events=["tap", "long-press"])
    box = client.call("panel", id="retry", text="Retry", anchor="bottom")["rect"]
    on_it = dict(x=box["x"] + 5, y=box["y"] + 5)
    for point in dict(x=1, y=1), on_it:
        client.batch([("touch", dict(phase=phase, **point)) for phase in ("down", "up")])
    tap = client.event("tap")
    assert tap == dict(**on_it, item="retry", col=None, row=None, map_x=None, map_y=None,
                       inside=False, blocked=False, tiles=[], objects=[], top=None, floor=None)
    client.call("touch", phase="down", **on_it)
    assert client.event("long-press") == tap
