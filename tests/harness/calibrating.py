"""The targets of `calibrate`: finding them in a picture, and touching them without one."""

import shlex
from concurrent.futures import ThreadPoolExecutor

from .daemon import Daemon
from .programs import until
from .pyramids import write_globe

BACKDROP = (0x20, 0x21, 0x24)
TARGETS = [(1 / 8, 1 / 8), (7 / 8, 1 / 8), (7 / 8, 7 / 8), (1 / 8, 7 / 8), (1 / 2, 1 / 2)]


def find_target(picture):
    """The middle pixel of the white cross, or None if the picture is not the targets' screen."""
    if picture.getpixel((0, 0)) != BACKDROP:
        return None
    left, top, right, bottom = picture.convert("L").point(lambda grey: grey == 255).getbbox()
    return (left + right) // 2, (top + bottom) // 2


def tap_at(x, y):
    return [("touch", dict(phase=phase, x=x + 0.5, y=y + 0.5)) for phase in ("down", "up")]


def touch_targets(client, width, height):
    """In one batch, so a calibration that starts meanwhile gets all five or none."""
    client.batch([call for x, y in TARGETS for call in tap_at(int(x * width), int(y * height))])


def run_example(daemon, example, folder):
    """The result of a command's example. That of `calibrate` needs somebody at the screen."""
    if example.startswith("overlay"):
        (folder / "walk.gpx").write_text('<gpx><wpt lat="1" lon="2"/><trk/></gpx>')
        daemon.client.call("load", path=write_globe(folder))
    if example.startswith(("labels", "block")):
        daemon.client.call("demo")
    if example == "forget":
        with Daemon("--state", folder / "state") as keeping:
            return keeping.ctl("--json", example).json
    with ThreadPoolExecutor() as threads:
        done = threads.submit(daemon.ctl, "--json", *shlex.split(example), cwd=folder)
        if example == "calibrate":
            screen = daemon.client.call("status")["screen"]
            until(lambda: find_target(daemon.client.screenshot()), "the first target")
            touch_targets(daemon.client, screen["width"], screen["height"])
        return done.result().json
