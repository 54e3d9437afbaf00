"""Fixtures for every suite. The classes behind them are in harness/."""

import contextlib
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import Daemon, is_native, samples  # noqa: E402


def pytest_collection_modifyitems(config, items):
    unfit = [item for item in items if item.get_closest_marker("native")]
    if unfit and not is_native():
        config.hook.pytest_deselected(items=unfit)
        items[:] = [item for item in items if item not in unfit]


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
def studio(tmp_path_factory):
    """A folder with the art that samples name, to write them into."""
    folder = tmp_path_factory.mktemp("studio")
    samples.write_art(folder)
    return folder


@pytest.fixture
def show_sample(start, studio):
    """The same as show(), for a Sample."""
    return lambda sample, *arguments, **options: start(sample.write(studio / "sample.tmx"),
                                                       *arguments, **options).client
