"""Measures tilepan against Leaflet in Chromium with no GPU, at 1920x1080 and 60 Hz.

usage: python3 -m stalls.browser BENCH [CHART]

BENCH is the program of tests/bench, which gives the redraws. CHART is an SVG to write.
A missed target does not change the exit status.
"""

import contextlib
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import BUILD, Daemon
from loads.bench import cpu_seconds, quiet_daemon

from .bench import show
from .chart import write_chart
from .extracts import SMALL, extract
from .heavy import judged

WIDTH, HEIGHT, FRAMES, STEP, ROUNDS = 1920, 1080, 240, (8, 4), 5
LEAFLET = "file:///usr/share/javascript/leaflet"
PAGE = """<!doctype html>
<link rel="stylesheet" href="%(leaflet)s/leaflet.css"><script src="%(leaflet)s/leaflet.js"></script>
<body style="margin: 0"><div id="map" style="width: 100vw; height: 100vh"></div><script>
const options = {zoomControl: false, attributionControl: false, fadeAnimation: false};
%(setup)s
const say = word => console.log(`@${word} ${innerWidth}x${innerHeight}`);
let frames = 0;
const count = () => { frames++; requestAnimationFrame(count); };
layer.once("load", () => requestAnimationFrame(() => requestAnimationFrame(() => {
  say("shown");
  setTimeout(() => {
    say("moving");
    requestAnimationFrame(count);
    map.once("moveend", () => say(`moved:${frames}`));
    map.panBy([%(dx)d, %(dy)d], {animate: true, duration: %(seconds)f, easeLinearity: 1});
  }, 2000);
})));
layer.addTo(map);
</script>
"""
TILES = """const map = L.map("map", options).setView([%f, %f], %d);
const layer = L.tileLayer("file://%s/{z}/{x}/{y}.png");"""
PICTURE = """const map = L.map("map", {...options, crs: L.CRS.Simple}).setView([%f, %f], 0);
const layer = L.imageOverlay("file://%s", [[-%d, 0], [0, %d]]);"""


def family_of(pid):
    children = [int(child) for task in Path(f"/proc/{pid}/task").glob("*")
                for child in (task / "children").read_text().split()]
    return [pid, *(each for child in children for each in family_of(child))]


def family_cpu(pid):
    return sum(int((task / "schedstat").read_text().split()[0]) / 1e9
               for each in family_of(pid) for task in Path(f"/proc/{each}/task").glob("*"))


def family_pss(pid):
    return sum(int(re.search(r"Pss: +(\d+)", Path(f"/proc/{each}/smaps_rollup").read_text())[1])
               for each in family_of(pid)) / 1024


