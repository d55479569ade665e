#!/usr/bin/env python3
"""The speed baseline: continuous LexRank on numpy, with no graph, stems, sentiment or themes.

usage: baseline.py REVIEWS.csv [SENTENCES]     the columns are product and text
"""
import csv
import json
import re
import sys
from collections import defaultdict
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

DAMPING = 0.85
TOLERANCE = 1e-6
MOST_ROUNDS = 100
SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+|\n")
WORD = re.compile(r"\w\w+")
STOP_WORDS = frozenset(
    word
    for kind in (
        "an the this that these those all any both some more most other one no",
        "he her him his it its me my our she their them they us we you your what which who",
        "am are be been being is was were can could did do does get had has have will would",
        "about after at before by for from in into of off on out over to up with",
        "and as because but if or so than while when where how",
        "again also even here just not now only then there too very",
    )
    for word in kind.split()
)


class Cosines:
    """The cosines of the sentences' TF-IDF vectors, kept as the vectors' nonzero entries."""

    def __init__(self, sentences: list[str]) -> None:
        numbers: dict[str, int] = {}
        uses: list[int] = []
        sizes = []
        for sentence in sentences:
            known = len(uses)
            uses += [numbers.setdefault(word, len(numbers)) for word in WORD.findall(sentence.lower()) if word not in STOP_WORDS]
            sizes.append(len(uses) - known)
        self.height, self.width = len(sentences), max(len(numbers), 1)
        places = np.arange(self.height).repeat(sizes) * self.width + np.array(uses, dtype=np.int64)
        entries, frequency = np.unique(places, return_counts=True)
        self.sentence, self.term = np.divmod(entries, self.width)
        idf = 1 + np.log((self.height + 1) / (np.bincount(self.term, minlength=self.width) + 1))
        tf_idf = frequency * idf[self.term]
        length = np.sqrt(np.bincount(self.sentence, tf_idf * tf_idf, self.height))
        self.value = tf_idf / length[self.sentence]
        self.diagonal = length > 0

    def times(self, vector: Floats) -> Floats:
        """Multiplies by the matrix of cosines, less its diagonal."""
        by_term = np.bincount(self.term, self.value * vector[self.sentence], self.width)
        product: Floats = np.bincount(self.sentence, self.value * by_term[self.term], self.height) - self.diagonal * vector
        return product


def lexrank(sentences: list[str]) -> Floats:
    count = len(sentences)
    if count == 0:
        return np.zeros(0)
    cosines = Cosines(sentences)
    degrees = cosines.times(np.ones(count))
    alone = degrees <= 1e-9
    shares = np.divide(1, degrees, out=np.zeros(count), where=~alone)
    ranks = np.full(count, 1 / count)
    for _ in range(MOST_ROUNDS):
        following = DAMPING * (cosines.times(ranks * shares) + ranks[alone].sum() / count) + (1 - DAMPING) / count
        change, ranks = np.abs(following - ranks).sum(), following
        if change < TOLERANCE:
            break
    return ranks


def summarize(path: str, length: int) -> None:
    csv.field_size_limit(2**30)
    products: defaultdict[str, list[str]] = defaultdict(list)
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            products[row["product"]] += filter(None, SENTENCE_GAP.split(row["text"]))
    for name, sentences in products.items():
        chosen = (-lexrank(sentences)).argsort(kind="stable")[:length]
        print(json.dumps({"group": name, "summary": [sentences[index] for index in chosen]}))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [path]:
            summarize(path, 5)
        case [path, length]:
            summarize(path, int(length))
        case _:
            sys.exit(__doc__)
