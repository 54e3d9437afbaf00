"""Options, the socket's file, and how the daemon ends."""

import signal
import stat

import pytest

from harness import random_map, run


def tilepand(socket_path, *arguments):
    return run("tilepand", "--socket", socket_path, "--headless", "64x64", *arguments)


def test_status_describes_a_headless_screen(start):
    status = start(size="333x222@75").client.call("status")
    screen = status["screen"]
    expected = dict(width=333, height=222, format="xrgb8888", rotate=0, output="headless",
                    present="copy", blanked=False)
    assert {name: screen[name] for name in expected} == expected and "connected" in screen
    assert (status["inputs"], status["error"]) == ([], None)
    assert status["uptime"] >= 0 and status["idle"] >= 0
    assert status["version"] in run("tilepand", "--version").stdout


def test_the_first_answer_already_has_the_map(start, tmp_path):
    path = random_map(cols=300, rows=300).write(tmp_path)
    daemon = start(path.name, cwd=tmp_path, wait=False)
    assert daemon.await_socket().call("status")["map"]["cols"] == 300


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_signal_ends_it_cleanly_and_removes_the_socket(daemon, how):
    daemon.stop(how)
    assert not daemon.socket.exists()
    assert daemon.client.read() is None


@pytest.mark.parametrize("umask", [0, 0o077], ids=oct)
def test_the_socket_has_mode_0660_whatever_the_umask(start, umask):
    assert stat.filemode(start(umask=umask).socket.stat().st_mode) == "srw-rw----"


def test_a_stale_socket_is_replaced(start, socket_path):
    start(socket=socket_path).kill()
    assert socket_path.is_socket()
    start(socket=socket_path).client.call("status")


def test_a_live_socket_is_an_error_and_its_daemon_keeps_it(daemon):
    second = tilepand(daemon.socket)
    assert second.returncode == 1 and str(daemon.socket) in second.stderr
    daemon.connect().call("status")


def test_a_file_in_the_sockets_place_is_kept(socket_path):
    socket_path.write_text("notes")
    done = tilepand(socket_path)
    assert done.returncode == 1 and str(socket_path) in done.stderr
    assert socket_path.read_text() == "notes"


@pytest.mark.parametrize("name", ["absent/folders/socket", "long" * 30])
def test_a_socket_that_cannot_be_made_is_an_error(socket_path, name):
    done = tilepand(socket_path.parent / name)
    assert done.returncode in (1, 2) and name in done.stderr


def test_the_environment_names_the_socket_unless_the_option_does(start, socket_path):
    env = {"TILEPAN_SOCKET": socket_path}
    start(env=env)
    assert not socket_path.exists()
    start(env=env, socket=socket_path, name_socket=False).client.call("status")


def test_settings_are_given_at_the_start(start):
    client = start("--set", "clamp=false", "--set", "key_speed=5", "--set=key_speed=12.5").client
    settings = client.call("set")
    assert (settings["clamp"], settings["key_speed"]) == (False, 12.5)


@pytest.mark.parametrize("words, cause", [
    ("--frobnicate", "frobnicate"),
    ("--format", "format"),
    ("--format cmyk", "cmyk"),
    ("--headless 640", "headless"),
    ("--headless 0x480", "headless"),
    ("--headless 640x-480", "headless"),
    ("--headless 640x480x3", "headless"),
    ("--headless 8193x480", "8192"),
    ("--headless 4294967936x480", "headless"),
    ("--headless 640x480@0", "headless"),
    ("--headless 640x480@10001", "10000"),
    ("--mode big", "mode"),
    ("--memory-limit lots", "memory-limit"),
    ("--memory-limit -1", "memory-limit"),
    ("--set clamp", "clamp"),
    ("--set clamp=perhaps", "clamp"),
    ("--set colour=red", "colour"),
    ("one.tmx two.tmx", "map"),
])
def test_wrong_usage_exits_2_with_the_cause(socket_path, words, cause):
    done = tilepand(socket_path, *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr.lower()
    assert not socket_path.exists()


def test_help_lists_every_option():
    done = run("tilepand", "--help")
    assert done.returncode == 0
    for option in ("socket", "device", "connector", "mode", "headless", "format", "input", "kiosk",
                   "set", "memory-limit"):
        assert f"--{option}" in done.stdout


def test_a_bad_map_exits_1_with_the_cause(socket_path, tmp_path):
    path = random_map().write(tmp_path)
    (tmp_path / "tiles.png").unlink()
    done = tilepand(socket_path, path)
    assert done.returncode == 1 and "tiles.png" in done.stderr
    assert not socket_path.exists()


def test_a_kiosk_shows_why_its_map_is_bad_and_waits_for_another(start, tmp_path):
    client, other = (start("--kiosk", tmp_path / name).client for name in ("map.tmx", "else.tmx"))
    assert "map.tmx" in str(client.call("status")["error"])
    assert client.screenshot().tobytes() != other.screenshot().tobytes()

    path = random_map().write(tmp_path)
    client.call("load", path=path)
    assert client.call("status")["error"] is None
    assert client.screenshot().tobytes() == start(path).client.screenshot().tobytes()


def test_a_kiosk_without_a_map_answers_every_command(start, tmp_path):
    client, at = start("--kiosk", tmp_path / "absent.tmx").client, dict(col=1, row=1)
    for method, params in [
        ("scroll", dict(dx=1, dy=1, duration=5)), ("scroll-to", dict(x=1, y=1)), ("wait", {}),
        ("center", dict(at=at)), ("pick", dict(x=1, y=1)), ("locate", dict(at=at)),
        ("touch", dict(phase="down", x=1, y=1)), ("touch", dict(phase="up", x=1, y=1)),
        ("key", dict(name="left")), ("set", dict(hud=True)), ("redraw", {}), ("stats", {}),
    ]:
        client.send(method, **params)
        reply = client.reply()
        assert "result" in reply or reply["error"]["code"] == 5, reply
    client.screenshot()
