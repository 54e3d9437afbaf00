"""Runs the cmocka program that is built from each test_*.c beside this file."""

import subprocess
from pathlib import Path

import pytest

from harness import command, environment

SOURCES = sorted(Path(__file__).parent.glob("test_*.c"))


def test_unit(source, tmp_path):
    run = subprocess.run(command(f"tests/unit/{source.stem}"), cwd=tmp_path, env=environment(),
                         capture_output=True, text=True, errors="replace", timeout=300)
    if run.returncode != 0:
        pytest.fail(f"exit status {run.returncode}\n{run.stdout}{run.stderr}", pytrace=False)


def pytest_generate_tests(metafunc):
    metafunc.parametrize("source", SOURCES, ids=lambda source: source.stem)
