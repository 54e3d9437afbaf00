"""Kills a daemon that has --state while a script keeps changing its scene."""

import time

from .daemon import Daemon

MARKERS = 200


def scene_number(client):
    """Each scene has all of its markers at one z. Anything else is no whole scene."""
    found = [item["z"] for item in client.call("items", id="m*")["items"]]
    assert not found or found == found[:1] * MARKERS
    return found[0] if found else None


def cut_power(path, dice, lives, longest):
    """Yields, after each cut, how many seconds old the scene was that came back, and whether a
    write was under way. Every other cut waits for one to start.
    """
    made, draft, last = {}, path.with_name(path.name + ".new"), None
    for life in range(lives + 1):
        with Daemon("--state", path, welcome=True) as daemon:
            number = scene_number(daemon.client)
            assert "damaged" not in daemon.log and "not restored" not in daemon.log
            assert number is not None or not made
            if last:
                yield last[0] - made.get(number + 1, last[0]), last[1]
            # Whatever was lost is no longer what the next scene is late for.
            made = dict.fromkeys([number], 0)
            draft.unlink(missing_ok=True)
            end, number = time.monotonic() + dice.uniform(0, longest), number or 0
            while life < lives and (time.monotonic() < end or not path.exists()):
                number += 1
                daemon.client.batch([("marker", dict(id=f"m{i}", z=number, at=dict(x=i, y=i)))
                                     for i in range(MARKERS)])
                made[number] = pause = time.monotonic()
                while time.monotonic() < pause + 0.11 and not (life % 2 and draft.exists()):
                    time.sleep(0.0002)
                if life % 2 and draft.exists() and path.exists() and pause > end - 5:
                    break
            daemon.kill()
            last = time.monotonic(), draft.exists()
