#!/usr/bin/env python3
"""Time `chorus summarize` beside its peers, and as its input grows. Prints Markdown tables.

usage: speed.py CHORUS DATA [peers|growth]     DATA holds reviews/
"""
import csv
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from itertools import chain, count, islice
from pathlib import Path

from timing import alternate, measure, reviews

BASELINE = str(Path(__file__).with_name("baseline.py"))
LEXRANK = ["--method", "lexrank", "--themes", "0"]
# The review sets hold about 3.6 sentences a review.
REVIEWS_FOR_A_MILLION_SENTENCES = 280_000


def write(path: Path, rows: Iterable[Iterable[str]]) -> str:
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(chain([["product", "rating", "text"]], rows))
    return str(path)


def run_lede(path: str) -> None:
    import lede

    groups: dict[str, list[str]] = {}
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            groups.setdefault(row["product"], []).append(row["text"])
    for texts in groups.values():
        print(lede.summarize("\n\n".join(texts)))


def peers(chorus: list[str], data: Path, folder: Path) -> None:
    inputs = {
        "ten reviews": (write(folder / "ten.csv", (row.values() for row in islice(reviews(data), 10))), 20),
        "datafiniti.csv": (str(data / "reviews/datafiniti.csv"), 15),
        "all sets joined": (write(folder / "joined.csv", (row.values() for row in reviews(data))), 3),
        "as one product": (write(folder / "one.csv", (["all", row["rating"], row["text"]] for row in reviews(data))), 3),
    }
    print("| Input | numpy LexRank | lede | `--method lexrank --themes 0` | `--points 0` | Default |\n|---|--:|--:|--:|--:|--:|")
    for name, (path, runs) in inputs.items():
        commands = [[sys.executable, BASELINE, path], *([*chorus, path, *flags] for flags in (LEXRANK, ["--points", "0"], []))]
        numpy, *ours = alternate(commands, runs)
        lede = measure([sys.executable, __file__, "--lede", path], 1 + runs // 5).wall
        cells = " | ".join(f"{seconds:.3f} s ({numpy / seconds:.1f}x)" for seconds in ours)
        print(f"| {name} | {numpy:.3f} s | {lede:.3f} s | {cells} |", flush=True)


def growth(chorus: list[str], data: Path, folder: Path) -> None:
    def real(size: int) -> Iterable[list[str]]:
        """Every tenth review for the small input; a number keeps a later round from being merged as copies."""
        rows = (["all", row["rating"], f"{turn or ''} {row['text']}"] for turn in count() for row in reviews(data))
        return islice(rows, 0, REVIEWS_FOR_A_MILLION_SENTENCES, 10 // size)

    def one_sentence_each(size: int) -> Iterable[list[str]]:
        rows = ([f"{row['product']} {turn}", row["rating"], f"{turn or ''} {sentence}"] for turn in count() for row in reviews(data) for sentence in re.split(r"(?<=[.!?])\s+", row["text"]))
        return islice(rows, 0, 1_000_000, 10 // size)

    shapes: dict[str, Callable[[int], Iterable[list[str]]]] = {
        "A million sentences in one group": real,
        "A million one-sentence rows, by product": one_sentence_each,
        "A million one-review products": lambda size: ([f"p{i}", "4", f"The lid of number {i} is stiff. Good price."] for i in range(size * 100_000)),
        "A million copies of one sentence": lambda size: (["all", "4", "The lid is stiff."] for _ in range(size * 100_000)),
    }
    print("| Input | Method | A tenth | Whole | Growth in time, memory |\n|---|---|--:|--:|--:|")
    inputs = {name: [write(folder / f"{name} {size}.csv", rows(size)) for size in (1, 10)] for name, rows in shapes.items()}
    inputs["One 50 MB review with no punctuation"] = [write_run_on(folder / f"run-on {size}.csv", data, size * 5_000_000) for size in (1, 10)]
    for name, paths in inputs.items():
        for method, flags in {"default": [], "lexrank": LEXRANK}.items():
            small, large = (measure([*chorus, path, *flags], 2) for path in paths)
            cells = " | ".join(f"{cost.wall:.2f} s, {cost.megabytes:.0f} MB" for cost in (small, large))
            print(f"| {name} | {method} | {cells} | {large.wall / small.wall:.1f}x, {large.megabytes / small.megabytes:.1f}x |", flush=True)


def write_run_on(path: Path, data: Path, size: int) -> str:
    with open(path, "w", encoding="utf-8") as file:
        file.write("product,text\nall,")
        for row in (row for _ in count() for row in reviews(data)):
            if (size := size - file.write(re.sub(r"[^a-z]+", " ", row["text"].lower()) + " ")) <= 0:
                break
    return str(path)


def main(chorus: str, data: str, *parts: str) -> None:
    command = [chorus, "summarize", "--format", "jsonl"]
    with tempfile.TemporaryDirectory() as folder:
        if "growth" not in parts:
            peers(command, Path(data), Path(folder))
        if "peers" not in parts:
            print()
            growth(command, Path(data), Path(folder))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--lede", path]:
            run_lede(path)
        case [_, _, *_] as arguments:
            main(*arguments)
        case _:
            sys.exit(__doc__)
