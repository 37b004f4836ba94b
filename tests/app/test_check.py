"""`sigaudit check` and `sigaudit audit`, from PDFs."""

import json
import shutil
import subprocess
import sys

import pytest

import sigaudit


@pytest.fixture(scope="module")
def slip(demo_papers):
    """It prints t(39) = 1.83 with a p-value that is too small."""
    return next(demo_papers.glob("*dovetail*.pdf"))


@pytest.fixture
def clean(tmp_path):
    path = tmp_path / "clean.txt"
    path.write_text("A Study\n\nWe ran a paired t-test, and the gain holds, t(30) = 2.0, p = .050.\n")
    return path


def test_a_slip_is_asked_about_confirmed_and_fails_strict(cli, slip):
    done = cli("check", slip, "--json", "--strict")
    questions = [(one["kind"], one["status"]) for one in json.loads(done.stdout)["questions"]]
    assert ("p_mismatch", "confirmed") in questions
    assert done.returncode == 1


def test_the_words_hold_the_checklist_and_the_question(cli, slip):
    done = cli("check", slip)
    assert done.returncode == 0
    assert all(words in done.stdout for words in ("Checklist", "t-test", "1.83", "Innocent explanations."))


def test_a_sound_paper_passes_strict_without_loading_the_heavy_libraries(clean):
    command = [sys.executable, "-X", "importtime", "-m", "sigaudit", "check", clean, "--strict", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    found = [item["practice"] for item in json.loads(done.stdout)["checklist"] if item["status"] == "found"]
    assert found == ["test", "exact_p"]
    assert ".049 to .061" in json.loads(done.stdout)["remarks"][0]
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "pandas" in imported
    assert not imported & {"matplotlib", "seaborn", "statsmodels", "scipy.stats"}


def test_what_is_not_one_readable_paper_is_an_error(cli, tmp_path):
    (tmp_path / "login.pdf").write_text("<html>Sign in</html>")
    (tmp_path / "other.pdf").write_text("<html>Not found</html>")
    unreadable, folder = cli("check", tmp_path / "login.pdf"), cli("check", tmp_path)
    assert (unreadable.returncode, "login.pdf" in unreadable.stderr) == (1, True)
    assert (folder.returncode, "sigaudit audit" in folder.stderr) == (2, True)


def test_an_audit_goes_on_past_a_bad_paper_and_strict_says_so(cli, slip, tmp_path):
    papers, out = tmp_path / "papers", tmp_path / "out"
    papers.mkdir()
    shutil.copy(slip, papers)
    (papers / "empty.pdf").touch()
    done = cli("audit", papers, "--out", out, "--anonymous", "--strict", "--jobs", 1)
    assert done.returncode == 1
    assert done.stdout.split()[-2:] == [str(out / "report-anonymous.html"), str(out / "report.html")]
    assert "data:image/png" in (out / "report.html").read_text("utf-8")
    assert "data:image/png" not in (out / "report-anonymous.html").read_text("utf-8")
    assert sigaudit.report(out).as_json() == json.loads((out / "results.json").read_text("utf-8"))


def test_promised_code_is_not_released_but_is_noted(tmp_path):
    path = tmp_path / "promise.txt"
    path.write_text("A Study\n\nWe will release the code upon acceptance.\n")
    (item,) = (one for one in sigaudit.check_paper(path).checklist if one.practice == "code_released")
    assert (item.status != "found", item.details, item.page) == (True, ("promised",), 1)
