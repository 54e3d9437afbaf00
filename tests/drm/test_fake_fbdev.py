"""Framebuffers in layouts that QEMU lacks. A plain file is the memory."""

import struct

import numpy
import pytest
from PIL import Image

from harness import assert_same_picture, run, to_rgb565, until, view_of
from test_fake_cards import screen

WIDTH, HEIGHT = 250, 140
# The bits of a pixel, and the offset and length of red, green, blue and alpha.
LAYOUTS = {
    "xrgb": (32, (16, 8), (8, 8), (0, 8), (0, 0)),
    "abgr": (32, (0, 8), (8, 8), (16, 8), (24, 8)),
    "bgrx": (32, (8, 8), (16, 8), (24, 8), (0, 0)),
    "deep": (32, (20, 10), (10, 10), (0, 10), (0, 0)),
    "rgb565": (16, (11, 5), (5, 6), (0, 5), (0, 0)),
    "bgr565": (16, (0, 5), (5, 6), (11, 5), (0, 0)),
    "argb1555": (16, (10, 5), (5, 5), (0, 5), (15, 1)),
}


class Framebuffer:
    """It is panned by one pixel and two rows, and starts out full of noise."""

    def __init__(self, rig, layout=LAYOUTS["xrgb"], padding=24, visual=2, missing_rows=0):
        self.bits, *self.channels = layout
        self.pitch = (WIDTH + 1) * self.bits // 8 + padding
        length = self.pitch * (HEIGHT + 2 - missing_rows)
        self.found = numpy.random.RandomState(1).bytes(length)
        (rig.folder / "fb-fixed").write_bytes(
            struct.pack("16sL4I3HI", b"fake", 0, length, 0, 0, visual, 0, 0, 0, self.pitch) +
            bytes(64))
        fields = [number for channel in self.channels for number in (*channel, 0)]
        (rig.folder / "fb-variable").write_bytes(struct.pack(
            "20I", WIDTH, HEIGHT, WIDTH + 1, HEIGHT + 2, 1, 2, self.bits, 0, *fields) + bytes(80))
        self.file = rig.put("/dev/fb0", self.found)

    def split(self, memory):
        """The pixels on display, and all the memory with those cleared."""
        rows = numpy.frombuffer(bytearray(memory), f"<u{self.bits // 8}").reshape(HEIGHT + 2, -1)
        pixels = rows[2:, 1:WIDTH + 1].astype("u4")
        rows[2:, 1:WIDTH + 1] = 0
        return pixels, rows.tobytes()

    def assert_shows(self, picture):
        pixels, rest = self.split(self.file.read_bytes())
        assert rest == self.split(self.found)[1]
        expected = numpy.asarray((to_rgb565(picture) if self.bits == 16 else picture)
                                 .convert("RGBA")).astype("u4")
        for index, (offset, length) in enumerate(self.channels):
            kept = min(length, 8)
            found = (pixels >> offset & (1 << length) - 1) >> length - kept
            assert (found == expected[..., index] >> 8 - kept).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_order_of_channels_and_line_length_is_drawn_and_put_back(rig, launch, town, layout):
    framebuffer = Framebuffer(rig, LAYOUTS[layout])
    daemon = launch("--device", "/dev/fb0")
    client = daemon.client
    assert screen(daemon, "output", "connected", "present", "format") == (
        "fb0", True, "copy", "rgb565" if framebuffer.bits == 16 else "xrgb8888")
    for x, y in (100, 90), (107, 93):
        client.pipeline([("scroll-to", dict(x=x, y=y)), ("wait", {})])
        framebuffer.assert_shows(view_of(town[1], x, y, (WIDTH, HEIGHT)))
    client.call("marker", id="dot", at=dict(x=150, y=150))
    framebuffer.assert_shows(client.screenshot())
    client.pipeline([("blank", dict(on=True)), ("remove", dict(id="dot")), ("wait", {})])
    framebuffer.assert_shows(Image.new("RGB", (WIDTH, HEIGHT)))
    client.pipeline([("blank", dict(on=False)), ("wait", {})])
    framebuffer.assert_shows(view_of(town[1], x, y, (WIDTH, HEIGHT)))
    daemon.stop()
    assert framebuffer.file.read_bytes() == framebuffer.found
    assert rig.events("fb0") == ["on", "off", "on"]


def test_only_what_changed_is_written(rig, launch):
    framebuffer = Framebuffer(rig)
    client = launch("--device", "/dev/fb0", "--rotate", 90).client
    client.pipeline([("scroll-to", dict(x=100, y=100)), ("wait", {})])
    with open(framebuffer.file, "r+b") as memory:
        memory.write(framebuffer.found)
    client.pipeline([("marker", dict(id="dot", at=dict(x=150, y=150), size=10)), ("wait", {})])
    now, before = (framebuffer.split(each)[0] for each in (framebuffer.file.read_bytes(),
                                                           framebuffer.found))
    assert 70 < (now != before).sum() <= 100


