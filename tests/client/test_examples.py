"""Runs what the manual shows: its shell lines, and the programs of docs/examples."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from harness import BUILD, ROOT, TIMEOUT, command, environment, random_map, until
from harness.fake_daemon import running, tap

EXAMPLES = ROOT / "docs/examples"


def shell_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)


def shell(script, folder, env):
    ctl = f'tilepanctl() {{ {shlex.join(command("tilepanctl"))} "$@"; }}\n'
    return subprocess.check_output(["sh", "-ec", ctl + script], cwd=folder, env=environment(env),
                                   text=True, timeout=TIMEOUT)


@pytest.fixture
def town(start, socket_path, tmp_path):
    """A daemon on a user's usual socket."""
    path = random_map(cols=60, rows=60).write(tmp_path, "town.tmx")
    return start(path, socket=socket_path.with_name("tilepan.sock"))


def runtime(daemon):
    return {"XDG_RUNTIME_DIR": daemon.socket.parent}


def test_the_opening_socat_line_scrolls(town, tmp_path):
    x, y = town.client.camera()
    camera = json.loads(shell(shell_blocks("commands.md")[0], tmp_path, runtime(town)))["result"]
    assert (camera["x"], camera["y"]) == town.client.camera() == (x + 120, y + 40)


def test_the_manuals_tilepanctl_lines_run(town, tmp_path):
    shell("".join(shell_blocks("commands.md")[1:]), tmp_path, runtime(town))
    assert sorted(path.name for path in tmp_path.glob("[nc]*.png")) == ["corner.png", "now.png"]
    assert town.client.camera() == (0, 0)


def assert_centers_taps(town, words, env=()):
    client = town.client
    with running(words, {**runtime(town), **dict(env)}) as example:
        assert example.stderr.readline() == "Tap the map.\n"
        cell = client.call("pick", x=30, y=40)
        tap(client, 30, 40)
        assert example.stdout.readline() == f"cell {cell['col']},{cell['row']}\n"
        goal = (cell["col"] * 32 + 16 - 160, cell["row"] * 32 + 16 - 120)
        until(lambda: client.camera() == goal, "the glide")
        town.stop()
        assert example.wait() == 1
        assert re.fullmatch(r".*connection.*\n", example.stderr.read())


def test_the_python_example_centers_taps(town):
    assert_centers_taps(town, [sys.executable, "-S", EXAMPLES / "center_taps.py"])


def test_the_c_example_centers_taps(town):
    assert_centers_taps(town, command("docs/examples/center_taps"))


@pytest.mark.native
@pytest.mark.parametrize("static", [False, True])
def test_the_c_example_builds_against_the_installed_library(town, tmp_path, static):
    root = tmp_path / "root"
    lib = root / "opt/tilepan/lib"
    make = ["make", "-s", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", f"DESTDIR={root}",
            "PREFIX=/opt/tilepan"]
    subprocess.run([*make, "install-client"], check=True, env=environment({"MAKEFLAGS": None}))
    script, = shell_blocks("library.md")
    if static:
        (lib / "libtilepan.so").unlink()
        script = script.replace("--libs", "--static --libs")
    shutil.copy(EXAMPLES / "center_taps.c", tmp_path)
    shell(script, tmp_path, {"PKG_CONFIG_PATH": lib / "pkgconfig", "PKG_CONFIG_SYSROOT_DIR": root})
    assert_centers_taps(town, [tmp_path / "center_taps"], {"LD_LIBRARY_PATH": lib})

    subprocess.run([*make, "uninstall-client"], check=True, env=environment({"MAKEFLAGS": None}))
    assert [path for path in root.rglob("*") if not path.is_dir()] == []
