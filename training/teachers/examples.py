"""Turns the labelled public sets into one file of examples, which the teachers and the student share.

    python training/teachers/examples.py DATA WORK

An example is a text, with its side, its terms' sides or its emotions where they are known. Offsets
count characters. A text that any set holds out is dropped from every set's training part.
"""

import csv
import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

SIDES = ("negative", "neutral", "positive")
LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "ru", "tr", "zh", "ja", "ko")
SIGNS = {"-": "negative", "0": "neutral", "+": "positive", "±": None}
RATED = {"films-ko": "ko", "shop-tr": "tr"}
MODEL_LABELS = {"model-labelled": "labels/sides.tsv", "point-labelled": "points/labels/more.tsv", "doubtful": "labels/doubtful.tsv"}
TRAINING = Path(__file__).parent.parent
EMOTIONS = {
    "joy": "joy", "love": "joy", "excitement": "joy", "gratitude": "gratitude", "anger": "anger",
    "annoyance": "anger", "disappointment": "disappointment", "sadness": "disappointment",
    "disgust": "disgust", "fear": "worry", "nervousness": "worry",
}  # fmt: skip


@dataclass
class Example:
    source: str
    text: str
    language: str = "en"
    held_out: bool = False
    side: str | None = None
    # terms are (start, end, side). It is None where nobody looked for terms.
    terms: list[tuple[int, int, str]] | None = None
    emotions: list[str] | None = None
    # original is the English text of a translation.
    original: str | None = None
    # whole marks a review whose side comes from its rating, and need not be that of each sentence.
    whole: bool = False
    categories: list[str] = field(default_factory=list)


def read_lines(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as file:
        yield from map(json.loads, file)


def read_examples(work: Path) -> list[Example]:
    return [Example(**record) for record in read_lines(work / "examples.jsonl")]


@cache
def read_rows(path: Path) -> list[list[str]]:
    with gzip.open(path, "rt", newline="") as file:
        return list(csv.reader(file))


def letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def one_in(count: int, text: str) -> bool:
    return zlib.crc32(letters(text).encode()) % count == 0


def as_written(text: str) -> str:
    """Takes out the spaces that a set's tokenizer, or its marking of terms, put in."""
    text = re.sub(r" ?' ?(s|t|m|re|ve|ll|d)\b", r"'\1", text).replace(" n't", "n't")
    text = re.sub(r" +([,.!?;:)%])", r"\1", text).replace("( ", "(")
    return re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef]) +| +(?=[\u3000-\u9fff\uff00-\uffef])", "", text).strip()


def with_aspects(source: str, record: Any, held_out: bool) -> Example:
    """A text takes the side of its aspects if they agree on positive or negative."""
    text, terms = as_written(record["text"]), list[tuple[int, int, str]]()
    for aspect in record["aspects"]:
        term = as_written(aspect.get("term", ""))
        start = text.find(term, len(as_written(record["text"][: aspect.get("from", 0)])) - 1 if aspect.get("from") else 0)
        if term and start >= 0 and aspect["polarity"] in SIDES:
            terms.append((start, start + len(term), aspect["polarity"]))
    terms = sorted({term for term in terms if all(other[:2] != term[:2] or other == term for other in terms)})
    categories = record.get("categories", [])
    sides = {mark["polarity"] for mark in record["aspects"] + categories}
    side = sides.pop() if sides in ({"positive"}, {"negative"}) else None
    return Example(source, text, record.get("lang", "en"), held_out, side, terms, categories=[c["category"] for c in categories])


def aspect_sets(labels: Path) -> Iterator[Example]:
    for name in ("semeval14-restaurants", "semeval14-laptops"):
        for record in read_lines(labels / f"{name}.train.jsonl"):
            yield with_aspects(name, record, one_in(6, record["text"]))
    for name, part in [
        ("mams-atsa", "train"), ("mams-atsa", "dev"), ("oats", "train"), ("dmaste", "train"), ("dmaste", "test"),
        ("absa-zh", "train"), ("semeval16-multi", "train"), ("semeval16-multi", "test"),
    ]:  # fmt: skip
        for record in read_lines(labels / f"{name}.{part}.jsonl.gz"):
            yield with_aspects(name, record, part != "train")
    translations = list(read_lines(labels / "mabsa.train.jsonl.gz"))
    english = {(r["domain"], r["id"]): r for r in translations if r["lang"] == "en"}
    for record in translations:
        original = english[record["domain"], record["id"]]
        example = with_aspects("mabsa", record, one_in(12, original["text"]))
        if example.language != "en":
            example.original = as_written(original["text"])
        yield example
        terms = [aspect.get("term") for aspect in record["aspects"] + original["aspects"]]
        if example.original and not example.held_out and len(record["aspects"]) == len(original["aspects"]) == 1 and all(terms):
            yield Example("terms", terms[0], example.language, original=terms[1])


