"""Measures what a site of SVG plans costs, at 1920x1080 and 60 Hz.

usage: python3 -m stalls.plans

It takes plans/campus.site beside $TILEPAN_MAPS if there is one, and else offices of its own.
A missed target does not change the exit status.
"""

import configparser
import ctypes
import os
import random
import statistics
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

from harness import plans
from harness.process import helpers_of, status_number
from loads.bench import cpu_seconds, quiet_daemon

from .bench import show
from .controls import frame_cost, report
from .heavy import judged

WIDTH, HEIGHT, ROUNDS, ZOOM, MAX_MIB = 1920, 1080, 7, 6, 112
SCREEN = f"{WIDTH}x{HEIGHT}@60"


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def scrolling(site, drawing, folder, present):
    """To and fro over what has been drawn, against the same picture as a PNG at zoom 1."""
    plans.rsvg_picture(drawing, "--zoom", ZOOM, "-b", "white").save(folder / "same.png")
    with quiet_daemon(site, "--present", present, size=SCREEN) as plan, \
            quiet_daemon(folder / "same.png", "--present", present, size=SCREEN) as picture:
        show(plan, [("zoom", dict(factor=ZOOM)), ("scroll-to", dict(x=600 / ZOOM, y=300 / ZOOM))])
        show(picture, [("scroll-to", dict(x=600, y=300))])
        rounds = [[frame_cost(daemon, lambda: daemon.client.call(
            "scroll", dx=(-1) ** round * 480, dy=(-1) ** round * 240, duration=1000))
            for daemon in (plan, picture)] for round in range(ROUNDS + 2)]
    return map(statistics.median, zip(*rounds[2:]))


def librsvg_time(drawing, zoom):
    """Of drawing one screen of a document that is already parsed, in this process."""
    rsvg, cairo = ctypes.CDLL("librsvg-2.so.2"), ctypes.CDLL("libcairo.so.2")

    def made(function, *arguments):
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    handle = made(rsvg.rsvg_handle_new_from_file, bytes(drawing), None)
    context = made(cairo.cairo_create, made(cairo.cairo_image_surface_create, 0, WIDTH, HEIGHT))
    box = ElementTree.parse(drawing).getroot().get("viewBox").split()
    viewport = (ctypes.c_double * 4)(0, 0, float(box[2]) * zoom, float(box[3]) * zoom)
    return seconds(rsvg.rsvg_handle_render_document, handle, context, viewport, None)


def sharpening(daemon, drawing):
    """By the wall clock, with the waits for the display."""
    rounds = []
    for round in range(ROUNDS):
        zoom = 3.1 + round / 8
        calls = [("zoom", dict(factor=zoom)), ("scroll-to", dict(x=0, y=0))]
        rounds.append((seconds(show, daemon, calls) * 1e6, librsvg_time(drawing, zoom) * 1e6))
    return map(statistics.median, zip(*rounds))


def routing(daemon):
    """The CPU time of routes from the lowest floor to the highest, and of a frame from nothing."""
    dice, floors = random.Random(1), daemon.client.call("floor")["floors"]
    objects = daemon.client.call("objects")["objects"]
    rooms = [[dict(object=each["id"]) for each in objects if each["layer"] == "Doors"
              and each["floor"] == floor] for floor in (floors[0], floors[-1])]

    def cost(*calls):
        start = cpu_seconds(daemon)
        for method, params in calls:
            daemon.client.send(method, **params)
            daemon.client.reply()
        return (cpu_seconds(daemon) - start) * 1e6

    return map(statistics.median, zip(*[
        (cost(("route", {"from": dice.choice(rooms[0]), "to": dice.choice(rooms[1])})),
         cost(("redraw", {}), ("wait", {}))) for _ in range(50)]))


def peak_resident(site, present):
    with quiet_daemon(site, "--present", present, size=SCREEN) as daemon:
        sizes = []
        for floor in daemon.client.call("floor")["floors"] * 2:
            for call in [("floor", dict(name=floor)), ("fit", {}), ("zoom", dict(factor=8)),
                         ("scroll", dict(dx=900, dy=500, duration=300))]:
                show(daemon, [call])
                sizes.append(sum(status_number(Path(f"/proc/{pid}/status"), "VmRSS") / 1024
                                 for pid in [daemon.pid, *helpers_of(daemon)]))
        return max(sizes)


def main():
    with tempfile.TemporaryDirectory(prefix="tilepan-") as name:
        folder = Path(name)
        site = Path(os.environ.get("TILEPAN_MAPS", folder)).parent / "plans" / "campus.site"
        site = site if site.exists() else plans.write_offices(folder)
        floors = configparser.ConfigParser()
        floors.read_string("[DEFAULT]\n" + site.read_text())
        drawing = site.parent / floors[floors.sections()[0]]["map"]
        print(f"| {site.name} | µs | against, µs | ratio | at most |\n|---|--:|--:|--:|--:|")
        for present in "copy", "pan":
            report(f"a scroll in `{present}` / the same picture as a PNG",
                   *scrolling(site, drawing, folder, present), 1.5)
        with quiet_daemon(site, size=SCREEN) as daemon:
            report("from a zoom to sharp / librsvg drawing one screen",
                   *sharpening(daemon, drawing), 2)
            report("a route across the floors / a frame from nothing", *routing(daemon), 1)
        for present in "copy", "pan":
            mib = peak_resident(site, present)
            print(f"| resident MiB in `{present}`, with the helper | | | "
                  f"{judged(f'{mib:.1f}', mib <= MAX_MIB)} | {MAX_MIB} |")


if __name__ == "__main__":
    main()
