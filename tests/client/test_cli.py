"""tilepanctl: what it sends for the words that are typed, what it prints, and how it exits."""

import io
import json
import os
import shlex
import socket
import subprocess
import time

import pytest
from harness import TIMEOUT, assert_same_picture, command, environment, random_map, tilepanctl
from PIL import Image
from harness.fake_daemon import (command_table, echo, event, fake_daemon, line, reply, running_ctl,
                                 tap)


@pytest.fixture
def ctl(socket_path):
    """Runs tilepanctl against a stand-in."""
    def run(*arguments, answer=echo, **options):
        socket_path.unlink(missing_ok=True)
        with fake_daemon(socket_path, answer):
            return tilepanctl("--socket", socket_path, *arguments, **options)
    return run


def json_lines(text):
    return [json.loads(each) for each in text.splitlines()]


@pytest.mark.parametrize("words, sent", [
    ("scroll -120 -.5 --duration 300", {"scroll": {"dx": -120, "dy": -0.5, "duration": 300}}),
    ("scroll --duration=1e3 --dx -1 2", {"scroll": {"dx": -1, "dy": 2, "duration": 1000}}),
    ("scroll 1 --timeout 5 2", {"scroll": {"dx": 1, "dy": 2}}),
    ("Scroll_To ' 1 ' +2", {"scroll-to": {"x": 1, "y": 2}}),
    ("center -3,4.5", {"center": {"at": {"col": -3, "row": 4.5}}}),
    ("center 100,-200px", {"center": {"at": {"x": 100, "y": -200}}}),
    ("center 'Gift shop'", {"center": {"at": "Gift shop"}}),
    ("center -- --help", {"center": {"at": "--help"}}),
    ("pick --at -1,-2", {"pick": {"at": {"col": -1, "row": -2}}}),
    ("pick 3.0 --json 4", {"pick": {"x": 3, "y": 4}}),
    ("load --keep-camera /a", {"load": {"path": "/a", "keep_camera": True}}),
    ("load --keep-camera false /a", {"load": {"path": "/a", "keep_camera": False}}),
    ("load /a --keep_camera off", {"load": {"path": "/a", "keep_camera": False}}),
    ("load --keep-camera 0", {"load": {"path": "/0", "keep_camera": True}}),
    ("load ./a/../b", {"load": {"path": "/a/../b"}}),
    ("demo slide", {"demo": {"layout": "slide"}}),
    ("new slide 4 3 32 16 a.png", {"new": {"layout": "slide", "cols": 4, "rows": 3,
                                           "tile_width": 32, "tile_height": 16,
                                           "tileset": "/a.png"}}),
    *((f"set-tiles ground -3 4 {rows}",
       {"set-tiles": {"layer": "ground", "col": -3, "row": 4, "gids": [[1, 2], [0, 2**31 + 1]]}})
      for rows in ["1,2 0,2147483649", "'[[1, 2], [0, 2147483649]]'", "[1,2] '0, 2147483649'",
                   "--gids '\ufeff\r\n1,2,\r\n0,2147483649\r\n'"]),
    *((f"line a {points} --width 3",
       {"line": {"id": "a", "points": [{"col": -1, "row": 2}, "Gift shop"], "width": 3}})
      for points in ["-1,2 'Gift shop'", "--points -1,2 'Gift shop'"]),
    ("marker 7 3,4 --label null --image a.png",
     {"marker": {"id": "7", "at": {"col": 3, "row": 4}, "label": None, "image": "/a.png"}}),
    ("panel a 42 --image null", {"panel": {"id": "a", "text": "42", "image": None}}),
    ("follow", {"follow": {}}),
    ("wait hero", {"wait": {"id": "hero"}}),
    ("subscribe", {"subscribe": {}}),
    ("subscribe tap key", {"subscribe": {"events": ["tap", "key"]}}),
    ("subscribe --events tap key --events=map", {"subscribe": {"events": ["tap", "key", "map"]}}),
    ("set hud=on drag-gain=2 background=null --clamp no",
     {"set": {"hud": True, "drag_gain": 2, "background": None, "clamp": False}}),
])
def test_words_become_typed_parameters(ctl, words, sent):
    assert ctl("--json", *shlex.split(words), cwd="/").json == sent


