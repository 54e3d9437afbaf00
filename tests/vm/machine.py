"""An emulated PC with a real kernel, a display and the programs under test. It has no udevd."""

import contextlib
import json
import shlex
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image

from initramfs import write_initramfs
from kernel import kernel_directory
from qmp import Qmp

PATIENCE = 60  # seconds for any one thing, emulated on a busy host
KERNEL_ARGUMENTS = "console=ttyS0 quiet mitigations=off cryptomgr.notests"
DISPLAYS = {"bochs": "bochs-display,vgamem=64M", "virtio-gpu": "virtio-gpu-pci"}
END_OF_OUTPUT = b"\x1eexit status "
TABLET_RANGE = 32768
VNC_SET_DESKTOP_SIZE = 251
USERS = {"/etc/passwd": b"root:x:0:0::/:/bin/sh\nguest:x:1000:1000::/:/bin/sh\n",
         "/etc/group": b"root:x:0:\nvideo:x:44:\ninput:x:45:\nguest:x:1000:\n"}


def wait_until(condition, what):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Machine:
    """
    `display` is a key of DISPLAYS, or None; QEMU knows it as "display". `devices` are further
    -device arguments. `files` maps paths in the machine to bytes, files or directories.
    `arguments` are for the kernel. With `vesa_mode`, the BIOS sets that, and no card is driven.
    """

    lifetime = 900

    def __init__(self, display="bochs", size=(800, 600), devices=(), files=None, arguments="",
                 vesa_mode=None):
        self.size, self.arguments, self.vesa_mode = size, arguments, vesa_mode
        self.daemon = None
        if display:
            devices = [f"{DISPLAYS[display]},id=display,xres={size[0]},yres={size[1]}", *devices]
        with contextlib.ExitStack() as self.resources:
            self.directory = Path(self.resources.enter_context(tempfile.TemporaryDirectory()))
            self._boot(devices, files or {})
            self.resources = self.resources.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.resources.close()

    def _listen(self, name):
        listener = self.resources.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(str(self.directory / name))
        listener.listen()
        listener.settimeout(PATIENCE)
        return listener

    def _accept(self, listener):
        connection = self.resources.enter_context(listener.accept()[0])
        connection.settimeout(PATIENCE)
        return connection

    def _system(self, files):
        """QEMU's arguments for what it boots."""
        kernel = kernel_directory()
        write_initramfs(self.directory / "initramfs", kernel, files)
        vesa = f"vga={self.vesa_mode:#x} nomodeset" if self.vesa_mode else ""
        return ["-m", "768", "-no-reboot", "-machine", "pc,i8042=off,vmport=off",
                "-kernel", kernel / ("vmlinuz" if vesa else "vmlinux"), "-initrd", "initramfs",
                "-append", f"{KERNEL_ARGUMENTS} {self.arguments} {vesa} panic=-1"]

    def _await_boot(self):
        self._receive_through(b"ready")

    def _boot(self, devices, files):
        shell, qmp = self._listen("shell"), self._listen("qmp")
        command = [
            "timeout", "-k", "5", str(self.lifetime), "qemu-system-x86_64", "-accel", "tcg",
            "-nic", "none", "-display", "none", "-nodefaults", "-serial", "stdio",
            "-qmp", "unix:qmp", "-vnc", "unix:vnc", *self._system(files),
            "-chardev", "socket,id=shell,path=shell",
            "-device", "virtio-serial-pci", "-device", "virtconsole,chardev=shell",
        ]
        for device in devices:
            command += ["-device", device]
        with open(self.directory / "console", "wb") as console:
            qemu = subprocess.Popen(command, cwd=self.directory, stdin=subprocess.DEVNULL,
                                    stdout=console, stderr=console)
        self.resources.callback(qemu.wait)
        self.resources.callback(qemu.terminate)
        try:
            self.shell = self._accept(shell)
            self.qmp = Qmp(self._accept(qmp))
            self.resources.callback(self.qmp.close)
            self._await_boot()
        except OSError as error:
            raise RuntimeError(f"the machine did not boot:\n{self.console()}") from error

    def console(self):
        """What QEMU and the kernel have printed."""
        return (self.directory / "console").read_text(errors="replace")

    # The shell

    def _receive_through(self, mark):
        """Returns what comes before the mark, and the rest of the mark's line."""
        received = bytearray()
        while not (received.endswith(b"\n") and mark in received[-64:]):
            if not (more := self.shell.recv(65536)):
                raise ConnectionError(f"the machine has stopped:\n{self.console()}")
            received += more
        before, _, after = bytes(received).rpartition(mark)
        return before, after

    def attempt(self, command):
        """Runs a shell command. Returns its exit status, and its stdout and stderr as bytes."""
        self.shell.sendall(f"(eval {shlex.quote(command)}) </dev/null 2>&1; ".encode()
                           + b'echo "' + END_OF_OUTPUT + b'$?"\n')
        output, status = self._receive_through(END_OF_OUTPUT)
        return int(status), output

    def run(self, command):
        """Runs a shell command that must succeed, and returns its output."""
        status, output = self.attempt(command)
        text = output.decode(errors="replace")
        assert status == 0, f"{command} exited with {status}: {text}"
        return text

    def read(self, path):
        status, content = self.attempt(f"cat {shlex.quote(path)}")
        assert status == 0, content
        return content

    def spawn(self, name, command):
        """Starts a program, and returns its id. Leaves /tmp/NAME.log, and at last NAME.status."""
        return int(self.run(
            f"cd /tmp; rm -f {name}.status; : >{name}.log; mkfifo {name}.pid; "
            f"({command} >>{name}.log 2>&1 & echo $! >{name}.pid; wait $!; echo $? >{name}.status)"
            f" >/dev/null 2>&1 & read -r pid <{name}.pid; rm {name}.pid; echo $pid"))

    def exit_status(self, name):
        """Waits for the end of a program that was spawned."""
        ended = f"test -s /tmp/{name}.status && cat /tmp/{name}.status || true"
        return int(wait_until(lambda: self.run(ended), f"{name} to exit"))

    # The daemon

    def start(self, *arguments, env=None):
        """Starts tilepand, and returns its first `status`."""
        assert self.daemon is None
        variables = [f"{name}={value}" for name, value in (env or {}).items()]
        command = shlex.join(["env", *variables, "tilepand", *map(str, arguments)])
        self.daemon = self.spawn("tilepand", command)
        status = self.call("--wait-daemon", "status")
        if status["map"] and not status["map"]["path"]:
            self.call("remove", "*")  # the demo's hero, who would take the keys and taps
        return status

    def stop(self, signal="TERM"):
        """Signals tilepand, unless it has ended or `signal` is None. Returns its exit status."""
        if signal:
            self.attempt(f"test -s /tmp/tilepand.status || kill -{signal} {self.daemon}")
        self.daemon = None
        return self.exit_status("tilepand")

    @contextlib.contextmanager
    def running(self, *arguments, env=None):
        """tilepand for the length of a block, after which it must exit cleanly."""
        try:
            yield self.start(*arguments, env=env)
        finally:
            status = self.stop()
            print(self.log())
        assert status == 0

    def log(self):
        return self.run("cat /tmp/tilepand.log")

    def call(self, *words):
        """The result of `tilepanctl --json WORDS`."""
        return json.loads(self.run(shlex.join(["tilepanctl", "--json", *map(str, words)])))

    # The hardware

    def screendump(self, device="display"):
        """What QEMU shows on that display, as an RGB image."""
        path = self.directory / "screen.png"  # QEMU's PPM is skewed at a width of 1366
        self.qmp.execute("screendump", filename=str(path), format="png", device=device)
        with Image.open(path) as image:
            return image.convert("RGB")

    def resize_monitor(self, width, height):
        """For virtio-gpu. QEMU hears of that only from a viewer, so this says it in VNC's words."""
        with socket.socket(socket.AF_UNIX) as viewer:
            viewer.settimeout(PATIENCE)
            viewer.connect(str(self.directory / "vnc"))
            for words in b"RFB 003.008\n", b"\1", b"\1":  # the version, no password, and sharing
                viewer.recv(256)
                viewer.sendall(words)
            viewer.recv(256)
            viewer.sendall(struct.pack(">BxHHBxIHHHHI", VNC_SET_DESKTOP_SIZE, width, height, 1,
                                       0, 0, 0, width, height, 0))
            assert viewer.recv(256)

    def plug(self, driver, name, **properties):
        self.qmp.execute("device_add", driver=driver, id=name, **properties)

    def unplug(self, name):
        self.qmp.execute("device_del", id=name)
        self.qmp.await_event("DEVICE_DELETED", device=name)

    def _send(self, *events):
        self.qmp.execute("input-send-event",
                         events=[{"type": kind, "data": data} for kind, data in events])

    def key(self, name, down):
        """`name` is QEMU's: "left", "esc", "ctrl"."""
        self._send(("key", {"key": {"type": "qcode", "data": name}, "down": down}))

    def button(self, down):
        self._send(("btn", {"button": "left", "down": down}))

    def point_at(self, x, y):
        """Moves the tablet to the middle of that screen pixel."""
        self._send(*[("abs", {"axis": axis, "value": int((value + 0.5) * TABLET_RANGE / side)})
                     for axis, value, side in zip("xy", (x, y), self.size)])

    def move_mouse(self, dx, dy):
        self._send(("rel", {"axis": "x", "value": dx}), ("rel", {"axis": "y", "value": dy}))
