#!/usr/bin/env python3
"""Writes a large unsorted CSV of made-up reviews, for the scale benchmarks.

Each review joins the first half of one real review to the second half of another
from the same file, so that few are copies. Product sizes have a long tail.

usage: big_input.py DATA/reviews OUT.csv --megabytes 3000 --products 100000 [--skew 0.5]
"""
import argparse
import csv
import gzip
import re
from pathlib import Path

import numpy as np

BLOCK_ROWS = 100_000


def halves(folder: Path) -> tuple[list[bytes], list[bytes], np.ndarray]:
    """Returns each review's 'rating,"first half' and 'second half"', and where each file starts."""
    heads, tails, starts = [], [], [0]
    for path in sorted(folder.glob("*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            for review in csv.DictReader(file):
                parts = re.split(r"(?<=[.!?] )", review["text"].replace('"', '""'))
                middle = (len(parts) + 1) // 2
                heads.append(f'{review["rating"]},"{"".join(parts[:middle])} '.encode())
                tails.append(f'{"".join(parts[middle:])}"\n'.encode())
        starts.append(len(heads))
    return heads, tails, np.array(starts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--megabytes", type=int, default=3000)
    parser.add_argument("--products", type=int, default=100_000)
    parser.add_argument("--skew", type=float, default=0, help="the share of rows that go to one product")
    args = parser.parse_args()

    heads, tails, starts = halves(args.reviews)
    random = np.random.default_rng(1)
    shares = 1 / np.sqrt(np.arange(1, args.products + 1))
    days = [str(day).encode() for day in np.arange("2022-01-01", "2025-01-01", dtype="datetime64[D]")]
    with args.out.open("wb") as out:
        out.write(b"id,product,date,rating,text\n")
        first = 0
        while out.tell() < args.megabytes * 10**6:
            products = random.choice(args.products, BLOCK_ROWS, p=shares / shares.sum())
            products[random.random(BLOCK_ROWS) < args.skew] = 0
            source = products % (len(starts) - 1)
            head, tail = random.integers(starts[source], starts[source + 1], (2, BLOCK_ROWS)).tolist()
            rows = zip(range(first, first + BLOCK_ROWS), products.tolist(), random.integers(len(days), size=BLOCK_ROWS).tolist(), head, tail)
            out.writelines(b"r%d,P%06d,%s,%s%s" % (row, product, days[day], heads[h], tails[t]) for row, product, day, h, t in rows)
            first += BLOCK_ROWS
    print(f"{first} rows")


if __name__ == "__main__":
    main()