@pytest.mark.parametrize("words, cause", [
    ("", "command is missing"),
    ("scrol 1 2", '"scrol"'),
    ("--jsno status", "--jsno"),
    ("scroll 1", "dy is missing"),
    ("scroll 1 2 3", '"3"'),
    ("scroll left 2", "dx must be a number"),
    ("scroll nan 2", "dx must be a number"),
    ("scroll 1 2 --speed 3", "--speed"),
    ("scroll 1 2 --duration", "--duration needs a value"),
    ("scroll 1 2 --duration --json", "--duration needs a value"),
    ("pick 1.5 2", "x must be a whole number"),
    ("pick 1", "y is missing"),
    ("set-tiles ground 0 0", "gids is missing"),
    ("set-tiles ground 0 0 1, 2", "gids must be a row of whole numbers"),
    ("set-tiles ground 0 0 1 ''", "gids has an empty row"),
    ("set-tiles ground 0 0 [[1,2]", "gids is not valid JSON"),
    ("load ''", "path must be"),
    ("stats --reset=perhaps", "reset must be true or false"),
    ("set hud", "NAME=VALUE"),
    ("set colour=#fff", '"colour"'),
    ("set background=red", "background must be a colour"),
    ("screenshot", "file is missing"),
    ("--timeout -1 status", "timeout must be"),
    ("--socket '' status", "empty"),
    (f"--socket /{'x' * 200} status", "at most 107 bytes"),
    ("help scrol", '"scrol"'),
])
def test_wrong_usage_is_named_without_a_daemon(socket_path, words, cause):
    done = tilepanctl("--socket", socket_path, *shlex.split(words))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize("words, cause", [
    ("scroll 1e300 0", "dx"), ("demo round", "layout"), ("set drag_gain=-1", "drag_gain"),
    ("load absent.tmx", "absent.tmx"), ("watch taps", "taps"),
])
def test_the_daemons_refusal_is_status_1(daemon, words, cause):
    done = daemon.ctl(*words.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_every_command_has_help_that_names_its_parameters():
    overview = tilepanctl("--help").stdout
    assert overview == tilepanctl("help").stdout
    for name, entry in command_table()["commands"].items():
        text = tilepanctl("help", name).stdout
        assert f"\n  {name} " in overview
        assert text == tilepanctl(name, "--help").stdout
        assert entry["example"] in text
        for param in entry["params"]:
            assert param in text.lower().replace("-", "_")


def test_version_is_the_daemons(client):
    assert tilepanctl("--version").stdout == f"tilepanctl {client.call('status')['version']}\n"


def test_results_are_outlined_for_people(ctl):
    result = {"name": "Old town", "error": None, "warnings": [], "gids": [1, 2],
              "camera": {"x": 0.1, "moving": False, "label": "a b"},
              "map": {"notes": ["one", "two"], "layers": [{"id": 1}, {"id": 2, "own": {"a": 1}}]}}
    assert ctl("status", answer=lambda request: reply(request, result)).stdout == (
        'name: Old town\nerror: null\nwarnings: none\ngids: [1,2]\n'
        'camera: x=0.1 moving=false label="a b"\n'
        'map:\n  notes:\n    - one\n    - two\n  layers:\n    - id=1\n    - id: 2\n'
        '      own: a=1\n')


def test_cells_are_printed_as_they_are_typed(ctl):
    result = {"cells": [{"col": 1, "row": -2}, {"col": 1.5, "row": 3}]}
    done = ctl("route", "a", "b", answer=lambda request: reply(request, result))
    assert done.stdout == "cells: 1,-2 1.5,3\n"


def test_an_item_with_a_rect_keeps_to_one_line(ctl):
    result = {"items": [{"id": "a", "rect": {"x": 1, "y": 2, "width": 3, "height": 4}}]}
    assert ctl("items", answer=lambda request: reply(request, result)).stdout == (
        "items:\n  - id=a rect.x=1 rect.y=2 rect.width=3 rect.height=4\n")


def test_terminal_escapes_are_never_passed_on(ctl):
    text = "é\x1b[2J\x9b\x7f\r\x07%n"
    result = {text: text, "nested": [{text: f"{text} quoted"}]}
    plain = ctl("status", answer=lambda request: reply(request, result))
    as_json = ctl("--json", "status", answer=lambda request: reply(request, result))
    refused = ctl("status", answer=lambda request: line(
        {"id": request["id"], "error": {"code": 2, "message": text}}))
    assert as_json.json == result
    for shown in plain.stdout, as_json.stdout, refused.stderr, ctl(text).stderr:
        assert "é" in shown and shown.replace("\n", "").isprintable()


def test_no_daemon_is_status_3_and_a_named_socket_does_not_fall_through(start, socket_path):
    start(socket=socket_path.with_name("tilepan.sock"))
    runtime = {"XDG_RUNTIME_DIR": socket_path.parent}
    assert tilepanctl("status", env=runtime).returncode == 0
    done = tilepanctl("status", env={**runtime, "TILEPAN_SOCKET": socket_path})
    assert done.returncode == 3
    assert f"no daemon listens at {socket_path}" in done.stderr


def test_a_socket_without_permission_says_so(socket_path):
    # Root passes every check of permissions, unless it gives up its capabilities.
    wrapper = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    with fake_daemon(socket_path):
        socket_path.chmod(0)
        done = subprocess.run([*wrapper, *command("tilepanctl", "--socket", socket_path, "status")],
                              capture_output=True, text=True, timeout=TIMEOUT)
    assert done.returncode == 3
    assert f"no permission to use {socket_path}" in done.stderr


@pytest.mark.parametrize("data, cause", [
    (b"", "did not answer"), (None, "was lost"), (b"HTTP/1.1 400\r\n", "JSON-RPC"),
])
def test_silence_a_hang_up_and_nonsense_are_status_3(ctl, data, cause):
    done = ctl("--timeout", 0.05 if data == b"" else 0, "status", answer=lambda request: data)
    assert done.returncode == 3
    assert cause in done.stderr


def test_a_daemon_that_accepts_nobody_times_out(socket_path):
    with socket.socket(socket.AF_UNIX) as listener, socket.socket(socket.AF_UNIX) as first:
        listener.bind(str(socket_path))
        listener.listen(0)
        first.connect(str(socket_path))
        done = tilepanctl("--socket", socket_path, "--timeout", 0.05, "status")
    assert done.returncode == 3
    assert "timed out" in done.stderr


def test_the_timeout_does_not_apply_to_wait(ctl):
    def slowly(request):
        time.sleep(0.1)
        return echo(request)

    assert ctl("--timeout", 0.001, "--json", "wait", answer=slowly).json == {"wait": {}}


def test_wait_daemon_outlasts_a_late_start_but_not_the_timeout(start, socket_path):
    early = tilepanctl("--socket", socket_path, "--wait-daemon", "--timeout", 0.1, "status")
    assert early.returncode == 3
    with running_ctl(socket_path, "--wait-daemon", "--json", "status") as process:
        start(socket=socket_path)
        assert json.load(process.stdout)["screen"]["width"] == 320
        assert process.wait() == 0


def test_a_relative_path_starts_at_the_clients_directory(daemon, tmp_path):
    path = random_map(cols=7).write(tmp_path / "my maps")
    loaded = daemon.ctl("--json", "load", "my maps/map.tmx", cwd=tmp_path).json
    assert (loaded["path"], loaded["cols"]) == (str(path), 7)


def test_screenshot_writes_a_file_or_standard_output(daemon, tmp_path):
    result = daemon.ctl("--json", "screenshot", "now.png", cwd=tmp_path).json
    assert result == {"width": 320, "height": 240, "file": "now.png"}
    piped = subprocess.run(command("tilepanctl", "--socket", daemon.socket, "screenshot", "-"),
                           capture_output=True, check=True, timeout=TIMEOUT).stdout
    assert piped == (tmp_path / "now.png").read_bytes()
    assert_same_picture(Image.open(io.BytesIO(piped)).convert("RGB"), daemon.client.screenshot())


def test_output_that_cannot_be_written_is_a_failure(daemon, tmp_path):
    for path in tmp_path / "absent" / "now.png", "/dev/full":
        done = daemon.ctl("screenshot", path)
        assert done.returncode == 1
        assert f"cannot write {path}" in done.stderr
    with open("/dev/full", "w") as full:
        done = subprocess.run(command("tilepanctl", "--socket", daemon.socket, "status"),
                              stdout=full, stderr=subprocess.PIPE, text=True, timeout=TIMEOUT)
    assert done.returncode == 1
    assert "No space left" in done.stderr


def test_watch_flushes_each_event_and_ends_with_its_reader(socket_path):
    def answer(request):
        return reply(request, {}) + event("key", asked=request["params"])

    with fake_daemon(socket_path, answer), running_ctl(socket_path, "watch", "key") as process:
        assert json.loads(process.stdout.readline()) == {
            "jsonrpc": "2.0", "method": "key", "params": {"asked": {"events": ["key"]}}}
        process.stdout.close()
        assert process.wait() == 0


def test_a_watch_in_a_stream_outlasts_the_input_and_ends_with_the_daemon(daemon):
    with running_ctl(daemon.socket, "--json", "-") as process:
        process.stdin.write("watch tap\nredraw\n")
        process.stdin.close()
        process.stdout.readline()
        tap(daemon.client, 30, 40)
        assert json.loads(process.stdout.readline())["params"]["x"] == 30
        daemon.stop()
        assert process.wait() == 3


def test_a_stream_takes_quoted_words_and_json_as_people_save_them(ctl):
    text = ("\ufeff# a comment\r\n\r\n  key \"a \\\"b\\\"\"\tdown \r\nkey it\\'s' $HOME \\'\n"
            'set background=#123\n{"method": "load", "params": {"path": "a"}}\nkey ""')
    done = ctl("--json", "-", input=text, cwd="/")
    assert (done.returncode, done.stderr) == (0, "")
    assert json_lines(done.stdout) == [
        {"key": {"name": 'a "b"', "state": "down"}}, {"key": {"name": "it's $HOME \\"}},
        {"set": {"background": "#123"}}, {"load": {"path": "/a"}}, {"key": {"name": ""}}]


@pytest.mark.parametrize("bad, status, cause", [
    ("demo round", 1, "layout"),
    ('{"method": "nothing"}', 1, "nothing"),
    ('[{"method": "scroll"}]', 1, "dx"),
    ("[]", 1, ""),
    ("scroll 1", 2, "dy is missing"),
    ("key 'a", 2, "not closed"),
    ("{", 2, "invalid JSON"),
    ("status --json", 2, "command line only"),
    ("-", 2, "command line only"),
    ("s\0t", 2, "NUL"),
    pytest.param("x" * (3 << 20), 2, "longer than", id="3 MiB"),
])
def test_a_stream_names_a_bad_line_and_goes_on(daemon, bad, status, cause):
    done = daemon.ctl("--json", "-", input=f"set clamp=false\n\n{bad}\nscroll-to 5 6\n")
    assert done.returncode == status
    assert done.stderr.startswith("tilepanctl: line 3: ") and done.stderr.count("\n") == 1
    assert cause in done.stderr
    assert [result.get("x") for result in json_lines(done.stdout)] == [None, 5]


def test_a_stream_answers_each_line_before_the_next_is_written(socket_path):
    with fake_daemon(socket_path), running_ctl(socket_path, "--json", "-") as process:
        for name in "abc":
            process.stdin.write(f"key {name}\n")
            assert json.loads(process.stdout.readline()) == {"key": {"name": name}}
        process.stdin.close()
        assert process.wait() == 0


def test_a_stream_longer_than_every_buffer_does_not_deadlock(daemon):
    count = 40000
    text = "set clamp=false\nscroll-to 0 0\n" + "scroll 1 0\n" * count
    done = daemon.ctl("--json", "-", input=text)
    assert done.returncode == 0
    assert [result["x"] for result in json_lines(done.stdout)[1:]] == list(range(count + 1))


def test_a_stream_that_loses_the_daemon_says_where(ctl):
    done = ctl("-", input="redraw\nstatus\n",
               answer=lambda request: echo(request) if request["method"] == "redraw" else None)
    assert done.returncode == 3
    assert "line 2: the connection to the daemon was lost" in done.stderr


def test_a_closed_standard_input_is_an_empty_one(socket_path):
    with fake_daemon(socket_path):
        subprocess.run(["sh", "-c", '"$@" <&-', "sh", *command("tilepanctl", "-")], check=True,
                       env=environment({"TILEPAN_SOCKET": socket_path}), timeout=TIMEOUT)


def test_fields_are_words_for_read(daemon, client):
    client.call("marker", id="m", at={"col": 3, "row": 4}, label="two\twords\n")
    done = daemon.ctl("items", "m", "--fields", "items.0.col,items.0.gid,items.1.id,items.0.label")
    assert done.stdout == "3\t-\t-\ttwo\\u0009words\\u000a\n"
    camera = daemon.ctl("--fields", "camera", "status").stdout
    assert json.loads(camera) == client.call("status")["camera"]
    assert daemon.ctl("locate", "m", "--fields", "col, row,").stdout == "3\t4\n"
    assert daemon.ctl("status", "--fields", ",").returncode == 2
