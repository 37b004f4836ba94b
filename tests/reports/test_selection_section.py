import numpy as np
import pandas as pd
import pytest

from sigaudit import analyse_pvalues
from sigaudit.analysis.selection.gain_patterns import find_gain_patterns
from sigaudit.analysis.selection.histograms import bound_counts
from sigaudit.reports.blocks import Paragraph
from sigaudit.reports.figures.style import house_style
from sigaudit.reports.sections import gain_patterns
from sigaudit.reports.sections.selection import headline, section
from support.reporting import Habits, as_text, simulate_pvalues, simulate_tables


def result_of(papers, **habits):
    return analyse_pvalues(as_text(simulate_pvalues(papers, Habits(**habits), np.random.default_rng(0))))


def charts_of(result, **options):
    return {chart.name: chart for chart in section(result, **options).charts()}


def test_evidence_comes_with_an_interval_and_other_explanations():
    result = result_of(300, withheld=0.9)
    assert "Evidence of selective reporting" in headline(result).text and "95% limit" in headline(result).text
    leads = [block.lead for block in section(result).blocks if isinstance(block, Paragraph)]
    assert leads[0] == "Evidence of selective reporting." and "What else could explain it." in leads


def test_a_weak_test_that_finds_nothing_gives_its_power():
    result = result_of(60)
    assert "could be missed" in headline(result).text
    assert "would be detected only about" in repr(section(result))


def test_too_little_data_shrinks_to_a_few_lines():
    blocks = section(result_of(2)).blocks
    assert len(blocks) <= 3 and not charts_of(result_of(2))
    assert "takes 20 exact" in blocks[0].text


def test_a_report_without_a_verdict_has_no_close_up():
    result = analyse_pvalues(pd.DataFrame({"paper_id": "a", "p": np.linspace(0.01, 0.5, 50).round(3)}))
    assert list(charts_of(result)) == ["pvalues-range"]
    assert "pvalues-threshold" in charts_of(result, full=True)


def test_bounds_make_no_spike_and_each_exact_value_counts_once():
    rows = pd.DataFrame({"paper_id": "a", "p": ["<.05"] * 40 + ["n.s.", "0.05", "0.000", "1", ".31"]})
    charts = charts_of(analyse_pvalues(rows), full=True)
    whole, zoom = charts["pvalues-range"].data, charts["pvalues-threshold"].data
    assert whole.dropna(subset="bound").set_index("bound")["count"].to_dict() == {"p < .05": 40, "n.s.": 1}
    assert whole.dropna(subset="from")["count"].sum() == pytest.approx(4)
    assert zoom.loc[zoom["count"] > 0, ["from", "to", "count"]].to_numpy().tolist() == [[0.045, 0.055, 1]]


def test_only_the_command_names_papers():
    result = result_of(12)
    largest = result.groups[0].values["paper"].mode()[0]
    for options, named in (({"full": True}, True), ({}, False)):
        assert (largest in set(charts_of(result, **options)["pvalues-range"].data["paper"])) == named


def test_every_figure_draws():
    with house_style():
        panels = {name: len(chart.draw().axes) for name, chart in charts_of(result_of(40)).items()}
    assert panels == {"pvalues-range": 2, "pvalues-threshold": 2}


@pytest.mark.parametrize(("withheld", "finding"), [(1, "Evidence"), (0, "No evidence")])
def test_the_summary_and_the_section_agree_on_missing_losses(withheld, finding):
    gains, entries = simulate_tables(200, np.random.default_rng(0), losses_withheld=withheld)
    papers = gains[["paper_id"]].drop_duplicates().assign(uses_test=False)
    patterns = find_gain_patterns(gains, entries, papers, 0)
    line, (opening, chart, *_) = gain_patterns.headline(patterns), gain_patterns.section(patterns).blocks
    assert line.text.startswith(f"{finding} that") and opening.lead == f"{finding} of missing losses."
    assert "“Narrow” means under" in repr(gain_patterns.section(patterns).blocks[-1])
    counts = patterns.narrow_wins.counts
    assert f"{counts['narrow_wins']} narrow wins and {counts['narrow_losses']} narrow loss" in line.text
    with house_style():
        assert chart.draw().axes[0].has_data()


def test_rows_without_papers_are_not_called_papers():
    opening = section(analyse_pvalues(pd.DataFrame({"p": [0.01, 0.2]}))).blocks[0].text
    assert "no paper_id column" in opening and "2 papers give" not in opening


def test_bounds_alone_are_labelled_plainly():
    chart = charts_of(analyse_pvalues(pd.DataFrame({"p": ["<.00001", "<.05"]})), full=True)["pvalues-range"]
    assert chart.data["bound"].tolist() == ["p < .00001", "p < .05"]
    assert [text.get_text() for text in chart.draw().axes[0].texts] == ["No exact p-values"]


def test_one_paper_projects_nothing_and_a_printed_zero_is_no_bound_of_zero():
    result = analyse_pvalues(pd.DataFrame({"paper_id": "a", "p": ["0.03", "<0.000"]}))
    assert "takes about" not in repr(section(result))
    assert bound_counts(result.groups[0].values)["bound"].tolist() == ["p ≈ 0"]
