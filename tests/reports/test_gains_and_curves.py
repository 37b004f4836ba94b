from dataclasses import replace

import pytest

from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.verdicts import explain_verdict
from sigaudit.reports.blocks import Grid, walk
from sigaudit.reports.figures.style import house_style
from sigaudit.reports.sections import curves, gains, null_cdfs
from support.gains import contest, dataset, on_curve, practice


def test_nothing_to_analyse_is_one_paragraph():
    nothing = audit_dataset(dataset(practice("code_released")))
    (paragraph,) = gains.section(nothing).blocks
    assert "No table was found" in paragraph.text
    assert null_cdfs.section(nothing) is None


@pytest.mark.parametrize("module", [gains, null_cdfs])
def test_every_figure_draws(module):
    odd = contest("80.10", "80.00", paper="paper-odd", claim=(0, 0.001))
    result = audit_dataset(dataset(*on_curve(), *on_curve(dataset="Private set", paper="paper-own"), odd))
    with house_style():
        figures = [chart.draw() for chart in module.section(result).charts()]
    assert figures
    assert all(figure.axes[0].has_data() for figure in figures)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (contest("90.0", "80.0"), "Supported under any pairing of 1,000 items: p < .001."),
        (contest("82.0", "80.0"), "on at least 90.6% of 1,000 items."),
        (contest("80.5", "80.0"), "p is at least .062 under any pairing."),
        (contest("80.5", "80.0", n=None), "Not assessable: the test set's size was not found."),
        (contest("80.5", "80.0", spreads=(0.5, 0.4), runs=5), "correlate at about 0.62"),
    ],
)
def test_verdicts_in_words(part, words):
    (row,) = audit_gains(dataset(part)).verdicts.itertuples()
    assert words in explain_verdict(row)


def test_a_method_without_wording_is_an_error():
    audit = audit_dataset(dataset(contest("90.0", "80.0")))
    unknown = replace(audit.gains, verdicts=audit.gains.verdicts.assign(method="guesswork"))
    with pytest.raises(KeyError):
        explain_verdict(next(unknown.verdicts.itertuples()))
    with pytest.raises(KeyError):
        list(gains.methods(replace(audit, gains=unknown)))


def test_one_papers_verdicts_are_counted_without_shares():
    blocks = walk(gains.section(audit_dataset(dataset(contest("90.0", "80.0")))).blocks)
    (verdicts,) = (block for block in blocks if isinstance(block, Grid) and block.header[0] == "Noise")
    assert verdicts.rows == (("Items", "1", "1", "0", "0"),)


def test_too_few_claims_are_explained_once():
    _, paragraph = curves.section(audit_curves(dataset(contest("81.0", "80.0", claim=(0, 0.05))))).blocks
    assert "at least 5" in paragraph.text and "fewer than 5" not in paragraph.text
