"""Answers the parity tests' questions with transformers, sentence-transformers and Captum.

Reads a JSON list of questions on standard input and writes a JSON list of answers.
"""

import json
import sys
from typing import Any

import torch
import transformers
from captum.attr import LayerIntegratedGradients
from sentence_transformers import SentenceTransformer

Json = dict[str, Any]
Ids = list[int]

# The log-probabilities that are compared are those of every so many token ids.
SAMPLED_TOKENS = 12


def load(kind: Any, name: str) -> Any:
    """Loads a model with dropout off."""
    return kind.from_pretrained(name, dtype=torch.float32).eval()


def embed(question: Json, sources: list[Ids]) -> Json:
    return {"vectors": SentenceTransformer(question["model"], device="cpu").encode(question["texts"]).tolist()}


def classify(question: Json, sources: list[Ids]) -> Json:
    model = load(transformers.AutoModelForSequenceClassification, question["model"])
    logits = [model(torch.tensor([ids])).logits[0] for ids in sources]
    return {
        "vectors": [row.tolist() for row in logits],
        "attributions": [attribute(model, ids, int(row.argmax())) for ids, row in zip(sources, logits)],
    }


def attribute(model: Any, ids: Ids, label: int) -> list[float]:
    """Integrated Gradients from zero vectors, which an unused token is lent. RoBERTa gives padding no position."""
    table = model.get_input_embeddings()
    blank = next(token for token in range(len(table.weight)) if token not in ids and token != table.padding_idx)
    kept = table.weight[blank].clone()
    table.weight.data[blank] = 0
    baseline = [ids[0], *[blank] * (len(ids) - 2), ids[-1]]
    method = LayerIntegratedGradients(lambda batch: model(batch).logits.softmax(-1), table)
    values = method.attribute(torch.tensor([ids]), torch.tensor([baseline]), target=label, n_steps=150)
    table.weight.data[blank] = kept
    return values[0, 1:-1].sum(-1).tolist()


def predict(model: Any, source: Ids, target: Ids) -> torch.Tensor:
    """Returns the log-probabilities of the token after each of the target's."""
    if model.config.is_encoder_decoder:
        return model(torch.tensor([source]), decoder_input_ids=torch.tensor([target])).logits[0].log_softmax(-1)
    # UniLM, as its paper has it: one sequence under one mask.
    length = len(source) + len(target)
    sees = torch.ones(length, length).tril()
    sees[:, : len(source)] = 1
    segment = min(1, getattr(model.config, "type_vocab_size", 2) - 1)
    logits = model(
        torch.tensor([source + target]),
        attention_mask=((1 - sees) * -1e9)[None, None],
        token_type_ids=torch.tensor([[0] * len(source) + [segment] * len(target)]),
    ).logits
    return logits[0, len(source) :].log_softmax(-1)


def search(model: Any, source: Ids, style: Json, beams: int) -> Ids:
    if model.config.is_encoder_decoder:
        settings = {**style, "num_beams": beams, **({"early_stopping": False} if beams == 1 else {})}
        model.generation_config = transformers.GenerationConfig(**settings, eos_token_id=source[-1], pad_token_id=source[-1])
        return model.generate(torch.tensor([source]), attention_mask=torch.ones(1, len(source)))[0].tolist()
    target = [source[0]]
    while len(target) < style["max_length"] and target[-1] != source[-1]:
        target.append(int(predict(model, source, target)[-1].argmax()))
    return target


def own(model: Any, source: Ids, length: int) -> Ids:
    """Writes with the model's own settings. chorus has its own default length, and does not force an end."""
    limit = {} if model.generation_config.max_new_tokens else {"max_length": length}
    ends = {"eos_token_id": source[-1], "forced_eos_token_id": None}
    return model.generate(torch.tensor([source]), attention_mask=torch.ones(1, len(source)), **ends, **limit)[0].tolist()


def losses(model: Any, question: Json, sources: list[Ids]) -> list[float]:
    """Takes a few steps of AdamW on the weighted loss, and returns the loss before each."""
    for module in model.modules():
        if isinstance(module, torch.nn.Embedding):
            module.padding_idx = None  # Pegasus starts from the padding token, whose vector chorus also learns
        if "Sinusoidal" in type(module).__name__:
            module.requires_grad_(False)  # loading leaves Pegasus's fixed positions trainable
    matrices = [p for p in model.parameters() if p.dim() > 1]
    vectors = [p for p in model.parameters() if p.dim() == 1]
    optimizer = torch.optim.AdamW([{"params": matrices}, {"params": vectors, "weight_decay": 0}], lr=question["rate"])
    target, weights = question["target"], torch.tensor(question["weights"])
    history = []
    for _ in range(question["steps"]):
        surprises = [-predict(model, ids, target[:-1])[range(len(weights)), target[1:]] for ids in sources]
        loss = (torch.stack(surprises) * weights).sum() / (weights.sum() * len(sources))
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        history.append(loss.item())
    return history


def write(question: Json, sources: list[Ids]) -> Json:
    is_pair = transformers.AutoConfig.from_pretrained(question["model"]).is_encoder_decoder
    model = load(transformers.AutoModelForSeq2SeqLM if is_pair else transformers.AutoModelForMaskedLM, question["model"])
    with torch.no_grad():
        scores = predict(model, sources[0], question["target"])
        answer = {
            "vectors": scores[:, :: scores.shape[1] // SAMPLED_TOKENS].tolist(),
            "own": [own(model, ids, question["style"]["max_length"]) for ids in sources if is_pair and question["own"]],
            "greedy": [search(model, ids, question["style"], 1) for ids in sources],
            "beams": [search(model, ids, question["style"], question["style"]["num_beams"]) for ids in sources if is_pair],
        }
    return {**answer, "losses": losses(model, question, sources)}


def answer(question: Json) -> Json:
    tokenizer = transformers.AutoTokenizer.from_pretrained(question["model"], split_special_tokens=True)
    sources = [tokenizer(text).input_ids for text in question["texts"]]
    spellings = [tokenizer(text).input_ids for text in question["spellings"]]
    job = {"embed": embed, "classify": classify, "write": write}[question["job"]]
    return {"ids": sources + spellings, **job(question, sources)}


if __name__ == "__main__":
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    json.dump([answer(question) for question in json.load(sys.stdin)], sys.stdout)
