"""One run: list the papers, fetch them, read those that the cache lacks, and write the dataset."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from threading import Semaphore, Thread
from typing import Any, TypeVar

from pebble import ThreadPool

from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.dataset.folders import SOURCE_FOLDERS, papers_by_folder
from sigaudit.corpus.dataset.json_rows import Lines
from sigaudit.corpus.dataset.reader import DATASET, MANIFEST
from sigaudit.corpus.dataset.writer import claim, write_dataset
from sigaudit.corpus.errors import SigauditError
from sigaudit.corpus.interpretation.answers import read_answers
from sigaudit.corpus.records.papers import Paper
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import MEGABYTE, Listing, PaperEntry, Source
from sigaudit.corpus.sources.fetch import Fetcher
from sigaudit.corpus.sources.resolve import list_sources
from sigaudit.corpus.sources.services import pace_of
from sigaudit.corpus.terms import PaperStatus
from sigaudit.corpus.text import count
from sigaudit.run.answer_book import AnswerBook
from sigaudit.run.counting import Tally, with_other_versions
from sigaudit.run.documents import Documents
from sigaudit.run.jobs import Job, Outcome
from sigaudit.run.options import RunOptions
from sigaudit.run.progress import Display
from sigaudit.run.reading import Fetched, PaperReader, Reading, fetch
from sigaudit.run.record_cache import RecordCache, extractor_version
from sigaudit.run.workers import Workers, usable_cores

_FETCHING_THREADS = 4
_AHEAD = 2000  # papers: enough to keep the other workers busy while one paper runs out its time
T = TypeVar("T")
R = TypeVar("R")


@contextmanager
def extraction(sources: Source | Iterable[Source], out: Path, options: RunOptions) -> Iterator[Dataset]:
    """Write the dataset of `out` and open it. No other run can write there until the block ends."""
    settings, display = options.settings(), Display(shown=options.progress)
    with ExitStack() as hold:
        with ExitStack() as stack:
            here = stack.enter_context(closing(Workers()))
            here.fork_first()
            downloads = stack.enter_context(closing(Downloads(pace_of, refresh=options.refresh)))
            listing = list_sources(
                sources, downloads, limit=options.limit, sample=options.sample, seed=options.seed
            )
            for note in listing.notes:
                display.say(note)
            run, threads = _runner(here, options, stack, display)
            hold.enter_context(claim(out, lambda: display.say_waiting(out)))
            stack.enter_context(display.showing())
            code = extractor_version()
            cache = RecordCache(settings, code) if options.cache else None
            documents, answers = Documents(out), AnswerBook(read_answers(out))
            reader = PaperReader(run, cache, settings, options, documents, answers, code)
            fetcher = Fetcher(downloads, options.max_size * MEGABYTE)
            readings = _readings(with_other_versions(listing.entries), fetcher, reader, threads, display)
            catalogue = documents.put(settings.catalogue.encode()) if settings.catalogue else None
            provenance = _provenance(options, code) | {"catalogue": catalogue, "notes": list(listing.notes)}
            rows = _rows(stack.enter_context(closing(readings)), listing, out, answers, provenance, display)
            write_dataset(out, stack.enter_context(closing(rows)), provenance, csv=options.csv)
        dataset = Dataset.from_folders([out])
        documents.keep_only({catalogue, *(paper.document for paper in dataset.paper_records())})
        yield dataset


def _runner(
    here: Workers, options: RunOptions, stack: ExitStack, display: Display
) -> tuple[Callable[[Job], Outcome], int]:
    """How a job is done, and how many may be under way at once."""
    if options.scheduler is None:
        return here.read, options.jobs or usable_cores()
    from sigaudit.run.cluster import Cluster

    cluster = stack.enter_context(closing(Cluster(options.scheduler, display.say)))
    cores = Semaphore(usable_cores())

    def run(job: Job) -> Outcome:
        if not job.bound_from:
            return cluster.read(job)
        with cores:  # the PDF that it makes is needed here, for crops
            return here.read(job)

    return run, options.jobs or cluster.capacity


def _readings(
    entries: list[PaperEntry], fetcher: Fetcher, reader: PaperReader, threads: int, display: Display
) -> Generator[Reading, None, None]:
    downloaded = display.bar("Downloading", sum(entry.file.url is not None for entry in entries))
    done = display.bar("Reading", len(entries))

    def fetch_one(entry: PaperEntry) -> Fetched:
        fetched = fetch(entry, fetcher)
        downloaded(entry.file.url is not None)
        return fetched

    def read_one(fetched: Fetched) -> Reading:
        reading = reader.read(fetched)
        done(1)
        return reading

    with closing(map_in_order(fetch_one, entries, _FETCHING_THREADS)) as files:
        yield from map_in_order(read_one, files, min(threads, len(entries)))


def _rows(
    readings: Iterable[Reading],
    listing: Listing,
    out: Path,
    answers: AnswerBook,
    provenance: dict[str, Any],
    display: Display,
) -> Generator[Lines, None, None]:
    """The rows of the papers that count. `provenance` gets their folders, and notes on the others."""
    with TemporaryFile(dir=out) as spool:
        tally = Tally(readings, spool)
        _spare_a_better_dataset(tally.papers, out)
        provenance["notes"] += tally.notes
        display.say_some(
            tally.notes, f"The notes in {out / DATASET / MANIFEST} have all {len(tally.notes):,}."
        )
        if tally.cached:
            display.say(f"{count(tally.cached, 'paper')} came from the cache.")
        if strays := answers.strays(tally.papers):
            lacking = count(len(strays), "answered paper")
            display.say(f"This run lacks {lacking}, such as {strays[0]}. The answers are kept.")
        yield from tally.rows(answers)
        if folders := papers_by_folder(listing.folders, tally.counted):
            provenance[SOURCE_FOLDERS] = folders


def _spare_a_better_dataset(papers: list[Paper], out: Path) -> None:
    """A wrong path or a network that is down must not cost the papers of an earlier run."""
    if any(paper.status == PaperStatus.OK for paper in papers):
        return
    earlier = 0
    with suppress(SigauditError):
        stored = Dataset.from_folders([out], corrected=False)
        earlier = stored.row_count("papers") - len(stored.skipped())
    if earlier:
        first = papers[0]
        raise SigauditError(
            f"No paper could be read ({len(papers):,} tried), so {out} keeps its dataset of "
            f"{count(earlier, 'paper')}. The first was {first.paper_id} ({first.status}): {first.reason}"
        )


def _provenance(options: RunOptions, code: str) -> dict[str, object]:
    return {
        "version": version("sigaudit"),
        "extractor": code,
        "reader": options.reader,
        "own_catalogue": options.catalogue is not None,
        "limit": options.limit,
        "sample": options.sample,
        "seed": options.seed if options.sample else None,
    }


def map_in_order(
    work: Callable[[T], R], items: Iterable[T], threads: int, ahead: int = _AHEAD
) -> Generator[R, None, None]:
    """Do the work in threads, and yield the results in order.

    At most `ahead` items are under way or waiting behind a slow one, which bounds memory. Pebble's threads
    are daemons, so one that is stuck on a socket cannot hold up Ctrl-C.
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
        ending = Thread(target=pool.join, daemon=True)
        ending.start()
    ending.join()  # after a whole run, no thread is left to be cut off at exit