def sentence_sets(labels: Path) -> Iterator[Example]:
    for record in read_lines(labels / "dynasent-r1.dev.jsonl.gz"):
        yield Example("dynasent-r1", record["text"], held_out=one_in(3, record["text"]), side=record["label"])
    for record in read_lines(labels / "dynasent-r2.dev.jsonl.gz"):
        yield Example("dynasent-r2", record["text"], side=record["label"])
    for name, part in [("sst2", "train"), ("sst2", "dev"), ("huliu", "all")]:
        for record in read_lines(labels / f"{name}.{part}.jsonl"):
            if record["label"] in SIDES:
                yield Example(name, as_written(record["text"]), held_out=part != "train", side=record["label"])
    for part in ("train", "dev"):
        for record in read_lines(labels / f"goemotions.{part}.jsonl"):
            emotions = sorted({EMOTIONS[label] for label in record["labels"] if label in EMOTIONS})
            yield Example("goemotions", record["text"], held_out=part == "dev", emotions=emotions)


def rated_sets(data: Path) -> Iterator[Example]:
    for name, language in RATED.items():
        for _, rating, text in read_rows(data / "more-reviews" / f"{name}.csv.gz")[1:]:
            if abs(float(rating) - 3) >= 1:
                yield Example(name, text, language, one_in(5, text), SIDES[2 * (float(rating) > 3)], whole=True)


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def read_texts(path: Path) -> list[str]:
    """Returns a file's texts by row, from 1."""
    return ["", *(row[2] for row in read_rows(path))] if ".csv" in path.suffixes else ["", *(r["text"] for r in read_lines(path))]


def model_labelled(data: Path) -> Iterator[Example]:
    """These are named by their place in a review, so no review is copied."""
    for source, path in MODEL_LABELS.items():
        for label in read_table(TRAINING / path):
            if label["file"] == "labels/dmaste.test.jsonl.gz":
                continue  # its whole reviews are held out
            text = read_texts(data / label["file"])[int(label["row"])][int(label["start"]) : int(label["end"])]
            language = RATED.get(Path(label["file"]).name.split(".")[0], "en")
            held_out = source == "point-labelled" and one_in(12, text)
            terms = [(int(label["term_start"]), int(label["term_end"]), str(SIGNS[label["term_side"]]))] if "term_side" in label else None
            yield Example(source, text, language, held_out, SIGNS.get(label["side"], label["side"]), terms)


def marked(source: str, cell: str, language: str, sign: str) -> Example:
    """Reads a text in which a term is written [+screen]."""
    text, terms = "", []
    for at, part in enumerate(re.split(r"\[([-+0][^][]+)]", cell.replace("[±", "[0"))):
        if at % 2:
            terms.append((len(text), len(text) + len(part) - 1, str(SIGNS[part[0]])))
        text += part[at % 2 :]
    return Example(source, text, language, side=SIGNS[sign], terms=terms or None)


def made_up() -> Iterator[Example]:
    for path in sorted((TRAINING / "madeup").glob("*.txt")):
        name = ""
        for line in path.read_text().splitlines():
            if line.startswith("= "):
                name = line[2:]
            elif line and not line.startswith("#") and name in [f"written_{side}" for side in SIDES]:
                yield from (Example("made-up", text, side=name.removeprefix("written_")) for text in line.split("|"))
    for path in sorted((TRAINING / "madeup" / "parallel").glob("*.tsv")):
        for line in path.read_text().splitlines():
            sign, *cells = line.split("\t")
            original = marked("", cells[0].split("|")[0], "en", sign).text
            for language, cell in zip(LANGUAGES, cells, strict=True):
                for alternative in cell.split("|"):
                    example = marked("parallel-" + path.name.split("-")[0], alternative, language, sign)
                    example.original = original if language != "en" else None
                    yield example
    for path in sorted((TRAINING / "madeup" / "reviews").glob("*.tsv")):
        for line in path.read_text().splitlines():
            sign, cell = line.split("\t")
            yield marked("made-up-reviews", cell, path.name.split("-")[0], sign)
    sides = {entry["id"]: entry["polarity"] for entry in read_table(TRAINING.parent / "internal/point/catalogue.tsv")}
    for path in sorted((TRAINING / "points" / "madeup").glob("*/*.tsv")):
        for line in path.read_text().splitlines():
            if not line.startswith("#"):
                points, text = line.split("\t")
                side, *others = {sides.get(point) for point in points.split(",")}
                yield Example("made-up-points", text, path.parent.name, side=None if others else side)


def main(data: Path, work: Path) -> None:
    sets = [aspect_sets(data / "labels"), sentence_sets(data / "labels"), rated_sets(data), model_labelled(data), made_up()]
    examples = [example for source in sets for example in source if example.language in LANGUAGES and example.text]
    held_out = {letters(example.text) for example in examples if example.held_out}
    work.mkdir(parents=True, exist_ok=True)
    with (work / "examples.jsonl").open("w") as file:
        for example in examples:
            if example.held_out or letters(example.original or example.text) not in held_out:
                print(json.dumps(asdict(example), ensure_ascii=False), file=file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
