"""Fine-tunes a teacher on the examples, and prints its accuracy on those held out.

    python training/teachers/finetune.py WORK english|multilingual

It saves its state every few minutes, and resumes from there.
"""

import random
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import torch
from examples import SIDES, Example, read_examples
from teacher import TERM, Batch, Teacher, batches, pieces_in
from torch.nn import functional

BATCH_PIECES = 640
SAVE_EVERY = 300


@dataclass
class Recipe:
    model: str
    rate: float
    frozen_layers: int
    english_only: bool
    # draws gives how many examples of each source are shown in all. More than it has means repeats.
    draws: dict[str, int]


RECIPES = {
    "english": Recipe("FacebookAI/roberta-base", 5e-5, 3, True, {
        "mams-atsa": 12000, "semeval14-restaurants": 5000, "semeval14-laptops": 5000, "dynasent-r1": 6000, "dynasent-r2": 1400,
        "model-labelled": 7000, "made-up": 1500, "oats": 2500, "mabsa": 2500, "sst2": 800,
    }),
    "multilingual": Recipe("FacebookAI/xlm-roberta-base", 5e-5, 3, False, {
        "mams-atsa": 500, "dynasent-r1": 1000, "point-labelled": 1500, "made-up-reviews": 2000, "parallel-sentences": 1500,
        "semeval16-multi": 2500, "absa-zh": 500, "films-ko": 2500, "shop-tr": 500,
    }),
}  # fmt: skip


def draw(examples: list[Example], recipe: Recipe) -> list[Batch]:
    """Returns the batches of the whole run. An example comes again only after the rest of its source."""
    chance, rounds = random.Random(1), defaultdict[int, list[int]](list)
    for source, count in recipe.draws.items():
        known = [i for i, e in enumerate(examples) if e.source == source and not e.held_out and (e.side or e.terms)]
        chance.shuffle(known)
        for at in range(count):
            rounds[3 * at // count].append(known[at % len(known)])
    run = []
    for indexes in rounds.values():
        part = list(batches(recipe.model, [examples[index].text for index in indexes], BATCH_PIECES))
        for batch in part:
            batch.indexes = [indexes[at] for at in batch.indexes]
        chance.shuffle(part)
        run += part
    return run


def judge(teacher: Teacher, batch: Batch, examples: list[Example]) -> tuple[list[tuple[str, torch.Tensor, int]], torch.Tensor]:
    """Returns the kind, logits and right side of each label in a batch, and the loss on where the terms are."""
    with torch.autocast("cpu", torch.bfloat16):
        texts, pieces = teacher(batch)
    labels, is_term, looked = [], torch.zeros(batch.ids.shape), torch.zeros(batch.ids.shape)
    for row, index in enumerate(batch.indexes):
        example = examples[index]
        if example.side:
            labels.append(("text", texts[row], SIDES.index(example.side)))
        for start, end, side in example.terms or []:
            if inside := pieces_in(batch.offsets[row], start, end):
                labels.append(("term", pieces[row, inside, :TERM].mean(0), SIDES.index(side)))
                is_term[row, inside], looked[row] = 1, batch.mask[row]
    return labels, functional.binary_cross_entropy_with_logits(pieces[..., TERM], is_term, looked, reduction="sum")


def train(teacher: Teacher, examples: list[Example], recipe: Recipe, checkpoint: Path) -> None:
    teacher.encoder.embeddings.requires_grad_(False)
    teacher.encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)
    optimizer = torch.optim.AdamW([p for p in teacher.parameters() if p.requires_grad], recipe.rate, (0.9, 0.98), fused=True)
    run, first = draw(examples, recipe), 0
    if checkpoint.exists():
        first, weights, moments = torch.load(checkpoint)
        teacher.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for step in range(first, len(run)):
        optimizer.param_groups[0]["lr"] = recipe.rate * min((step + 1) / 60, 1 - step / len(run))
        labels, term_loss = judge(teacher, run[step], examples)
        logits, sides = torch.stack([label[1] for label in labels]), torch.tensor([label[2] for label in labels])
        loss = (functional.cross_entropy(logits, sides, reduction="sum") + 0.15 * term_loss) / 40
        loss.backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 2.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        if step % 25 == 0:
            print(f"step {step} of {len(run)}: loss {loss.item():.2f}, {time.process_time():.0f} s", flush=True)
        if (step + 1) % SAVE_EVERY == 0:
            torch.save((step + 1, teacher.state_dict(), optimizer.state_dict()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


@torch.inference_mode()
def measure(teacher: Teacher, examples: list[Example], recipe: Recipe) -> None:
    for source in recipe.draws:
        held_out = [e for e in examples if e.source == source and e.held_out][:600]
        right, count = Counter[str](), Counter[str]()
        for batch in batches(recipe.model, [e.text for e in held_out], 2048) if held_out else []:
            for kind, logits, side in judge(teacher, batch, held_out)[0]:
                count[kind] += 1
                right[kind] += int(logits.argmax()) == side
        for kind in count:
            print(f"{source}: {right[kind] / count[kind]:.1%} of {count[kind]} {kind}s", flush=True)


def main(work: Path, name: str) -> None:
    torch.manual_seed(1)
    recipe = RECIPES[name]
    examples = [e for e in read_examples(work) if e.language == "en" or not recipe.english_only]
    teacher, checkpoint = Teacher(recipe.model), work / f"{name}.checkpoint"
    train(teacher, examples, recipe, checkpoint)
    torch.save(teacher.state_dict(), work / f"{name}.pt")
    checkpoint.unlink(missing_ok=True)
    measure(teacher, examples, recipe)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
