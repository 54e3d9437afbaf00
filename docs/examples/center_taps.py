#!/usr/bin/env python3
"""Glides to each cell that is tapped, until the daemon stops."""

import sys

import tilepan


def main() -> None:
    with tilepan.connect() as display:
        taps = display.events("tap")
        print("Tap the map.", file=sys.stderr)
        for name, tap in taps:
            if name == "tap" and tap["inside"]:
                print(f"cell {tap['col']},{tap['row']}", flush=True)
                display.center({"col": tap["col"], "row": tap["row"]}, duration=300)


if __name__ == "__main__":
    try:
        main()
    except (OSError, tilepan.Error) as error:
        sys.exit(f"tilepan: {error}")
