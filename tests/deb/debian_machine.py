"""A Machine that boots a whole Debian from a disk, with systemd as its first process."""

import shlex

from machine import KERNEL_ARGUMENTS, Machine

PATIENCE = 600  # for a boot or for apt, on a busy host


class DebianMachine(Machine):
    """`folder` is one that ./disk has filled. What the machine writes stays on that disk."""

    lifetime = 3600

    def __init__(self, folder, **options):
        self.folder = folder
        super().__init__(**options)

    def _system(self, files):
        return ["-m", "1024", "-machine", "pc,vmport=off",
                "-kernel", self.folder / "vmlinuz", "-initrd", self.folder / "initrd.img",
                "-drive", f"file={self.folder}/disk,format=raw,if=virtio,cache=unsafe",
                "-append", f"{KERNEL_ARGUMENTS} root=/dev/vda rw "
                           "systemd.mask=serial-getty@ttyS0.service "
                           f"systemd.default_timeout_start_sec={PATIENCE}"]

    def _await_boot(self):
        self.shell.settimeout(PATIENCE)
        super()._await_boot()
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
