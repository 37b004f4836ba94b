import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import sigaudit
from sigaudit.reports.blocks import Chart, Paragraph, walk
from sigaudit.reports.figures.style import house_style
from sigaudit.reports.sections.domains import headline, needs, section
from sigaudit.reports.sections.domains.gains import _kind_title
from support.domain_tables import simulated_scores, study


@pytest.fixture(scope="module")
def result():
    scores = simulated_scores(np.random.default_rng(1), papers=8, retained=0.3, gain=4, n=50_000, baselines=3)
    return sigaudit.analyse_domains(scores, systems=("Net0", "Net1"))


def everything_shown(part):
    shown = [repr(block) for block in part.blocks if not isinstance(block, Chart)]
    for chart in part.charts():
        with house_style():
            labels = [text.get_text() for text in chart.draw().findobj(Text)]
        shown += [chart.caption, chart.alt, chart.data.to_csv(), *labels]
    return " ".join(shown)


def test_a_full_section_has_its_three_figures(result):
    part = section(result)
    assert [chart.name for chart in part.charts()] == ["domains-gains", "domains-scores", "domains-forest"]
    assert all(name in everything_shown(part) for name in ("paper-3", "Net0", "news"))
    assert f"gains keep {result.metrics[0].retention.adjusted.value:.0%} (95%" in headline(result).text


def test_the_headline_links_the_count_of_the_papers_that_it_opens(result):
    kind = result.metrics[0]
    fewer = replace(kind, retention=replace(kind.retention, adjusted_papers=5))
    line = headline(replace(result, metrics=(fewer,)))
    assert "5 of the 8 papers" in line.text and line.links[0].text == "8 papers"


def test_too_little_data_gives_a_line():
    nothing = study([])
    (line,) = section(nothing).blocks
    assert "3 papers" in line.text
    assert "both in and out of domain" in needs(nothing)


def test_a_share_that_one_paper_carries_is_withheld_in_a_report_and_flagged_by_the_command(result):
    gains = result.gains["in_gain"].mask(result.gains["paper_id"] == "paper-3", 280)
    carried = replace(result, differences=(), gains=result.gains.assign(in_gain=gains))
    assert headline(carried).aside and "gains keep" not in section(carried).blocks[0].text
    opening = section(carried, at_length=True).blocks[0].text
    assert "gains keep" in opening and "One of them gives" in opening


def test_differences_get_a_histogram_and_no_claim_of_likeness():
    scores = simulated_scores(np.random.default_rng(1), papers=6, gain=1e-6).drop(
        columns=["paper_id", "domain"]
    )
    part = section(sigaudit.analyse_domains(scores))
    assert [chart.name for chart in part.charts()] == ["domains-differences"]
    assert "does not show them to be alike" in everything_shown(part)
    assert "Lead of Net" in everything_shown(part)


def test_ties_out_of_domain_are_accounted_for():
    scores = {"in": [50, 52, 55, 60, 70, 80], "out": [0, 0, 0, 20, 30, 25]}
    rows = [(f"S{i}", side, side, "chrF", v) for side in scores for i, v in enumerate(scores[side])]
    table = pd.DataFrame(rows, columns=["system", "dataset", "domain", "metric", "score"])
    shown = everything_shown(section(sigaudit.analyse_domains(table), at_length=True))
    assert "A tie out of domain (3 here)" in shown


def test_a_title_keeps_a_metrics_own_capitals():
    assert [_kind_title(kind) for kind in ("chrF", "unnamed metrics")] == ["chrF", "Unnamed metrics"]


def test_one_papers_changes_of_sign_get_no_interval():
    scores = simulated_scores(np.random.default_rng(1), papers=1, retained=1, gain=4, n=50_000, baselines=12)
    result = sigaudit.analyse_domains(scores)
    assert result.flips.share.low is not None
    shown = everything_shown(section(result))
    assert "sign out of domain." in shown and "Sign kept" not in shown


def test_no_sentence_is_said_twice():
    scores = simulated_scores(np.random.default_rng(1), papers=8, retained=0.3, gain=4, n=50_000, baselines=3)
    scores = pd.concat([scores, scores.assign(metric="BLEU"), scores.assign(metric="F1")])
    said = [
        one for one in walk(section(sigaudit.analyse_domains(scores)).blocks) if isinstance(one, Paragraph)
    ]
    sentences = [
        sentence for one in said for sentence in one.text.split(". ") if not re.search(r"\d", sentence)
    ]
    assert len(sentences) == len(set(sentences)) > 2
