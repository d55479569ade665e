"""Trains UniLM, Senti-UniLM and t5-small, and scores them beside bart-large-cnn.

Everything is kept in FOLDER. Run again after a stop, it carries on where it was.
The tables go to FOLDER/results.md.
"""
import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

# The steps of UniLM and of t5-small, of BATCH examples each.
STEPS = {"dialogsum": (2500, 350), "tifu": (640, 160)}
BATCH = 8
TRAINED = {"unilm": ["unilm", "--unweighted"], "senti-unilm": ["unilm"], "t5-small": ["seq2seq"]}
UNTRAINED = {
    "bart-large-cnn": ["--method", "seq2seq", "--model", "facebook/bart-large-cnn"],
    "consensus": ["--method", "consensus", "--words", "25"],
}
MEASURES = ["rouge1", "rouge2", "rougeLsum"]
RESAMPLES = 10_000
Scores = dict[str, np.ndarray]


def run(command: list[object], ledger: Path) -> None:
    """Runs a command, and adds its CPU seconds to a file even if it is interrupted."""
    before = os.times()
    process = subprocess.Popen([str(part) for part in command])
    try:
        process.wait()
    finally:
        process.wait()  # an interrupted training first saves its checkpoint
        after = os.times()
        with ledger.open("a") as file:
            print(after.children_user + after.children_system - before.children_user - before.children_system, file=file)
    if process.returncode:
        sys.exit(process.returncode)


def summarize(args: argparse.Namespace, data_set: str, system: str) -> Path:
    """Trains a system if need be, and returns the file of its summaries of the test set."""
    place = args.folder / f"{data_set}-{system}"
    summaries, shared = place.with_suffix(".jsonl"), ["--workers", args.workers]
    if summaries.exists():
        return summaries
    if system in TRAINED:
        steps, dev = round(args.scale * STEPS[data_set][system == "t5-small"]), args.data / f"eval/{data_set}.dev.jsonl"
        run([args.chorus, "train", *TRAINED[system], args.data / f"eval/{data_set}.train.jsonl", "--out", place, "--steps", steps,
             "--batch", BATCH, "--seed", 1, *(["--dev", dev] if dev.exists() else []), *shared], place.with_suffix(".training-seconds"))
    cases = (args.data / f"eval/{data_set}.test.jsonl").read_bytes().splitlines(keepends=True)
    place.with_suffix(".cases").write_bytes(b"".join(cases[: args.bart_cases] if system == "bart-large-cnn" else cases))
    flags = UNTRAINED.get(system) or ["--method", TRAINED[system][0], "--model", place]
    run([args.chorus, "eval", place.with_suffix(".cases"), *flags, "--themes", 0,
         "--summaries", summaries, "--out", place.with_suffix(".txt"), *shared], place.with_suffix(".testing-seconds"))
    return summaries


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower()))


def in_lines(text: str) -> str:
    """ROUGE-Lsum takes a line for a sentence."""
    return re.sub(r"(?<=[.!?])\s+", "\n", text)


def score(summaries: Path) -> Scores:
    """Each case's scores in percent, as the mean over its references.

    Sentiment words are those of VADER's lexicon, which has no part in training. Their
    recall is NaN for a case whose references have none.
    """
    scorer, lexicon = RougeScorer(MEASURES, use_stemmer=True), set(SentimentIntensityAnalyzer().lexicon)
    rows = []
    for line in summaries.read_bytes().splitlines():
        case = json.loads(line)
        scores = [scorer.score(in_lines(reference), in_lines(case["summary"])) for reference in case["references"]]
        wanted = [found for reference in case["references"] if (found := words(reference) & lexicon)]
        rows.append({
            "Words": [len(case["summary"].split())],
            "Recall": [100 * np.mean([s[m].recall for s in scores]) for m in MEASURES],
            "F1": [100 * np.mean([s[m].fmeasure for s in scores]) for m in MEASURES],
            "Sentiment words": [100 * np.mean([len(w & words(case["summary"])) / len(w) for w in wanted]) if wanted else np.nan],
        })
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def interval(values: np.ndarray, sign: str = "") -> str:
    """The mean, and its 95% interval by the bootstrap."""
    values = values[~np.isnan(values)]
    low, high = np.percentile(np.random.default_rng(0).choice(values, (RESAMPLES, len(values))).mean(1), [2.5, 97.5])
    return f"{values.mean():{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def training(place: Path) -> list[object]:
    """The steps and the CPU minutes of a system's training."""
    if not place.is_dir():
        return ["", ""]
    seconds = sum(map(float, place.with_suffix(".training-seconds").read_text().split()))
    return [json.loads((place / "training.json").read_text())["steps"], round(seconds / 60)]


def table(header: list[str], rows: list[list[object]]) -> str:
    rule = "|---|" + "--:|" * (len(header) - 1) + "\n"
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in [header, *rows]]
    return "".join([lines[0], rule, *lines[1:]])


def systems_table(args: argparse.Namespace, data_set: str, scores: dict[str, Scores]) -> str:
    rows: list[list[object]] = []
    for system, columns in scores.items():
        means = (" / ".join(f"{mean:.1f}" for mean in np.nanmean(values, 0)) for values in columns.values())
        rows.append([system, *training(args.folder / f"{data_set}-{system}"), len(columns["F1"]), *means, interval(columns["F1"][:, 0])])
    return table([f"{data_set}.test", "Steps", "CPU minutes", "Cases", *next(iter(scores.values())), "ROUGE-1 F1, 95%"], rows)


def differences_table(scores: dict[str, dict[str, Scores]]) -> str:
    figures = [("Words", "Words", 0), ("Recall of sentiment words", "Sentiment words", 0)]
    figures += [(f"ROUGE-{n} {name}", column, i) for name, column in (("recall", "Recall"), ("F1", "F1")) for i, n in enumerate("12L")]
    rows: list[list[object]] = [
        [label, *(interval(of["senti-unilm"][column][:, i] - of["unilm"][column][:, i], "+") for of in scores.values())]
        for label, column, i in figures
    ]
    return table(["senti-unilm less unilm", *(f"{data_set}.test" for data_set in scores)], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("chorus", "data", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sets", nargs="+", choices=list(STEPS), default=list(STEPS))
    parser.add_argument("--systems", nargs="+", choices=[*TRAINED, *UNTRAINED], default=[*TRAINED, *UNTRAINED])
    parser.add_argument("--scale", type=float, default=1, help="train for so many times the steps")
    parser.add_argument("--bart-cases", type=int, default=200, help="score bart-large-cnn on the first so many cases")
    parser.add_argument("--workers", type=int, default=0)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    results = {name: {system: score(summarize(arguments, name, system)) for system in arguments.systems} for name in arguments.sets}
    tables = [systems_table(arguments, name, scores) for name, scores in results.items()]
    if {"unilm", "senti-unilm"} <= set(arguments.systems):
        tables.append(differences_table(results))
    (arguments.folder / "results.md").write_text("\n".join(tables))
