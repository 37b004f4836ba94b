"""Pairs of scores that a user gives, singly or in columns, as rows of comparisons."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.noise.model import readings
from sigaudit.analysis.noise.names import noise_metric
from sigaudit.analysis.noise.units import unit_named
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.registry.metrics import Metric, MetricKind
from sigaudit.corpus.terms import SpreadKind

_SPREADS = ("system_spread", "baseline_spread")
_SPREAD_KINDS = {"sd": SpreadKind.SD, "se": SpreadKind.SE, "ci": SpreadKind.CI95, "ci95": SpreadKind.CI95}
_NUMBERS = ("system_value", "baseline_value", *_SPREADS, "gain", "scale", "decimals", "n", "runs")
_OTHERS = ("metric", "metric_family", "n_unit", "spread_kind", "averaged", "folds", "higher_is_better")

is_column = pd.api.types.is_list_like


def read_gains(given: Mapping[str, Any]) -> pd.DataFrame:
    """Check the arguments of `judge_gain`, and return a comparison for each row of its columns."""
    columns = {name: list(value) for name, value in given.items() if is_column(value)}
    lengths = {name: len(column) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        raise InputError(
            f"The columns differ in length: {lengths}. Give one value for each gain, or for all."
        )
    indexes = [value.index for value in given.values() if isinstance(value, pd.Series)]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise InputError("The columns have different indexes. Take them from one DataFrame, or give lists.")
    index = indexes[0] if indexes else pd.RangeIndex(max(lengths.values(), default=1))
    rows = []
    for at, label in enumerate(index):
        cells = {**given, **{name: column[at] for name, column in columns.items()}}
        try:
            rows.append(_comparison({name: None if pd.isna(one) else one for name, one in cells.items()}))
        except InputError as error:
            raise InputError(f"Row {label}: " * bool(columns) + str(error)) from None
    return pd.DataFrame(rows, index, [*_NUMBERS, *_OTHERS]).astype(dict.fromkeys(_NUMBERS, float))


def _comparison(given: Mapping[str, Any]) -> dict[str, Any]:
    metric = noise_metric(str(given["metric"] or ""))
    scores = {name: _number(name, given[name], "a number") for name in ("system", "baseline")}
    full = _full_score(scores, metric, given["scale"])
    factor = 100 / full if full else 1

    def in_points(value: float) -> float:
        return round(value * factor, 12)

    system, baseline = map(in_points, scores.values())
    higher = given["higher_is_better"]
    is_lower = not (metric.higher_is_better is not False if higher is None else higher)
    runs = _count("runs", given["runs"], "the number of runs or folds")
    spreads = {
        name: in_points(_number(name, given[name], "a spread of 0 or more", 0))
        for name in _SPREADS
        if given[name] is not None
    }
    if spreads and (runs or 0) < 2:
        raise InputError("A spread needs its number of runs, 2 or more. Give --runs (in Python, runs=).")
    if (kind := str(given["spread_kind"] or "sd").lower()) not in _SPREAD_KINDS:
        raise InputError(f"spread_kind is {given['spread_kind']!r}. Give sd, se or ci95.")
    usual_unit = "queries" if (metric.id or "").partition("@")[0] == "map" else None
    return {
        "system_value": system,
        "baseline_value": baseline,
        "gain": round((system - baseline) * (-1 if is_lower else 1), 12) + 0.0,
        "decimals": max(-int(Decimal(repr(score)).as_tuple().exponent) for score in (system, baseline)),
        "scale": 100 if full else None,
        "metric": metric.name or None,
        "metric_family": metric.family,
        "higher_is_better": higher,
        "n": _count("n", given["n"], "the number of test items, or leave it out for the size needed"),
        "n_unit": unit_named(str(given["unit"])) if given["unit"] else usual_unit,
        "runs": runs,
        "averaged": (runs or 1) > 1,
        "spread_kind": _SPREAD_KINDS[kind],
        "folds": bool(given["folds"]),
        **spreads,
    }


def _number(name: str, value: Any, wanted: str, least: float = -math.inf) -> float:
    if not (isinstance(value, int | float | np.number) and math.isfinite(value) and value >= least):
        raise InputError(f"{name} is {math.nan if value is None else value!r}. Give {wanted}.")
    return float(value)


def _count(name: str, value: Any, wanted: str) -> float | None:
    if value is not None and (_number(name, value, wanted, 1) % 1 or value > 10**15):
        raise InputError(f"{name} is {value!r}. Give {wanted}.")
    return None if value is None else float(value)


def _full_score(scores: Mapping[str, float], metric: Metric, scale: float | None) -> float | None:
    """1 or 100, checked against both scores. None for a metric that has no full score."""
    if scale not in (None, 1, 100):
        raise InputError(f"scale is {scale!r}. Give 1 for shares or 100 for points.")
    is_said_to_be_bounded = scale is not None and metric.family is None
    if metric.range is None and not readings(metric, None) and not is_said_to_be_bounded:
        return None
    least = metric.range[0] if metric.range else 0
    could_be_shares = 0 < max(map(abs, scores.values())) <= 1
    if scale is None and could_be_shares and metric.kind != MetricKind.CORRELATION:
        raise InputError(
            f"{scores['system']:g} and {scores['baseline']:g} could be shares of 1 or points out of 100. "
            "Say which with --scale 1 or --scale 100 (in Python, scale=1 or scale=100)."
        )
    full = scale or (1 if could_be_shares else 100)
    for name, score in scores.items():
        if not least * full <= score <= full:
            raise InputError(f"{name} is {score:g}. Give a score from {least * full:g} to {full:g}.")
    return full
