"""Running make and the system's tools, and trying what was installed into a prefix."""

import contextlib
import json
import subprocess
from pathlib import Path

from .programs import BUILD, ROOT, TIMEOUT, environment, until


def tool(*words, env=None, timeout=TIMEOUT, **options):
    """All that a command prints. It must succeed."""
    done = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env=environment({"MAKEFLAGS": None, **(env or {})}), text=True,
                          timeout=timeout, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def make(*words):
    """Nothing is rebuilt, since this make lacks the flags of the one that built it."""
    built = ["tilepand", "tilepanctl", "libtilepan.so", "libtilepan.a", "tilepan.pc"]
    return tool("make", "-C", ROOT, f"BUILD={BUILD}",
                *(f"--assume-old={BUILD / name}" for name in built), *words)


@contextlib.contextmanager
def running(*words, env):
    with subprocess.Popen(words, env=environment(env), cwd="/",
                          stdin=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def assert_prefix_stands_alone(prefix, socket, scratch):
    """Its daemon runs its map, and its maze builds by pkg-config and plays, without the tree."""
    examples = prefix / "share/tilepan/examples"
    env = {"TILEPAN_SOCKET": socket, "PKG_CONFIG_PATH": prefix / "lib/pkgconfig",
           "LD_LIBRARY_PATH": prefix / "lib"}

    def call(*words):
        ctl = [prefix / "bin/tilepanctl", "--wait-daemon", "--json"]
        return json.loads(tool(*ctl, *words, env=env))

    tool("sh", "-c", 'cc -o maze "$0" $(pkg-config --cflags --libs tilepan)', examples / "maze.c",
         env=env, cwd=scratch)
    with running(prefix / "bin/tilepand", "--headless", "320x240", "--config",
                 prefix / "etc/tilepan/tilepand.conf", examples / "mall-0.tmx", env=env) as daemon:
        assert call("status")["map"]["path"] == str(examples / "mall-0.tmx")
        with running(scratch / "maze", examples, env=env) as maze:
            until(lambda: "hero" in [item["id"] for item in call("items")["items"]], "the hero")
            mapped = "".join(Path(f"/proc/{each.pid}/maps").read_text() for each in (daemon, maze))
        with running(prefix / "bin/tilepan-wayfinder", prefix / "share/tilepan/wayfinder/sample",
                     env=env):
            until(lambda: call("items", "search")["items"], "the wayfinder")
        tool(examples / "fleet.py", "--help")
    assert str(prefix / "lib/libtilepan.so") in mapped
    assert f" {ROOT}/" not in mapped and f" {BUILD}/" not in mapped
