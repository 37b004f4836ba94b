from dataclasses import replace

import pytest

from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.findings import FindingKind, Question, QuestionStatus
from sigaudit.reports.blocks import Bullets, Grid, Paragraph, walk
from sigaudit.reports.sections import coverage, papers
from support.venues import held, paper


@pytest.fixture(scope="module")
def results():
    return audit_dataset(held(paper("a"), paper("b")))


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("/home/Jo Li/venue/c.tex is the same file as a.", "venue/c.tex is the same file as a."),
        (r"C:\Users\jo\venue\c.pdf is the same file as a.", r"venue\c.pdf is the same file as a."),
        ("/home/jo/venue/list.csv, line 2: 'x/c.tex' is lost.", "venue/list.csv, line 2: 'x/c.tex' is lost."),
        ("c of /home/jo/one is the same as a of /home/jo/two.", "c of jo/one is the same as a of jo/two."),
        ("https://example.org/a/b/c.pdf counts once.", "https://example.org/a/b/c.pdf counts once."),
    ],
)
def test_notes_on_files_are_shown_without_their_whole_path(results, note, shown):
    section = coverage.section(replace(results, notes=(note,)))
    assert [block.items for block in walk([section]) if isinstance(block, Bullets)] == [(shown,)]


@pytest.mark.parametrize("status", list(QuestionStatus))
def test_the_second_reader_is_named_only_for_what_it_confirmed(results, status):
    question = Question(
        finding_id="a:p1",
        paper_id="a",
        kind=FindingKind.IMPOSSIBLE_P,
        question="Is it?",
        explanations=(),
        status=status,
    )
    opening = papers.section(results, [question]).blocks[0]
    assert isinstance(opening, Paragraph)
    assert ("second PDF reader" in opening.text) == (status == QuestionStatus.CONFIRMED)


@pytest.mark.parametrize(
    ("interpreters", "unmeasured"),
    [
        ({"builtin": 2}, None),
        ({"tiny": 2}, "the language model tiny"),
        ({"answers": 1, "builtin": 1}, "the answers supplied"),
    ],
)
def test_the_built_in_models_error_rates_are_quoted_for_it_alone(results, interpreters, unmeasured):
    section = coverage.section(
        replace(results, coverage=replace(results.coverage, interpreters=interpreters))
    )
    text = " ".join(block.text for block in walk([section]) if isinstance(block, Paragraph))
    errors = [row[0] for block in walk([section]) if isinstance(block, Grid) for row in block.rows]
    pairs = [words for words in errors if words.startswith("Main comparisons")]
    assert bool(pairs) == ("builtin" in interpreters)
    assert all(("built-in model only" in words) == bool(unmeasured) for words in pairs)
    assert (f"not measured the error rates of {unmeasured}." in text) == bool(unmeasured)
    assert "p-values missed" in errors and "sigaudit review DIR --sample" in text
