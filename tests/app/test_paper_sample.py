"""`interpret --sample`, and the shares that it corrects."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import sigaudit
from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.corrected import CheckedPapers
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.corrections.paper_sample import draw_papers, read_paper_sample
from sigaudit.reports.blocks import Paragraph
from sigaudit.reports.numbers import says_something
from sigaudit.reports.sections import summary
from sigaudit.run.checking import checked_papers
from support.models import source
from support.venues import column, held, paper

SAMPLE = Path("audit/paper-sample.csv")


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    (folder / "papers").mkdir()
    for at in range(9):
        (folder / f"papers/p{at}.tex").write_text(source(f"p{at}", int(at > 1), f"It is number {at}."))
    sigaudit.extract_papers(folder / "papers", folder / "audit", jobs=1)
    return folder


@pytest.fixture
def audit(extracted, tmp_path, monkeypatch):
    shutil.copytree(extracted, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sigaudit.analysis.corrected.FEWEST_CHECKED", 5)
    return sigaudit.load("audit")


def summary_of(results):
    return " ".join(one.text for one in summary.section(results).blocks if isinstance(one, Paragraph))


def test_a_model_is_asked_about_the_sample_alone_and_its_answers_are_set_against_the_built_in_reading(
    audit, models, cli
):
    before = audit.comparisons
    assert cli("interpret", "audit", "--sample", 6, *models.flags(), "--jobs", 1).returncode == 0
    drawn, papers = set(pd.read_csv(SAMPLE)["paper_id"]), sigaudit.load("audit").papers
    answered = set(papers.loc[papers["interpreter"] == "tiny", "paper_id"])
    assert len(drawn) == 6 and answered == drawn - {"p0", "p1"} and len(models.asked) == len(answered)

    sample = checked_papers(sigaudit.load("audit"), 1)
    assert set(sample.checked_by) == drawn
    expected = before[before["paper_id"].isin(answered)].sort_values("comparison_id", ignore_index=True)
    assert sample.as_read.comparisons.sort_values("comparison_id", ignore_index=True).equals(expected)

    shutil.rmtree("audit/documents")
    text = sigaudit.report("audit", formats="md").files[0].read_text("utf-8")
    assert "documents folder is not whole" in text
    assert json.loads(Path("audit/results.json").read_bytes())["corrected"]["checked"] == 6


def test_a_person_checks_by_marking_the_file_and_too_few_marks_correct_nothing(audit, cli):
    assert cli("interpret", "audit", "--sample", 6).stdout.strip().endswith("paper-sample.csv")
    assert "Of its 6 papers" in summary_of(audit_dataset(audit, checked=checked_papers(audit, 1)))
    SAMPLE.write_text(SAMPLE.read_text("utf-8-sig").replace(",no,", ",YES,").replace(",", ";"), "utf-8")
    assert audit_dataset(audit, checked=checked_papers(audit, 1)).corrected.shares["several_runs"].value == 0
    sigaudit.interpret("audit", sample=8)
    sample = checked_papers(audit, 1)
    assert len(sample.drawn) == 8 and list(sample.checked_by.values()).count("person") == 6


def test_prompts_are_written_for_the_sample_alone(audit):
    written = sigaudit.interpret("audit", prompts="prompts", sample=5).prompts
    assert {path.stem for path in written} == set(pd.read_csv(SAMPLE)["paper_id"]) - {"p0", "p1"}


def test_the_sample_stays_random_when_papers_are_added(tmp_path):
    papers = [paper(f"p{at}").paper for at in range(200)]
    first = draw_papers(tmp_path, papers[:100], 40)
    assert len(read_paper_sample(tmp_path, papers[:100])) == 40 > len(read_paper_sample(tmp_path, papers))
    again = draw_papers(tmp_path, papers, 40)
    assert list(read_paper_sample(tmp_path, papers))[:40] == [one.paper_id for one in again]
    assert {one.paper_id for one in first} <= set(pd.read_csv(tmp_path / "paper-sample.csv")["paper_id"])


def test_a_larger_draw_keeps_the_users_own_columns(tmp_path):
    papers, file = [paper(f"p{at}").paper for at in range(5)], tmp_path / "paper-sample.csv"
    (first,) = draw_papers(tmp_path, papers, 1)
    file.write_text(f"Checked;Paper ID;my note\nyes;{first.paper_id};see table 2\n")
    draw_papers(tmp_path, papers, 3)
    assert list(read_paper_sample(tmp_path, papers).values()) == [True, False, False]
    assert pd.read_csv(file)["my note"].dropna().tolist() == ["see table 2"]


def venue(numbers, *, misses_noise):
    """Every second paper's gain is real, and the others' is noise."""
    scores = {at: column(f"p{at}", [90 if at % 2 else 80.2, 80]) for at in numbers}
    return [paper(f"p{at}", scores=() if misses_noise and not at % 2 else one) for at, one in scores.items()]


def test_papers_that_were_passed_over_correct_the_summarys_share():
    read = venue(range(200), misses_noise=True)
    now = held(*venue(range(50), misses_noise=False), *read[50:])
    ids = tuple(f"p{at}" for at in range(50))
    results = audit_dataset(now, checked=CheckedPapers(ids, dict.fromkeys(ids, "tiny"), held(*read[:50])))
    assert results.wins.all_gains.shares["real"].low > 0.65
    assert results.corrected.shares["wins_real"].value == pytest.approx(0.5)
    text = summary_of(results)
    assert "Corrected for misreading, in the average paper, 50% (" in text and "language model tiny" in text

    uncorrected = replace(results, corrected=None)
    assert "of the comparisons that it made were wrong" in summary_of(uncorrected)
    by_model = replace(uncorrected, coverage=replace(results.coverage, interpreters={"tiny": 200}))
    assert "has not been measured" in summary_of(by_model)


def test_settled_headlines_correct_only_the_shares_of_headlines():
    scores = {at: column(f"p{at}", [90 if at % 2 else 80.2, 80], prominence=1.0) for at in range(200)}
    papers = [paper(f"p{at}", scores=one) for at, one in scores.items()]
    ids = tuple(f"p{at}" for at in range(50))
    whole = dict.fromkeys(ids[:10], "tiny")
    found = audit_dataset(
        held(*papers), checked=CheckedPapers(ids, whole, held(*papers[:50]), frozenset(ids))
    )
    assert set(found.corrected.shares) == {"headline_real", "headline_unclear", "headline_noise"}
    assert (found.corrected.checked, found.corrected.headlines) == (10, 50)
    assert "the check of the headlines of 50 random papers" in summary_of(found)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.38, 0.55, True), (0.73, 2.26, True), (-0.61, 5.44, False), (0.12, 0.77, False), (0.3, None, False)],
)
def test_an_interval_that_says_nothing(low, high, expected):
    assert says_something(Estimate(0.45, low, high)) == expected


def test_the_summary_prints_no_such_share():
    text = summary_of(audit_dataset(held(*venue(range(6), misses_noise=False))))
    assert "too few to say how many wins are real" in text and "50%" not in text


def test_sizes_that_the_built_in_model_misses_are_no_ground_for_advice():
    def advice(interpreter):
        practices = "test", "several_runs", "spread"
        papers = (
            paper(
                f"p{at}",
                *practices,
                scores=column(f"p{at}", [90, 80], n=None, n_source=None),
                interpreter=interpreter,
            )
            for at in range(40)
        )
        return [one.change for one in audit_dataset(held(*papers)).recommendations]

    assert "state_test_size" in advice("tiny") and "state_test_size" not in advice("builtin")
