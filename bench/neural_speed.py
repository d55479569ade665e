"""Times generation, Integrated Gradients and training beside PyTorch, Captum and CTranslate2.

Usage: neural_speed.py TIMER DATA [generate|attribute|train]...
TIMER is the program built from bench/neural. Loading and a warm-up are not timed on either side.
On one core (taskset -c 0) the times are CPU time, which other work on the machine disturbs less.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import torch
import transformers
from captum.attr import LayerIntegratedGradients

Json = dict[str, Any]
THREADS = len(os.sched_getaffinity(0))
CLOCK = time.process_time if THREADS == 1 else time.perf_counter
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
BERT = "sentence-transformers/all-MiniLM-L6-v2"


def ours(timer: str, **job: Any) -> Json:
    job["cputime"] = THREADS == 1
    return json.loads(subprocess.run([timer], input=json.dumps(job), stdout=subprocess.PIPE, text=True, check=True).stdout)


def timed(work: Callable[[Any], Any], items: list[Any]) -> tuple[float, list[Any]]:
    work(items[0])
    start = CLOCK()
    results = [work(item) for item in items]
    return CLOCK() - start, results


def lines(path: Path, count: int) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()[:count]]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def generate(timer: str, data: Path) -> None:
    row("Model", "Program", "Seconds a summary", "Words", "Speed")
    for name, count in (("google-t5/t5-small", 10), ("facebook/bart-large-cnn", 3)):
        texts = [case["documents"][0] for case in lines(data / "eval/dialogsum.test.jsonl", count)]
        results = generate_with_peers(name, texts)
        for label, exact in (("chorus --float32", True), ("chorus", False)):
            result = ours(timer, task="generate", model=name, texts=texts, float32=exact)
            results[label] = result["seconds"], result["outputs"]
        for label, (seconds, outputs) in results.items():
            words = statistics.mean(len(output.split()) for output in outputs)
            row(name, label, f"{seconds / count:.2f}", f"{words:.0f}", f"{results['transformers'][0] / seconds:.1f}x")


def generate_with_peers(name: str, texts: list[str]) -> dict[str, tuple[float, list[str]]]:
    """One text at a time, with the settings that the model gives for summaries."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name).eval()
    style = dict(model.config.task_specific_params["summarization"])
    prefix = style.pop("prefix", "")

    def with_torch(text: str) -> str:
        with torch.inference_mode():
            ids = model.generate(**tokenizer(prefix + text, return_tensors="pt"), **style)
        return tokenizer.decode(ids[0], skip_special_tokens=True)

    with tempfile.TemporaryDirectory() as folder:
        ctranslate2.converters.TransformersConverter(name).convert(folder, quantization="int8", force=True)
        translator = ctranslate2.Translator(folder, intra_threads=THREADS)

    def with_ctranslate(text: str) -> str:
        tokens = translator.translate_batch(
            [tokenizer.convert_ids_to_tokens(tokenizer(prefix + text).input_ids)],
            beam_size=style["num_beams"], length_penalty=style["length_penalty"], no_repeat_ngram_size=style["no_repeat_ngram_size"],
            min_decoding_length=style["min_length"], max_decoding_length=style["max_length"],
        )[0].hypotheses[0]
        return tokenizer.decode(tokenizer.convert_tokens_to_ids(tokens), skip_special_tokens=True)

    return {"transformers": timed(with_torch, texts), "CTranslate2, int8": timed(with_ctranslate, texts)}


def attribute(timer: str, data: Path) -> None:
    texts = [line["text"] for line in lines(data / "labels/semeval14-laptops.train.jsonl", 20)]
    tokenizer = transformers.AutoTokenizer.from_pretrained(SENTIMENT)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(SENTIMENT).eval().requires_grad_(False)
    table = model.get_input_embeddings()
    table.weight[tokenizer.pad_token_id] = 0  # so that the baseline is zero vectors

    def probabilities(ids: torch.Tensor) -> torch.Tensor:
        return model(ids).logits.softmax(-1)

    cases, rises = [], []
    for text in texts:
        ids = tokenizer(text, return_tensors="pt").input_ids
        baseline = ids.clone()
        baseline[0, 1:-1] = tokenizer.pad_token_id
        label = int(probabilities(ids).argmax())
        cases.append((ids, baseline, label))
        rises.append(float((probabilities(ids) - probabilities(baseline))[0, label]))
    method = LayerIntegratedGradients(probabilities, table)
    peer = timed(lambda case: float(method.attribute(case[0], case[1], target=case[2]).sum()), cases)
    result = ours(timer, task="attribute", model=SENTIMENT, texts=texts)
    row("Program", "Seconds a sentence", "Mean error", "Median", "Largest", "Speed")
    for name, (seconds, sums) in {"Captum": peer, "chorus": (result["seconds"], result["sums"])}.items():
        errors = [abs(total - rise) for total, rise in zip(sums, rises)]
        spread = (f"{measure(errors):.1e}" for measure in (statistics.mean, statistics.median, max))
        row(name, f"{seconds / len(texts):.2f}", *spread, f"{peer[0] / seconds:.1f}x")


def train(timer: str, data: Path) -> None:
    """UniLM on both sides, with no dropout, and the vocabulary scored at the summary's tokens alone."""
    batch = 16
    cases = lines(data / "eval/dialogsum.train.jsonl", 4 * batch)
    texts, summaries = [case["documents"][0] for case in cases], [case["references"][0] for case in cases]
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT)
    pairs = list(zip(tokenizer(texts, truncation=True, max_length=384).input_ids, tokenizer(summaries).input_ids))
    model = transformers.AutoModelForMaskedLM.from_pretrained(BERT).eval()
    optimizer = torch.optim.AdamW(model.parameters(), lr=2.7e-4, fused=True)

    def step(examples: list[tuple[list[int], list[int]]]) -> None:
        length = max(len(source) + len(target) - 1 for source, target in examples)
        ids, segments = torch.zeros(2, len(examples), length, dtype=torch.long)
        sees = torch.ones(len(examples), 1, length, length, dtype=torch.bool).tril()
        for i, (source, target) in enumerate(examples):
            end = len(source) + len(target) - 1
            ids[i, :end], segments[i, len(source) : end] = torch.tensor(source + target[:-1]), 1
            sees[i, :, :, : len(source)] = True
        states = model.bert(ids, attention_mask=sees, token_type_ids=segments).last_hidden_state
        labels = torch.tensor([token for _, target in examples for token in target[1:]])
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model.cls(states[segments == 1]), labels).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()

    times = {}
    for name, ordered in (("PyTorch, batched by length", sorted(pairs, key=lambda pair: len(pair[0]))), ("PyTorch, batched as they come", pairs)):
        times[name], _ = timed(step, [ordered[i : i + batch] for i in range(0, len(pairs), batch)])
    with tempfile.TemporaryDirectory() as folder:
        times["chorus"] = ours(timer, task="train", model=BERT, folder=folder, texts=texts, summaries=summaries, batch=batch)["seconds"]
    row("Program", "Examples a second", "Speed")
    for name, seconds in times.items():
        row(name, f"{len(pairs) / seconds:.1f}", f"{times['PyTorch, batched by length'] / seconds:.2f}x")


if __name__ == "__main__":
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(THREADS)
    tasks = {"generate": generate, "attribute": attribute, "train": train}
    for task in sys.argv[3:] or tasks:
        tasks[task](sys.argv[1], Path(sys.argv[2]))
        print()
