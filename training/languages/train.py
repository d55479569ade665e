"""Train the table that tells a word's language from its spelling.

    pip install -r training/languages/requirements.txt
    python training/languages/train.py internal/lang/spelling.bin

The model is a logistic regression on a word's hashed runs of letters, fitted
to wordfreq's frequency lists. internal/lang/spelling.go reads the table, and
must hash as features() does.
"""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
import wordfreq

LANGUAGES = (
    *("en", "es", "fr", "de", "it", "pt", "nl", "tr", "ru", "ar", "id", "pl", "vi", "sv", "da", "no", "fi", "ro"),
    *("hu", "cs", "sk", "sl", "hr", "ca", "tl", "lt", "lv", "is", "ga", "uk", "bg", "sr", "mk", "fa", "ur"),
)
WORDFREQ_NAMES = {"no": "nb", "hr": "sh", "sr": "sh", "tl": "fil"}
BUCKETS, COLUMNS, LONGEST_RUN = 1 << 14, 40, 4
WORDS = 25_000
UNITS_PER_NAT = 16
STOP_WORDS = Path(__file__).parents[2] / "internal/lang/data"

SERBIAN_PAIRS = {"lj": "љ", "nj": "њ", "dž": "џ"}
SERBIAN_LETTERS = str.maketrans("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш")
BARE_LETTERS = str.maketrans("ıđłё", "idlе")


def features(word: str) -> list[int]:
    """The buckets of the whole word and of its short runs, with a space at each end."""
    letters = [ord(letter) for letter in f" {word} "]
    hashes = []
    for start in range(len(letters) - 1):
        state = 2166136261
        for length, letter in enumerate(letters[start : start + LONGEST_RUN if start else None], 1):
            state = (state ^ letter) * 16777619 & 0xFFFFFFFF
            if length <= LONGEST_RUN or length == len(letters):
                hashes.append(state)
    return [(state * 2654435761 & 0xFFFFFFFF) * BUCKETS >> 32 for state in hashes]


def frequencies(language: str) -> Iterator[tuple[str, float]]:
    if language == "ga":  # wordfreq has no Irish, so only its stop words are known
        yield from ((word, 0.003) for word in (STOP_WORDS / "ga/stop.txt").read_text().split()[1:])
        return
    name = WORDFREQ_NAMES.get(language, language)
    table = wordfreq.get_frequency_dict(name, "small")
    for entry in wordfreq.top_n_list(name, WORDS, "small"):
        for word in entry.split("'"):
            if word.isalpha():
                yield (in_cyrillic(word) if language == "sr" else word), table[entry]


def in_cyrillic(word: str) -> str:
    for pair, letter in SERBIAN_PAIRS.items():
        word = word.replace(pair, letter)
    return word.translate(SERBIAN_LETTERS)


def without_accents(word: str) -> str:
    bare = word.translate(BARE_LETTERS)
    if bare[0] >= "\u0370":
        return bare
    return "".join(letter for letter in unicodedata.normalize("NFD", bare) if not unicodedata.combining(letter))


def examples() -> dict[str, list[float]]:
    """Each word's frequency in each language. One writer in ten leaves accents out."""
    words: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(LANGUAGES))
    for column, language in enumerate(LANGUAGES):
        for word, frequency in frequencies(language):
            words[word][column] += 0.9 * frequency
            words[without_accents(word)][column] += 0.1 * frequency
    return words


def train(words: dict[str, list[float]], epochs: int = 8, batch: int = 4096) -> torch.Tensor:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rows = [features(word) for word in words]
    counts = torch.tensor(list(words.values()))
    totals = counts.sum(1)
    targets = counts / totals[:, None]
    weights = totals.sqrt() / totals.sqrt().mean()  # rare words must still teach their spelling
    table = torch.nn.EmbeddingBag(BUCKETS, len(LANGUAGES), mode="sum")
    torch.nn.init.zeros_(table.weight)
    optimizer = torch.optim.AdamW(table.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.06, total_steps=epochs * -(-len(rows) // batch))
    for _ in range(epochs):
        for chosen in torch.randperm(len(rows)).split(batch):
            bags = [rows[index] for index in chosen.tolist()]
            offsets = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
            logits = table(torch.tensor([bucket for bag in bags for bucket in bag]), offsets)
            losses = torch.nn.functional.cross_entropy(logits, targets[chosen], reduction="none")
            optimizer.zero_grad()
            (losses * weights[chosen]).mean().backward()
            optimizer.step()
            schedule.step()
    return table.weight.detach()


def main(path: str) -> None:
    table = torch.zeros(BUCKETS, COLUMNS, dtype=torch.uint8)
    table[:, : len(LANGUAGES)] = (train(examples()) * UNITS_PER_NAT + 128).round().clamp(0, 255).to(torch.uint8)
    Path(path).write_bytes(" ".join(LANGUAGES).encode() + b"\n" + table.numpy().tobytes())


if __name__ == "__main__":
    main(sys.argv[1])
