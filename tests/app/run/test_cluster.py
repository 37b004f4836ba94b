"""A real scheduler and two workers, each a program of its own, on loopback."""

import json
import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import sigaudit
from sigaudit.corpus.errors import InputError, SigauditError
from sigaudit.extract.settings import ExtractSettings
from sigaudit.run import cluster
from sigaudit.run.jobs import Job
from support.records import assert_same_tables

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def job_for(path):
    return Job(path=path, sha256="f" * 64, settings=ExtractSettings(), timeout=1, max_memory=10**9)


def test_a_worker_killed_mid_run_changes_nothing(stand_in, tmp_path):
    note, quiet = tmp_path / "scheduler.json", {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    stand_in.start(
        "distributed.cli.dask_scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", note, **quiet
    )
    stand_in.until(lambda: note.exists() and note.read_text().endswith("}"))
    address = json.loads(note.read_text())["address"]
    # By default a worker is a daemon under a nanny; the two here cover both ways to run one.
    workers = [
        stand_in.start("distributed.cli.dask_worker", address, *LOOPBACK, "--nthreads", 1, nanny, **quiet)
        for nanny in ("--no-nanny", "--nanny")
    ]
    papers = stand_in.papers(a="wait", b="wait", c="wait", d="wait crash", e="wait hoard", f="wait")
    limits = {"cache": False, "max_memory": 200}
    try:
        with ThreadPoolExecutor(1) as thread:
            run = thread.submit(
                sigaudit.extract_papers, papers, tmp_path / "far", scheduler=address, **limits
            )
            try:
                stand_in.until(lambda: len(stand_in.calls()) == 2 or run.done())
                assert not run.done(), run.exception()
                assert workers[0].pid in {psutil.Process(pid).ppid() for _, pid in stand_in.calls()}
                os.killpg(workers[0].pid, signal.SIGKILL)
            finally:
                stand_in.release()
            remote = run.result()
    finally:
        os.killpg(workers[1].pid, signal.SIGKILL)
    assert len(stand_in.calls()) == 7
    assert remote.papers.status.tolist() == ["ok", "ok", "ok", "crashed", "out_of_memory", "ok"]
    assert_same_tables(remote, sigaudit.extract_papers(papers, tmp_path / "near", jobs=2, **limits))


def test_a_worker_needs_only_the_bytes_and_keeps_the_time_limit(stand_in):
    job = job_for(Path("on-another-machine.pdf"))
    outcome = cluster.read_remotely(b"a hang", ".pdf", job, cluster.extractor_version())
    assert outcome == cluster.failure(job, "timeout", "Reading took over 1 s. Raise --timeout to read it.")


def test_a_worker_of_another_version_is_refused():
    with pytest.raises(SigauditError, match="same versions"):
        cluster.read_remotely(b"", ".pdf", job_for(Path("a.pdf")), "another")


def test_a_scheduler_that_does_not_answer(stand_in, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            sigaudit.extract_papers(stand_in.papers(a=""), tmp_path / "out", scheduler=address)
