"""Fixtures for every suite. The classes behind them are in harness/."""

import contextlib
import tempfile
import zlib
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import Daemon, is_native, samples  # noqa: E402
from harness.programs import EMULATOR  # noqa: E402


def pytest_collection_modifyitems(config, items):
    """An emulator runs each test, but only a fixed quarter of its other cases."""
    if is_native():
        return
    seen, kept, left_out = set(), [], []
    for item in items:
        is_spare = (EMULATOR and item.path.stem != "test_units" and item.function in seen
                    and zlib.crc32(item.name.encode()) % 4 != 0)
        seen.add(item.function)
        (left_out if is_spare or item.get_closest_marker("native") else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.fixture
def start():
    """start(*arguments, **options) gives a running Daemon, which must later exit cleanly."""
    with contextlib.ExitStack() as daemons:
        yield lambda *arguments, **options: daemons.enter_context(Daemon(*arguments, **options))


@pytest.fixture
def daemon(start):
    """A headless daemon of 320x240 that shows the demo."""
    return start()


@pytest.fixture
def client(daemon):
    return daemon.client


@pytest.fixture
def socket_path():
    """A free path that fits a socket address, as those under tmp_path may not."""
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        yield Path(folder) / "socket"


@pytest.fixture
def show(start, tmp_path):
    """show(map, *arguments, **options) gives the client of a daemon that shows this Map."""
    return lambda map, *arguments, **options: start(map.write(tmp_path), *arguments,
                                                    **options).client


@pytest.fixture(scope="session")
def art_folder(tmp_path_factory):
    """A folder with the art that samples name, to write them into."""
    folder = tmp_path_factory.mktemp("art")
    samples.write_art(folder)
    return folder


@pytest.fixture
def show_sample(start, art_folder):
    """The same as show(), for a Sample."""
    return lambda sample, *arguments, **options: start(sample.write(art_folder / "sample.tmx"),
                                                       *arguments, **options).client


@pytest.fixture
def refuse(client):
    """refuse(path) gives the error of a load, once it has seen that the old map stays up."""
    def refuse(path, **params):
        before = client.call("status")["map"]
        error = client.refused("load", path=path, **params)
        assert client.call("status")["map"] == before
        return error
    return refuse
