"""Everything here starts from a clone of HEAD by its URL, which is gone before any test runs."""

import os
import shutil
from pathlib import Path

import pytest

from harness import ROOT
from harness.installing import tool

BUILD_TIMEOUT = 1800
FIRST_RELEASE = "75c9d48"


def clone(folder):
    tool("git", "clone", "--quiet", ROOT.as_uri(), folder / "tilepan")
    return folder / "tilepan"


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """The folder of what `make deb` builds. TILEPAN_DEBS names one that is already built."""
    if named := os.environ.get("TILEPAN_DEBS"):
        return Path(named).resolve()
    parent = tmp_path_factory.mktemp("clone")
    checkout = clone(parent)
    tool("make", "-C", checkout, "deb", timeout=BUILD_TIMEOUT)
    assert list(parent.iterdir()) == [checkout]
    assert tool("git", "-C", checkout, "status", "--porcelain", "--ignored") == "!! build/\n"
    folder = (checkout / "build/deb").rename(parent / "deb")
    shutil.rmtree(checkout)
    return folder


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """The folder of its packages."""
    parent = tmp_path_factory.mktemp("release")
    checkout = clone(parent)
    tool("git", "-C", checkout, "checkout", "--quiet", FIRST_RELEASE)
    tool("make", "-C", checkout, "deb", timeout=BUILD_TIMEOUT)
    folder = (checkout / "build/deb").rename(parent / "deb")
    shutil.rmtree(checkout)
    return folder


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    parent = tmp_path_factory.mktemp("clone")
    checkout = clone(parent)
    tool("make", "-C", checkout, "-j2", "install", f"PREFIX={parent}/prefix", timeout=BUILD_TIMEOUT)
    shutil.rmtree(checkout)
    return parent / "prefix"
