from dataclasses import replace

import pytest

from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.findings import FindingKind, Question, QuestionStatus
from sigaudit.reports.blocks import Bullets, Paragraph, walk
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
