import re

import pytest

from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.reports.blocks import Grid, walk
from sigaudit.reports.figures.style import house_style
from sigaudit.reports.sections import curves, gains, null_cdfs, wins
from support.gains import contest, dataset, on_curve, practice
from support.venues import column, held, paper


def test_nothing_to_analyse_is_one_paragraph():
    nothing = audit_dataset(dataset(practice("code_released")))
    (paragraph,) = gains.section(nothing).blocks
    assert "No table was found" in paragraph.text
    assert "3 papers on one test set" in null_cdfs.needs(nothing)


@pytest.mark.parametrize("module", [gains, null_cdfs])
def test_every_figure_draws(module):
    odd = contest("80.10", "80.00", paper="paper-odd", claim=(0, 0.001))
    result = audit_dataset(dataset(*on_curve(), *on_curve(dataset="Private set", paper="paper-own"), odd))
    with house_style():
        figures = [chart.draw() for chart in module.section(result).charts()]
    assert figures
    assert all(figure.axes[0].has_data() for figure in figures)


def test_one_papers_answers_are_counted_without_shares():
    parts = contest("90.0", "80.0"), contest("90.0", "80.0", n=None)
    blocks = walk(gains.section(audit_dataset(dataset(*parts))).blocks)
    answers, missing = (one for one in blocks if isinstance(one, Grid) and "Wins" in one.header)
    assert answers.header[2:] == ("Real", "Unclear", "Noise", "Unknown")
    assert answers.rows == (("All on test sets", "1", "1", "0", "0", "1"),)
    assert missing.rows == (("The size of the test set", "Not found in the paper", "1"),)


@pytest.mark.parametrize(
    ("papers", "words", "shares"), [(6, "3 are real and 3 noise", 0), (40, "50% real", 1)]
)
def test_shares_of_wins_are_given_only_where_they_say_something(papers, words, shares):
    venue = (paper(f"p{at}", scores=column(f"p{at}", [90 if at % 2 else 80.2, 80])) for at in range(papers))
    found = audit_dataset(held(*venue)).wins
    assert words in next(wins.finding(found)).text
    grids = [one for one in wins.detail(found) if isinstance(one, Grid)]
    assert sum(one.header == ("Wins", "Real", "Unclear", "Noise") for one in grids) == shares


def test_a_report_shows_no_other_word_for_an_answer(demo_audit):
    text = (demo_audit / "report.html").read_text("utf-8")
    assert "Noise: a gain of" in text
    assert not re.findall(r"(?i)likely (?:real|noise)|not assessable|depends on pairing|Supported ", text)


def test_too_few_claims_are_explained_once():
    _, paragraph = curves.section(audit_curves(dataset(contest("81.0", "80.0", claim=(0, 0.05))))).blocks
    assert "at least 5" in paragraph.text and "fewer than 5" not in paragraph.text
