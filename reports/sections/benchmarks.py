"""Benchmarks followed across papers: their records, and their baselines."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from sigaudit.analysis.benchmarks.audit import BenchmarksAudit
from sigaudit.analysis.benchmarks.baselines import Baselines
from sigaudit.analysis.benchmarks.records import FEWEST_PAPERS as FEWEST_IN_SERIES
from sigaudit.analysis.gains.answers import DECIDED
from sigaudit.corpus.terms import Split
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import (
    Block,
    Chart,
    Link,
    Paragraph,
    Row,
    Section,
    details,
    grid_of,
    group_of,
    section_of,
)
from sigaudit.reports.figures.noise import draw_records
from sigaudit.reports.numbers import decimal, digits, percent, some, span, with_interval
from sigaudit.reports.phrases import basis_note, prose, shorten
from sigaudit.reports.references import Citing
from sigaudit.reports.sections.wins import FEWEST_PAPERS

_TITLE = "Benchmarks"
_MOST_PANELS, _MOST_ROWS = 6, 30
_SHARES = {
    "below_original": "Other scores for a system that lie below its own paper’s",
    "printed_below_usual": "Best baselines that lie below their usual score, of those that differ from it",
    "gain_survives": "Wins over such a baseline that hold against its usual score too",
    "one_digit_off": "Scores that are one digit off the usual one, as a slip in copying would be",
}


def methods(result: BenchmarksAudit) -> Iterator[Citing]:
    if len(result.benchmarks):
        yield (
            "Scores of different papers formed a series only if the papers printed equal "
            "scores for baselines.",
        )


def needs(result: BenchmarksAudit) -> str | None:
    text = f"To follow a benchmark’s record takes {FEWEST_IN_SERIES} dated papers with comparable scores."
    return text if result.benchmarks.empty else None


def section(result: BenchmarksAudit) -> Section:
    if result.benchmarks.empty:
        return section_of(_TITLE, Paragraph(result.basis.shortfall or ""))
    shown = result.benchmarks.head(_MOST_ROWS)
    caption = prose(
        "Each series, with the steps by which its record rose. Unclear steps have no column. A dash means "
        "that σ is unknown, or that there are too few steps.",
        f"These are the longest {_MOST_ROWS}; results.json has them all."
        * (len(result.benchmarks) > _MOST_ROWS),
    )
    table = grid_of(caption, (_row(one, result.points) for one in shown.itertuples()))
    return section_of(
        _TITLE,
        _finding(result),
        _chart(result),
        _baselines(result.baselines),
        details(table, *_shares(result.baselines), basis_note(result.basis, "score")),
    )


def _finding(result: BenchmarksAudit) -> Paragraph:
    papers = count(result.basis.papers or 0, "paper")
    text = (
        f"The own scores of {papers} form {len(result.benchmarks):,} series, each of one "
        f"benchmark, metric and split."
    )
    links = [Link(papers, group_of("In a benchmark’s series", result.points.get("score_id", ())))]
    if result.step_papers >= FEWEST_PAPERS:
        real, unsure, chance = (result.step_shares[kind] for kind in DECIDED)
        steps = count(result.steps, "step")
        text += (
            f" Of the {steps} by which a record rose on a test set of known size, "
            f"{with_interval(real, percent)} are "
            f"real, {percent(unsure.value)} unclear and {percent(chance.value)} noise, with "
            f"papers weighed equally."
        )
        links.append(
            Link(
                steps,
                group_of("Raises a record", result.points.dropna(subset="answer").get("score_id", ())),
            )
        )
    if len(known := result.benchmarks["out_of_resolution"].dropna()):
        text += (
            f" Of the {len(known):,} series with at least three such steps, {some(int(known.sum()))} ran out "
            "of resolution: none of the last three is real."
        )
    return Paragraph(text, links=tuple(links))


def _chart(result: BenchmarksAudit) -> Chart:
    shown = result.benchmarks.head(_MOST_PANELS)
    points = result.points[result.points["series"].isin(shown["series"])]
    return Chart(
        name="benchmarks-records",
        caption="The longest series. Each mark is a paper’s best own score. One that raised the record is "
        "coloured if its σ is known. The band reaches 1.96 σ either way. An error rate is shown as its "
        "accuracy.",
        alt=f"Scores by date, with the best so far, in {count(len(shown), 'panel')}.",
        data=points.merge(shown[["series", "benchmark", "metric"]], on="series"),
        draw=lambda: draw_records(shown, points),
    )


def _row(one: Any, points: pd.DataFrame) -> Row:
    name = f"{shorten(one.benchmark, 30)} ({one.metric}{f', {one.split}' * (one.split != Split.TEST)})"
    has_sigma = pd.notna(one.sigma)
    return {
        "Series": name,
        "Papers": Link(
            f"{one.papers:,}", group_of(name, points[points["series"] == one.series].get("score_id", ()))
        ),
        "Best": f"{one.best:g}",
        "σ": digits(one.sigma) if has_sigma else "–",
        "Steps": one.steps,
        "Real": one.steps_real if has_sigma else "–",
        "Noise": one.steps_noise if has_sigma else "–",
        "Out of resolution": "–"
        if pd.isna(one.out_of_resolution)
        else "yes"
        if one.out_of_resolution
        else "no",
    }


def _baselines(found: Baselines) -> Paragraph | None:
    if not found.systems:
        return None
    text = (
        f"Several papers print a score for the same baseline in {count(found.systems, 'case')}. Of those "
        f"{found.printed:,} scores, {some(found.printed - found.distinct)} can be taken for copies of "
        "another."
    )
    if found.median_spread is not None and found.median_gain is not None:
        text += (
            f" Where the papers disagree, a baseline’s scores span a median of "
            f"{decimal(found.median_spread, 1)} "
            f"points, beside a median gain of {decimal(found.median_gain, 1)} on the same benchmarks."
        )
    return Paragraph(text, lead="Baselines.")


def _shares(found: Baselines) -> Iterator[Block | None]:
    rows: list[Row] = [
        {
            "Kind of score": words,
            "Scores checked": one.cases,
            "Papers": one.papers,
            "Share (95% interval)": span(one.share, percent),
        }
        for name, words in _SHARES.items()
        if (one := getattr(found, name)).papers >= FEWEST_PAPERS
    ]
    caption = (
        "Baselines as different papers print them, with papers weighed equally. A usual score is the one in "
        "most of those papers, and in at least three. A score that differs may be a re-run, or another "
        "variant under the same name, so no paper is questioned."
    )
    yield grid_of(caption, rows)
