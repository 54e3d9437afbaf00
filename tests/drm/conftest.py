"""A daemon on fake cards. Expected pictures are Tiled's."""

import pytest

from harness import assert_same_picture, random_map, rasterize, to_rgb565, view_of
from rig import Rig


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    path = random_map(cols=64, rows=40).write(tmp_path_factory.mktemp("map"))
    return path, rasterize(path)


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path / "rig")
    yield rig
    assert [entry for entry in rig.journal() if entry.event.startswith("fault:")] == []


@pytest.fixture
def launch(rig, start, town):
    def launch(*arguments, env={}):
        return start("--input", "none", *arguments, town[0], size=None,
                     env={**rig.environment, **env})
    return launch


@pytest.fixture
def assert_scrolls(rig, town):
    """After each of some scrolls, the card scans out the right part of the map."""
    def check(daemon, size=(250, 140), fourcc="XR24"):
        x, y = 100, 90
        daemon.client.call("scroll-to", x=x, y=y)
        for dx, dy in [(0, 0), (7, 3), (-1, 0), (33, -50), (400, 300)]:
            x, y = x + dx, y + dy
            daemon.client.call("scroll", dx=dx, dy=dy)
            assert daemon.client.call("wait")["done"]
            expected = view_of(town[1], x, y, size)
            assert rig.screen().fourcc == fourcc
            assert_same_picture(rig.screen().picture,
                                to_rgb565(expected) if fourcc == "RG16" else expected)
        assert_same_picture(daemon.client.screenshot(), rig.screen().picture)
    return check
