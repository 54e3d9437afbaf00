"""Input devices described as data and played through uinput, and what the daemon makes of them."""

import contextlib
import itertools
import json

from initramfs import BUILD
from machine import wait_until

FILES = {"/bin/inject": BUILD / "tests/vm/inject"}

# Ten units a pixel at 800x600, from a minimum that is not 0.
AXES = ["ABS_X:200:8199", "ABS_Y:-100:5899"]
MT_AXES = ["ABS_MT_POSITION_X:200:8199", "ABS_MT_POSITION_Y:-100:5899"]
MULTITOUCH = ["INPUT_PROP_DIRECT", "ABS_MT_SLOT:0:9", "ABS_MT_TRACKING_ID:0:65535", *MT_AXES]
TYPE_A = ["BTN_TOUCH", *MT_AXES]
RESISTIVE = ["BTN_TOUCH", *AXES]
MOUSE = ["BTN_LEFT", "REL_X", "REL_Y"]
KEYPAD = ["KEY_LEFT", "KEY_RIGHT", "KEY_ENTER"]


def at(x, y, axis="ABS"):
    """The events for the middle of a screen pixel."""
    return f"{axis}_X={205 + x * 10} {axis}_Y={-95 + y * 10}"


def finger(slot, x, y, id=None):
    """A slot's events: with an id the finger lands, without it moves."""
    landing = "" if id is None else f"ABS_MT_TRACKING_ID={id}"
    return f"ABS_MT_SLOT={slot} {landing} {at(x, y, 'ABS_MT_POSITION')}"


def lift(slot):
    return f"ABS_MT_SLOT={slot} ABS_MT_TRACKING_ID=-1"


def listed(*points):
    """A type A panel's events."""
    return " ".join(f"{at(x, y, 'ABS_MT_POSITION')} SYN_MT_REPORT=0" for x, y in points)


class Device:
    numbers = itertools.count()

    def __init__(self, machine, abilities):
        self.machine = machine
        self.name = f"device{next(self.numbers)}"
        self.events, self.replies = f"/tmp/{self.name}.in", f"/tmp/{self.name}.out"
        machine.run(f"mkfifo {self.events} {self.replies}")
        self.pid = machine.spawn(
            self.name, f"inject {self.name} {self.events} {self.replies} {' '.join(abilities)}")
        self.node = machine.run(f"head -n 1 {self.replies}").strip()

    def send(self, *reports):
        """Returns once the kernel has them all."""
        words = "".join(f"{report} SYN_REPORT=0 " for report in reports)
        self.machine.run(f"echo {words} flush >{self.events}; read -r node <{self.replies}")

    def unplug(self):
        if self.pid:
            self.machine.run(f"kill {self.pid}")
            self.machine.exit_status(self.name)
        self.pid = None


class Visitor:
    """Stands before a machine whose daemon is running, until close()."""

    def __init__(self, machine):
        self.machine = machine
        self.resources = contextlib.ExitStack()
        self.markers = 0
        watcher = machine.spawn("watch", "tilepanctl watch tap key long-press input scan")
        self.resources.callback(machine.exit_status, "watch")
        self.resources.callback(machine.attempt, f"kill {watcher}")
        wait_until(lambda: machine.run("tilepanctl key f23 >/dev/null; cat /tmp/watch.log"),
                   "the subscription")

    def close(self):
        self.resources.close()

    def inputs(self):
        return {entry["name"]: entry for entry in self.machine.call("status")["inputs"]}

    def create(self, abilities):
        device = Device(self.machine, abilities)
        self.resources.callback(device.unplug)
        return device

    def plug(self, abilities):
        """A new device, once the daemon has opened it."""
        device = self.create(abilities)
        device.kind = wait_until(lambda: self.inputs().get(device.name), device.name)["kind"]
        return device

    def unplug(self, device):
        device.unplug()
        wait_until(lambda: device.name not in self.inputs(), "the device to be closed")

    def camera(self):
        camera = self.machine.call("status")["camera"]
        return camera["x"], camera["y"]

    def zoom(self):
        """Once the camera is at rest."""
        return self.machine.call("wait")["zoom"]

    def await_camera(self, x, y):
        wait_until(lambda: self.camera() == (x, y), f"the camera at {x}, {y}")

    def events(self, method):
        """The params of all such events so far. A key of our own marks where they end."""
        self.machine.run("tilepanctl key f24")
        self.markers += 2

        def lines():
            text = self.machine.run("cat /tmp/watch.log")
            return text.count('"f24"') == self.markers and text.endswith("\n") and text.splitlines()

        messages = map(json.loads, wait_until(lines, "the events"))
        return [message["params"] for message in messages if message["method"] == method
                and message["params"].get("name") not in ("f23", "f24")]

    def taps(self):
        return [(int(tap["x"]), int(tap["y"])) for tap in self.events("tap")]

    def keys(self):
        return [f"{key['name']} {key['state']}" for key in self.events("key")]


@contextlib.contextmanager
def stalled(machine):
    machine.run(f"kill -STOP {machine.daemon}")
    wait_until(lambda: "stopped" in machine.run(f"cat /proc/{machine.daemon}/status"), "a stall")
    yield
    machine.run(f"kill -CONT {machine.daemon}")


@contextlib.contextmanager
def visiting(machine, *arguments, env=None):
    """A visitor at a new daemon, whose camera is free and at 0, 0, and stops as a finger lifts."""
    with machine.running("--set", "clamp=false", "--set", "fling=false", *arguments, env=env):
        machine.call("scroll-to", 0, 0)
        with contextlib.closing(Visitor(machine)) as visitor:
            yield visitor
