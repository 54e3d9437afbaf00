"""The polite client. It has a process of its own, so that the pool's work is not in its times."""

import multiprocessing
import time

from harness import Client

PAUSE = 0.005
CALLS = [("status", {}), ("pick", dict(x=400, y=240)), ("locate", dict(at=dict(col=3, row=4)))]


def ask(path, pipe):
    with Client(path) as client:
        client.call("stats")
        pipe.send([])
        while pipe.recv():
            times = []
            while not pipe.poll(PAUSE):
                method, params = CALLS[len(times) % len(CALLS)]
                start = time.perf_counter()
                client.call(method, **params)
                times.append(time.perf_counter() - start)
            pipe.recv()
            pipe.send(times)


class Polite:
    """It asks only inside a `with` block, so that no quiet time flatters `times`, in seconds."""

    def __init__(self, path):
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=ask, args=(path, theirs), daemon=True)
        self.process.start()
        theirs.close()
        self.times = self.pipe.recv()

    def __enter__(self):
        self.pipe.send(True)

    def __exit__(self, failure, *details):
        if not failure:
            self.pipe.send(False)
            self.times += self.pipe.recv()

    def close(self):
        self.process.terminate()
        self.process.join()
