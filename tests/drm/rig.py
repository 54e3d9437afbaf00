"""The test's side of the fake cards: describes them, and reads what they were made to show."""

import collections
import os

import numpy
from PIL import Image

from harness import BUILD

TRAITS = {
    "present": True,
    "driver": "fake",
    "render_only": False,  # a GPU with no display hardware, as v3d is
    "forbidden": False,  # the user may not open it
    "held": False,  # it has another master
    "connected": True,
    "width": 250, "height": 140, "hz": 60,  # the preferred mode; 640x480 at 60 and 50 are others
    "modes": None,  # instead of those: "WxH@HZ" and commas; i, p, u: interlaced, preferred, user's
    "connector_type": 11,  # HDMI-A; see CONNECTOR_TYPES
    "monitor_too": False,  # on the DisplayPort, which is listed first
    "mm_width": 0, "mm_height": 0,
    "orientation": 0,  # 1 is Upside Down, 2 Left Side Up, 3 Right Side Up
    "xrgb8888": True, "rgb565": True,
    "padding": 0,  # bytes at the end of each row
    "room_for_buffers": 2,
    "pixels_per_buffer": 8192 * 8192,  # more give ENOMEM
    "bytes_per_buffer": 1 << 30,  # the same
    "bytes_on_display": 1 << 30,  # a commit of a larger buffer gives ENOMEM
    "latches_format": False,  # a new format is garbled unless the CRTC was off
    "busy_commits": 0,  # so many in all get EBUSY
    "max_width": 8192, "max_height": 8192,
    "fixed_origin": False,  # a commit with a source offset gives EINVAL
    "damage_clips": False,  # the plane has them, and the panel takes nothing else
    "atomic": True,
    "vblank": True,
    "link_bad": False,
    "failing": False,  # commits give EIO
    "silent": False,  # flips send no event
}

CONNECTOR_TYPES = {"LVDS": 7, "eDP": 14, "DSI": 16, "DPI": 17, "SPI": 19}

Entry = collections.namedtuple("Entry", "usec card event")
Screen = collections.namedtuple("Screen", "fourcc hz pitch buffer_size uploaded picture")


def widen(values, bits):
    return values << (8 - bits) | values >> (2 * bits - 8)


class Rig:
    def __init__(self, folder):
        self.folder = folder
        self.cards = {}
        folder.mkdir()
        (folder / "journal").touch()
        os.mkfifo(folder / "uevents")
        library = BUILD / "tests/drm/fake-drm.so"
        assert library.exists(), f"{library} is not built: run `make test-programs`"
        self.environment = {
            "FAKE_DRM": folder,
            "LD_PRELOAD": library,
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def set(self, name="card0", **traits):
        """Adds a card or changes it, and tells nobody."""
        assert traits.keys() <= TRAITS.keys()
        card = self.cards[name] = {**self.cards.get(name, TRAITS), **traits}
        card = {**card, "modes": card["modes"]
                or "640x480@60,640x480@50,{width}x{height}@{hz}p".format(**card)}
        draft = self.folder / "draft"
        draft.write_text("".join(f"{key} {int(value) if isinstance(value, bool) else value}\n"
                                 for key, value in card.items()))
        draft.rename(self.folder / name)

    def hotplug(self, name="card0", **traits):
        """The same, with a uevent."""
        self.set(name, **traits)
        self.uevent()

    def uevent(self):
        with open(self.folder / "uevents", "wb") as uevents:
            uevents.write(b"!")

    def put(self, path, content):
        """A file that the daemon sees in place of the machine's. Returns where it really is."""
        file = self.folder / "root" / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else f"{content}\n".encode())
        return file

    def journal(self):
        lines = (self.folder / "journal").read_text().splitlines()
        return [Entry(int(usec), card, event) for usec, card, event in map(str.split, lines)]

    def events(self, name="card0"):
        return [entry.event for entry in self.journal() if entry.card == name]

    def screen(self):
        """What the last commit put on a display."""
        header, _, data = (self.folder / "screen").read_bytes().partition(b"\n")
        fourcc, *numbers = header.decode().split()
        width, height, hz, pitch, *buffer_size, uploaded = map(int, numbers)
        pixels = numpy.frombuffer(data, {"XR24": "<u4", "RG16": "<u2"}[fourcc])
        pixels = pixels.reshape(height, width)
        if fourcc == "XR24":
            channels = [pixels >> 16, pixels >> 8, pixels]
        else:
            channels = [widen(pixels >> 11, 5), widen(pixels >> 5 & 63, 6), widen(pixels & 31, 5)]
        return Screen(fourcc, hz, pitch, tuple(buffer_size), uploaded,
                      Image.fromarray(numpy.dstack(channels).astype("u1")))
