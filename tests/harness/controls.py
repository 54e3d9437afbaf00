"""Fingers for the `touch` command, and the rectangles that results give."""

import numpy
from PIL import Image


def touch(client, *steps):
    """Each is a phase, x, y and perhaps a slot. They come at one moment."""
    client.batch([("touch", dict(zip(("phase", "x", "y", "slot"), step))) for step in steps])


def tap(client, x, y):
    touch(client, ("down", x, y), ("up", x, y))


def events_so_far(client, name):
    """Takes the params of those that have been sent."""
    client.call("status")
    events = [event["params"] for event in client.events if event["method"] == name]
    client.events.clear()
    return events


def box_of(rect):
    return rect["x"], rect["y"], rect["x"] + rect["width"], rect["y"] + rect["height"]


def middle_of(rect):
    return rect["x"] + rect["width"] // 2, rect["y"] + rect["height"] // 2


def box_with(client, color):
    """The box round the screen's pixels of that colour, or None."""
    return Image.fromarray((numpy.asarray(client.screenshot()) == color).all(axis=2)).getbbox()


def numbered_rows(count):
    return [dict(id=f"r{i}", text=f"Room {i}") for i in range(count)]
