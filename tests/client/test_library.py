"""libtilepan, called from C through library_shell.c."""

import contextlib
import errno
import json
import re
import subprocess

import pytest
from harness import BUILD, ROOT, TIMEOUT, command, random_map, run
from harness.fake_daemon import echo, event, line, reply, running, fake_daemon, tap

SHELL = "tests/client/library_shell"
DISCONNECTED, TIMED_OUT, PARAMS = -1, -2, -32602
LONG = TIMEOUT * 1000


class Library:
    def __init__(self, process):
        self.process = process
        self.code = self.message = None

    def __call__(self, *words):
        print(*words, sep="\t", file=self.process.stdin)
        value, self.code, self.message = json.loads(self.process.stdout.readline())
        return value


@contextlib.contextmanager
def library(path, **options):
    """Whatever happens, the program must live to its end, and the library print nothing."""
    with running(command(SHELL, path), **options) as process:
        yield Library(process)
        assert process.communicate() == ("", "")
        assert process.returncode == 0


def test_typed_calls_give_what_the_wire_gives(daemon, client, tmp_path):
    random_map("diamond", 30, 40, 64, 32).write(tmp_path)
    with library(daemon.socket, cwd=tmp_path) as lib:
        loaded = lib("load", "map.tmx", 0)
        assert loaded.pop("json") == client.call("status")["map"]
        assert loaded == {"layout": "diamond", "cols": 30, "rows": 40, "tile_width": 64,
                          "tile_height": 32, "bounds": [0, 0, 2240, 1120], "warning_count": 0}
        assert lib("scroll_to", 100, 200, 0) == {"x": 100, "y": 200, "zoom": 1, "moving": False}
        assert lib("scroll", -30, 7, 0) == {"x": 70, "y": 207, "zoom": 1, "moving": False}
        client.call("marker", id="me", at=dict(col=1, row=1))
        lib("load", "map.tmx", 3)
        assert client.call("items")["items"]
        assert client.camera() == (70, 207)

        lib("center", 12, 20, 0)
        picked, wire = lib("pick", 160, 120), client.call("pick", x=160, y=120)
        assert picked == {"json": wire, "col": 12, "row": 20, "inside": True,
                          "map_x": wire["map_x"], "map_y": wire["map_y"],
                          "gid": wire["tiles"][0]["gid"]}
        client.call("marker", id='a "b"', at={"col": 1, "row": 2})
        assert lib("pick_at", 'a "b"')["json"] == client.call("pick", at='a "b"')
        assert lib("zoom", 1.5)["zoom"] == 1.5
        lib("scroll", 100, 0, 1000000)
        assert client.call("status")["camera"]["moving"]
        assert lib("call", "set", '{"hud": true}') == client.call("set")


@pytest.mark.parametrize("words, code, cause", [
    (("load", "/absent.tmx", 0), 1, "/absent.tmx"),
    (("load",), PARAMS, "path"),
    (("load", "/a", 6), PARAMS, "flags"),
    (("scroll", "nan", 0, 0), PARAMS, "dx"),
    (("center", 0, 0, -1), PARAMS, "duration"),
    (("pick_at",), PARAMS, "name"),
    (("pick_at", "nobody"), 3, "nobody"),
    (("zoom", "nan"), -32700, "invalid JSON"),
    (("call",), -32600, "method"),
    (("call", "nothing"), -32601, "nothing"),
    (("call", "set", "{hud}"), -32700, "params: invalid JSON"),
    (("call", "set", "[]"), PARAMS, "object"),
])
def test_a_failure_has_a_code_and_a_cause_until_the_next_call(daemon, words, code, cause):
    with library(daemon.socket) as lib:
        assert lib(*words) is None
        assert lib.code == code and cause in lib.message
        assert lib("call", "status")["screen"]["width"] == 320
        assert (lib.code, lib.message) == (0, "")


def test_connect_fails_with_errno(socket_path):
    assert run(SHELL, socket_path).stdout == f"{errno.ENOENT}\n"
    socket_path.touch()
    assert run(SHELL, socket_path).stdout == f"{errno.ECONNREFUSED}\n"
    assert run(SHELL, socket_path / ("x" * 200)).stdout == f"{errno.ENAMETOOLONG}\n"


