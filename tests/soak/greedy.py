"""The clients that a soak adds at a small --memory-limit, where error 4 is no fault."""

import select

from .clients import FAULTS, ROLES, ClientPool, SoakClient
from .requests import line_of

LARGE = ["items", "items", "objects", "screenshot"]


class Hoarder(SoakClient):
    """Fills the limit with long labels, long ids and large dots, until a load makes room."""

    def act(self):
        if self.awaited:
            return
        source, number = self.source, self.source.dice.randrange(10 ** 9)
        aside = dict(x=-9000, y=0)
        self.say(*source.among(
            [line_of("marker", id=f"hoard-{number}-{i}", at=source.among(aside, source.cell()),
                     label=f"{number + i} " + "long word " * 400) for i in range(4)],
            [line_of("marker", id=f"hoard-{number}-{i}", at=aside, size=1000, color=source.color())
             for i in range(4)],
            [line_of("marker", id=f"hoard-{number}-{i:4000}", at=aside, label="x" * 4000)
             for i in range(20)],
            [line_of("remove", id=f"hoard-{number % 100}*")]))


class LargeReader(SoakClient):
    def act(self):
        if not self.awaited and self.source.dice.random() < 0.05:
            self.say(line_of(self.source.among(*LARGE)))


class DeafAsker(SoakClient):
    """Now and then asks for a large reply, never reads it, and comes back if it is dropped."""

    reads = False

    def act(self):
        if not self.socket:
            self.connect()
        if not self.unsent and self.source.dice.random() < 0.01:
            self.say(line_of(self.source.among(*LARGE)))


class GreedyPool(ClientPool):
    faults = FAULTS - {b"4"}
    roles = {**ROLES, Hoarder: 2, LargeReader: 2, DeafAsker: 30}

    def close_dropped(self):
        """Only a client that does not read can be dropped."""
        poller = select.poll()
        for descriptor, member in self.by_descriptor.items():
            if not member.reads:
                poller.register(descriptor, 0)
        for descriptor, _ in poller.poll(0):
            self.drop(self.by_descriptor[descriptor])

    def drop(self, member):
        if member.reads:
            super().drop(member)
        self.dropped += 1
        member.close()
