"""From an audit's results to its report."""

from collections.abc import Sequence
from importlib.metadata import version

import pandas as pd

from sigaudit.analysis.audit import AuditResults
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Paragraph, Report, Section, running_text, section_of
from sigaudit.reports.phrases import listing, polish, shorten
from sigaudit.reports.redact import hide_rare_metrics
from sigaudit.reports.sections import (
    coverage,
    curves,
    domains,
    gains,
    methods,
    papers,
    practice,
    selection,
    summary,
    venues,
)
from sigaudit.reports.sections.questions import Question

_MOST_VENUES_NAMED = 4
_NOT_FOR_ONE = section_of(
    selection.TITLE,
    Paragraph(
        "Selective reporting shows only across many papers, and is never judged for one. "
        "Audit a venue to test for it."
    ),
)


def compose(
    results: AuditResults,
    dataset: Dataset,
    questions: Sequence[Question],
    *,
    title: str | None = None,
    anonymous: bool = False,
) -> Report:
    skipped = dataset.skipped() if results.coverage.skipped else []
    body = [
        summary.section(results),
        coverage.section(results.coverage, skipped, anonymous=anonymous),
        *(_analyses(results, anonymous) if results.coverage.read else ()),
    ]
    sections = [polish(section) for section in body]
    if results.coverage.read:
        sections.append(
            papers.anonymous_section(results) if anonymous else papers.section(results, dataset, questions)
        )
    sections.append(methods.section(results, dataset, running_text(body), anonymous=anonymous))
    return Report(title or _title(results.papers, anonymous), _subtitle(results, anonymous), tuple(sections))


def _analyses(results: AuditResults, anonymous: bool) -> list[Section]:
    sections = [
        practice.section(results.practice, anonymous=anonymous),
        gains.section(results.gains, anonymous=anonymous),
        curves.section(results.curves, anonymous=anonymous),
        selection.section(results.selection, anonymous=anonymous)
        if results.coverage.read > 1
        else _NOT_FOR_ONE,
        domains.section(
            hide_rare_metrics(results.domains) if anonymous else results.domains, anonymous=anonymous
        ),
    ]
    if results.venues or results.trends:
        sections.append(venues.section(results.venues, results.trends, anonymous=anonymous))
    return sections


def _title(inputs: pd.DataFrame, anonymous: bool) -> str:
    """It names venues and years only if they hold for every paper."""
    if len(inputs) == 1:
        own = None if anonymous else inputs["title"].iloc[0]
        return f"Statistical practice in {f'“{shorten(own, 150)}”' if isinstance(own, str) else 'one paper'}"
    if inputs.empty or inputs["venue"].isna().any():
        return f"Statistical practice in {count(len(inputs), 'paper')}"
    names = [shorten(name, 60) for name in inputs["venue"].value_counts().index]
    place = listing(names) if len(names) <= _MOST_VENUES_NAMED else count(len(names), "venue")
    if inputs["year"].isna().any():
        return f"Statistical practice at {place}"
    first, last = inputs["year"].min(), inputs["year"].max()
    if first != last:
        return f"Statistical practice at {place}, {first}–{last}"
    year = "" if str(first) in place else f" {first}" if len(names) == 1 else f" in {first}"
    return f"Statistical practice at {place}{year}"


def _subtitle(results: AuditResults, anonymous: bool) -> str:
    read, given = results.coverage.read, results.coverage.papers
    papers_read = count(read, "paper") if read == given else f"{read:,} of {count(given, 'paper')}"
    return f"An {'anonymous ' * anonymous}audit of {papers_read}, by sigaudit {version('sigaudit')}"
