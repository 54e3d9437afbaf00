"""Times loads against decompression, and 100,000 objects against 100. See docs/maps.md.

usage: python3 -m loads.bench [WORD...]     only the cases whose names have every word
"""

import contextlib
import ctypes
import io
import itertools
import random
import sys
import tempfile
import time
import zlib
from pathlib import Path

from harness import Daemon
from harness.process import peak_mib

from . import map_writer

ROUNDS = 3
CELL_BYTES = 4 * map_writer.SIDE ** 2
MAX_LOAD_RATIO, MAX_OBJECTS_RATIO = 3, 1.5
MAX_PEAK_MIB = (map_writer.LAYERS * CELL_BYTES >> 20) + 48


@contextlib.contextmanager
def quiet_daemon(*arguments, **options):
    """A Daemon that does not print its log when it ends."""
    with contextlib.ExitStack() as stack:
        daemon = stack.enter_context(Daemon(*arguments, **options))
        yield daemon
        with contextlib.redirect_stdout(io.StringIO()):
            stack.close()


def cpu_seconds(daemon):
    """Of all its threads, in the kernel too."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(daemon.pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def cost(daemon, calls):
    start = cpu_seconds(daemon)
    daemon.client.pipeline(calls)
    return cpu_seconds(daemon) - start


def unpack(compression, packed):
    """In one call to the library that the daemon uses, into memory of the right size."""
    if compression != "zstd":
        assert len(zlib.decompress(packed, zlib.MAX_WBITS + 32, CELL_BYTES)) == CELL_BYTES
        return
    zstd = ctypes.CDLL("libzstd.so.1")
    cells = (ctypes.c_char * CELL_BYTES)()
    assert zstd.ZSTD_decompress(cells, ctypes.c_size_t(CELL_BYTES), packed,
                                ctypes.c_size_t(len(packed))) == CELL_BYTES


def time_unpacking(compression, packed):
    start = time.process_time()
    for _ in range(map_writer.LAYERS):
        unpack(compression, packed)
    return time.process_time() - start


def time_loading(path):
    with quiet_daemon() as daemon:
        return cost(daemon, [("load", dict(path=path))]), peak_mib(daemon)


def report(name, figures, met):
    print(f"{name:24}{figures}{'' if met else '  MISSED'}", flush=True)
    return met


def bench_cells(folder, wanted):
    print(f"{'':24}{'unpack ms':>10}{'load ms':>10}{'ratio':>7}{'peak MiB':>10}")
    kinds = {"varied": map_writer.varied_gids, "repetitive": map_writer.repetitive_gids}
    for kind, compression in itertools.product(kinds, map_writer.COMPRESSORS):
        packed = None
        for syntax in "tmx", "tmj":
            if not wanted(name := f"{kind} {compression} {syntax}"):
                continue
            packed = packed or map_writer.COMPRESSORS[compression](kinds[kind]().tobytes())
            path = map_writer.write_cells(folder / f"cells.{syntax}", compression, packed)
            unpacks, loads, peaks = zip(*((time_unpacking(compression, packed), *time_loading(path))
                                          for _ in range(ROUNDS)))
            ratio = min(loads) / min(unpacks)
            yield report(name, f"{min(unpacks) * 1000:10.0f}{min(loads) * 1000:10.0f}{ratio:7.2f}"
                         f"{max(peaks):10.0f}", ratio <= MAX_LOAD_RATIO and
                         max(peaks) <= MAX_PEAK_MIB)


def bench_objects(folder, wanted):
    """Both maps are walked within the 1280x1280 pixels that the small one has."""
    dice = random.Random(1)
    sweep = [[("scroll", dict(dx=step, dy=step)), ("wait", {})] for step in [8] * 80 + [-8] * 80]
    picks = [("pick", dict(at=dict(x=dice.randrange(1280), y=dice.randrange(1280))))
             for _ in range(3000)]
    cases = {"objects scroll": (sum(sweep * 3, []), len(sweep) * 3),
             "objects pick": (picks, len(picks))}
    if not any(map(wanted, cases)):
        return
    print(f"\n{'':24}{'100: us':>10}{'100,000':>10}{'ratio':>7}")
    paths = [map_writer.write_objects(folder / f"{count}.tmx", count) for count in (100, 100_000)]
    screen = dict(size="640x480@10000")
    with quiet_daemon(paths[0], **screen) as few, quiet_daemon(paths[1], **screen) as many:
        for daemon in few, many:
            daemon.client.call("scroll-to", x=0, y=0)
        for name in filter(wanted, cases):
            calls, count = cases[name]
            rounds = [(cost(few, calls), cost(many, calls)) for _ in range(3 * ROUNDS)]
            small, large = (min(times) / count * 1e6 for times in zip(*rounds))
            yield report(name, f"{small:10.1f}{large:10.1f}{large / small:7.2f}",
                         large / small <= MAX_OBJECTS_RATIO)


def main():
    def wanted(name):
        return set(sys.argv[1:]) <= set(name.split())

    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        results = [*bench_cells(Path(folder), wanted), *bench_objects(Path(folder), wanted)]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
