"""What a figure's bars and points stand for, and cells that have nothing to show."""

from dataclasses import replace

import pandas as pd

import sigaudit
from sigaudit.reports.figures import domains, gains
from sigaudit.reports.figures.style import linked_places
from support.domain_tables import pair, study
from support.venues import column, paper, stored


def test_gains_beyond_the_histogram_have_bars_of_their_own():
    rows = pd.DataFrame({"points": [-30, 9.8, 25, 40], "comparison_id": list("abcd")})
    figure = gains.draw_sizes(gains.size_bins(rows["points"]), rows)
    assert {group.label: set(group.ids) for _, group in linked_places(figure)} == {
        "A gain of at most -10 points": {"a"},
        "A gain of 9.5 to 10 points": {"b"},
        "A gain of over 10 points": {"c", "d"},
    }


def test_a_domain_point_marks_its_cells_in_and_out_of_domain():
    result = study([pair("p", "A", "proposed", 90, 80), pair("p", "B", "baseline", 85, 70)])
    ((_, group),) = linked_places(domains.draw_gains({"Accuracy": result.gains}))
    assert group.ids == ("p:t1:A:in~t1:A:out~t1:B:in~t1:B:out",)


def test_a_comparison_with_no_direction_is_listed_without_a_gain(tmp_path):
    scores = [replace(one, higher_is_better=None) for one in column("a", [8.5, 7.5], metric="Glorp")]
    report = sigaudit.report(stored(tmp_path, [paper("a", scores=scores)]), formats="md").files[0]
    assert "8.5 v 7.5" in report.read_text("utf-8")
