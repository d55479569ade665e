"""Score cases with the reference programs, for the parity tests.

usage: reference.py stems|rouge|gets|bleu|vectors < input.json > output.json
"""
import json
import sys
from collections import Counter
from typing import Any, TypedDict

import numpy as np


class Case(TypedDict):
    Summary: str
    References: list[str]


Scores = list[list[float]]  # precision, recall and F1 for each measure


def stems(words: list[str]) -> list[str]:
    from nltk.stem.porter import PorterStemmer

    return list(map(PorterStemmer().stem, words))


def rouge(cases: list[Case]) -> list[Scores]:
    from rouge_score.rouge_scorer import RougeScorer

    names = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]
    scorer = RougeScorer(names, use_stemmer=True)
    scored = ([scorer.score(text, case["Summary"]) for text in case["References"]] for case in cases)
    return [np.mean([[one[name] for name in names] for one in each], axis=0).tolist() for each in scored]


def gets(cases: list[Case]) -> list[Scores]:
    from rouge import Rouge

    def score(summary: str, reference: str) -> Scores:
        if not summary.strip(".") or not reference.strip("."):
            return [[0.0] * 3] * 5  # The package refuses these.
        scorers = Rouge(), Rouge(["rouge-1", "rouge-2"], exclusive=False)
        scores = [one for scorer in scorers for one in scorer.get_scores(summary, reference)[0].values()]
        return [[one["p"], one["r"], one["f"]] for one in scores]

    sys.setrecursionlimit(10_000)
    return [np.mean([score(c["Summary"], text) for text in c["References"]], axis=0).tolist() for c in cases]


def bleu(cases: list[Case]) -> list[float]:
    """Each case's score as a corpus of one, then that of them all."""
    from itertools import zip_longest

    from sacrebleu import BLEU

    def score(corpus: list[Case]) -> float:
        references = list(zip_longest(*(case["References"] for case in corpus)))
        return BLEU(force=True).corpus_score([case["Summary"] for case in corpus], references).score / 100

    return [score([case]) for case in cases] + [score(cases)]


def vectors(cases: list[Case]) -> list[list[float | None]]:
    """Cosine, unit overlap and LSA against the first reference. LSA is None where a main topic is nearly tied."""
    from rouge_score.tokenizers import DefaultTokenizer

    tokenize = DefaultTokenizer(use_stemmer=True).tokenize

    def compare(*texts: str) -> list[float | None]:
        lines = [[Counter(tokenize(line)) for line in text.split("\n")] for text in texts]
        words = sorted({word for text in lines for line in text for word in line})
        a, b = (np.array([[line[word] for line in text] for word in words], float) for text in lines)
        if not a.any() or not b.any():
            return [0.0, 0.0, 0.0]
        x, y = a.sum(1), b.sum(1)
        (u, s, _), (v, t, _) = (np.linalg.svd(m, full_matrices=False) for m in (a, b))
        tied = any(len(values) > 1 and values[1] > 0.99 * values[0] for values in (s, t))
        cosine = x @ y / np.linalg.norm(x) / np.linalg.norm(y)
        return [cosine, np.mean(x * y > 0), None if tied else abs(u[:, 0] @ v[:, 0])]

    return [compare(case["Summary"], case["References"][0]) for case in cases]


if __name__ == "__main__":
    jobs: dict[str, Any] = {job.__name__: job for job in (stems, rouge, gets, bleu, vectors)}
    json.dump(jobs[sys.argv[1]](json.load(sys.stdin.buffer)), sys.stdout)
