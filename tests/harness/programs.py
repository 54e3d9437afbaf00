"""Finds and runs what was built.

TILEPAN_BUILD names the build directory. TILEPAN_EMULATOR is a command to put before each
program of a foreign build, such as "qemu-aarch64 -L /usr/aarch64-linux-gnu".
"""

import json
import os
import re
import shlex
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / (os.environ.get("TILEPAN_BUILD") or "build")
EMULATOR = shlex.split(os.environ.get("TILEPAN_EMULATOR", ""))

# Seconds after which a test stops waiting and fails. It is never a measure of speed.
TIMEOUT = 60

SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|SUMMARY): \w+Sanitizer|: runtime error: ")
# Naming the frames of a suppressed leak would take longer than most tests do: see symbolized().
LEAK_OPTIONS = f"suppressions='{ROOT}/tests/harness/leaks.supp':print_suppressions=0:symbolize=0"
RACE_OPTIONS = f"suppressions='{ROOT}/tests/harness/races.supp'"
SESSION_VARIABLES = ("TILEPAN_SOCKET", "TILEPAN_NO_ATOMIC", "XDG_RUNTIME_DIR", "NOTIFY_SOCKET",
                     "LISTEN_FDS", "LISTEN_PID", "WATCHDOG_USEC", "JOURNAL_STREAM")


def command(program, *arguments):
    """The words that run a program of the build directory, or one at an absolute path."""
    path = BUILD / program
    assert path.exists(), f"{path} is not built: run `make test-programs`"
    return [*EMULATOR, str(path), *map(str, arguments)]


def environment(changes=None):
    """Ours, without what points at the user's session. A value of None removes a variable."""
    merged = {"LSAN_OPTIONS": LEAK_OPTIONS, "TSAN_OPTIONS": RACE_OPTIONS, **os.environ,
              **dict.fromkeys(SESSION_VARIABLES), **(changes or {})}
    return {name: str(value) for name, value in merged.items() if value is not None}


def symbolized(text):
    """With the function and the line in place of each address in a sanitizer's report."""
    return re.sub(r"(?<=  )\((/\S+)\+(0x[0-9a-f]+)\)", lambda frame: subprocess.run(
        ["addr2line", "-fpe", *frame.groups()], capture_output=True, text=True).stdout[:-1], text)


def is_native():
    """Whether tilepand runs as users run it: with no emulator and no sanitizer."""
    return not EMULATOR and not re.search(rb"__(a|t|ub)san_", (BUILD / "tilepand").read_bytes())


class Finished(subprocess.CompletedProcess):
    @property
    def json(self):
        """What a successful run printed, parsed."""
        assert self.returncode == 0, self.stderr
        return json.loads(self.stdout)


def run(program, *arguments, env=None, input="", **options):
    """Runs a built program to its end, whatever its exit status. Output is text."""
    done = subprocess.run(command(program, *arguments), env=environment(env), input=input,
                          capture_output=True, encoding="utf-8", timeout=TIMEOUT, **options)
    assert not SANITIZER_REPORT.search(done.stderr), done.stderr
    return Finished(done.args, done.returncode, done.stdout, done.stderr)


def tilepanctl(*arguments, **options):
    return run("tilepanctl", *arguments, **options)


def until(condition, what="the condition", timeout=TIMEOUT):
    """Polls until condition() gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.003)
    return value
