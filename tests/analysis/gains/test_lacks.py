from sigaudit.analysis.gains.table import main_gains
from sigaudit.analysis.gains.wins import audit_wins
from sigaudit.reports.sections.wins import detail
from support.venues import column, held, paper


def test_a_paper_that_states_a_size_is_not_said_to_lack_one():
    dataset = held(
        paper("silent", scores=column("silent", [80, 70], n=None, n_source=None)),
        paper("stated", "test_size", scores=column("stated", [80, 70], n=None, n_source=None)),
    )
    assert main_gains(dataset).set_index("paper_id")["lacked_by"].to_dict() == {
        "silent": "paper",
        "stated": "tool",
    }


def test_the_reports_table_counts_them_apart():
    dataset = held(
        paper("silent", scores=column("silent", [80, 70], n=None, n_source=None)),
        paper("stated", "test_size", scores=column("stated", [80, 70], n=None, n_source=None)),
    )
    shown = repr(list(detail(audit_wins(main_gains(dataset)))))
    assert "Not found in the paper" in shown and "missed by it" in shown


def test_a_comparison_of_unknown_direction_is_no_win():
    wins = audit_wins(main_gains(held(paper("a", scores=column("a", [80, 70], higher_is_better=None)))))
    assert (wins.basis.dropped["no known direction"], wins.all_gains.counts["unknown"]) == (1, 0)
