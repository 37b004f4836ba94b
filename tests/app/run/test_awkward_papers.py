"""Whole runs of the real extractor on files that have stalled or misled other tools."""

import shutil
import socket
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import sigaudit
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.extract.paper import extract_paper
from sigaudit.extract.settings import ExtractSettings
from support.records import assert_same_tables

SENTENCE = "Our parser beats the baseline under a paired bootstrap test (p = 0.03)."


def typeset(path, *, pages=1, lines=1, draw=None, **options):
    canvas = Canvas(str(path), **options)
    for _ in range(pages):
        for line in range(lines):
            canvas.drawString(72, 760 - 14 * line, SENTENCE)
        if draw:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


@pytest.mark.parametrize("reader", ["pdfium", "pdfplumber"])
def test_each_bad_paper_gets_a_status_and_one_line(tmp_path, cli, reader):
    good = typeset(tmp_path / "good.pdf")
    typeset(tmp_path / "locked.pdf", encrypt="secret")
    typeset(tmp_path / "long.pdf", pages=4)
    typeset(tmp_path / "blank.pdf", lines=0)
    Image.new("L", (60, 80), 200).save(tmp_path / "scan.pdf")
    (tmp_path / "cut.pdf").write_bytes(good.read_bytes()[:700])
    (tmp_path / "nothing.pdf").touch()
    (tmp_path / "sign-in.pdf").write_text("<!DOCTYPE html><title>Sign in</title>")
    run = cli(
        "extract", tmp_path, "--out", tmp_path / "out", "--reader", reader, "--max-pages", 3, "--jobs", 1
    )
    papers = sigaudit.load(tmp_path / "out").papers.set_index("paper_id")
    assert papers.status.to_dict() == {
        **{"good": "ok", "locked": "encrypted", "long": "too_large", "blank": "empty", "nothing": "empty"},
        **{"scan": "no_text_layer", "cut": "damaged", "sign-in": "not_pdf"},
    }
    assert papers.uses_test.dropna().to_dict() == {"good": True}
    assert (run.returncode, len(run.stderr.splitlines())) == (0, 7 + 1)


def test_a_plot_of_200_000_strokes_does_not_stall_the_others(tmp_path):
    def plot(canvas):
        canvas.addLiteral(
            "\n".join(f"{72 + n % 400} {99 + n // 400} m {74 + n % 400} 300 l S" for n in range(200_000))
        )

    for name, draw in (("a", None), ("b", plot), ("c", None)):
        typeset(tmp_path / f"{name}.pdf", draw=draw, initialFontSize=10 + (name == "c"))
    dataset = sigaudit.extract_papers(tmp_path, tmp_path / "out", jobs=1, timeout=3)
    assert dataset.papers.status.tolist() in (["ok", "ok", "ok"], ["ok", "timeout", "ok"])
    assert {"a", "c"} <= set(dataset.pvalues.query("value == 0.03").paper_id)


@pytest.mark.parametrize("reader", ["pdfium", "pdfplumber"])
def test_dense_pages_do_not_pile_up_in_memory(tmp_path, reader):
    """pdfplumber on its own keeps some megabytes for each such page."""
    settings = ExtractSettings(reader=reader)
    extract_paper(typeset(tmp_path / "warm-up.pdf"), "p", settings)
    path = typeset(tmp_path / "dense.pdf", pages=20, lines=12)
    tracemalloc.start()
    try:
        assert extract_paper(path, "p", settings).paper.pages == 20
        assert tracemalloc.get_traced_memory()[1] < 10e6
    finally:
        tracemalloc.stop()


def test_one_command_gives_a_report_with_no_network(tmp_path, cli, monkeypatch):
    def refuse(*_):
        raise AssertionError("a local audit reached for the network")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setenv("PATH", "")
    assert cli("audit", typeset(tmp_path / "a.pdf"), "--out", tmp_path / "out").returncode == 0
    assert "bootstrap" in (tmp_path / "out/report.html").read_text()


def test_a_run_stores_what_the_extractor_finds(tmp_path, demo_papers):
    paths = [Path(shutil.copy(path, tmp_path)) for path in sorted(demo_papers.glob("*.pdf"))[:4]]
    stored = sigaudit.extract_papers(paths, tmp_path / "out", jobs=2)
    direct = [extract_paper(path, path.stem, ExtractSettings()) for path in paths]
    for one, kept in zip(direct, stored.extractions(stored.papers.paper_id), strict=True):
        assert (
            one.scores == kept.scores and one.pvalues == kept.pvalues and one.paper.title == kept.paper.title
        )
    assert_same_tables(stored, Dataset.from_extractions(stored.extractions(stored.papers.paper_id)))


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks pin processes to cores")
def test_mutated_papers_end_without_a_hang_or_a_traceback(demo_papers):
    script = Path(__file__).parents[3] / "benchmarks/fuzz.py"
    run = subprocess.run(
        [sys.executable, script, "--copies", "60", "--papers", demo_papers], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert {"ok", "damaged"} <= set(run.stdout.split())
