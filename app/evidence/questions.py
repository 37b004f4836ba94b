"""From findings to questions that show their evidence, within limits on time and size."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import pandas as pd
from pebble import ProcessPool

from sigaudit.analysis.findings import (
    MOST_READ_AGAIN,
    EvidenceGap,
    Finding,
    Question,
    QuestionStatus,
    Quoted,
    rests_on_numbers,
)
from sigaudit.analysis.table_views import SCORE_COLUMNS, view_of
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.location import Box, Location
from sigaudit.corpus.sources.fetch import stored_file
from sigaudit.evidence import second_reading
from sigaudit.evidence.second_reading import CropRequest, Reading, View, read_again
from sigaudit.run.jobs import prepare_worker
from sigaudit.run.workers import WorkerContext, usable_cores

CROP_BYTES = 7_000_000  # in all; as text in a page they take a third more
_SECONDS_A_PAPER = 60
_MOST_WORKERS = 8
_MOST_PAGES = 2  # cropped for one question
# For each kind of id that a finding holds: its table, and the columns needed beside its place.
_SOURCES = {
    "score_id": ("scores", ("table_id", "value")),
    "pvalue_id": ("pvalues", ("table_id", "value", "context")),
    "practice_id": ("practices", ("quotation",)),
}


class _Place(NamedTuple):
    location: Location
    value: float | None  # the number that is printed there, if any
    quotation: str | None
    table: Box | None  # the table that it stands in, if that starts on the same page


def gather_evidence(
    dataset: Dataset, findings: Sequence[Finding], *, crops: bool = True, jobs: int | None = None
) -> list[Question]:
    """A question for each finding, in their order."""
    places = _locate(dataset, findings)
    in_source = [one for one in findings if any(at.location.box is None for at in places[one.finding_id])]
    questions = {one.finding_id: one for one in _from_source(dataset, in_source, places, tables=crops)}
    ranked = _fair_order([finding for finding in findings if finding.finding_id not in questions])
    requests: dict[str, dict[str, CropRequest]] = defaultdict(dict)
    for finding in ranked[:MOST_READ_AGAIN]:
        request = _request(places[finding.finding_id], crops)
        if request.numbers or request.views:
            requests[finding.paper_id][finding.finding_id] = request
    outcomes = _read(dataset, requests, jobs)
    room = CROP_BYTES
    for finding in ranked:
        outcome = outcomes.get(finding.finding_id, EvidenceGap.OVER_THE_LIMIT)
        room -= sum(len(png) for _, png in outcome.crops) if isinstance(outcome, Reading) else 0
        questions[finding.finding_id] = _question(finding, places[finding.finding_id], outcome, crops, room)
    return [questions[finding.finding_id] for finding in findings]


def not_shown(finding: Finding) -> Question:
    """The question for a finding whose evidence was not sought."""
    if rests_on_numbers(finding):
        return Question(**asdict(finding), status=QuestionStatus.UNCONFIRMED, reason=EvidenceGap.NOT_SHOWN)
    return Question(**asdict(finding), status=QuestionStatus.NO_NUMBERS)


def _from_source(
    dataset: Dataset, findings: Sequence[Finding], places: Mapping[str, Sequence[_Place]], *, tables: bool
) -> Iterator[Question]:
    """The questions about papers without pages. Each shows its table in place of a crop."""
    papers = {finding.paper_id for finding in findings if finding.score_ids and tables}
    captions = dataset.table("tables", ["table_id", "caption"], papers).set_index("table_id")["caption"]
    scores = dataset.table("scores", SCORE_COLUMNS, papers)
    table_ids, by_table = scores.set_index("score_id")["table_id"], scores.groupby("table_id")
    for finding in findings:
        view = None
        if finding.score_ids and tables:
            table_id = table_ids[finding.score_ids[0]]
            view = view_of(captions[table_id], list(by_table.get_group(table_id).itertuples()))
        status = QuestionStatus.FROM_SOURCE if rests_on_numbers(finding) else QuestionStatus.NO_NUMBERS
        yield Question(
            **asdict(finding), status=status, quotations=_quoted(places[finding.finding_id]), table=view
        )


def _quoted(places: Sequence[_Place]) -> tuple[Quoted, ...]:
    quoted = (Quoted(one.quotation, str(one.location), one.location.page) for one in places if one.quotation)
    return tuple(dict.fromkeys(quoted))


def _fair_order(findings: Sequence[Finding]) -> list[Finding]:
    """Findings about numbers first, and no paper's second before every paper's first. No venue comes last."""
    turns: Counter[str] = Counter()
    ranks = {}
    for finding in findings:
        turns[finding.paper_id] += 1
        ranks[finding.finding_id] = (
            not rests_on_numbers(finding),
            turns[finding.paper_id],
            crc32(finding.paper_id.encode()),
        )
    return sorted(findings, key=lambda finding: ranks[finding.finding_id])


def _request(places: Sequence[_Place], crops: bool) -> CropRequest:
    numbers = tuple((*_on_page(place), place.value) for place in places if place.value is not None)
    # Sentences may stand far apart, and the first is enough to show what is meant.
    shown = [place for place in places if place.value is not None] or places[:1]
    pages: dict[int, list[_Place]] = defaultdict(list)
    for place in shown if crops else ():
        pages[_on_page(place)[0]].append(place)
    views = [
        View(page, tuple(_on_page(one)[1] for one in there), there[0].table) for page, there in pages.items()
    ]
    return CropRequest(numbers, tuple(views[:_MOST_PAGES]))


def _on_page(place: _Place) -> tuple[int, Box]:
    page, box, _ = place.location
    assert page is not None and box is not None
    return page, box


def _read(
    dataset: Dataset, requests: Mapping[str, Mapping[str, CropRequest]], jobs: int | None
) -> dict[str, Reading | EvidenceGap]:
    """By finding_id: the reading, or why there is none."""
    outcomes: dict[str, Reading | EvidenceGap] = {}
    work = []
    for paper in dataset.table("papers", ["paper_id", "source_path", "sha256"], requests).itertuples():
        asked = requests[paper.paper_id]
        path = _page_source(paper.source_path, paper.sha256)
        if isinstance(path, EvidenceGap):
            outcomes |= dict.fromkeys(asked, path)
            continue
        recalled = {key: second_reading.recall(paper.sha256, request) for key, request in asked.items()}
        outcomes |= {key: reading for key, reading in recalled.items() if reading}
        if missing := {key: request for key, request in asked.items() if not recalled[key]}:
            work.append((path, paper.sha256, missing))
    return outcomes | (_read_in_workers(work, jobs) if work else {})


def _page_source(source_path: object, sha256: object) -> Path | EvidenceGap:
    """The PDF, or why there is none."""
    if not (isinstance(source_path, str) and isinstance(sha256, str)):
        return EvidenceGap.FILE_GONE
    if source_path.lower().endswith(".txt"):
        return EvidenceGap.PLAIN_TEXT
    return stored_file(source_path, sha256) or EvidenceGap.FILE_GONE


def _read_in_workers(
    work: Sequence[tuple[Path, str, dict[str, CropRequest]]], jobs: int | None
) -> dict[str, Reading | EvidenceGap]:
    """Read in processes, which can be stopped: pdfplumber can take minutes over a dense plot."""
    outcomes: dict[str, Reading | EvidenceGap] = {}
    workers = min(jobs or usable_cores(), len(work), _MOST_WORKERS)
    pool = ProcessPool(workers, initializer=prepare_worker, context=WorkerContext())
    try:
        futures = [
            pool.schedule(read_again, [path, list(asked.values())], timeout=_SECONDS_A_PAPER)
            for path, _, asked in work
        ]
        for (_, sha256, asked), future in zip(work, futures, strict=True):
            if future.exception():  # whatever one file does to the parser, the report goes on and says so
                outcomes |= dict.fromkeys(asked, EvidenceGap.READER_FAILED)
                continue
            for (key, request), reading in zip(asked.items(), future.result(), strict=True):
                second_reading.remember(sha256, request, reading)
                outcomes[key] = reading
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
    return outcomes


def _question(
    finding: Finding, places: Sequence[_Place], outcome: Reading | EvidenceGap, crops: bool, room: int
) -> Question:
    has_numbers = any(place.value is not None for place in places)
    if isinstance(outcome, EvidenceGap):
        status, reason = QuestionStatus.UNCONFIRMED, outcome if has_numbers or crops else None
    elif outcome.agrees:
        status, reason = QuestionStatus.CONFIRMED, EvidenceGap.NO_ROOM if room < 0 else None
    else:
        status, reason = QuestionStatus.UNCONFIRMED, EvidenceGap.READER_DISAGREES
    return Question(
        **asdict(finding),
        status=status if has_numbers else QuestionStatus.NO_NUMBERS,
        reason=reason,
        quotations=_quoted(places),
        crops=outcome.crops if isinstance(outcome, Reading) and room >= 0 else (),
    )


def _locate(dataset: Dataset, findings: Sequence[Finding]) -> dict[str, tuple[_Place, ...]]:
    """The places of each finding's rows, by finding_id."""
    papers = {finding.paper_id for finding in findings}
    tables = dataset.table("tables", ["table_id", "page", *Box._fields], papers).to_dict("records")
    boxes = {(table["table_id"], table["page"]): _box(table) for table in tables if pd.notna(table["page"])}
    places: dict[tuple[str, str], _Place] = {}
    for key, (name, columns) in _SOURCES.items():
        if wanted := {one for finding in findings for one in getattr(finding, f"{key}s")}:
            rows = dataset.table(name, [key, "page", "locator", *Box._fields, *columns], papers)
            for row in rows[rows[key].isin(wanted)].to_dict("records"):
                places[key, row[key]] = _place(row, boxes.get((row.get("table_id"), row["page"])))
    return {
        finding.finding_id: tuple(places[key, one] for key in _SOURCES for one in getattr(finding, f"{key}s"))
        for finding in findings
    }


def _box(row: dict[str, Any]) -> Box:
    return Box(*(row[edge] for edge in Box._fields))


def _place(row: dict[str, Any], table: Box | None) -> _Place:
    value = row.get("value")
    words = row.get("context") or row.get("quotation") or None
    location = (
        Location(int(row["page"]), _box(row)) if pd.notna(row["page"]) else Location(locator=row["locator"])
    )
    return _Place(location, None if pd.isna(value) else value, words, table)
