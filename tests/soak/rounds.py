"""A soak is rounds: heavy load, a check of pixels and descriptors, light load, another check."""

import contextlib
import os
import re
from pathlib import Path

from harness import ROOT, Refused, assert_same_picture, until
from harness.calibrating import touch_targets
from harness.process import helpers_of, resident_mib

from .clients import ClientPool, Script
from .soak_maps import Maps
from .requests import (FINGERS, FONTS, HEIGHT, KEYS, TEXT_SIZES, WIDTH, WORDS, RequestSource,
                       line_of)
from .polite import Polite

DAEMON_OPTIONS = dict(size=f"{WIDTH}x{HEIGHT}@60", env={"TILEPAN_CHECK_FLIPS": 1})
COMMANDS = re.findall(r"^### `(.+)`$", (ROOT / "docs/commands.md").read_text(), re.MULTILINE)
STILL = dict(hud=False, animate=False, idle_after=0, idle_blank=0, fling=False)


class Soak:
    def __init__(self, daemon, folder, seed, depth, pool=ClientPool):
        self.daemon, self.client = daemon, daemon.client
        self.maps = Maps(folder)
        self.source = RequestSource(seed, self.maps)
        self.settings = self.client.call("set")
        self.pool = pool(daemon.socket, self.maps, seed, depth)
        self.polite = Polite(daemon.socket)
        self.own_descriptors = len(self.descriptors())
        self.pictures = 0

    def __enter__(self):
        self.pool.join()
        return self

    def __exit__(self, *exception):
        self.pool.leave()
        self.polite.close()

    def successes(self, *commands):
        return sum(self.pool.done[f'"{command}"'.encode()] for command in commands)

    @property
    def loads(self):
        return self.successes("load", "demo", "new")

    def untried_commands(self):
        assert COMMANDS
        return [command for command in COMMANDS if not self.successes(command)]

    def use_every_font(self):
        """Pango and cairo cache fonts and glyphs, which random requests are slow to go through."""
        for font in FONTS:
            self.client.call("set", font=font)
            self.client.pipeline([("panel", dict(id="text", text=f"{word} 0123456789", size=size))
                                  for size in TEXT_SIZES for word in WORDS])
        self.client.call("remove", id="text")

    def visit_pyramid(self, path, requests):
        """A round on that map alone, with overlays. A short soak could miss those."""
        self.client.batch([("load", dict(path=path)), *(
            ("overlay", dict(id=f"overlay-{number}", path=overlay))
            for number, overlay in enumerate(self.maps.overlays))])
        self.pool.keeps_map = True
        self.run_round(requests)
        self.pool.keeps_map = False

    def try_the_rest(self):
        """A short soak can miss the rarest commands."""
        for script, command in zip(self.pool.having(Script), self.untried_commands()):
            script.say(script.source.make(command))
        self.pool.drain()

    def descriptors(self):
        """Without the one that a pyramid's file has while it is shown."""
        status, files = self.insist(lambda: self.client.call("status")), []
        shown = os.path.realpath(status["map"]["path"] or "")
        for link in Path(f"/proc/{self.daemon.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                files.append(os.readlink(link))
        if shown.endswith((".mbtiles", ".pmtiles")) and shown in files:
            files.remove(shown)
        return files

    def check_descriptors(self):
        """This also waits for the last requests of the clients that left to be run."""
        def is_even():
            self.pool.close_dropped()
            return len(self.descriptors()) == (self.own_descriptors + len(self.pool.by_descriptor)
                                               + len(helpers_of(self.daemon)))

        until(is_even, "the daemon to have a descriptor for each client")

    def release_input(self):
        self.client.batch([("set", STILL), ("steer", {}), ("follow", {})])
        for slot in FINGERS:
            try:
                self.client.call("touch", phase="up", x=0, y=0, slot=slot)
            except Refused:
                pass  # it was not down
        self.client.batch([("key", dict(name=name, state="up")) for name in KEYS] +
                          [("blank", dict(on=False)), ("remove", dict(id="hoard-*"))])

    def insist(self, action):
        """Where memory is short, a large reply must wait until a stalled client is dropped."""
        def attempt():
            try:
                return action()
            except Refused as error:
                assert b"%d" % error.code not in self.pool.faults and error.code == 4, error
                return None

        return until(attempt, "memory for a reply")

    def calibrate(self):
        """Random touches never hit the five targets."""
        script = self.pool.having(Script)[0]
        script.say(line_of("calibrate"))

        def is_answered():
            self.insist(lambda: touch_targets(self.client, WIDTH, HEIGHT) or True)
            self.pool.serve(0)
            return not script.is_busy()

        until(is_answered, "the calibration")

    def is_at_rest(self):
        items = self.insist(lambda: self.client.call("items"))["items"]
        return (not any(item["ttl"] or item.get("moving") for item in items)
                and self.client.call("wait")["done"])

    def check_picture(self):
        until(self.is_at_rest, "the scene to rest")
        reused = self.insist(self.client.screenshot)
        self.client.call("redraw")
        assert_same_picture(reused, self.insist(self.client.screenshot))
        self.pictures += 1

    def run_round(self, requests):
        with self.polite:
            self.pool.run_heavy_load(requests)
        self.check_descriptors()
        self.release_input()
        self.calibrate()
        self.check_picture()
        self.client.call("center", at=dict(col=20, row=20), zoom=self.source.among(1, 1, 0.4, 1.7))
        self.client.call("wait")
        self.pool.run_light_load(120)
        self.check_picture()

    def resident_at_rest(self):
        """In MiB, with the pool gone, no items, and always the same settings, map and view."""
        self.pool.leave()
        self.check_descriptors()
        self.client.call("remove", id="*")
        self.client.call("set", **self.settings)
        # Twice, since a load is answered before the map that it replaced is freed.
        self.client.pipeline([("load", dict(path=self.maps.good[0])), ("wait", {})] * 2)
        resident = resident_mib(self.daemon)
        self.pool.join()
        return resident
