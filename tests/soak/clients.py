"""The rude and the busy clients, all on one epoll loop."""

import collections
import re
import select
import socket
import time

from harness import TIMEOUT

from .requests import ANY, BAD, GENTLE, QUICK, UNREADABLE, RequestSource, line_of

EVENT = b'{"jsonrpc":"2.0","method":'
REPLY = re.compile(rb'\{"jsonrpc":"2.0","id":([^,]+),"(?:result|error":\{"code":(-?\d+))')
# A good request may meet a map that has no such place, tile or way, but never one of these.
FAULTS = {b"-32700", b"-32600", b"-32601", b"-32603", b"1", b"4"}
REQUESTS_PER_LOAD = 1000
REQUESTS_PER_VISIT = 100  # of a client that vanishes


class SoakClient:
    """It sends what it was told to, reads all, and checks each reply against its request."""

    reads = True

    def __init__(self, pool, seed):
        self.pool = pool
        self.source = RequestSource(seed, pool.maps)
        self.socket = None

    def connect(self):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(self.pool.path))
        self.socket.setblocking(False)
        self.unsent, self.unread, self.awaited = b"", b"", collections.deque()
        self.pool.by_descriptor[self.socket.fileno()] = self
        self.pool.poller.register(self.socket,
                                  select.EPOLLET | select.EPOLLOUT | self.reads * select.EPOLLIN)

    def close(self):
        if self.socket:
            del self.pool.by_descriptor[self.socket.fileno()]
            self.socket.close()
        self.socket = None

    def join(self):
        self.connect()

    def act(self):
        """Called every few milliseconds of a heavy load."""

    def is_busy(self):
        return bool(self.reads and self.awaited)

    def say(self, *lines):
        self.unsent += b"".join(line.text for line in lines)
        if self.reads:
            self.awaited.extend(line.ids for line in lines)
            self.pool.asked += sum(len(line.ids) for line in lines)
        self.flush()

    def flush(self):
        try:
            while self.socket and self.unsent:
                self.unsent = self.unsent[self.socket.send(self.unsent):]
        except BlockingIOError:
            pass
        except (BrokenPipeError, ConnectionResetError):
            self.pool.drop(self)

    def receive(self):
        try:
            while data := self.socket.recv(1 << 16):
                *lines, self.unread = (self.unread + data).split(b"\n")
                for line in lines:
                    self.check(line)
        except BlockingIOError:
            return
        raise AssertionError(f"the daemon closed the connection of a {type(self).__name__}")

    def check(self, line):
        if line.startswith(EVENT):
            self.pool.events += 1
            return
        replies = REPLY.findall(line if line.startswith(b"[") else line[:80])
        assert [id for id, _ in replies] == self.awaited.popleft(), line[:300]
        for id, code in replies:
            assert code if id in (BAD, UNREADABLE) else code not in self.pool.faults, line[:300]
            (self.pool.refused if code else self.pool.done)[id] += 1
            self.pool.over_limit += code == b"4" and id != BAD
        self.pool.answered += len(replies)


class Script(SoakClient):
    """Waits for each reply. The loads are theirs, spread evenly over everyone's requests."""

    def act(self):
        if self.awaited:
            return
        is_due = self.pool.loads_asked * REQUESTS_PER_LOAD * 0.9 < self.pool.answered
        if is_due and not self.pool.keeps_map:
            self.pool.loads_asked += 1
            self.say(self.source.any_load())
        else:
            self.say(self.source.draw(ANY))


