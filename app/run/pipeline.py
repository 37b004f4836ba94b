"""One run: list the papers, fetch them, read those that the cache lacks, and write the dataset."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from threading import Thread
from typing import NamedTuple, TypeVar

from pebble import ThreadPool

from sigaudit.corpus.dataset.json_rows import Lines, paper_of, relabel, to_lines, unpack
from sigaudit.corpus.dataset.parts import free_id
from sigaudit.corpus.dataset.writer import claim, write_dataset
from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.files import has_hash
from sigaudit.corpus.records.papers import Paper
from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import MEGABYTE, PaperEntry, Source, year_in_id
from sigaudit.corpus.sources.fetch import Fetcher, LocalFile
from sigaudit.corpus.sources.resolve import list_sources
from sigaudit.corpus.sources.services import pace_of
from sigaudit.corpus.terms import PaperStatus
from sigaudit.corpus.text import count, printable
from sigaudit.run.jobs import Job, Outcome
from sigaudit.run.options import RunOptions
from sigaudit.run.progress import Display
from sigaudit.run.record_cache import RecordCache, extractor_version
from sigaudit.run.workers import Workers, usable_cores

_FETCHING_THREADS = 4
_REPEATS_SHOWN = 5
_TELLING_TITLE = 20  # letters: two papers may well share a shorter one
_AHEAD = 2000  # papers: enough to keep the other workers busy while one paper runs out its time
T = TypeVar("T")
R = TypeVar("R")


class _Input(NamedTuple):
    entry: PaperEntry
    file: LocalFile | Paper  # the paper's row, if there is no file to read
    packed: bytes = b""
    cached: bool = False


def run_extraction(sources: Source | Iterable[Source], out: Path, options: RunOptions) -> None:
    settings, display = options.settings(), Display(shown=options.progress)
    with ExitStack() as stack:
        downloads = stack.enter_context(closing(Downloads(pace_of, refresh=options.refresh)))
        listing = list_sources(
            sources, downloads, limit=options.limit, sample=options.sample, seed=options.seed
        )
        for note in listing.notes:
            display.say(note)
        read, threads = _readers(options, stack, display)
        stack.enter_context(claim(out, lambda: display.say(f"Waiting for another run on {out} to finish.")))
        if not display.bars.disable:
            stack.enter_context(display.bars)

        entries = listing.entries
        fetcher = Fetcher(downloads, options.max_size * MEGABYTE)
        cache = RecordCache(settings) if options.cache else None
        downloaded = display.bar("Downloading", sum(entry.file.url is not None for entry in entries))
        done = display.bar("Reading", len(entries))

        def fetch(entry: PaperEntry) -> _Input:
            file = _fetch(entry, fetcher)
            downloaded(entry.file.url is not None)
            return _Input(entry, file)

        def extract(one: _Input) -> _Input:
            if isinstance(one.file, LocalFile):
                job = Job(*one.file[:2], settings, options.timeout, options.max_memory * MEGABYTE)
                one = _Input(one.entry, one.file, *_records(job, read, cache))
            done(1)
            return one

        files = stack.enter_context(closing(map_in_order(fetch, entries, _FETCHING_THREADS)))
        inputs = stack.enter_context(closing(map_in_order(extract, files, min(threads, len(entries)))))
        write_dataset(out, _rows(inputs, display), _provenance(options), csv=options.csv)


def _readers(options: RunOptions, stack: ExitStack, display: Display) -> tuple[Callable[[Job], Outcome], int]:
    """How a paper is read, and how many may be under way at once."""
    if options.scheduler is None:
        return stack.enter_context(closing(Workers())).read, options.jobs or usable_cores()
    from sigaudit.run.cluster import Cluster

    cluster = stack.enter_context(closing(Cluster(options.scheduler, display.say)))
    return cluster.read, options.jobs or cluster.capacity


def _fetch(entry: PaperEntry, fetcher: Fetcher) -> LocalFile | Paper:
    try:
        return fetcher.fetch(entry)
    except UnreadablePaper as error:
        path = entry.file.location if entry.file.path else None
        return Paper(paper_id="", status=error.status, reason=error.reason, source_path=path)


def _records(job: Job, read: Callable[[Job], Outcome], cache: RecordCache | None) -> tuple[bytes, bool]:
    """A paper's packed records, and whether they came from the cache."""
    if cache and (packed := cache.get(job)):
        return packed, True
    packed, lasting = read(job)
    # A file that changed while it was read must not be remembered under its old hash.
    if cache and lasting and has_hash(job.path, job.sha256):
        cache.put(job, packed)
    return packed, False


def _rows(inputs: Iterable[_Input], display: Display) -> Iterator[Lines]:
    """Each paper under an id of its own. A readable file counts once; each unreadable one keeps its row."""
    ids: set[str] = set()
    first_ids: dict[str | None, str] = {}
    by_title: dict[str, Paper] = {}
    repeats = []
    cached = 0
    for entry, file, packed, was_cached in inputs:
        lines = unpack(packed) if packed else {}
        if isinstance(file, LocalFile):
            file = replace(paper_of(lines), sha256=file.sha256, source_path=str(file.path))
        paper = _describe(entry, file)
        if paper.sha256 in first_ids:
            repeats.append(
                f"{entry.file.location} is the same file as {first_ids[paper.sha256]}, and counts once."
            )
            continue
        paper = replace(paper, paper_id=free_id(paper.paper_id, paper.sha256, ids))
        title = key_of(paper.title or "") if paper.status == PaperStatus.OK else ""
        if (
            len(title) >= _TELLING_TITLE
            and (twin := by_title.setdefault(title, paper)).format != paper.format
        ):
            repeats.append(f"{entry.file.location} is {twin.paper_id} in another format, and counts once.")
            continue
        ids.add(paper.paper_id)
        if paper.status == PaperStatus.OK:
            first_ids[paper.sha256] = paper.paper_id
        cached += was_cached
        yield relabel(lines, paper) if lines else {"papers": to_lines([paper])}
    for remark in repeats[:_REPEATS_SHOWN]:
        display.say(remark)
    if len(repeats) > _REPEATS_SHOWN:
        display.say(f"In all, {len(repeats):,} files repeat an earlier one.")
    if cached:
        display.say(f"{count(cached, 'paper')} came from the cache.")


def _describe(entry: PaperEntry, paper: Paper) -> Paper:
    return replace(
        paper,
        paper_id=printable(entry.paper_id),
        title=entry.title or paper.title,
        venue=entry.venue or paper.venue,
        year=entry.year or paper.year or year_in_id(entry.paper_id),
        retracted=entry.retracted,
        source_url=entry.file.url,
    )


def _provenance(options: RunOptions) -> dict[str, object]:
    return {
        "version": version("sigaudit"),
        "extractor": extractor_version(),
        "reader": options.reader,
        "own_catalogue": options.catalogue is not None,
        "limit": options.limit,
        "sample": options.sample,
        "seed": options.seed if options.sample else None,
    }


def map_in_order(
    work: Callable[[T], R], items: Iterable[T], threads: int, ahead: int = _AHEAD
) -> Generator[R, None, None]:
    """At most `ahead` items are under way or waiting behind a slow one, which bounds memory.

    Pebble's threads are daemons, so one that is stuck on a socket cannot hold up Ctrl-C.
    """
    pool = ThreadPool(threads)
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(pool.schedule(work, [item]))
            while waiting and (len(waiting) >= ahead or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
        pool.stop()  # type: ignore[no-untyped-call]
        Thread(target=pool.join, daemon=True).start()
