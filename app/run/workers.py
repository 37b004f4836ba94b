"""Worker processes that are killed when a paper takes too long or too much memory."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from multiprocessing.context import BaseContext, SpawnContext, SpawnProcess
from threading import Lock, active_count
from types import ModuleType

import psutil
from pebble import ProcessExpired, ProcessPool

from sigaudit.corpus.errors import SigauditError
from sigaudit.run.jobs import (
    Job,
    Outcome,
    crashed,
    load_extractor,
    out_of_memory,
    prepare_worker,
    read_paper,
    timed_out,
)
from sigaudit.run.options import IS_COMMAND

_MEMORY_CHECK_SECONDS = 0.05
_STARTING = Lock()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot make it print a traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Process(SpawnProcess):
    def start(self) -> None:
        """Start without running the caller's script again, which need then have no `__main__` guard.

        A Dask worker is a daemon, which Python forbids to have children; ours end with their parent.
        """
        self.daemon = True
        parent = multiprocessing.current_process()
        with _STARTING, _deaf_to_ctrl_c():
            script, daemon = sys.modules["__main__"], parent.daemon
            sys.modules["__main__"], parent.daemon = ModuleType("__main__"), False
            try:
                super().start()
            finally:
                sys.modules["__main__"], parent.daemon = script, daemon


class _SpawnContext(SpawnContext):
    Process = _Process


def may_fork() -> bool:
    """Whether a worker may start as a copy of this process, which spares it most imports.

    That is safe only on Linux, and while no other thread can hold a lock. And a user's own program may
    hold more memory than a paper is allowed.
    """
    return IS_COMMAND.get() and sys.platform == "linux" and active_count() == 1


def worker_context(*, forked: bool) -> BaseContext:
    return multiprocessing.get_context("fork") if forked else _SpawnContext()


class _Worker:
    """A pool of one, so that a death in the middle of a message can harm no other paper."""

    def __init__(self, *, forked: bool = False) -> None:
        self._pool = ProcessPool(1, initializer=prepare_worker, context=worker_context(forked=forked))
        with _deaf_to_ctrl_c():
            self._pool.schedule(os.getpid)  # a pool starts its process at its first task
        self._process: psutil.Process | None = None
        self._spent = False

    def read(self, job: Job) -> Outcome:
        self._wait_for_start()
        self._spent = True
        try:
            future: Future[Outcome] = self._pool.schedule(read_paper, [job], timeout=job.timeout)
            while not wait([future], _MEMORY_CHECK_SECONDS).done:
                if self._memory() > job.max_memory:
                    return out_of_memory(job)
                if not self._pool.active:
                    return crashed(job)
            outcome = future.result()
        except TimeoutError:
            return timed_out(job)
        except (ProcessExpired, RuntimeError):
            return crashed(job)
        # Memory left over from one paper must not count against the next.
        self._spent = not outcome.lasting or self._memory() > job.max_memory / 2
        return outcome

    @property
    def usable(self) -> bool:
        return not self._spent and self._pool.active

    def stop(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]

    def join(self) -> None:
        self._pool.join()

    def _wait_for_start(self) -> None:
        try:
            self._process = self._process or psutil.Process(self._pool.schedule(load_extractor).result())
        except Exception as error:
            raise SigauditError(
                "A worker process could not start. Check that memory is free, or reinstall sigaudit."
            ) from error

    def _memory(self) -> int:
        with suppress(psutil.Error):
            return self._process.memory_info().rss if self._process else 0
        return 0


class Workers:
    """Reads a paper for each calling thread, starting processes only as they are needed."""

    def __init__(self) -> None:
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._lock = Lock()
        self._closed = False

    def fork_first(self) -> None:
        """Start the first worker now, if it can be forked. Call it before any thread or lock is made."""
        if may_fork():
            self._idle.append(_Worker(forked=True))
            self._all.update(self._idle)

    def read(self, job: Job) -> Outcome:
        worker = self._borrow()
        try:
            return worker.read(job)
        finally:
            self._give_back(worker)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers, self._all = self._all, set()
        for worker in workers:
            worker.stop()
        for worker in workers:
            worker.join()

    def _borrow(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise SigauditError("The run was stopped.")
            # One that was killed while idle must not be blamed on the next paper.
            self._idle = [worker for worker in self._idle if worker.usable]
            worker = self._idle.pop() if self._idle else _Worker()
            self._all.add(worker)
            return worker

    def _give_back(self, worker: _Worker) -> None:
        with self._lock:
            if worker not in self._all:
                return
            if worker.usable:
                self._idle.append(worker)
                return
            self._all.remove(worker)
        worker.stop()
        worker.join()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
