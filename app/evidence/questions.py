"""From findings to questions that show their evidence, within limits on time and size."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from pebble import ProcessPool

from sigaudit.analysis.findings import Finding, Place, locate_findings
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.sources.fetch import stored_file
from sigaudit.evidence import second_reading
from sigaudit.evidence.second_reading import CropRequest, Reading, View, read_again
from sigaudit.reports.blocks import Quotation
from sigaudit.reports.sections.questions import Question
from sigaudit.run.jobs import prepare_worker
from sigaudit.run.workers import WorkerContext, usable_cores

MOST_READ_AGAIN = 200  # questions
CROP_BYTES = 7_000_000  # in all; as text in a page they take a third more
_SECONDS_A_PAPER = 60
_MOST_WORKERS = 8
_MOST_PAGES = 2  # cropped for one question

_OVER_THE_LIMIT = f"Only {MOST_READ_AGAIN} questions are taken back to the page in one report."
_GONE = "The PDF has been moved or changed since it was read."
_PLAIN_TEXT = "The paper is a text file, so there is no page to look at."
_FAILED = "The second reader could not read the page."
_DISAGREES = "The second reader did not find the same numbers."
_NO_ROOM = "The report has reached its limit on the size of crops."


def gather_evidence(
    dataset: Dataset, findings: Sequence[Finding], *, crops: bool = True, jobs: int | None = None
) -> list[Question]:
    """A question for each finding, in their order."""
    places = locate_findings(dataset, findings)
    ranked = _fair_order(findings)
    requests: dict[str, dict[str, CropRequest]] = defaultdict(dict)
    for finding in ranked[:MOST_READ_AGAIN]:
        request = _request(places[finding.finding_id], crops)
        if request.numbers or request.views:
            requests[finding.paper_id][finding.finding_id] = request
    outcomes = _read(dataset, requests, jobs)
    questions, room = {}, CROP_BYTES
    for finding in ranked:
        outcome = outcomes.get(finding.finding_id, _OVER_THE_LIMIT)
        room -= sum(len(png) for _, png in outcome.crops) if isinstance(outcome, Reading) else 0
        questions[finding.finding_id] = _question(finding, places[finding.finding_id], outcome, crops, room)
    return [questions[finding.finding_id] for finding in findings]


def _fair_order(findings: Sequence[Finding]) -> list[Finding]:
    """Numbers need a second reader more than words do; and no paper gets a second turn before all had one."""
    turns: Counter[str] = Counter()
    ranks = {}
    for finding in findings:
        turns[finding.paper_id] += 1
        ranks[finding.finding_id] = (not (finding.score_ids or finding.pvalue_ids), turns[finding.paper_id])
    return sorted(findings, key=lambda finding: ranks[finding.finding_id])


def _request(places: Sequence[Place], crops: bool) -> CropRequest:
    numbers = tuple((place.page, place.box, place.value) for place in places if place.value is not None)
    # Sentences may stand far apart, and the first is enough to show what is meant.
    shown = [place for place in places if place.value is not None] or places[:1]
    pages: dict[int, list[Place]] = defaultdict(list)
    for place in shown if crops else ():
        pages[place.page].append(place)
    views = [View(page, tuple(one.box for one in there), there[0].table) for page, there in pages.items()]
    return CropRequest(numbers, tuple(views[:_MOST_PAGES]))


def _read(
    dataset: Dataset, requests: Mapping[str, Mapping[str, CropRequest]], jobs: int | None
) -> dict[str, Reading | str]:
    """By finding_id: the reading, or why there is none."""
    outcomes: dict[str, Reading | str] = {}
    work = []
    for paper in dataset.table("papers", ["paper_id", "source_path", "sha256"], requests).itertuples():
        asked = requests[paper.paper_id]
        path = _page_source(paper.source_path, paper.sha256)
        if isinstance(path, str):
            outcomes |= dict.fromkeys(asked, path)
            continue
        known = {
            key: reading
            for key, one in asked.items()
            if (reading := second_reading.recall(paper.sha256, one))
        }
        outcomes |= known
        if missing := {key: request for key, request in asked.items() if key not in known}:
            work.append((path, paper.sha256, missing))
    return outcomes | (_read_in_workers(work, jobs) if work else {})


def _page_source(source_path: object, sha256: object) -> Path | str:
    """The PDF, or why there is none."""
    if not (isinstance(source_path, str) and isinstance(sha256, str)):
        return _GONE
    if source_path.lower().endswith(".txt"):
        return _PLAIN_TEXT
    return stored_file(source_path, sha256) or _GONE


def _read_in_workers(
    work: Sequence[tuple[Path, str, dict[str, CropRequest]]], jobs: int | None
) -> dict[str, Reading | str]:
    """pdfplumber can take minutes over a page with a dense plot, and only a process can be stopped."""
    outcomes: dict[str, Reading | str] = {}
    workers = min(jobs or usable_cores(), len(work), _MOST_WORKERS)
    pool = ProcessPool(workers, initializer=prepare_worker, context=WorkerContext())
    try:
        futures = [
            pool.schedule(read_again, [path, list(asked.values())], timeout=_SECONDS_A_PAPER)
            for path, _, asked in work
        ]
        for (_, sha256, asked), future in zip(work, futures, strict=True):
            if future.exception():  # whatever one file does to the parser, the report goes on and says so
                outcomes |= dict.fromkeys(asked, _FAILED)
                continue
            for (key, request), reading in zip(asked.items(), future.result(), strict=True):
                second_reading.remember(sha256, request, reading)
                outcomes[key] = reading
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
    return outcomes


def _question(
    finding: Finding, places: Sequence[Place], outcome: Reading | str, crops: bool, room: int
) -> Question:
    quoted = dict.fromkeys(Quotation(one.quotation, f"page {one.page}") for one in places if one.quotation)
    has_numbers = any(place.value is not None for place in places)
    reason: str | None
    if isinstance(outcome, str):
        status, reason = "unconfirmed", outcome if has_numbers or crops else None
    elif outcome.agrees:
        status, reason = "confirmed", _NO_ROOM if room < 0 else None
    else:
        status, reason = "unconfirmed", _DISAGREES
    return Question(
        **asdict(finding),
        status=status if has_numbers else "no_numbers",
        reason=reason,
        quotations=tuple(quoted),
        crops=outcome.crops if isinstance(outcome, Reading) and room >= 0 else (),
    )
