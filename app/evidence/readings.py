"""The second readings of many papers: from the cache, or from workers that can be stopped."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pebble import ProcessPool

from sigaudit.analysis.findings import (
    EvidenceGap,
)
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.sources.fetch import stored_file
from sigaudit.evidence import second_reading
from sigaudit.evidence.second_reading import CropRequest, Reading, read_again
from sigaudit.run.jobs import prepare_worker
from sigaudit.run.workers import may_fork, usable_cores, worker_context

_SECONDS_A_PAPER = 60
_MOST_WORKERS = 8


def read_papers(
    dataset: Dataset, requests: Mapping[str, Mapping[str, CropRequest]], jobs: int | None
) -> dict[str, Reading | EvidenceGap]:
    """The reading for each request, by finding_id, or why there is none."""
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
    # With more papers, a worker that is stopped would be replaced while the pool's threads run.
    context = worker_context(forked=len(work) == 1 and may_fork())
    pool = ProcessPool(workers, initializer=prepare_worker, context=context)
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
