"""A large encoder that reads a text once, and judges it and each of its pieces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

LONGEST = 96
# A piece's outputs are its side, then whether it is part of a term. The text's side follows them.
TERM, TEXT, OUTPUTS = 3, 4, 7


@dataclass
class Batch:
    indexes: list[int]
    ids: torch.Tensor
    mask: torch.Tensor
    offsets: list[list[tuple[int, int]]]


def batches(model_name: str, texts: Sequence[str], size: int) -> Iterator[Batch]:
    """Cuts texts into batches of about size pieces, each of texts of like length, so that little is padding."""
    tokenizer = AutoTokenizer.from_pretrained(model_name)
    encoded = tokenizer(list(texts), truncation=True, max_length=LONGEST, return_offsets_mapping=True)
    ids = encoded["input_ids"]
    order = sorted(range(len(texts)), key=lambda index: len(ids[index]))
    while order:
        width = len(ids[order[-1]])
        count = max(1, size // width)
        taken = order[-count:]
        del order[-count:]
        padded = torch.tensor([ids[index] + [tokenizer.pad_token_id] * (width - len(ids[index])) for index in taken])
        yield Batch(taken, padded, padded != tokenizer.pad_token_id, [encoded["offset_mapping"][index] for index in taken])


class Teacher(torch.nn.Module):
    def __init__(self, model_name: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(model_name, add_pooling_layer=False, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, OUTPUTS)

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns the logits of each text, and of each of its pieces."""
        logits = self.head(self.encoder(input_ids=batch.ids, attention_mask=batch.mask).last_hidden_state).float()
        mask = batch.mask.unsqueeze(-1)
        return (logits[..., TEXT:] * mask).sum(1) / mask.sum(1), logits[..., :TEXT]

    @staticmethod
    def load(model_name: str, path: Path) -> "Teacher":
        teacher = Teacher(model_name)
        teacher.load_state_dict(torch.load(path))
        return teacher.to(torch.bfloat16).eval()


def pieces_in(offsets: Sequence[tuple[int, int]], start: int, end: int) -> list[int]:
    return [at for at, (first, last) in enumerate(offsets) if first < end and last > start and last > first]
