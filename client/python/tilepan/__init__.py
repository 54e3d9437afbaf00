"""Drives the tilepan map display.

    import tilepan

    with tilepan.connect() as display:
        display.marker("me", at="Fountain", label="You are here")
        for name, tap in display.events("tap"):
            display.center({"col": tap["col"], "row": tap["row"]}, duration=300)

help(tilepan.Connection) lists the commands.
"""

from .connection import Batch, Connection, connect
from .values import Code, Error, Event, Place, Result

__all__ = ["Batch", "Code", "Connection", "Error", "Event", "Place", "Result", "connect"]
__version__ = "0.2.0"
