"""The command line."""

import argparse
import signal
import sys
from pathlib import Path

import tilepan

from .files import Mistake, log
from .kiosk import Kiosk


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tilepan-wayfinder", description="Turns tilepand's screen into a wayfinder.")
    parser.add_argument("folder", metavar="FOLDER", type=Path,
                        help="with a site or one map, destinations.csv and wayfinder.conf")
    parser.add_argument("--socket", metavar="PATH", help="the daemon's (as for tilepanctl)")
    parser.add_argument("--version", action="version", version=f"%(prog)s {tilepan.__version__}")
    options = parser.parse_args()
    if not options.folder.is_dir():
        log(Mistake(options.folder, 0, "there is no such folder"))
        return 1
    for number in signal.SIGTERM, signal.SIGINT:
        signal.signal(number, lambda *_: sys.exit(0))
    is_waiting = False
    while True:
        try:
            with tilepan.connect(options.socket, reconnect=True, timeout=2) as display:
                is_waiting = False
                display.timeout = None  # a daemon that hangs is its watchdog's business
                Kiosk(display, options.folder.absolute()).run()
        except (ConnectionError, TimeoutError) as fault:
            if not is_waiting:
                log(f"{fault}; waiting for it")
            is_waiting = True
