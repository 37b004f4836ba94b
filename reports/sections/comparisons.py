"""A paper's main comparisons, with the verdict on each."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields

import pandas as pd

from sigaudit.analysis.gains.questions import places_printed
from sigaudit.analysis.gains.results import NOT_ASSESSABLE
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.reports.blocks import Block, Grid, Paragraph
from sigaudit.reports.phrases import curl_apostrophes, decimal, prose, shorten
from sigaudit.reports.verdicts import VERDICT_LABELS, explain_verdict

_HEADER = ("Page", "Data and metric", "Own system", "Baseline", "Scores", "Gain", "Verdict")
_LONGEST_NAME = 48


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgedGain:
    comparison_id: str
    page: int
    dataset: str | None
    split: str | None
    setting: str | None  # what else tells it from its neighbours: a class, a subset, a training size
    metric: str | None
    higher_is_better: bool | None  # where this is unknown, `gain` assumes so
    system: str | None
    baseline: str | None
    system_value: float
    baseline_value: float
    decimals: int
    gain: float
    n: int | None
    verdict: str
    explanation: str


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


def comparison_blocks(gains: Sequence[JudgedGain], limit: int, *, narrow: bool = False) -> list[Block]:
    """Beyond the limit, those with a verdict are kept first. `narrow` leaves out the systems' names."""
    kept = set(sorted(gains, key=lambda gain: gain.verdict == NOT_ASSESSABLE)[:limit])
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
        f"{'None' if gain.verdict == NOT_ASSESSABLE else VERDICT_LABELS[gain.verdict]}\u00a0{note}",
    )
