#!/usr/bin/env python3
"""Summarizes one file under several memory ceilings, and compares the runs.

usage: scale.py CHORUS INPUT.csv 512MB 32GB [-- FLAG...]      big_input.py makes an input
"""
import hashlib
import os
import subprocess
import sys
import time


def measure(command: list[str]) -> str:
    digest, start = hashlib.sha256(), time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        while block := run.stdout.read(1 << 20):
            digest.update(block)
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{wall:.0f} s | {cpu:.0f} s | {usage.ru_maxrss >> 10} MB | {digest.hexdigest()[:12]}"


def main(chorus: str, path: str, *rest: str) -> None:
    end = rest.index("--") if "--" in rest else len(rest)
    print("| --memory | Wall | CPU | Peak memory | Output's SHA-256 |\n|---|---|---|---|---|")
    for memory in rest[:end]:
        command = [chorus, "summarize", path, "--quiet", "--format", "json", "--memory", memory, *rest[end + 1 :]]
        print(f"| {memory} | {measure(command)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
