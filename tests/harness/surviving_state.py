"""A camera and items that must outlive whatever happens to the display."""

import functools
from pathlib import Path

from PIL import Image

from .daemon import Daemon
from .pictures import assert_same_picture

MIDDLE = "32,20"
START, GOAL = "30,19", "34,21"


class SurvivingState:
    """
    The expected picture is that of a headless daemon that has had the final size all along.
    `call(*words)` runs tilepanctl and gives its result. `seen_at` is the map's folder as the daemon
    under test sees it, and `text` is whether it has this machine's fonts.
    """

    def __init__(self, map_path, seen_at=None, text=True):
        self.map_path, self.text = map_path, text
        self.folder = Path(seen_at or map_path.parent)
        Image.new("RGB", (24, 12), "#00ffaa").save(map_path.parent / "logo.png")

    def _furnish(self, call, folder):
        call("set", "clamp=false")
        call("center", MIDDLE, "--zoom", 2)
        call("marker", "pin", "31,21", "--color", "#ff00ff")
        call("line", "way", START, "33,19", GOAL)
        call("panel", "logo", "--image", folder / "logo.png", "--anchor", "bottom-right")
        if self.text:
            call("panel", "note", "Words that wrap on a narrow screen only", "--anchor", "top")

    def place(self, call):
        self._furnish(call, self.folder)
        call("marker", "walker", START)
        call("walk", "walker", GOAL, "--speed", 0.001)
        assert call("wait")["done"]

    @functools.cache
    def _expected(self, size):
        with Daemon(self.map_path, size="{}x{}".format(*size)) as daemon:
            self._furnish(lambda *words: daemon.ctl("--json", *words).json, self.map_path.parent)
            daemon.ctl("marker", "walker", GOAL)
            return daemon.client.screenshot()

    def assert_shown(self, call, picture, size):
        """The walker must still be on its way. It is hurried to its goal, and then sent back."""
        assert call("marker", "walker")["moving"]
        call("walk", "walker", GOAL, "--speed", 1000)
        assert call("wait", "walker")["done"]
        assert_same_picture(picture(), self._expected(size))
        call("walk", "walker", START, "--speed", 0.001)
