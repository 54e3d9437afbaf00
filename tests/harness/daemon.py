"""A tilepand of the test's own."""

import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from .client import Client
from .programs import (SANITIZER_REPORT, TIMEOUT, command, environment, symbolized, tilepanctl,
                       until)


class Daemon:
    """Starts tilepand with these arguments, and waits until it answers `client`.

    size: the value of --headless, or None to leave that option out.
    env: changes to the environment.
    socket: a path instead of a private one.
    name_socket: False leaves --socket out, for a daemon that should find `socket` by itself.
    wrapper: words to put before the command.
    wait: False neither waits nor connects.
    welcome: True leaves the demo its hero and caption, which take keys and taps and cover pixels.
    Other options go to Popen. Leaving a `with` block calls stop().
    """

    def __init__(self, *arguments, size="320x240", env=None, socket=None, name_socket=True,
                 wrapper=(), wait=True, welcome=False, **options):
        self.folder = Path(tempfile.mkdtemp(prefix="tilepan-"))
        self.socket = Path(socket or self.folder / "socket")
        self.client = None
        self._clients = []
        self._stopped = False
        words = command("tilepand", *(["--socket", self.socket] if name_socket else []),
                        *(["--headless", size] if size else []), *arguments)
        with open(self.folder / "log", "wb") as log:
            self.process = subprocess.Popen([*map(str, wrapper), *words], env=environment(env),
                                            stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                            **options)
        self.pid = self.process.pid
        try:
            if wait:
                self.client = self.await_socket()
                shown = self.client.call("status")["map"]
                if shown and not shown["path"] and not welcome:
                    self.client.call("remove", id="*")
        except BaseException:
            self.kill()
            self.__exit__()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        try:
            self.stop()
        finally:
            print(symbolized(self.log), end="")  # pytest shows it beside a failure
            for client in self._clients:
                client.close()
            shutil.rmtree(self.folder)

    def _try_to_connect(self):
        assert self.process.poll() is None, f"exit status {self.process.returncode}\n{self.log}"
        try:
            return self.connect()
        except (FileNotFoundError, ConnectionRefusedError):
            return None

    def await_socket(self):
        """A client, as soon as the daemon listens."""
        return until(self._try_to_connect, "the daemon's socket")

    @property
    def log(self):
        """All that it has printed."""
        return (self.folder / "log").read_text(errors="replace")

    def connect(self):
        """One more client, closed with the daemon."""
        self._clients.append(Client(self.socket))
        return self._clients[-1]

    def ctl(self, *arguments, **options):
        """Runs tilepanctl on this daemon: .returncode, .stdout, .stderr and .json."""
        return tilepanctl("--socket", self.socket, *arguments, **options)

    def stop(self, how=signal.SIGTERM):
        """Requires a clean exit on that signal, or that it has made one already."""
        if not self._stopped:
            self.process.send_signal(how)
            assert self.wait_for_exit() == 0, self.log

    def wait_for_exit(self):
        """The exit status of a daemon that ends by itself."""
        try:
            self.process.wait(TIMEOUT)
        finally:
            self.kill()
        assert not SANITIZER_REPORT.search(self.log), self.log
        return self.process.returncode

    def kill(self):
        """Ends it as a crash would."""
        self._stopped = True
        self.process.kill()
        self.process.wait()