@contextlib.contextmanager
def started(words, **options):
    with subprocess.Popen(words, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def leaflet(display, folder, setup):
    """Milliseconds of CPU a frame, MiB, and milliseconds to a picture. The X server is left out."""
    page = folder / "page.html"
    page.write_text(PAGE % dict(leaflet=LEAFLET, setup=setup, dx=FRAMES * STEP[0],
                                dy=FRAMES * STEP[1], seconds=FRAMES / 60))
    start = time.monotonic()
    with started(["timeout", "60", "chromium", *["--no-sandbox"] * (os.geteuid() == 0), "--kiosk",
                  f"--window-size={WIDTH},{HEIGHT}", "--window-position=0,0", "--test-type",
                  "--disable-gpu", "--no-first-run", "--disable-background-networking",
                  "--disable-component-update", "--disable-sync", "--disable-quic",
                  "--host-resolver-rules=MAP * ~NOTFOUND", "--enable-logging=stderr",
                  f"--user-data-dir={folder}/profile", page.as_uri()],
                 env=dict(os.environ, DISPLAY=display), stderr=subprocess.PIPE) as browser:
        for line in browser.stderr:
            if said := re.search(r'"@(\w+):?(\d*) (\d+)x(\d+)"', line):
                assert (int(said[3]), int(said[4])) == (WIDTH, HEIGHT), line
                if said[1] == "shown":
                    shown = time.monotonic() - start
                elif said[1] == "moving":
                    before = family_cpu(browser.pid)
                else:
                    return ((family_cpu(browser.pid) - before) * 1e3 / int(said[2]),
                            family_pss(browser.pid), shown * 1e3)
    raise AssertionError("Chromium ended before the page did")


def tilepan(arguments, calls):
    """The same three."""
    start = time.monotonic()
    with quiet_daemon(*arguments, "--present", "pan", "--set", "animate=false",
                      size=f"{WIDTH}x{HEIGHT}@60") as daemon:
        show(daemon, calls)
        shown = time.monotonic() - start
        daemon.client.call("stats", reset=True)
        before = cpu_seconds(daemon)
        show(daemon, [("scroll", dict(dx=FRAMES * STEP[0], dy=FRAMES * STEP[1],
                                      duration=FRAMES * 1000 / 60))])
        cost = (cpu_seconds(daemon) - before) / daemon.client.call("stats")["frames"]
        return cost * 1e3, family_pss(daemon.pid), shown * 1e3


def medians(*runs):
    """They take turns, and each first runs once to warm the page cache."""
    rounds = [[run() for run in runs] for _ in range(ROUNDS + 1)][1:]
    return [list(map(statistics.median, zip(*results))) for results in zip(*rounds)]


def compare_tiles(display, folder):
    tiles = extract("folder", SMALL)
    with quiet_daemon(tiles) as daemon:
        middle = daemon.client.call("status")["camera"]
    at = dict(lat=middle["lat"], lon=middle["lon"])
    return medians(lambda: leaflet(display, folder, TILES % (*at.values(), SMALL, tiles)),
                   lambda: tilepan([tiles], [("center", dict(at=at, level=SMALL))]))


def compare_town(display, folder):
    with quiet_daemon() as daemon:
        bounds = daemon.client.call("status")["map"]["bounds"]
    width, height = bounds["width"], bounds["height"]
    with contextlib.redirect_stdout(None), Daemon(size=f"{width}x{height}") as daemon:
        daemon.client.screenshot().save(folder / "town.png")
    x, y = (width - FRAMES * STEP[0]) / 2, (height - FRAMES * STEP[1]) / 2
    return medians(
        lambda: leaflet(display, folder, PICTURE % (-y, x, folder / "town.png", height, width)),
        lambda: tilepan([], [("center", dict(at=dict(x=x, y=y)))]))


def redraws(bench):
    """{name: milliseconds a frame}, on the benchmark's isometric map."""
    report = subprocess.run([bench, "--paced", "--scene", "diamond", BUILD / "tilepand",
                             Path(bench).parent], text=True, capture_output=True, check=True).stdout
    return {name: float(time) / 1e3 for name, time in
            re.findall(r"^ +(redraw, .*?|a glide) +([\d.]+) ", report, re.M)}


def main():
    with tempfile.TemporaryDirectory(prefix="tilepan-", ignore_cleanup_errors=True) as name, \
            started(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                     f"{WIDTH + 8}x{HEIGHT + 8}x24"], stdout=subprocess.PIPE) as server:
        display = ":" + server.stdout.readline().strip()
        tiles, town = compare_tiles(display, Path(name)), compare_town(display, Path(name))
    rows = [("map tiles: CPU a frame, ms", tiles, 0, 12), ("map tiles: PSS, MiB", tiles, 1, 5),
            ("map tiles: start to a whole picture, ms", tiles, 2, 4),
            ("the demo town: CPU a frame, ms", town, 0, 35)]
    print("| case | Leaflet | tilepan | times less | at least |\n|---|--:|--:|--:|--:|")
    for case, (theirs, ours), index, least in rows:
        ratio = theirs[index] / ours[index]
        print(f"| {case} | {theirs[index]:.4g} | {ours[index]:.3g} | "
              f"{judged(f'{ratio:.1f}', ratio >= least)} | {least} |", flush=True)
    if sys.argv[2:]:
        drawn = redraws(sys.argv[1])
        write_chart(Path(sys.argv[2]), "CPU time for a frame of a scroll, at 1920x1080 and 60 Hz", {
            "Map tiles": {"Leaflet in Chromium": tiles[0][0], "tilepan": tiles[1][0]},
            "The demo town": {"Leaflet in Chromium": town[0][0], "tilepan": town[1][0]},
            "An isometric map": {"a redraw by SDL2": min(drawn["redraw, SDL2"],
                                                         drawn["redraw, SDL2 RLE"]),
                                 "a redraw by pixman": drawn["redraw, pixman"],
                                 "tilepan": drawn["a glide"]}})


if __name__ == "__main__":
    main()
