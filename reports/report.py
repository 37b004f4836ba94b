"""From an audit's results to its report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.findings import Question
from sigaudit.corpus.text import count, listing
from sigaudit.reports.analyses import parts_of
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Report, rewrite
from sigaudit.reports.phrases import curl_apostrophes, shorten
from sigaudit.reports.sections import coverage, methods, papers, summary

_MOST_VENUES_NAMED = 4


def compose(
    results: AuditResults,
    questions: Sequence[Question] = (),
    title: str | None = None,
    folder: Path | None = None,
) -> Report:
    """The report on these results. Redacted ones give the anonymous report."""
    read = results.coverage.read
    analyses = (analysis.section(part) for analysis, part in parts_of(results) if not analysis.needs(part))
    body = [summary.section(results), *filter(None, analyses), coverage.section(results)]
    sections = (
        *(rewrite(section, _with_curly_apostrophes) for section in body),
        *([papers.section(results, questions, folder)] if read else []),
        methods.section(results),
    )
    return Report(title or _title(results), _subtitle(results), sections)


def _with_curly_apostrophes(block: Block) -> Iterator[Block]:
    if isinstance(block, Paragraph):
        block = replace(block, text=curl_apostrophes(block.text))
    elif isinstance(block, Chart):
        block = replace(block, caption=curl_apostrophes(block.caption))
    elif isinstance(block, Grid):
        header, *rows = (tuple(map(curl_apostrophes, row)) for row in (block.header, *block.rows))
        block = replace(block, caption=curl_apostrophes(block.caption), header=header, rows=tuple(rows))
    yield block


def _title(results: AuditResults) -> str:
    """A title that names venues and years only if they hold for every paper. Folders stand in for venues."""
    inputs = (
        results.papers if results.anonymous else results.papers.assign(venue=results.labels["venue"].array)
    )
    if len(inputs) == 1:
        own = inputs["title"].iloc[0]
        return f"Statistical practice in {f'“{shorten(own, 150)}”' if isinstance(own, str) else 'one paper'}"
    if inputs.empty or inputs["venue"].isna().any():
        folder = f" from “{results.collection}”" if results.collection else ""
        return f"Statistical practice in {count(len(inputs), 'paper')}{folder}"
    names = [shorten(name, 60) for name in inputs["venue"].value_counts().index]
    if len(names) > _MOST_VENUES_NAMED:
        names = [*names[:2], count(len(names) - 2, "other venue")]
    place = listing(names)
    if inputs["year"].isna().any():
        return f"Statistical practice at {place}"
    first, last = inputs["year"].min(), inputs["year"].max()
    if first != last:
        return f"Statistical practice at {place}, {first}–{last}"
    year = "" if str(first) in place else f" {first}" if len(names) == 1 else f" in {first}"
    return f"Statistical practice at {place}{year}"


def _subtitle(results: AuditResults) -> str:
    read, given = results.coverage.read, results.coverage.papers
    papers_read = count(read, "paper") if read == given else f"{read:,} of {count(given, 'paper')}"
    return f"An {'anonymous ' * results.anonymous}audit of {papers_read}, by sigaudit {version('sigaudit')}"
