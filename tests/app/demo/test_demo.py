import json

import pypdfium2 as pdfium
import pytest

from sigaudit.corpus.errors import InputError
from sigaudit.demo.typeset import SOURCES, typeset_demo


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_source_is_typeset_to_the_same_bytes_each_time(demo_papers, tmp_path):
    typeset_demo(tmp_path)
    assert contents(typeset_demo(tmp_path)) == contents(demo_papers)
    assert {path.stem for path in demo_papers.glob("*.pdf")} == {path.stem for path in SOURCES.glob("*.typ")}


def test_every_page_says_that_it_is_invented(demo_papers):
    for path in demo_papers.glob("*.pdf"):
        with pdfium.PdfDocument(path) as document:
            assert all("nothing in it is real" in page.get_textpage().get_text_range() for page in document)


@pytest.mark.parametrize("name", ["papers/metadata.csv", "papers/anchor.pdf", "dataset/papers.parquet"])
def test_the_users_own_papers_and_audit_are_left_alone(tmp_path, name):
    mine = tmp_path / name
    mine.parent.mkdir()
    mine.write_text("mine")
    with pytest.raises(InputError, match="--out"):
        typeset_demo(tmp_path)
    assert contents(mine.parent) == {mine.name: b"mine"}


def test_the_command_ends_by_printing_the_path_of_the_report(demo_audit):
    printed = (demo_audit.parent / "printed.txt").read_text(encoding="utf-8")
    report = demo_audit.parent / printed.splitlines()[-1]
    assert report == demo_audit / "report.html"
    assert "Invented Workshop" in report.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def results(demo_audit):
    return json.loads((demo_audit / "results.json").read_bytes())


def test_every_analysis_has_something_to_show(results):
    assert all(results["gains"]["counts"].values())
    assert {"Harbour", "Lantern"} <= {curve["dataset"] for curve in results["curves"]["curves"]}
    assert results["selection"]["groups"][0]["verdict"] == "evidence"
    assert results["domains"]["fits"]
    assert results["domains"]["flips"]["count"] == 3
    assert (results["trends"]["first_year"], results["trends"]["last_year"]) == (2021, 2024)


def test_the_questions_are_about_the_planted_slips_and_nothing_else(results):
    assert {(question["paper_id"], question["kind"]) for question in results["questions"]} == {
        ("compass", "gain_too_small"),
        ("compass", "significant_without_test"),
        ("dovetail", "p_mismatch"),
        ("dovetail", "nonsignificance_as_equivalence"),
        ("inlet", "significant_without_test"),
        ("loom", "p_as_probability"),
        ("osprey", "impossible_accuracy"),
        ("plover", "p_below_floor"),
        ("sorrel", "significant_without_test"),
    }
