"""Gives the student its targets for meaning, from a multilingual sentence encoder.

    python training/teachers/meaning.py WORK pieces     # lists the encoder's own pieces, for the vocabulary
    python training/teachers/meaning.py WORK vectors    # embeds vocabulary.jsonl and meant.jsonl

Vectors are written as rows of float32, centred, and cut down to their principal components.
"""

import json
import sys
from pathlib import Path

import torch
from examples import read_lines
from teacher import batches
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 112


def list_pieces(work: Path) -> None:
    ids = AutoTokenizer.from_pretrained(MODEL).get_vocab()  # the ids are in order of frequency
    (work / "pieces.jsonl").write_text("".join(json.dumps(piece) + "\n" for piece in sorted(ids, key=ids.__getitem__)))


@torch.inference_mode()
def embed(texts: list[str], cache: Path) -> torch.Tensor:
    known: dict[str, torch.Tensor] = {}
    if cache.exists():
        known = dict(zip(*torch.load(cache), strict=True))
    if missing := sorted(set(texts) - known.keys()):
        encoder = AutoModel.from_pretrained(MODEL, dtype=torch.bfloat16).eval()
        for batch in batches(MODEL, missing, 1024):
            states = encoder(input_ids=batch.ids, attention_mask=batch.mask).last_hidden_state.float()
            known.update(zip([missing[index] for index in batch.indexes], (states * batch.mask.unsqueeze(-1)).sum(1).half(), strict=True))
        torch.save((list(known), torch.stack(list(known.values()))), cache)
    return torch.nn.functional.normalize(torch.stack([known[text] for text in texts]).float())


def write_vectors(work: Path) -> None:
    # A key is a word or part of one, after a mark and perhaps a language.
    pieces = embed([key.rpartition("▁")[2] for key in read_lines(work / "vocabulary.jsonl")], work / "embedded.pt")
    texts = embed(list(read_lines(work / "meant.jsonl")), work / "embedded.pt")
    # Lone words have much in common just by being alone, so each kind has its own centre.
    pieces, texts = pieces - pieces.mean(0), texts - texts.mean(0)
    _, axes = torch.linalg.eigh(texts.T @ texts / len(texts) + 0.5 * pieces.T @ pieces / len(pieces))
    for name, vectors in [("vocabulary", pieces), ("meant", texts)]:
        torch.nn.functional.normalize(vectors @ axes[:, -DIMENSIONS:].flip(1)).numpy().astype("<f4").tofile(work / f"{name}.vectors")


if __name__ == "__main__":
    {"pieces": list_pieces, "vectors": write_vectors}[sys.argv[2]](Path(sys.argv[1]))
