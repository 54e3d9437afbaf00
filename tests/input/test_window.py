"""--window, on an X server of the test's own, with real pointer and key events."""

import ctypes
import os
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from harness.process import sleeps_through_a_second

from harness import (BUILD, ROOT, TIMEOUT, assert_same_picture, environment, random_map, rasterize,
                     run, to_rgb565, until, view_of)

SIZE = (322, 240)
# SDL is kept from the user's own desktop and buses.
NO_DESKTOP = {"DISPLAY": None, "WAYLAND_DISPLAY": None, "SDL_VIDEODRIVER": None,
              "XMODIFIERS": None, "DBUS_SESSION_BUS_ADDRESS": "disabled:",
              "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}


class Desktop:
    """An Xvfb with no window manager, whose screen is a file."""

    def __init__(self, folder):
        self.screen = folder / "Xvfb_screen0"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", folder, "-noreset",
             "-nocursor", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True)
        number = self.server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.env = {**NO_DESKTOP, "DISPLAY": f":{number}"}

    def stop(self):
        self.server.terminate()
        self.server.communicate(timeout=TIMEOUT)

    def do(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=environment(self.env), check=True,
                              stdout=subprocess.PIPE, text=True, timeout=TIMEOUT).stdout

    def find_window(self):
        """Also brings it to the top left, and gives it the keys."""
        self.window = int(self.do("search", "--sync", "--onlyvisible", "--class", "tilepand"))
        self.do("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def picture(self):
        data = self.screen.read_bytes()
        header = struct.unpack_from(">20I", data)
        pixels = data[header[0] + 12 * header[19]:]
        return Image.frombytes("RGB", header[4:6], pixels, "raw", "BGRX").crop((0, 0, *SIZE))

    def await_picture(self, expected):
        until(lambda: self.picture().tobytes() == expected.tobytes(), "the picture", timeout=10)

    def close_window(self):
        """Sends what a window manager sends for a click on the close button."""
        xlib, long = ctypes.CDLL("libX11.so.6"), ctypes.c_long
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.env["DISPLAY"].encode()))
        protocols, delete = (xlib.XInternAtom(display, name, False)
                             for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = struct.pack("iLiPLLil", 33, 0, 0, 0, self.window, protocols, 32, delete)
        xlib.XSendEvent(display, long(self.window), False, long(0),
                        client_message.ljust(192, b"\0"))
        xlib.XCloseDisplay(display)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    path = random_map(cols=64, rows=60).write(tmp_path_factory.mktemp("map"))
    return path, rasterize(path)


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path)
    yield desktop
    desktop.stop()


@pytest.fixture
def launch(desktop, start, town):
    def launch(*arguments):
        daemon = start("--window", "%dx%d" % SIZE, *arguments, town[0], size=None, env=desktop.env)
        desktop.find_window()
        daemon.client.call("scroll-to", x=200, y=150)
        daemon.client.call("subscribe", events=["tap", "key"])
        return daemon
    return launch


@pytest.mark.parametrize("present", ["copy", "pan"])
@pytest.mark.parametrize("format", ["xrgb8888", "rgb565"])
def test_the_window_shows_tileds_picture(desktop, launch, town, present, format):
    client = launch("--present", present, "--format", format).client
    status = client.call("status")
    assert (status["screen"]["output"], status["inputs"]) == ("window", [])
    for x, y in [(200, 150), (207, 153), (11, 400)]:
        client.call("scroll-to", x=x, y=y)
        client.call("wait")
        expected = view_of(town[1], x, y, SIZE)
        if format == "xrgb8888":
            desktop.await_picture(expected)
        else:  # SDL widens five bits to eight in a way of its own
            until(lambda: to_rgb565(desktop.picture()) == to_rgb565(expected), timeout=10)
            assert_same_picture(desktop.picture(), to_rgb565(expected), tolerance=3)


@pytest.mark.parametrize("turn, tap", [(0, (40, 70)), (90, (70, 281)), (180, (281, 169)),
                                       (270, (169, 40))])
def test_a_click_taps_the_pixel_that_it_shows(desktop, launch, town, turn, tap):
    client = launch("--rotate", turn).client
    upright = view_of(town[1], 200, 150, SIZE[::-1] if turn % 180 else SIZE)
    desktop.await_picture(upright.rotate(-turn, expand=True))
    desktop.do("mousemove", 9, 9, "click", 3, "mousemove", 40, 70, "click", 1)
    event = client.event("tap")
    assert (event["x"], event["y"]) == tap


def test_a_drag_pulls_the_map_even_outside_the_window(desktop, launch):
    client = launch().client
    desktop.do("mousemove", 20, 20, "mousemove", 250, 100, "mousedown", 1, "mousemove", 200, 130)
    until(lambda: client.camera() == (250, 120), "the map to follow", timeout=10)
    desktop.do("mousemove", 400, 130)
    until(lambda: client.camera() == (50, 120), "the map to follow outside", timeout=10)


