"""Time BERTopic, and score its topics as complaints, to set beside chorus.

usage: bertopic_peer.py time REVIEWS.csv
       bertopic_peer.py score CHORUS DATA LABELS.json ...

Needs `pip install bertopic`, which nothing else does and so is not in requirements.txt.
"""
import argparse
import csv
import json
import random
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SHOWN = 12
SMALLEST = 5  # rows in a labelled complaint that counts
MOST_SENTENCES = 4000
OUTLIER = -1


@contextmanager
def timed(step: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{step:40}{time.perf_counter() - wall:7.1f} s wall{time.process_time() - cpu:7.1f} s CPU", flush=True)


def time_reviews(path: Path) -> None:
    """BERTopic with its defaults, each review a document. The imports are here so that they can be timed."""
    with timed("all"):
        with timed("imports and model loading"):
            from bertopic import BERTopic
            from sentence_transformers import SentenceTransformer

            encoder = SentenceTransformer(MODEL, device="cpu")
        with timed("all but imports and model loading"):
            with path.open(encoding="utf-8", newline="") as file:
                texts = [row["text"] for row in csv.DictReader(file)]
            with timed("  embedding"):
                embeddings = encoder.encode(texts)
            with timed("  topics, with Numba's compiling"):
                topics, _ = BERTopic(embedding_model=encoder).fit_transform(texts, embeddings)
    print(f"{len(texts)} reviews, {len(set(topics) - {OUTLIER})} topics")


def negative_sentences(chorus: str, data: Path, labels: dict[str, Any]) -> list[dict[str, Any]]:
    """The group's negative sentences: all those of the labelled rows, and a sample of the others."""
    command = [chorus, "sentences", str(data / labels["file"]), "--format", "jsonl", "--quiet", *labels.get("flags", [])]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    sentences = [s for s in map(json.loads, lines) if s["group"] == labels["group"] and s.get("polarity") == "negative"]
    read = set(labels["rows"])
    random.Random(0).shuffle(sentences)
    sentences.sort(key=lambda sentence: sentence["row"] not in read)
    return sentences[: max(MOST_SENTENCES, sum(sentence["row"] in read for sentence in sentences))]


def largest_topics(sentences: list[dict[str, Any]]) -> list[set[int]]:
    """The rows behind each of the largest topics."""
    from bertopic import BERTopic
    from umap import UMAP

    # BERTopic's own settings for UMAP, with a seed.
    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    topics, _ = BERTopic(embedding_model=MODEL, umap_model=reducer).fit_transform([sentence["text"] for sentence in sentences])
    sizes = Counter(topic for topic in topics if topic != OUTLIER)
    return [{s["row"] for s, topic in zip(sentences, topics, strict=True) if topic == wanted} for wanted, _ in sizes.most_common(SHOWN)]


def paired_f1(labels: dict[str, Any], shown: list[set[int]]) -> list[float]:
    """Each labelled complaint's F1 over the labelled rows, when each takes at most one topic and the sum is largest."""
    from scipy.optimize import linear_sum_assignment

    wanted = [set(p["rows"]) for p in labels["points"] if p["polarity"] == "negative" and len(p["rows"]) >= SMALLEST]
    claims = [rows & set(labels["rows"]) for rows in shown] + [set()] * len(wanted)
    table = [[2 * len(claim & truth) / (len(claim) + len(truth)) for claim in claims] for truth in wanted]
    return [table[i][j] for i, j in zip(*linear_sum_assignment(table, maximize=True), strict=True)]


def figures(scores: list[float]) -> str:
    return f"F1 {statistics.mean(scores):.3f}, found {sum(score >= 0.5 for score in scores)} of {len(scores)}"


def score_groups(chorus: str, data: Path, files: list[Path]) -> None:
    everything: list[float] = []
    for file in files:
        labels = json.loads(file.read_text(encoding="utf-8"))
        sentences = negative_sentences(chorus, data, labels)
        topics = largest_topics(sentences)
        scores = paired_f1(labels, topics)
        print(f"{file.stem}: {figures(scores)} ({len(sentences)} sentences, {len(topics)} topics shown)", flush=True)
        everything += scores
    print(f"all: {figures(everything)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("time").add_argument("reviews", type=Path, help="a CSV file with a text column")
    score = commands.add_parser("score")
    score.add_argument("chorus")
    score.add_argument("data", type=Path, help="the folder that a label file's path starts from")
    score.add_argument("labels", type=Path, nargs="+")
    options = parser.parse_args()
    if options.command == "time":
        time_reviews(options.reviews)
    else:
        score_groups(options.chorus, options.data, options.labels)


if __name__ == "__main__":
    main()
