"""Plant made-up complaints in real reviews, one at a time, and see whether chorus shows them.

usage: planted.py CHORUS DATA
"""
import argparse
import csv
import gzip
import json
import random
import subprocess
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

REVIEWS, PLANTED, SHOWN = 2000, 40, 12
SHORT = 200  # characters in a review that a complaint is added to
FIRST_ROW = 2  # the header is row 1


class Complaint(NamedTuple):
    name: str
    host: str
    wordings: list[str]


class Review(NamedTuple):
    rating: str
    text: str


class Match(NamedTuple):
    f1: float
    precision: float
    name: str


def complaints() -> list[Complaint]:
    blocks = Path(__file__).with_name("complaints.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    found = []
    for heading, *wordings in map(str.splitlines, blocks):
        name, host = heading.split()
        found.append(Complaint(name, host, wordings))
    return found


@cache
def read(path: Path) -> list[Review]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [Review(row["rating"], row["text"]) for row in csv.DictReader(file) if row["text"].strip()]


def plant(complaint: Complaint, host: list[Review]) -> tuple[list[Review], set[int]]:
    """A sample of the host's reviews, and the rows that now make the complaint: half alone, half after a short review."""
    chance = random.Random(complaint.name)
    reviews = chance.sample(host, REVIEWS)
    shortest = sorted(range(REVIEWS), key=lambda i: len(reviews[i].text))
    short = shortest[: max(PLANTED, sum(len(review.text) <= SHORT for review in reviews))]
    places = chance.sample(short, PLANTED)
    for turn, place in enumerate(places):
        lap, wording = divmod(turn, len(complaint.wordings))
        text = complaint.wordings[wording]
        # Counting the lap gives each wording both forms.
        if (lap + wording) % 2:
            real = reviews[place].text.strip()
            text = f"{real}{'' if real[-1] in '.!?' else '.'} {text}"
        reviews[place] = Review(chance.choice("123"), text)
    return reviews, {place + FIRST_ROW for place in places}


def ask(chorus: str, command: str, path: Path) -> list[dict[str, Any]]:
    flags = ["--text", "text", "--rating", "rating", "--group-by", "none", "--points", str(SHOWN), "--format", "jsonl", "--quiet"]
    done = subprocess.run([chorus, command, str(path), *flags], stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def matches(chorus: str, reviews: list[Review], planted: set[int]) -> list[Match]:
    """How each shown complaint's rows agree with the planted ones."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reviews.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([Review._fields, *reviews])
        points = ask(chorus, "summarize", path)[0].get("points", [])
        sentences = ask(chorus, "sentences", path)
    rows = defaultdict(set)
    for sentence in sentences:
        for point in sentence.get("points", []):
            rows[point].add(sentence["row"])
    found = []
    for point in [point for point in points if point["polarity"] == "negative"][:SHOWN]:
        claimed = rows[point["id"]]
        if right := len(claimed & planted):
            found.append(Match(2 * right / (len(claimed) + len(planted)), right / len(claimed), point["name"]))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("chorus")
    parser.add_argument("data", type=Path, help="the folder that holds reviews/ and more-reviews/")
    options = parser.parse_args()
    everything = complaints()
    found = mostly = 0
    print(f"{'planted':24}{'F1':>5}{'precision':>11}  best shown complaint")
    for complaint in everything:
        shown = matches(options.chorus, *plant(complaint, read(options.data / complaint.host)))
        best = max(shown, default=Match(0, 0, "-"))
        print(f"{complaint.name:24}{best.f1:5.2f}{best.precision:11.2f}  {best.name}", flush=True)
        found += best.f1 >= 0.5
        mostly += any(match.precision > 0.5 for match in shown)
    print(f"F1 of 0.5 or more: {found} of {len(everything)}")
    print(f"a shown complaint's rows are mostly planted: {mostly} of {len(everything)}")


if __name__ == "__main__":
    main()
