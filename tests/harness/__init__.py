"""What the suites share: the built programs, a client of the wire, maps and reference pictures.

    def test_scroll_moves_the_view(start, tmp_path):
        daemon = start(random_map(cols=40, rows=40).write(tmp_path), size="320x240")
        daemon.client.call("scroll-to", x=5, y=7)
        assert daemon.ctl("--json", "pick", 0, 0).json["col"] == 0
"""

from .client import Client, Refused, request
from .daemon import Daemon
from .pictures import assert_same_picture, rasterize, to_rgb565, view_of
from .programs import (BUILD, ROOT, TIMEOUT, command, environment, is_native, run, tilepanctl,
                       until)
from .tmx import Layer, Map, Tileset, random_map

__all__ = [
    "BUILD", "ROOT", "TIMEOUT", "Client", "Daemon", "Layer", "Map", "Refused", "Tileset",
    "assert_same_picture", "command", "environment", "is_native", "random_map", "rasterize",
    "request", "run", "tilepanctl", "to_rgb565", "until", "view_of",
]
