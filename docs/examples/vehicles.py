#!/usr/bin/env python3
"""Turns reports of where vehicles are into requests. Pipe its output to `tilepanctl -`.

A report is a line: "NAME LAT LON", or a name and a JSON object, as `mosquitto_sub -v` prints them.
"""

import argparse
import json
import sys
import zlib

COLORS = ["#e8412c", "#1a73e8", "#f9ab00", "#9334e6", "#00a3a3", "#e52592"]


def read_report(line: str) -> tuple[str, float, float]:
    name, brace, rest = line.partition("{")
    if not brace:
        name, lat, lon = line.rsplit(None, 2)
        return name.strip(), float(lat), float(lon)
    fields = {key.lower(): value for key, value in json.loads(brace + rest).items()}
    return (name.strip(), float(fields.get("lat", fields.get("latitude"))),
            float(fields.get("lon", fields.get("lng", fields.get("longitude")))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--period", type=float, default=5, help="seconds between reports")
    parser.add_argument("--ttl", type=float, default=60, help="seconds until a silent one goes")
    options = parser.parse_args()
    for data in sys.stdin.buffer:
        line = data.decode("utf-8-sig", "replace").strip()
        try:
            name, lat, lon = read_report(line)
            params = {"id": f"vehicle-{name}", "at": {"lat": lat, "lon": lon},
                      "label": name.rpartition("/")[2],  # the last part of a topic
                      "color": COLORS[zlib.crc32(name.encode()) % len(COLORS)],
                      "duration": options.period * 1000, "ttl": options.ttl * 1000}
            print(json.dumps({"method": "marker", "params": params}, allow_nan=False), flush=True)
        except (ValueError, TypeError):
            if line:
                print(f"vehicles.py: no name, latitude and longitude in {line!r}", file=sys.stderr)


if __name__ == "__main__":
    main()
