"""Has a teacher judge unlabelled texts, and each word of them.

    python training/teachers/label.py WORK english|multilingual COUNT

It reads the first COUNT lines of WORK/NAME.unlabelled.jsonl, and writes WORK/NAME.taught/*.jsonl a part at
a time, so it resumes. A word is [start, end, negative, neutral, positive, term], the last four in percent.
"""

import json
import re
import sys
from itertools import islice
from pathlib import Path

import torch
from examples import read_lines
from finetune import RECIPES
from teacher import TERM, Teacher, batches

PART = 5000


def words_of(text: str, offsets: list[tuple[int, int]], pieces: list[list[int]]) -> list[list[int]]:
    """Gives each word the judgement of its first piece. In a script without spaces each piece is a word."""
    words: list[list[int]] = []
    for (start, end), judged in zip(offsets, pieces, strict=False):
        if words and words[-1][1] == start and re.fullmatch(r"[^\W\u3000-\u9fff]+", text[start - 1 : end]):
            words[-1][1] = end
        elif re.search(r"\w", text[start:end]):
            words.append([start, end, *judged])
    return words


@torch.inference_mode()
def label(teacher: Teacher, model_name: str, texts: list[str]) -> list[str]:
    lines = [""] * len(texts)
    for batch in batches(model_name, texts, 1024):
        whole, pieces = teacher(batch)
        sides = (100 * whole.softmax(-1)).round().int().tolist()
        judged = (100 * torch.cat([pieces[..., :TERM].softmax(-1), pieces[..., TERM:].sigmoid()], -1)).round().int().tolist()
        for row, index in enumerate(batch.indexes):
            words = words_of(texts[index], batch.offsets[row], judged[row])
            lines[index] = json.dumps({"text": texts[index], "sides": sides[row], "words": words}, ensure_ascii=False, separators=(",", ":"))
    return lines


def main(work: Path, name: str, count: int) -> None:
    model_name, folder = RECIPES[name].model, work / f"{name}.taught"
    teacher = Teacher.load(model_name, work / f"{name}.pt")
    texts = list(islice(read_lines(work / f"{name}.unlabelled.jsonl"), count))
    folder.mkdir(exist_ok=True)
    for first in range(0, len(texts), PART):
        path = folder / f"{first:07}.jsonl"
        if not path.exists():
            path.with_suffix(".part").write_text("\n".join(label(teacher, model_name, texts[first : first + PART])) + "\n")
            path.with_suffix(".part").replace(path)
            print(f"{first + PART} of {len(texts)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