class Flooder(SoakClient):
    """Always has more requests waiting than a turn can run."""

    def act(self):
        if len(self.awaited) < self.pool.depth // 2:
            self.say(*(self.source.draw(QUICK) for _ in range(self.pool.depth // 2)))


class Listener(SoakClient):
    def join(self):
        self.connect()
        self.say(line_of("subscribe"))


class DeafListener(Listener):
    reads = False


class DeafFlooder(SoakClient):
    """Asks until the daemon stops reading, and never reads an answer."""

    reads = False

    def act(self):
        if not self.unsent:
            self.say(*[line_of("status")] * 20)


class Stammerer(SoakClient):
    """Leaves a line unfinished for about a second, and then the next one."""

    rest = None

    def join(self):
        self.connect()
        self.rest = None

    def act(self):
        if self.rest and self.source.dice.random() > 0.005:
            return
        line = self.source.draw(QUICK)
        half = len(line.text) // 2
        if self.rest:
            self.say(self.rest)
        self.unsent += line.text[:half]
        self.rest = line._replace(text=line.text[half:])
        self.flush()


class Vanisher(SoakClient):
    """Comes, starts something, and goes while that is under way."""

    reads = False
    leaves_at = 0

    def join(self):
        pass

    def last_requests(self):
        source = self.source
        if source.dice.random() < 0.02 and not self.pool.keeps_map:
            return [source.among(source.any_load(), source.bad_load(), source.make("screenshot"),
                                 line_of("calibrate"))]
        return source.among(
            [line_of("scroll", dx=5, dy=5, duration=100), line_of("wait")],
            [source.make("route"), source.make("walk")], [source.make("batch")],
            [line_of("subscribe")], [source.make("overlay")],
            [source.make("marker")._replace(text=b'{"method":"mar')], [],
            [line_of("objects")] * 8)  # more than the socket holds

    def act(self):
        if not self.socket and self.pool.visits * REQUESTS_PER_VISIT < self.pool.answered:
            self.pool.visits += 1
            self.connect()
            self.say(*self.last_requests())
            self.leaves_at = time.monotonic() + self.source.among(0, 0.01, 0.1, 1)
        if time.monotonic() >= self.leaves_at:
            self.close()


# With the polite client and the one that inspects the daemon, there are 200.
ROLES = {Script: 60, Flooder: 40, Listener: 10, DeafListener: 20, DeafFlooder: 10, Stammerer: 28,
         Vanisher: 30}


class ClientPool:
    faults, roles = FAULTS, ROLES

    def __init__(self, path, maps, seed, depth):
        """depth: how many requests a flooder sends ahead."""
        self.path, self.maps, self.depth = path, maps, depth
        self.poller, self.by_descriptor = select.epoll(), {}
        self.done, self.refused = collections.Counter(), collections.Counter()  # by id
        self.asked = self.answered = self.loads_asked = self.events = self.visits = 0
        self.dropped = self.over_limit = 0
        self.keeps_map = False  # while it is set, nobody loads
        self.members = [role(self, f"{seed} {role.__name__} {number}")
                        for role, count in self.roles.items() for number in range(count)]

    def having(self, role):
        return [member for member in self.members if isinstance(member, role)]

    def join(self):
        for member in self.members:
            member.join()

    def leave(self):
        for member in self.members:
            member.close()

    def close_dropped(self):
        """With memory to spare, there are none."""

    def drop(self, member):
        raise AssertionError(f"the daemon dropped a {type(member).__name__}")

    def serve(self, seconds):
        for descriptor, events in self.poller.poll(seconds):
            member = self.by_descriptor[descriptor]
            member.flush()
            if events & select.EPOLLIN:
                member.receive()

    def run_until(self, condition, actors=()):
        answered, deadline = -1, 0
        while not condition():
            if self.answered > answered:
                answered, deadline = self.answered, time.monotonic() + TIMEOUT
            assert time.monotonic() < deadline, "the daemon has stopped answering"
            for actor in actors:
                actor.act()
            time.sleep(0.003)  # replies gather meanwhile, which leaves the CPU to the daemon
            self.serve(0)

    def drain(self):
        self.run_until(lambda: not any(member.is_busy() for member in self.members))

    def run_heavy_load(self, requests):
        """Everyone does their worst until they have asked that many more, and had the answers."""
        goal = self.asked + requests
        self.run_until(lambda: self.asked >= goal, self.members)
        for vanisher in self.having(Vanisher):
            vanisher.close()
        self.drain()

    def run_light_load(self, requests):
        """Small changes over several frames."""
        for script in self.having(Script)[:4]:
            script.say(*(script.source.draw(GENTLE) for _ in range(requests // 4)))
        self.drain()
