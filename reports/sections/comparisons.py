"""A paper's main comparisons, with the verdict on each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import pandas as pd

from sigaudit.analysis.gains.questions import places_printed
from sigaudit.analysis.gains.results import (
    JudgedGain,
)
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.reports.blocks import Block, Grid, Paragraph
from sigaudit.reports.phrases import curl_apostrophes, decimal, p_value, prose, shorten

if TYPE_CHECKING:
    from sigaudit.corpus.dataset.dataset import Dataset


_HEADER = ("Page", "Data and metric", "Own system", "Baseline", "Scores", "Gain", "Verdict")
_LONGEST_NAME = 48
VERDICT_LABELS = {
    Verdict.SUPPORTED: "Supported",
    Verdict.DEPENDS_ON_PAIRING: "Depends on pairing",
    Verdict.TOO_SMALL: "Too small",
    Verdict.NOT_ASSESSABLE: "Not assessable",
}


def comparison_blocks(gains: Sequence[JudgedGain], limit: int, *, narrow: bool = False) -> list[Block]:
    """Beyond the limit, those with a verdict are kept first. `narrow` leaves out the systems' names."""
    kept = set(sorted(gains, key=lambda gain: gain.verdict == Verdict.NOT_ASSESSABLE)[:limit])
    shown = [gain for gain in gains if gain in kept]
    # An explanation is long and often repeats, so each is given once, under the table.
    explanations = dict.fromkeys(gain.explanation for gain in shown)
    notes = {explanation: f"[{at}]" for at, explanation in enumerate(explanations, start=1)}
    rows = [_HEADER, *(_row(gain, notes[gain.explanation]) for gain in shown)]
    header, *body = (row[:2] + row[4:] if narrow else row for row in rows)
    more = f"These are {len(shown)} of its {len(gains):,} main comparisons." * (len(shown) < len(gains))
    small_print = prose(more, *(f"{note} {explanation}" for explanation, note in notes.items()))
    return [Grid("", header, tuple(body)), Paragraph(curl_apostrophes(small_print), aside=True)]


def _row(gain: JudgedGain, note: str) -> tuple[str, ...]:
    def name(text: str | None) -> str:
        return shorten(text, _LONGEST_NAME) if text else "–"

    measured = (gain.dataset, gain.split if gain.split != "test" else None, gain.setting, gain.metric)
    places = [places_printed(value, gain.decimals) for value in (gain.system_value, gain.baseline_value)]
    return (
        str(gain.page),
        ", ".join(name(part) for part in dict.fromkeys(measured) if part) or "–",
        name(gain.system),
        name(gain.baseline),
        f"{decimal(gain.system_value, places[0])} v {decimal(gain.baseline_value, places[1])}",
        "–" if gain.higher_is_better is None else "+" * (gain.gain > 0) + decimal(gain.gain, max(places)),
        f"{'None' if gain.verdict == Verdict.NOT_ASSESSABLE else VERDICT_LABELS[gain.verdict]}\u00a0{note}",
    )


def explain_verdict(row: Mapping[str, Any]) -> str:
    """One sentence for a row of `GainsAudit.verdicts`."""
    if row["verdict"] == Verdict.NOT_ASSESSABLE:
        return f"Not assessable: {row['reason']}."
    return _from_runs(row) if row["method"] == "welch" else _from_accuracies(row)


def _from_accuracies(row: Mapping[str, Any]) -> str:
    items = f"{int(row['n']):,} items"
    if row["verdict"] == Verdict.SUPPORTED:
        return f"Supported under any pairing of {items}: {_at_most(row['p_max'])}."
    if row["verdict"] == Verdict.TOO_SMALL:
        least = "1" if row["p_min"] == 1 else f"at least {p_value(row['p_min'])}"
        return f"Too small for {items}: p is {least} under any pairing."
    return (
        f"Depends on pairing: significant if the two systems are both right or both wrong on at least "
        f"{decimal(100 * row['agreement_needed'], 1)}% of {items}."
    )


def _from_runs(row: Mapping[str, Any]) -> str:
    runs = f"{int(row['runs']):,} runs"
    if row["verdict"] == Verdict.SUPPORTED:
        return f"Supported by Welch's test over {runs}: {_at_most(row['p_max'])}."
    if row["verdict"] == Verdict.TOO_SMALL:
        return (
            f"Too small for {runs}: p is at least {p_value(row['p_min'])}, even if they are closely paired."
        )
    if row["correlation_needed"] == 0:
        return f"Borderline over {runs}: Welch's test falls on either side of .05 within the rounding."
    return (
        f"Depends on pairing: not significant by Welch's test over {runs}, but significant if they are "
        f"paired, as folds are, and correlate at about {decimal(row['correlation_needed'])} or more."
    )


def _at_most(p: float) -> str:
    return f"p {p_value(p)}" if p < 0.001 else f"p is at most {p_value(p)}"


def judged_gains(
    dataset: Dataset, verdicts: pd.DataFrame, paper_ids: Collection[str]
) -> dict[str, list[JudgedGain]]:
    """By paper_id, in the order of the page."""
    printed = [one.name for one in fields(JudgedGain) if one.name not in ("verdict", "explanation")]
    columns = ["system_score_id", *(name for name in printed if name != "setting")]
    settings = dataset.table("scores", ["score_id", "setting"], paper_ids)
    rows = dataset.table("comparisons", columns, paper_ids)
    rows = rows.merge(settings, how="left", left_on="system_score_id", right_on="score_id")
    rows = rows.merge(verdicts[["comparison_id", *verdicts.columns.difference(printed)]], on="comparison_id")
    gains: dict[str, list[JudgedGain]] = defaultdict(list)
    for row in rows.astype(object).where(rows.notna(), None).to_dict("records"):
        numbers = {name: row[name] for name in printed}
        gain = JudgedGain(**numbers, verdict=row["verdict"], explanation=explain_verdict(row))
        gains[row["paper_id"]].append(gain)
    return gains
