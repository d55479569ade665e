"""What the benchmarks share: reading the review sets, and timing a whole process."""
import csv
import gzip
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path


def reviews(data: Path) -> Iterator[dict[str, str]]:
    """The rows of every gzipped review set: product, rating and text."""
    for path in sorted(data.glob("reviews/*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file)


def measure(command: list[str], runs: int) -> tuple[float, float]:
    """The best wall time in seconds, and the peak memory in MB.

    A child's peak memory starts from its parent's, so the caller must stay small.
    """
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        results.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(results)
