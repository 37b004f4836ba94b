"""Metrics as functions of sums over items, so that a resample costs one matrix product."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sigaudit.analysis.paired.texts import (
    choose_tokenizer,
    label_cautions,
    label_spellings,
    respelling_note,
    with_accents_alike,
)
from sigaudit.analysis.progress import Track, untracked
from sigaudit.analysis.stats import Floats
from sigaudit.corpus.errors import InputError

METRICS = ("bleu", "chrf", "accuracy", "f1")
Matrix = Any  # dense, or sparse when there are many classes


@dataclass(frozen=True, slots=True)
class Measured:
    """Each item's sufficient statistics, with a block of `width` columns for each run."""

    name: str
    unit: str | None
    statistics: Matrix
    width: int
    score: Callable[[Floats, Floats], Floats]  # sums (..., width) and numbers of items (...) -> scores
    linear: bool = False
    binary: bool = False
    signature: str | None = None
    cautions: tuple[str, ...] = ()


def from_scores(scores: Sequence[np.ndarray], *, binary: bool, name: str | None = None) -> Measured:
    """Measure per-item scores. Right or wrong becomes accuracy in points; others keep their unit."""
    values = np.column_stack(scores).astype(float, copy=False)
    if binary:
        return Measured(
            name or "accuracy", "points", values, 1, partial(_mean, full=100), linear=True, binary=True
        )
    return Measured(name or "mean score", None, values, 1, _mean, linear=True)


def from_outputs(
    metric: str,
    outputs: Sequence[np.ndarray],
    references: Sequence[np.ndarray],
    *,
    names: Sequence[str] = (),
    tokenize: str | None = None,
    positive: str | None = None,
    track: Track = untracked,
) -> Measured:
    """Score each run's outputs. Its name, in `names`, is for the cautions."""
    names = names or [f"run {number + 1}" for number in range(len(outputs))]
    if metric in ("bleu", "chrf"):
        tokenize, note = choose_tokenizer(tokenize, references[0]) if metric == "bleu" else (None, None)
        texts, accents = with_accents_alike([*outputs, *references])
        outputs, references = texts[: len(outputs)], texts[len(outputs) :]
        cautions = tuple(filter(None, [note, accents]))
        return replace(_translation(metric, outputs, references, tokenize, track), cautions=cautions)
    spelt = label_spellings([*outputs, np.array([positive or ""], dtype=object)], references)
    outputs, references = (
        [np.array([spelt[label] for label in labels], dtype=object) for labels in each]
        for each in (outputs, references)
    )
    if metric == "accuracy":
        right = [np.any([output == gold for gold in references], axis=0) for output in outputs]
        measured = from_scores(right, binary=True)
    else:
        measured = _f1(outputs, references[0], positive and spelt[positive])
    notes = (*label_cautions(names, outputs, references), respelling_note(spelt))
    return replace(measured, cautions=tuple(filter(None, notes)))


def _mean(sums: Floats, items: Floats, full: float = 1) -> Floats:
    return full * (sums[..., 0] / items)


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.asarray(above / np.where(below > 0, below, np.inf))


def _f1(outputs: Sequence[np.ndarray], gold: np.ndarray, positive: str | None) -> Measured:
    if positive is not None and positive not in set(gold):
        raise InputError(f"The reference never has the label {positive!r}. Give one such as {gold[0]!r}.")
    classes = pd.Index(pd.unique(gold) if positive is None else [positive])

    def indicator(labels: np.ndarray) -> Matrix:
        codes = classes.get_indexer(labels)
        known = np.flatnonzero(codes >= 0)
        return sparse.csr_array((np.ones(len(known)), (known, codes[known])), shape=(len(gold), len(classes)))

    truth = indicator(gold)
    blocks = [block for said in map(indicator, outputs) for block in (2 * said * truth, said + truth)]
    name = "macro-F1" if positive is None else f"F1 of {positive}"
    return Measured(name, "points", sparse.hstack(blocks, format="csr"), 2 * len(classes), macro_f1)


def macro_f1(sums: Floats, items: Floats) -> Floats:
    """Macro-F1, from twice each class's hits and how often it is predicted or true, if it ever is."""
    hits, seen = np.split(sums, 2, axis=-1)
    return 100 * _ratio(_ratio(hits, seen).sum(axis=-1), (seen > 0).sum(axis=-1))


def bleu(sums: Floats, items: Floats) -> Floats:
    """sacrebleu's default BLEU on arrays: both lengths, four counts of matches and four of n-grams."""
    length, wanted, matches, ngrams = sums[..., 0], sums[..., 1], sums[..., 2:6], sums[..., 6:10]
    if not matches.all():  # "exp" smoothing: each order with no match gets half the credit of the last
        smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
        matches = smoothed * matches.any(axis=-1, keepdims=True)
    precision = _ratio(matches.prod(axis=-1), ngrams.prod(axis=-1))
    return np.asarray(100 * np.exp(np.minimum(0, 1 - _ratio(wanted, length))) * np.sqrt(np.sqrt(precision)))


def chrf(sums: Floats, items: Floats) -> Floats:
    """sacrebleu's default chrF2 on arrays: for each order, n-grams in the output, the reference and both."""
    said, wanted, matches = sums[..., 0::3], sums[..., 1::3], sums[..., 2::3]
    orders = ((said > 0) & (wanted > 0)).sum(axis=-1)
    precision, recall = (_ratio(_ratio(matches, each).sum(axis=-1), orders) for each in (said, wanted))
    return 100 * _ratio(5 * precision * recall, 4 * precision + recall)


def _translation(
    metric: str,
    outputs: Sequence[np.ndarray],
    references: Sequence[np.ndarray],
    tokenize: str | None,
    track: Track,
) -> Measured:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF

    texts = [list(reference) for reference in references]
    scorer = BLEU(references=texts, tokenize=tokenize) if metric == "bleu" else CHRF(references=texts)
    # sacrebleu's own significance tests get their statistics this way; it has no public name for it.
    blocks = [
        np.array(scorer._extract_corpus_statistics(list(lines), None), dtype=float)
        for lines in track(outputs, "Scoring")
    ]
    name, score = ("BLEU", bleu) if metric == "bleu" else ("chrF", chrf)
    signature = str(scorer.get_signature())
    return Measured(name, "points", np.hstack(blocks), blocks[0].shape[1], score, signature=signature)