@pytest.mark.parametrize("button, closer", [(4, True), (5, False)])
def test_the_wheel_zooms_about_the_pointer(desktop, launch, button, closer):
    client = launch().client
    desktop.do("mousemove", 60, 200, "click", button)
    until(lambda: client.call("status")["camera"]["zoom"] != 1, "a zoom", timeout=10)
    assert (client.call("wait")["zoom"] > 1) == closer
    under = client.call("pick", x=60, y=200)
    assert (under["map_x"], under["map_y"]) == pytest.approx((260, 350), abs=1.5)


def test_keys_have_evdevs_names(desktop, launch):
    client = launch().client
    names = {"q": "q", "7": "7", "Return": "enter", "F5": "f5", "period": "dot", "space": "space",
             "Next": "pagedown", "KP_Enter": "kpenter"}
    desktop.do("key", *names)
    for name in names.values():
        for state in ("down", "up"):
            assert client.event("key") == {"name": name, "state": state}


def test_a_held_arrow_scrolls_until_the_window_loses_the_focus(desktop, launch):
    client = launch("--set", "clamp=false").client
    desktop.do("mousemove", 900, 600, "keydown", "Right")
    until(lambda: client.camera()[0] > 230, "a scroll", timeout=10)
    root = desktop.do("search", "--maxdepth", 0, "--name", "")
    desktop.do("windowfocus", root.strip())
    assert [client.event("key")["state"] for _ in range(2)] == ["down", "up"]
    assert client.call("wait")["done"]


def test_exposure_redraws_and_blanking_is_black(desktop, launch, town):
    client = launch().client
    picture = view_of(town[1], 200, 150, SIZE)
    desktop.await_picture(picture)
    desktop.do("windowmove", desktop.window, 1270, 710)
    until(lambda: not desktop.picture().getbbox(), "the window to leave")
    desktop.do("windowmove", desktop.window, 0, 0)
    desktop.await_picture(picture)
    client.call("blank", on=True)
    desktop.await_picture(Image.new("RGB", SIZE))
    desktop.do("mousemove", 40, 70, "click", 1)
    desktop.await_picture(picture)


def test_nothing_wakes_a_window_at_rest(launch):
    daemon = launch()
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=6)


def test_escape_quits(desktop, launch):
    daemon = launch()
    desktop.do("key", "Escape")
    assert daemon.wait_for_exit() == 0


def test_a_kiosk_ignores_escape_but_can_be_closed(desktop, launch):
    daemon = launch("--kiosk")
    desktop.do("key", "Escape")
    assert [daemon.client.event("key")["state"] for _ in range(2)] == ["down", "up"]
    daemon.client.call("status")
    desktop.close_window()
    assert daemon.wait_for_exit() == 0
    assert not daemon.socket.exists()


def test_fingers_get_slots_and_follow_the_turn():
    done = run("tests/window/test_events")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("arguments, status, cause", [
    (["--window", "320x240"], 1, "--window: found no desktop"),
    (["--window", "wide"], 2, "expected WIDTHxHEIGHT"),
    (["--window", "32x24", "--headless", "32x24"], 2, "--window does not go with --headless"),
    (["--window", "32x24", "--connector", "DP-1"], 2, "--window does not go with --connector"),
])
def test_a_window_that_cannot_be_had_is_explained(socket_path, arguments, status, cause):
    done = run("tilepand", "--socket", socket_path, *arguments, env=NO_DESKTOP)
    assert (done.returncode, cause in done.stderr) == (status, True), done.stderr


def test_a_broken_sdl_stops_only_a_window(start, socket_path, tmp_path):
    (tmp_path / "libSDL2-2.0.so.0").touch()
    env = {**NO_DESKTOP, "LD_LIBRARY_PATH": tmp_path}
    done = run("tilepand", "--socket", socket_path, "--window", "32x24", env=env)
    assert (done.returncode, "cannot load SDL2" in done.stderr) == (1, True), done.stderr
    assert start(env=env).client.call("wait")["done"]


def test_a_daemon_without_a_window_does_not_load_sdl(daemon):
    assert "libSDL" not in Path(f"/proc/{daemon.pid}/maps").read_text()


def test_the_demo_opens_a_window_on_a_desktop(desktop):
    demo = subprocess.Popen([ROOT / ".make/demo", BUILD], env=environment(desktop.env), text=True,
                            stdout=subprocess.PIPE, start_new_session=True)
    try:
        assert "It is up" in demo.stdout.readline()
        desktop.find_window()
        desktop.close_window()
        assert demo.wait(TIMEOUT) == 0
    finally:
        if demo.poll() is None:
            os.killpg(demo.pid, signal.SIGKILL)
        demo.communicate()
