"""Runs fuzz targets, one on each core: for a time, or briefly from their seeds alone.

A timed run keeps its corpus for the next. All is in fuzzing/TARGET of the build directory.
"""

import argparse
import concurrent.futures
import os
import re
import shutil
import subprocess
import sys
import time

from harness import BUILD, command, environment

from . import seeds

MAX_LENGTH = dict(wire=4096, tmx=8192, json=8192, config=10000, pmtiles=4096, dzi=512,
                  geojson=4096, gpx=4096, outline=2048)
# Of a short run: the inputs after the seeds, and the edges below which it has missed the code.
SHORT_RUN = dict(wire=(100, 5000), tmx=(600, 3000), json=(600, 3000), config=(800, 300),
                 pmtiles=(300, 2000), dzi=(150, 2000), geojson=(150, 2000), gpx=(150, 2000),
                 outline=(200, 2000))
SLOW = 10  # seconds for one input, under the sanitizers


def prepare(target, home):
    """Returns the number of seeds."""
    for name in "folder", "seeds":
        shutil.rmtree(home / name, ignore_errors=True)
        (home / name).mkdir(parents=True)
    (home / "corpus").mkdir(exist_ok=True)
    (home / "dictionary").write_text(seeds.dictionary(target))
    seeds.write_seed_files(home / "folder")
    inputs = list(seeds.SEEDS[target](home / "folder"))
    for number, seed in enumerate(inputs):
        (home / "seeds" / str(number)).write_bytes(seed)
    return len(inputs)


def fuzz(target, seconds):
    """Prints its figures, and returns whether it passed."""
    home = BUILD / "fuzzing" / target
    runs, least_edges = SHORT_RUN[target]
    runs += prepare(target, home)
    extent = [f"-max_total_time={seconds}", home / "corpus"] if seconds else [
        "-seed=1", f"-runs={runs}"]
    words = command(f"tests/fuzz/{target}", f"-dict={home}/dictionary", f"-timeout={SLOW}",
                    f"-max_len={MAX_LENGTH[target]}", f"-artifact_prefix={home}/",
                    "-close_fd_mask=2", "-entropic=0",
                    "-print_final_stats=1", *extent, home / "seeds")
    start = time.monotonic()
    with open(home / "log", "wb") as log:
        process = subprocess.Popen(words, cwd=home / "folder", stderr=log, env=environment(
            dict(TILEPAN_CHECK_FLIPS=1, UBSAN_OPTIONS="print_stacktrace=1")))
    _, status, usage = os.wait4(process.pid, 0)
    log = (home / "log").read_text(errors="replace")
    done = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", log)
    if status != 0 or not done:
        print(f"{log[-8000:]}\n{target}: FAILED; see {home}/log", flush=True)
        return False
    reached = int(done[2]) >= least_edges
    print(f"{target}: {done[1]} inputs, {done[2]} edges, {time.monotonic() - start:.0f} s, "
          f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU",
          *([] if reached else [f"FAILED: fewer than {least_edges} edges"]), flush=True)
    return reached


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int)
    parser.add_argument("targets", nargs="+", choices=list(seeds.SEEDS))
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda target: fuzz(target, options.seconds), options.targets))
    print(f"{passed.count(True)} passed, {passed.count(False)} failed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
