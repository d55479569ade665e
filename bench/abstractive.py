"""Trains UniLM, Senti-UniLM and t5-small, and scores them beside bart-large-cnn.

Everything is kept in FOLDER. Run again after a stop, it carries on where it was.
The table goes to standard output and to FOLDER/results.md.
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

# The steps of UniLM and of t5-small that take about 90 minutes on two cores.
FULL_STEPS = {"dialogsum": (9000, 4000), "tifu": (5000, 2000)}
TRAINED = {"unilm": ["unilm", "--unweighted"], "senti-unilm": ["unilm"], "t5-small": ["seq2seq"]}
PRETRAINED = {"bart-large-cnn": "facebook/bart-large-cnn"}
MEASURES = ["rouge1", "rouge2", "rougeL"]
RESAMPLES = 10_000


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
    cases = (args.data / f"eval/{data_set}.test.jsonl").read_bytes().splitlines(keepends=True)
    if system in TRAINED:
        unilm_steps, t5_steps = FULL_STEPS[data_set]
        steps = (args.t5_steps or t5_steps) if system == "t5-small" else (args.steps or unilm_steps)
        dev = args.data / f"eval/{data_set}.dev.jsonl"
        run([args.chorus, "train", *TRAINED[system], args.data / f"eval/{data_set}.train.jsonl", "--out", place, "--steps", steps,
             "--batch", 8, "--seed", 1, *(["--dev", dev] if dev.exists() else []), *shared], place.with_suffix(".training-seconds"))
    else:
        cases = cases[: args.bart_cases]
    place.with_suffix(".cases").write_bytes(b"".join(cases))
    method = "unilm" if system.endswith("unilm") else "seq2seq"
    run([args.chorus, "eval", place.with_suffix(".cases"), "--method", method, "--model", PRETRAINED.get(system, place), "--themes", 0,
         "--summaries", summaries, "--out", place.with_suffix(".txt"), *shared], place.with_suffix(".testing-seconds"))
    return summaries


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower()))


def score(summaries: Path) -> dict[str, np.ndarray]:
    """Each case's scores in percent, as the mean over its references.

    Sentiment words are those of VADER's lexicon, which has no part in training. Their
    recall is NaN for a case whose references have none.
    """
    scorer, lexicon = RougeScorer(MEASURES, use_stemmer=True), set(SentimentIntensityAnalyzer().lexicon)
    rows = []
    for line in summaries.read_bytes().splitlines():
        case = json.loads(line)
        scores = [scorer.score(reference, case["summary"]) for reference in case["references"]]
        wanted = [found for reference in case["references"] if (found := words(reference) & lexicon)]
        rows.append({
            "Words": len(case["summary"].split()),
            **{f"R-{m[5:]} recall": 100 * np.mean([s[m].recall for s in scores]) for m in MEASURES},
            **{f"R-{m[5:]} F1": 100 * np.mean([s[m].fmeasure for s in scores]) for m in MEASURES},
            "Sentiment words": 100 * np.mean([len(w & words(case["summary"])) / len(w) for w in wanted]) if wanted else np.nan,
        })
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def difference(a: np.ndarray, b: np.ndarray) -> str:
    """The mean of a - b, and its 95% interval by the paired bootstrap."""
    gaps = (a - b)[~np.isnan(a)]
    low, high = np.percentile(np.random.default_rng(0).choice(gaps, (RESAMPLES, len(gaps))).mean(1), [2.5, 97.5])
    return f"{gaps.mean():+.1f} ({low:+.1f} to {high:+.1f})"


def training(place: Path) -> list[object]:
    """The steps and the CPU minutes of a system's training."""
    if not place.is_dir():
        return ["", ""]
    seconds = sum(map(float, place.with_suffix(".training-seconds").read_text().split()))
    return [json.loads((place / "training.json").read_text())["steps"], round(seconds / 60)]


def table(args: argparse.Namespace, data_set: str) -> str:
    scores = {system: score(summarize(args, data_set, system)) for system in args.systems}
    columns = list(next(iter(scores.values())))
    rows: list[list[object]] = [[f"{data_set}.test", "Steps", "CPU minutes", "Cases", *columns], ["---", *["--:"] * (3 + len(columns))]]
    for system, values in scores.items():
        rows.append([system, *training(args.folder / f"{data_set}-{system}"), len(values["Words"]), *(f"{np.nanmean(v):.1f}" for v in values.values())])
    if {"unilm", "senti-unilm"} <= scores.keys():
        rows.append(["senti-unilm less unilm", "", "", "", *(difference(scores["senti-unilm"][c], scores["unilm"][c]) for c in columns)])
    return "".join("| " + " | ".join(map(str, row)) + " |\n" for row in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("chorus", "data", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sets", nargs="+", choices=list(FULL_STEPS), default=list(FULL_STEPS))
    parser.add_argument("--systems", nargs="+", choices=[*TRAINED, *PRETRAINED], default=[*TRAINED, *PRETRAINED])
    parser.add_argument("--steps", type=int, help="steps of UniLM and Senti-UniLM, in place of the full protocol's")
    parser.add_argument("--t5-steps", type=int, help="steps of t5-small, likewise")
    parser.add_argument("--bart-cases", type=int, help="score bart-large-cnn on the first so many cases only")
    parser.add_argument("--workers", type=int, default=0)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    results = "\n".join(table(arguments, data_set) for data_set in arguments.sets)
    (arguments.folder / "results.md").write_text(results)
    print(results, end="")
