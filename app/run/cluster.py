"""Reading on a Dask cluster. A paper travels as bytes, so no disk need be shared."""

import logging
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from sigaudit.corpus.errors import InputError, SigauditError
from sigaudit.corpus.terms import PaperStatus
from sigaudit.run.jobs import Job, Outcome, crashed, failure
from sigaudit.run.record_cache import extractor_version
from sigaudit.run.workers import Workers

_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 30
_LEAST_CAPACITY = 8  # so that workers which join later find work
_MOST_CAPACITY = 512

# On a Dask worker: the processes that it keeps between papers, and the version that they loaded.
_WORKERS = Workers()
_loaded_version = cache(extractor_version)


def read_remotely(content: bytes, suffix: str, job: Job, wanted_version: str) -> Outcome:
    """Runs on a Dask worker, which holds the paper to the same limits as a local run."""
    if _loaded_version() != wanted_version:
        raise SigauditError(
            "A worker of the cluster has another version of sigaudit or of its readers, so its "
            "results could differ. Install the same versions everywhere and restart the workers."
        )
    with tempfile.TemporaryDirectory(prefix="sigaudit-") as folder:
        path = Path(folder, f"paper{suffix}")
        path.write_bytes(content)
        return _WORKERS.read(replace(job, path=path))


class Cluster:
    """Reads papers on Dask's workers. Dask itself gives the papers of one that dies to another."""

    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        self._address, self._say = address, say
        self._client = _connect(address)
        self._version = extractor_version()
        self._said_idle = False
        threads = self._count_threads()
        # Twice the threads, so that each has its next paper on the way.
        self.capacity = min(max(2 * threads, _LEAST_CAPACITY), _MOST_CAPACITY)

    def read(self, job: Job) -> Outcome:
        from distributed import KilledWorker

        try:
            content = job.path.read_bytes()
        except OSError as error:
            return failure(
                job, PaperStatus.MISSING, f"The file went missing during the run: {error.strerror}."
            )
        try:
            task = self._client.submit(
                read_remotely, content, job.path.suffix, job, self._version, pure=False
            )
            return self._result(task)
        except KilledWorker:
            return crashed(job)
        except SigauditError:
            raise
        except Exception as error:
            cause = str(error).partition("\n")[0][:200].rstrip(".")
            raise SigauditError(
                f"The cluster at {self._address} failed ({type(error).__name__}: {cause}). "
                "Check that it is up, with sigaudit on the scheduler and every worker, and run again."
            ) from error

    def close(self) -> None:
        self._client.close()

    def _result(self, task: Any) -> Outcome:
        while True:
            try:
                outcome: Outcome = task.result(timeout=_PATIENCE_SECONDS)
            except TimeoutError:
                if task.status == "error":
                    raise
                self._count_threads()
            else:
                return outcome

    def _count_threads(self) -> int:
        threads = sum(self._client.nthreads().values())
        if not threads and not self._said_idle:
            self._said_idle = True
            self._say(f"The cluster at {self._address} has no workers. Waiting for one to join.")
        return int(threads)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "--scheduler needs Dask. In sigaudit's source folder, run: pip install '.[cluster]'"
        ) from error
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # its faults reach the user as ours
    warnings.filterwarnings("ignore", message="Sending large graph")  # the graph is the paper
    if not address.strip():
        raise InputError("--scheduler is empty. Give an address, such as tcp://scheduler:8786.")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address} ({error}). Start one, and give its address as tcp://HOST:PORT."
        ) from error
