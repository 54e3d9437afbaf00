"""What /proc tells of a daemon."""

import re
import time
from pathlib import Path


def status_number(status_file, name):
    return sum(map(int, re.findall(rf"{name}:\s*(\d+)", status_file.read_text())))


def resident_mib(daemon):
    return status_number(Path(f"/proc/{daemon.pid}/status"), "VmRSS") / 1024


def helpers_of(daemon):
    return [int(pid) for task in Path(f"/proc/{daemon.pid}/task").iterdir()
            for pid in (task / "children").read_text().split()]


def peak_mib(daemon):
    return status_number(Path(f"/proc/{daemon.pid}/status"), "VmHWM") / 1024


def resident_bound(limit, width, height):
    """In MiB, as docs/daemon.md states it."""
    return limit + 10 * width * height * 4 / (1 << 20) + 72


def sleeps_through_a_second(daemon):
    def activity():
        process = Path(f"/proc/{daemon.pid}")
        ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return ticks, sum(status_number(task / "status", "ctxt_switches")
                          for task in (process / "task").iterdir())

    before = activity()
    time.sleep(1.2)  # an absence can only be watched for
    return activity() == before
