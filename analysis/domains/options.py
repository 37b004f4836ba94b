"""The domain analysis as a user asks for it: of a table or a dataset, for chosen pairs and systems."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from sigaudit.analysis.domains.audit import reported_tests, study_pairs
from sigaudit.analysis.domains.differences import compare_across
from sigaudit.analysis.domains.results import FEWEST_DATASETS, Differences, DomainResults
from sigaudit.analysis.domains.scales import FULL_SCORE
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError

_SUMMARY_COLUMN = r"(?i)\b(?:avg|average|mean|overall|total|all)\b"
_SCORE_COLUMNS = [
    *("paper_id", "kind", "system", "dataset", "metric", "split", "setting", "column_label"),
    *("value", "scale", "higher_is_better"),
]
_MOST_NAMED = 10
Pair = str | tuple[str, str]  # "IN:OUT", or the two names
_TYPED = str.maketrans("‐–—−‘’“”", "----''\"\"")  # undoes a word processor's changes


@dataclass(frozen=True, slots=True, kw_only=True)
class DomainOptions:
    pairs: Sequence[Pair]
    systems: Sequence[str] | None
    margin: float | None
    lower_is_better: Sequence[str]
    seed: int

    def __post_init__(self) -> None:
        if self.margin is not None and not (math.isfinite(self.margin) and self.margin > 0):
            raise InputError(f"The margin is {self.margin}. Give a positive one, in the unit of the scores.")
        if self.systems is not None and (
            len(self.systems) != 2 or len(set(map(spelling_key, self.systems))) != 2
        ):
            raise InputError(f"Give two different systems to compare, not {self.systems!r}.")


def study_dataset(dataset: Dataset, request: DomainOptions) -> DomainResults:
    if request.lower_is_better:
        raise InputError("An audit knows its metrics' directions. Change one with: sigaudit review DIR")
    pairs = dataset.domain_pairs
    if request.pairs:
        names = pairs[["in_dataset", "out_dataset"]].fillna("")
        wanted = resolve_pairs(request.pairs, filter(None, pd.unique(names.to_numpy().ravel())))
        keys = pd.MultiIndex.from_frame(names.map(spelling_key))
        pairs = pairs[keys.isin([tuple(map(spelling_key, pair)) for pair in wanted])]
        if pairs.empty:
            raise InputError(f"No paper has these pairs. There are: {named(names.agg(':'.join, axis=1))}.")
    result = study_pairs(pairs, reported_tests(dataset), seed=request.seed)
    if request.systems is None:
        _refuse_idle_margin(request)
        return result
    return replace(result, differences=_differences(_printed_scores(dataset), request.systems, request))


def table_differences(rows: pd.DataFrame, request: DomainOptions) -> tuple[Differences, ...]:
    """A table of just two systems is compared without being asked."""
    in_both = rows.groupby(["paper_id", "dataset"])["domain"].transform("nunique") > 1
    scores = rows.assign(dataset=rows["dataset"].mask(in_both, rows["dataset"] + " (" + rows["domain"] + ")"))
    if request.systems is not None:
        return _differences(scores, request.systems, request)
    systems = rows.sort_values("role", key=lambda role: role != "proposed", kind="stable")["system"].unique()
    one_paper = rows["paper_id"].nunique() == 1
    if len(systems) == 2 and (
        request.margin or (one_paper and scores["dataset"].nunique() >= FEWEST_DATASETS)
    ):
        return _differences(scores, list(systems), request)
    _refuse_idle_margin(request)
    return ()


def _refuse_idle_margin(request: DomainOptions) -> None:
    if request.margin is not None:
        raise InputError("A margin is for comparing two systems. Name them with --systems A B.")


def _differences(
    scores: pd.DataFrame, systems: Sequence[str], request: DomainOptions
) -> tuple[Differences, ...]:
    keys = scores["system"].map({name: spelling_key(name) for name in scores["system"].unique()})
    names = []
    for system in systems:
        if not (found := keys == spelling_key(system)).any():
            raise InputError(f"No system is named {system!r}. There are: {named(scores['system'])}.")
        names.append(scores.loc[found.idxmax(), "system"])
    scores = scores.assign(system=keys.map(dict(zip(map(spelling_key, names), names, strict=True))))
    scores = scores.dropna(subset=["system"])
    # Scores keep their own unit, which is the margin's, unless they come in two.
    mixed = scores.groupby(["paper_id", "metric"])["scale"].transform("nunique") > 1
    scores["value"] *= (FULL_SCORE / scores["scale"]).where(mixed).fillna(1)
    results = compare_across(scores, names[0], names[1], margin=request.margin, seed=request.seed)
    if not results:
        raise InputError(f"{names[0]!r} and {names[1]!r} share no data set and metric. Name two that do.")
    return results


def _printed_scores(dataset: Dataset) -> pd.DataFrame:
    """One score for each data set: not a mean over them, a development score, or one of two that differ."""
    scores = dataset.table("scores", _SCORE_COLUMNS).dropna(subset=["system", "dataset", "metric"])
    scores = scores[
        scores["kind"].isin(["result"])
        & ~scores["split"].isin(["train", "dev"])
        & ~scores["column_label"].str.contains(_SUMMARY_COLUMN)
    ]
    scores["dataset"] = (scores["dataset"] + " " + scores["setting"].fillna("")).str.strip()
    scores["key"] = scores["system"].map({name: spelling_key(name) for name in scores["system"].unique()})
    identity = ["paper_id", "metric", "dataset", "key"]
    return scores.drop_duplicates([*identity, "value"]).drop_duplicates(identity, keep=False)


def named(names: Iterable[str]) -> str:
    listed = [repr(name) for name in dict.fromkeys(names)]
    more = f" and {len(listed) - _MOST_NAMED:,} more" if len(listed) > _MOST_NAMED else ""
    return ", ".join(listed[:_MOST_NAMED]) + more or "none"


def resolve_pairs(pairs: Sequence[Pair], datasets: Iterable[str]) -> list[tuple[str, str]]:
    """The names as the data spells them. A name may itself hold a colon."""
    known = {spelling_key(name): name for name in datasets}
    resolved = []
    for pair in pairs:
        if isinstance(pair, str):
            readings = [(pair[:at], pair[at + 1 :]) for at, letter in enumerate(pair) if letter == ":"]
        else:
            readings = [pair]
        keys = [tuple(map(spelling_key, reading)) for reading in readings]
        found = next((key for key in keys if len(key) == 2 and known.keys() >= set(key)), None)
        if found is None:
            raise InputError(
                f"The pair {pair!r} does not name two data sets as IN:OUT. They are: {named(known.values())}."
            )
        resolved.append((known[found[0]], known[found[1]]))
    return list(dict.fromkeys(resolved))


def spelling_key(name: str) -> str:
    """Names match whatever their case and spacing. Punctuation counts: chrF is not chrF++."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_TYPED).casefold().split()).rstrip(".")
