import hashlib
from collections import Counter

import pytest
from reportlab.pdfgen.canvas import Canvas

from sigaudit.analysis.findings import Finding
from sigaudit.evidence import questions, readings
from sigaudit.evidence.questions import gather_evidence
from support.venues import column, held, paper

BOX = {"x0": 99.0, "top": 90.0, "x1": 125.0, "bottom": 103.0}


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    path = tmp_path_factory.mktemp("evidence") / "paper.pdf"
    canvas = Canvas(str(path), pagesize=(600, 800))
    canvas.drawString(100, 700, "81.5")
    canvas.save()
    return path


def ask(path, *values, sha256=None):
    """A question about each value, as if it had been extracted from the one number on the page."""
    sha256 = sha256 or hashlib.sha256(path.read_bytes()).hexdigest()
    scores = column("a", values, **BOX)
    dataset = held(paper("a", scores=scores, source_path=str(path), sha256=sha256))
    words = {"paper_id": "a", "kind": "test", "question": "?", "explanations": ()}
    return gather_evidence(
        dataset, [Finding(finding_id=s.score_id, score_ids=(s.score_id,), **words) for s in scores]
    )


def test_only_the_number_on_the_page_is_confirmed_and_the_reading_is_kept(pdf, monkeypatch):
    right, wrong = ask(pdf, 81.5, 31.5)
    assert (right.status, wrong.status) == ("confirmed", "unconfirmed")
    assert "same numbers" in wrong.reason
    assert right.crops[0][1].startswith(b"\x89PNG")
    monkeypatch.setattr(readings, "ProcessPool", None)
    assert ask(pdf, 81.5, 31.5) == [right, wrong]


def test_a_changed_file_confirms_nothing(pdf):
    (question,) = ask(pdf, 81.5, sha256="0" * 64)
    assert (question.status, question.crops) == ("unconfirmed", ())
    assert "moved or changed" in question.reason


def test_a_file_that_the_second_reader_cannot_read_confirms_nothing(tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    assert [one.status for one in ask(tmp_path / "cut.pdf", 81.5)] == ["unconfirmed"]


def test_questions_beyond_the_limit_are_unconfirmed(pdf, monkeypatch):
    monkeypatch.setattr(questions, "MOST_READ_AGAIN", 1)
    assert [one.status for one in ask(pdf, 81.5, 81.5)] == ["confirmed", "unconfirmed"]


def test_crops_beyond_the_budget_are_left_out(pdf, monkeypatch):
    size = len(ask(pdf, 81.5)[0].crops[0][1])
    monkeypatch.setattr(questions, "CROP_BYTES", size)
    first, second = ask(pdf, 81.5, 81.5)
    assert (len(first.crops), len(second.crops), second.status) == (1, 0, "confirmed")


def test_a_limit_falls_on_every_venue_alike():
    ids = [f"{venue}{at}" for venue in "abc" for at in range(100)]
    findings = [
        Finding(finding_id=one, paper_id=one, kind="test", question="?", explanations=()) for one in ids
    ]
    first = Counter(finding.paper_id[0] for finding in questions._fair_order(findings)[:90])
    assert min(first[venue] for venue in "abc") > 20
