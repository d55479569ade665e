"""What the benchmarks share: reading the review sets, and timing a whole process."""
import csv
import gzip
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


def reviews(data: Path) -> Iterator[dict[str, str]]:
    """The rows of every gzipped review set: product, rating and text."""
    for path in sorted(data.glob("reviews/*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file)


class Cost(NamedTuple):
    wall: float
    cpu: float  # of all cores together; steadier than wall time on a busy machine
    megabytes: float


def measure(command: list[str], runs: int) -> Cost:
    """The least seconds and peak memory over some runs.

    A child's peak memory starts from its parent's, so the caller must stay small.
    """
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return Cost(*map(min, zip(*costs)))


def alternate(commands: list[list[str]], rounds: int) -> list[float]:
    """The median seconds of each command. They take turns, so that a slow minute falls on all."""
    seconds = [[measure(command, 1).wall for command in commands] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*seconds)]
