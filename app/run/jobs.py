"""One paper's extraction as a job, and what a worker does with it."""

import faulthandler
import gc
import os
import signal
import warnings
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from sigaudit.corpus.dataset.json_rows import pack
from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.interpretation.answers import Answer
from sigaudit.corpus.records.papers import Extraction, Paper
from sigaudit.corpus.terms import PaperStatus
from sigaudit.extract.settings import ExtractSettings
from sigaudit.run.options import RARE_COLLECTION


@dataclass(frozen=True, slots=True)
class Job:
    path: Path
    sha256: str
    settings: ExtractSettings
    timeout: float
    max_memory: int  # bytes
    bound_from: tuple[Path, ...] = ()  # the PDFs from which the file at `path` is first made
    answers: tuple[Answer, ...] = ()
    reading: bytes | None = None  # what an earlier job read from the file, which is then not opened
    code: str = ""  # the extractor's version


class Outcome(NamedTuple):
    packed: bytes
    lasting: bool  # it follows from the file and the extractor alone, so it may be cached
    reading: bytes | None = None  # if the file was read


def prepare_worker() -> None:
    """Set up a new process that opens papers."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a Python handler would wait for native code to return
    warnings.simplefilter("ignore")
    gc.set_threshold(*RARE_COLLECTION)
    # What PDF libraries say of a broken file would flood the terminal; the paper's status says it once.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def load_extractor() -> int:
    """Do the imports before any paper's clock starts. Returns the worker's process id."""
    import_module("sigaudit.extract.paper")
    gc.freeze()
    return os.getpid()


def read_paper(job: Job) -> Outcome:
    """Extract one paper. Its records carry the file's hash as their id, so they serve under any name."""
    from sigaudit.extract.paper import interpret_reading, read_file, with_builtin
    from sigaudit.extract.reading import Reading

    # If the run itself is killed, nobody is left to stop a paper that hangs.
    faulthandler.dump_traceback_later(job.timeout + 5, exit=True, file=2)
    try:
        if job.reading:
            reading = with_builtin(Reading.from_bytes(job.reading), job.settings, job.code)
            return Outcome(pack(interpret_reading(reading, job.settings, job.answers)), lasting=True)
        if job.bound_from:
            from sigaudit.extract.formats.pdf.binding import bind

            bind(job.bound_from, job.path)
        reading = with_builtin(read_file(job.path, job.sha256, job.settings), job.settings, job.code)
        return Outcome(pack(interpret_reading(reading, job.settings, job.answers)), True, reading.to_bytes())
    except UnreadablePaper as error:
        return failure(job, error.status, error.reason, lasting=True)
    except MemoryError:
        return out_of_memory(job)
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return failure(
            job, PaperStatus.ERROR, f"A fault in sigaudit ({cause}). Please report it, with the paper."
        )
    finally:
        faulthandler.cancel_dump_traceback_later()


def failure(job: Job, status: PaperStatus, reason: str, *, lasting: bool = False) -> Outcome:
    return Outcome(
        pack(Extraction(Paper(paper_id=job.sha256, status=PaperStatus(status), reason=reason))), lasting
    )


def out_of_memory(job: Job) -> Outcome:
    reason = f"Reading needed over {job.max_memory / 10**6:,.0f} MB. Raise --max-memory to read it."
    return failure(job, PaperStatus.OUT_OF_MEMORY, reason)


def timed_out(job: Job) -> Outcome:
    return failure(
        job, PaperStatus.TIMEOUT, f"Reading took over {job.timeout:g} s. Raise --timeout to read it."
    )


def crashed(job: Job) -> Outcome:
    return failure(
        job, PaperStatus.CRASHED, "The process that read it died. Try the other --reader, or a fresh copy."
    )