@pytest.mark.parametrize("options, arguments, cause", [
    (None, [], "cannot open /dev/fb0: No such file"),
    (dict(layout=(24, *LAYOUTS["xrgb"][1:])), [], "/dev/fb0: it has 24 bits a pixel"),
    (dict(layout=(8, *LAYOUTS["xrgb"][1:])), [], "it has 8 bits a pixel"),
    (dict(layout=(16, *LAYOUTS["xrgb"][1:])), [], "not plain red, green and blue"),
    (dict(visual=3), [], "not plain red, green and blue"),
    (dict(missing_rows=1), [], "memory is too small"),
    ({}, ["--mode", "640x480"], "no mode 640x480; the display offers 250x140"),
    ({}, ["--format", "rgb565"], "cannot show rgb565"),
    ({}, ["--connector", "DSI-1"], "--connector does not apply"),
])
def test_one_that_cannot_be_used_is_explained_and_left_alone(rig, launch, socket_path, options,
                                                             arguments, cause):
    framebuffer = options is not None and Framebuffer(rig, **options)
    arguments = ["--device", "/dev/fb0", *arguments]
    daemon = launch(*arguments)
    assert daemon.client.call("wait")["done"] and screen(daemon, "connected") == (False,)
    report = run("tilepand", "--doctor", "--input", "none", "--socket", socket_path, *arguments,
                 env=rig.environment).stdout
    assert cause in daemon.log and cause in report.partition("FAULT: no display")[2]
    assert not framebuffer or framebuffer.file.read_bytes() == framebuffer.found
    assert rig.events("fb0") == []


def test_it_cannot_pan(rig, socket_path):
    Framebuffer(rig)
    done = run("tilepand", "--socket", socket_path, "--input", "none", "--device", "/dev/fb0",
               "--present", "pan", env=rig.environment)
    assert done.returncode == 1 and "--present pan does not apply" in done.stderr


def test_unnamed_it_is_taken_only_while_no_card_has_a_display(rig, launch, assert_scrolls,
                                                              socket_path):
    rig.set(connected=False)
    daemon = launch()
    framebuffer = Framebuffer(rig)
    rig.uevent()
    until(lambda: screen(daemon, "output") == ("fb0",), "the framebuffer")
    framebuffer.assert_shows(daemon.client.screenshot())
    report = run("tilepand", "--doctor", "--input", "none", "--socket", socket_path,
                 env=rig.environment).stdout
    assert "would take fb0" in report and "--device overrides" in report
    assert "--device overrides" in daemon.log

    rig.hotplug(connected=True, width=300)
    until(lambda: screen(daemon, "output") == ("HDMI-A-1",), "the card")
    assert_scrolls(daemon, (300, 140))
    assert framebuffer.file.read_bytes() == framebuffer.found


@pytest.mark.parametrize("card", [dict(held=True), dict(connected=False)], ids=str)
def test_a_cards_own_framebuffer_is_no_way_round_it(rig, launch, town, card):
    rig.set(**card)
    Framebuffer(rig)
    if "connected" in card:
        rig.put("/sys/class/graphics/fb0/device/drm/card0", "")
    daemon = launch("--mode", f"{WIDTH}x{HEIGHT}")
    daemon.client.call("scroll-to", x=3, y=4)
    assert_same_picture(daemon.client.screenshot(), view_of(town[1], 3, 4, (WIDTH, HEIGHT)))
    assert screen(daemon, "output") == ("none",)


def test_one_that_goes_is_let_go(rig, launch):
    Framebuffer(rig)
    daemon = launch()
    assert screen(daemon, "output") == ("fb0",)
    (rig.folder / "fb-variable").unlink()
    rig.uevent()
    until(lambda: screen(daemon, "output") == ("none",), "it to be let go")
    assert "/dev/fb0 has gone" in daemon.log


@pytest.mark.parametrize("fault", ["held", "forbidden"])
def test_it_yields_to_a_card_that_could_not_be_used_at_first(rig, launch, fault):
    Framebuffer(rig)
    daemon = launch()
    rig.hotplug(**{fault: True})
    daemon.client.pipeline([("redraw", {}), ("wait", {})] * 2)
    assert screen(daemon, "output") == ("none" if fault == "held" else "fb0",)
    rig.set(**{fault: False})
    until(lambda: screen(daemon, "output") == ("HDMI-A-1",), "the card")
