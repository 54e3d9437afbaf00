"""The polite client. It has a process of its own, so that the crowd's work is not in its times."""

import multiprocessing
import time

from harness import Client

PAUSE = 0.005
CALLS = [("status", {}), ("pick", dict(x=400, y=240)), ("locate", dict(at=dict(col=3, row=4)))]


def ask(path, orders):
    with Client(path) as client:
        client.call("stats")
        orders.send([])
        while orders.recv():
            times = []
            while not orders.poll(PAUSE):
                method, params = CALLS[len(times) % len(CALLS)]
                start = time.perf_counter()
                client.call(method, **params)
                times.append(time.perf_counter() - start)
            orders.recv()
            orders.send(times)


class Polite:
    """It asks only inside a `with` block, so that no quiet time flatters `times`, in seconds."""

    def __init__(self, path):
        context = multiprocessing.get_context("spawn")
        self.orders, theirs = context.Pipe()
        self.process = context.Process(target=ask, args=(path, theirs), daemon=True)
        self.process.start()
        theirs.close()
        self.times = self.orders.recv()

    def __enter__(self):
        self.orders.send(True)

    def __exit__(self, failure, *details):
        if not failure:
            self.orders.send(False)
            self.times += self.orders.recv()

    def close(self):
        self.process.terminate()
        self.process.join()
