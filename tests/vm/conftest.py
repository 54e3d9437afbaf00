"""Booting takes seconds, so the tests of a module share their machines."""

import contextlib

import pytest

from machine import Machine


@pytest.fixture(scope="module")
def boot():
    """boot(...) takes Machine's arguments. What it boots lasts until the module's last test."""
    with contextlib.ExitStack() as machines:
        yield lambda *arguments, **options: machines.enter_context(Machine(*arguments, **options))
