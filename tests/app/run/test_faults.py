"""Hangs, crashes and interruptions, with real processes and signals."""

import os
import resource
import signal
import subprocess
import sys

import psutil
import pytest

import sigaudit
from sigaudit.corpus.corrections.csv_file import add_correction
from support.corrections import correction
from support.records import assert_same_tables


def statuses(dataset):
    return dict(zip(dataset.papers.paper_id, dataset.papers.status, strict=True))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_crash_a_bug_or_a_hoard_costs_that_paper_only(stand_in, tmp_path, capfd):
    papers = stand_in.papers(a="crash", b="", c="raise", d="hoard", e="")
    dataset = sigaudit.extract_papers(papers, tmp_path / "out", jobs=2, max_memory=200)
    assert statuses(dataset) == {"a": "crashed", "b": "ok", "c": "error", "d": "out_of_memory", "e": "ok"}
    assert set(dataset.scores.paper_id) == {"b", "e"}
    assert "KeyError" in dataset.papers.reason[2] and "--max-memory" in dataset.papers.reason[3]
    assert all(has_ended(pid) for _, pid in stand_in.calls())
    assert capfd.readouterr() == ("", "")


def test_a_hang_in_native_code_is_stopped_and_tried_again_next_time(stand_in, tmp_path):
    papers = stand_in.papers(a="", b="hang", c="")
    for _ in range(2):
        dataset = sigaudit.extract_papers(papers, tmp_path / "out", jobs=1, timeout=1.5)
        assert statuses(dataset) == {"a": "ok", "b": "timeout", "c": "ok"}
    assert stand_in.read_names() == ["a", "b", "c", "b"]
    assert all(has_ended(pid) for _, pid in stand_in.calls())


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_run_harms_nothing_and_resumes(stand_in, tmp_path, stop, code):
    out = tmp_path / "out"
    first = sigaudit.extract_papers(stand_in.papers(a=""), out).extractions(["a"])[0]
    add_correction(out, correction(first.scores[2].box, sha256=first.paper.sha256, value=99.0))
    before = sigaudit.load(out)
    papers = stand_in.papers(b="", c="wait", d="")

    run = stand_in.start("sigaudit", "extract", papers, "--out", out, "--jobs", 1)
    stand_in.until(lambda: "c" in stand_in.read_names())
    os.killpg(run.pid, stop)
    assert "Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode == code
    assert_same_tables(sigaudit.load(out), before)

    stand_in.release()
    resumed = sigaudit.extract_papers(papers, out, jobs=1)
    assert stand_in.read_names() == ["a", "b", "c", "c", "d"]
    assert resumed.scores.value.max() == 99
    unbroken = sigaudit.extract_papers(papers, tmp_path / "unbroken", cache=False, jobs=1)
    assert_same_tables(sigaudit.load(out, corrected=False), unbroken)


def test_a_hanging_worker_does_not_outlive_a_killed_run(stand_in, tmp_path):
    run = stand_in.start("sigaudit", "extract", stand_in.papers(a="hang"), "--out", tmp_path, "--timeout", 2)
    stand_in.until(stand_in.calls)
    run.kill()
    [(_, worker)] = stand_in.calls()
    stand_in.until(lambda: has_ended(worker))
    assert run.wait() == -9


def test_a_full_disk_is_explained_and_harms_nothing(stand_in, tmp_path):
    """A limit on file size makes real writes fail, the cache's among them."""
    out = tmp_path / "out"
    before = sigaudit.extract_papers(stand_in.papers(a=""), out)
    arguments = ["extract", stand_in.papers(b=""), "--out", out]
    run = stand_in.start(
        "sigaudit", *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
    )
    message = run.communicate(timeout=60)[1]
    assert run.returncode == 1 and "Free some space" in message and "Traceback" not in message
    assert_same_tables(sigaudit.load(out), before)
    assert not [path for path in tmp_path.rglob("*") if "partial" in path.name]


def test_a_second_run_on_one_folder_waits_its_turn(stand_in, tmp_path):
    papers, out = stand_in.papers(a="wait", b=""), tmp_path / "out"
    first = stand_in.start("sigaudit", "extract", papers / "a.pdf", "--out", out)
    stand_in.until(stand_in.calls)
    second = stand_in.start("sigaudit", "extract", papers, "--out", out)
    assert "Waiting for another run" in second.stderr.readline()
    stand_in.release()
    assert (first.wait(60), second.wait(60)) == (0, 0)
    assert statuses(sigaudit.load(out)) == {"a": "ok", "b": "ok"}


def test_a_script_needs_no_main_guard_and_a_run_needs_no_pandas(stand_in, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, sigaudit\n"
        "dataset = sigaudit.extract_papers(*sys.argv[1:])\n"
        "heavy = {'pandas', 'httpx', 'yaml', 'distributed'} & set(sys.modules)\n"
        "print(dataset.row_count('scores'), dataset.skipped(), heavy)"
    )
    (stand_in.folder / "metadata.csv").write_text("file,year,retracted\na.pdf,2020,no\n")
    command = [sys.executable, script, stand_in.papers(a=""), tmp_path / "out"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.stdout, run.stderr) == ("4 [] set()\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(
    ("order", "status"), [("crash", "crashed"), ("hoard", "out_of_memory"), ("hang", "timeout")]
)
def test_a_command_forks_its_first_worker_and_holds_it_to_the_limits(stand_in, tmp_path, order, status):
    papers, limits = stand_in.papers(a="wait", b=order, c=""), ("--timeout", 3, "--max-memory", 250)
    run = stand_in.start("sigaudit", "extract", papers, "--out", tmp_path / "out", "--jobs", 1, *limits)
    stand_in.until(stand_in.calls)
    assert psutil.Process(stand_in.calls()[0][1]).cmdline() == psutil.Process(run.pid).cmdline()
    stand_in.release()
    assert "Traceback" not in run.communicate(timeout=60)[1]
    assert statuses(sigaudit.load(tmp_path / "out")) == {"a": "ok", "b": status, "c": "ok"}
    assert all(has_ended(pid) for _, pid in stand_in.calls())
