"""A Machine that boots a whole Debian from a disk, with systemd as its first process."""

import shlex
import subprocess

from machine import Machine
from qmp import Qmp

LIFETIME = 3600
PATIENCE = 600  # for a boot or for apt, on a busy host
KERNEL_ARGUMENTS = ("root=/dev/vda rw console=ttyS0 quiet mitigations=off cryptomgr.notests "
                    "systemd.mask=serial-getty@ttyS0.service "
                    f"systemd.default_timeout_start_sec={PATIENCE}")


class DebianMachine(Machine):
    """`folder` is one that ./disk has filled. What the machine writes stays on that disk."""

    def __init__(self, folder, **options):
        self.folder = folder
        super().__init__(**options)

    def _boot(self, devices, files):
        shell, qmp = self._listen("shell"), self._listen("qmp")
        command = [
            "timeout", "-k", "5", str(LIFETIME), "qemu-system-x86_64", "-accel", "tcg",
            "-nic", "none", "-m", "1024", "-display", "none", "-nodefaults",
            "-machine", "pc,vmport=off", "-serial", "stdio", "-qmp", "unix:qmp",
            "-kernel", self.folder / "vmlinuz", "-initrd", self.folder / "initrd.img",
            "-drive", f"file={self.folder}/disk,format=raw,if=virtio,cache=unsafe",
            "-append", KERNEL_ARGUMENTS,
            "-chardev", "socket,id=shell,path=shell",
            "-device", "virtio-serial-pci", "-device", "virtconsole,chardev=shell",
            *(word for device in devices for word in ("-device", device)),
        ]
        with open(self.directory / "console", "wb") as console:
            qemu = subprocess.Popen(command, cwd=self.directory, stdin=subprocess.DEVNULL,
                                    stdout=console, stderr=console)
        self.resources.callback(qemu.wait)
        self.resources.callback(qemu.terminate)
        self.shell = self._accept(shell)
        self.shell.settimeout(PATIENCE)
        self.qmp = Qmp(self._accept(qmp))
        self.resources.callback(self.qmp.close)
        self._await_boot()

    def _await_boot(self):
        self._receive_through(b"ready")
        self.run("systemctl is-system-running --wait || { systemctl --failed; false; } >&2")

    def attempt(self, command):
        """Away from the terminal, or programs would page, colour and ask."""
        piped = f"set -o pipefail; (eval {shlex.quote(command)}) 2>&1 | cat"
        return super().attempt(f"setsid --wait bash -c {shlex.quote(piped)}")

    def reboot(self):
        self.shell.sendall(b"systemctl reboot\n")
        self._await_boot()

    def as_user(self, user, script):
        """Runs the script in a new login. Returns its exit status and output."""
        login = ["runuser", "--login", user, "--shell", "/bin/bash", "-c", f"set -e; {script}"]
        status, output = self.attempt(shlex.join(login))
        return status, output.decode(errors="replace")

    def write(self, path, text, mode="644"):
        self.run(f"printf %s {shlex.quote(text)} >{path} && chmod {mode} {path}")

    def unit(self, name, member):
        return self.run(f"systemctl show --value --property {member} {name}").strip()

    def journal(self, name):
        return self.run(f"journalctl --sync; journalctl --boot --output cat --unit {name}")

    def items(self):
        """By id."""
        return {item["id"]: item for item in self.call("items")["items"]}
