#!/usr/bin/env python3
"""Time `chorus score` against rouge-score and rouge-score-rs, and check that they agree.

Each program is a whole process that reads the same JSON Lines and prints the mean
stemmed ROUGE-1, 2, L and Lsum. The summaries are the openings of real documents.

usage: rouge_speed.py CHORUS DATA [PEER...]     DATA holds eval/*.jsonl; all peers unless named
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import measure

MEASURES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
PEERS = {"rouge-score-rs": 5, "rouge-score": 1}  # how many runs to take the best of
SUMMARY_CHARACTERS = 400


def write_pairs(data: Path, path: Path) -> int:
    """One pair for each reference of each set."""
    lines = []
    for file in sorted(data.glob("eval/*.jsonl")):
        for case in map(json.loads, file.read_bytes().splitlines()):
            summary = "\n".join(case["documents"])[:SUMMARY_CHARACTERS].replace(". ", ".\n")
            lines += [json.dumps({"summary": summary, "references": [text]}) for text in case["references"]]
    if not lines:
        sys.exit(f"no evaluation sets in {data}/eval")
    path.write_text("\n".join(lines))
    return len(lines)


def run_peer(peer: str, path: str) -> None:
    with open(path, encoding="utf-8") as file:
        cases = [json.loads(line) for line in file]
    references, summaries = [case["references"][0] for case in cases], [case["summary"] for case in cases]
    if peer == "rouge-score-rs":
        from rouge_score_rs.rouge_scorer import RougeScorer

        scores = RougeScorer(MEASURES, use_stemmer=True).score_batch(references, summaries)  # on every core
    else:
        from rouge_score.rouge_scorer import RougeScorer

        scores = list(map(RougeScorer(MEASURES, use_stemmer=True).score, references, summaries))
    print(json.dumps({name: {"f1": sum(s[name].fmeasure for s in scores) / len(scores)} for name in MEASURES}))


def best_of(runs: int, command: list[str]) -> tuple[float, float, list[float]]:
    """Seconds on the clock, seconds of CPU, and the scores."""
    printed = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    cost = measure(command, runs)
    return cost.wall, cost.cpu, [printed[name]["f1"] for name in MEASURES]


def main(chorus: str, data: str, *peers: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder, "pairs.jsonl")
        print(f"{write_pairs(Path(data), pairs)} pairs\n")
        print("| Scorer | Seconds | Times ours | CPU seconds | Times ours | Largest difference |\n|---|" + "--:|" * 5)
        ours, our_cpu, our_scores = best_of(5, [chorus, "score", "--format", "json", str(pairs)])
        print(f"| chorus score | {ours:.3f} | | {our_cpu:.3f} | | |")
        for peer in peers or PEERS:
            seconds, cpu, scores = best_of(PEERS[peer], [sys.executable, __file__, "--peer", peer, str(pairs)])
            gap = max(abs(a - b) for a, b in zip(scores, our_scores))
            print(f"| {peer} | {seconds:.3f} | {seconds / ours:.1f} | {cpu:.3f} | {cpu / our_cpu:.1f} | {gap:.0e} |")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    elif sys.argv[1] == "--peer":
        run_peer(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
