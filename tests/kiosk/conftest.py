import contextlib
import shutil
import sys

import pytest

from harness import ROOT
from harness.wayfinder import SAMPLE, Visitor, Wayfinder

sys.path += [str(ROOT / "client/python"), str(ROOT / "client/wayfinder")]


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "sample")


@pytest.fixture
def kiosk(start):
    """kiosk(folder, **options) gives a Visitor, with the `daemon` and the `wayfinder`."""
    with contextlib.ExitStack() as stack:
        def kiosk(folder, size="800x480", **options):
            daemon = start(size=size, **options)
            visitor = Visitor(daemon.client)
            visitor.daemon = daemon
            visitor.wayfinder = stack.enter_context(Wayfinder(daemon, folder))
            return visitor
        yield kiosk
