#!/usr/bin/env python3
"""Time every graph method and similarity, whole process, on one group of real sentences.

At 1,000 sentences each is set beside sumy's TextRank; at 500,000 its time and peak
memory are shown. Exits 1 if one is under 50x sumy, or over 60 s or 2 GB.

usage: methods.py CHORUS DATA [small|large]     DATA holds reviews/*.csv.gz; both sizes unless named
"""
import csv
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from timing import measure, reviews

METHODS = ["textrank", "lexrank", "hits", "degree", "gets", "gets-cluster", "shortest-path", "word-graph", "ecpe-textrank"]
METHODS += ["lsa", "luhn", "sumbasic", "kl"]
CASES = [f"--method {method}" for method in METHODS] + [
    "--method lexrank --threshold 0.1",
    "--method hits --similarity jaccard",
    "--method textrank --similarity synset",
    "--method textrank --similarity synset-path",
    "--method textrank --similarity synset-path --spelling",
]
SMALL, LARGE = 1_000, 500_000
LEAST_SPEEDUP, MOST_SECONDS, MOST_MB = 50, 60, 2048


class Tokenizer:
    """Stands in for NLTK's, whose data is a separate download. It is the faster of the two."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return [paragraph]

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def run_sumy(path: str) -> None:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    with open(path, encoding="utf-8", newline="") as file:
        text = "\n\n".join(row["text"] for row in csv.DictReader(file))
    summarizer = TextRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    print(*summarizer(PlaintextParser.from_string(text, Tokenizer()).document, 5), sep="\n")


def sentences(data: Path) -> Iterator[str]:
    """Each different sentence once, so that none is merged as a copy."""
    seen: set[str] = set()
    for review in reviews(data):
        for sentence in re.split(r"(?<=[.!?])\s+|\n", review["text"]):
            if sentence.strip() and sentence not in seen:
                seen.add(sentence)
                yield sentence


def write_group(data: Path, size: int, path: str) -> None:
    rows = [["all", sentence] for sentence in islice(sentences(data), size)]
    if len(rows) < size:
        sys.exit(f"{data}/reviews holds {len(rows)} sentences, and {size} are needed")
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["product", "text"], *rows])


def time_size(chorus: str, data: str, size: int, path: str) -> bool:
    # A child's peak memory starts from its parent's, so this process must stay small.
    subprocess.run([sys.executable, __file__, "--write", data, str(size), path], check=True)
    peer = measure([sys.executable, __file__, "--sumy", path], 2) if size == SMALL else None
    print(f"{size:,} sentences" + (f"; sumy's TextRank takes {peer.wall:.2f} s, {peer.cpu:.2f} s of CPU" if peer else ""))
    met = True
    for case in CASES:
        cost = measure([chorus, "summarize", path, *case.split()], 5 if peer else 1)
        if peer:
            met &= peer.wall / cost.wall >= LEAST_SPEEDUP
            result = f"{peer.wall / cost.wall:6.0f}x {peer.cpu / cost.cpu:4.0f}x by CPU"
        else:
            met &= cost.wall <= MOST_SECONDS and cost.megabytes <= MOST_MB
            result = f"{cost.megabytes:6.0f} MB"
        print(f"  {case:54}{cost.wall:8.3f} s {cost.cpu:7.3f} s of CPU{result}", flush=True)
    return met


def main(chorus: str, data: str, *names: str) -> None:
    sizes = [{"small": SMALL, "large": LARGE}[name] for name in names or ("small", "large")]
    with tempfile.TemporaryDirectory() as folder:
        met = [time_size(chorus, data, size, f"{folder}/group.csv") for size in sizes]
    sys.exit(not all(met))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--sumy", path]:
            run_sumy(path)
        case ["--write", data, size, path]:
            write_group(Path(data), int(size), path)
        case [_, _, *_] as arguments:
            main(*arguments)
        case _:
            sys.exit(__doc__)