def test_taps_and_camera_moves_come_as_structs(daemon, client):
    with library(daemon.socket) as lib:
        lib("call", "subscribe", '{"events": ["tap"]}')
        assert (lib("poll", 0), lib("event", 0), lib("event", 5)) == (0, 0, 0)
        tap(client, 30, 40)
        assert lib("poll", LONG) == 1
        tapped, wire = lib("event", LONG), client.call("pick", x=30, y=40)
        assert (tapped["name"], tapped["x"], tapped["y"], tapped["camera"]) == ("tap", 30, 40, None)
        assert (tapped["pick"]["col"], tapped["pick"]["row"]) == (wire["col"], wire["row"])

        client.call("wait")
        lib("call", "subscribe", '{"events": ["camera"]}')
        camera = client.call("scroll", dx=9, dy=3)
        assert lib("event", -1)["camera"] == camera


def test_a_long_press_has_its_pixel_and_cell_as_a_tap_does(daemon, client):
    with library(daemon.socket) as lib:
        lib("call", "subscribe", '{"events": ["long-press"]}')
        client.call("touch", phase="down", x=30, y=40)
        pressed, wire = lib("event", LONG), client.call("pick", x=30, y=40)
        assert (pressed["name"], pressed["x"], pressed["y"]) == ("long-press", 30, 40)
        assert (pressed["pick"]["col"], pressed["pick"]["row"]) == (wire["col"], wire["row"])


def test_events_that_came_during_a_call_keep_the_descriptor_readable(socket_path):
    def answer(request):
        return event("key", n=0) + reply(request, {}) + event("key", n=1)

    with fake_daemon(socket_path, answer), library(socket_path) as lib:
        assert lib("call", "status") == {}
        for n in 0, 1:
            assert lib("poll", 0) == 1
            assert lib("event", 0)["json"] == {"n": n}
        assert (lib("poll", 0), lib("event", 0)) == (0, 0)


def test_the_queue_keeps_the_newest_events_and_counts_the_rest(socket_path):
    flood = event("dropped", count=500) + b"".join(event("key", n=n) for n in range(3000))
    with (fake_daemon(socket_path, lambda request: flood + echo(request)),
          library(socket_path) as lib):
        lib("call", "status")
        notice = lib("event", 0)
        assert (notice["name"], notice["json"]) == ("dropped", {"count": 500 + 3000 - 1024})
        assert [lib("event", 0)["json"]["n"] for _ in range(1024)] == [*range(3000 - 1024, 3000)]
        assert lib("poll", 0) == 0


def test_a_late_reply_is_not_taken_for_the_next_calls(socket_path):
    requests = []

    def answer(request):
        requests.append(request)
        return b"".join(map(echo, requests)) if len(requests) == 2 else b""

    with fake_daemon(socket_path, answer), library(socket_path) as lib:
        lib("timeout", 20)
        assert (lib("call", "first"), lib.code) == (None, TIMED_OUT)
        lib("timeout", -1)
        assert lib("call", "second") == {"second": {}}


def test_a_lost_daemon_is_reported_after_its_events_and_raises_no_signal(daemon):
    with library(daemon.socket) as lib:
        lib("call", "subscribe", '{"events": ["key"]}')
        lib("call", "key", '{"name": "x", "state": "down"}')
        assert lib("poll", LONG) == 1
        daemon.stop()
        for _ in range(2):
            assert (lib("pick", 0, 0), lib.code) == (None, DISCONNECTED)
        assert (lib("event", 0)["name"], lib.code) == ("key", 0)
        assert (lib("poll", 0), lib("event", -1), lib.code) == (1, -1, DISCONNECTED)


@pytest.mark.parametrize("data, code", [
    (line({"id": None, "error": {"code": 4, "message": "too many clients"}}), 4),
    (line({"id": 1, "error": "odd"}), -32603),
    (b"nonsense\n", DISCONNECTED),
    (line({"id": 1}), DISCONNECTED),
])
def test_an_odd_reply_fails_the_call(socket_path, data, code):
    with fake_daemon(socket_path, lambda request: data), library(socket_path) as lib:
        assert (lib("pick", 0, 0), lib.code) == (None, code)


def readelf(option, name):
    return subprocess.check_output(["readelf", "--wide", option, BUILD / name], text=True)


@pytest.mark.parametrize("option, name", [("--dyn-syms", "libtilepan.so"),
                                          ("--syms", "libtilepan.a")])
def test_exactly_the_headers_calls_are_exported(option, name):
    declared = set(re.findall(r"\b(tilepan_\w+)\(", (ROOT / "client/tilepan.h").read_text()))
    exported = re.findall(r"(?:GLOBAL|WEAK) +\w+ +\d+ (\S+)", readelf(option, name))
    suffix = "@@TILEPAN_0.1" if name.endswith(".so") else ""
    assert set(exported) == {call + suffix for call in declared}


def test_the_shared_library_has_a_soname():
    assert "soname: [libtilepan.so.0]" in readelf("--dynamic", "libtilepan.so")
