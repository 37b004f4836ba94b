"""What an author sees in `check`, and what they can settle."""

import json

import pytest

import sigaudit
from sigaudit.analysis.gains.table import judged_gains, main_gains
from sigaudit.analysis.passed_over import passed_over
from sigaudit.corpus.corrections.apply import CorrectedPaper
from sigaudit.corpus.corrections.edits import CORRECTED
from sigaudit.corpus.corrections.model import Correction, whole_points
from sigaudit.corpus.corrections.settled import Settled, settle
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.derived.paper import with_meaning, with_pairs
from sigaudit.corpus.derived.scores import Layer
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.interpretation.answers import parse_answer
from sigaudit.extract.paper import records_of
from sigaudit.extract.settings import ExtractSettings
from sigaudit.reports.sections.comparisons import compact_grid
from support.documents import document, table
from support.models import Said, source

MAIN = r"""\documentclass{article}\title{Lark: Spotting Birds in Photographs}\begin{document}\maketitle
We propose Lark, which is significantly better than earlier image classifiers.
\input{results}
\end{document}
"""
RESULTS = r"""\begin{table}\caption{Accuracy on two test sets.}\begin{tabular}{lccc}
Model & Dune & Marsh & Avg \\ \hline
Ash & 61.2 $\pm$ 0.4 & 70.4 & 65.8 \\
Birch & 63.9 $\pm$ 0.3 & 74.9 & 69.4 \\
Cedar & 58.4 $\pm$ 0.5 & 72.2 & 65.3 \\
Elm & 60.7 $\pm$ 0.2 & 71.5 & 66.1 \\
Lark (ours) & 66.4 $\pm$ 0.2 & 78.0 & AVERAGE \\
\end{tabular}\end{table}
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    def write(average):
        (tmp_path / "paper").mkdir(exist_ok=True)
        (tmp_path / "paper/main.tex").write_text(MAIN)
        (tmp_path / "paper/results.tex").write_text(RESULTS.replace("AVERAGE", average))
        return "paper/main.tex"

    monkeypatch.chdir(tmp_path)
    return write


def test_a_slip_comes_first_with_its_file_and_line_and_fails_strict(cli, project):
    done = cli("check", project("77.2"), "--strict", "--ours", "lark", "--n", "Marsh=2,000", "--runs", 5)
    words = " ".join(done.stdout.split())
    order = [
        "paper/results.tex:7:39: wrong_arithmetic",
        "prints 77.2",
        "is 72.2",
        "called significant",
        "66.4±0.2",
        "Checklist",
    ]
    assert [words.index(one) for one in order] == sorted(words.index(one) for one in order)
    assert done.returncode == 1


def test_the_word_significant_passes_strict_and_no_language_is_asked_of_a_vision_paper(cli, project):
    done = cli("check", project("72.2"), "--strict", "--json")
    checked = json.loads(done.stdout)
    assert [(one["kind"], one["locator"].rpartition(":")[0]) for one in checked["questions"]] == [
        ("significant_without_test", "paper/main.tex:2")
    ]
    assert {one["practice"]: one["status"] for one in checked["checklist"]}["language"] == "not_applicable"
    assert done.returncode == 0


def test_a_size_that_is_no_number_is_a_wrong_call(cli, project):
    done = cli("check", project("72.2"), "--n", "Dune=many")
    assert (done.returncode, "--n SST-2=1821" in " ".join(done.stderr.split())) == (2, True)


def test_an_audit_gives_each_kind_its_rate(project, tmp_path):
    (tmp_path / "other.txt").write_text("A Study of Nests\n\nWe counted the nests in each wood, twice.\n")
    audit = sigaudit.audit([project("77.2"), "other.txt"], tmp_path / "out", jobs=1)
    rates = audit.as_json()["slips"]["rates"]
    assert (
        rates["wrong_arithmetic"]["count"],
        rates["wrong_arithmetic"]["eligible"],
        rates["bold_not_best"]["count"],
    ) == (1, 2, 0)
    assert "» 77.2 «" in (tmp_path / "out/report.html").read_text("utf-8")


ROWS = [
    ["Model", "Dune", "Marsh", "Avg"],
    ["Ash", "61.2", "70.4", "65.8"],
    ["Larkspur", "63.9", "74.9", "69.4"],
    ["Cedar", "58.4", "72.2", "65.3"],
    ["Elm", "60.7", "71.5", "66.1"],
    ["Lark-XL", "66.4", "78.0", "77.2"],
]


def interpreted(design="evaluation", systems="rows", confidence=None, higher=True, **roles):
    """The table above, as an interpreter may have taken it."""
    paper = records_of(document(table("Table 1: Accuracy.", *ROWS)), "p", ExtractSettings())
    names = {1: "Dune", 2: "Marsh"} if systems == "rows" else dict.fromkeys(range(5))
    measures = [{"at": [at], "dataset": name} for at, name in names.items()]
    group = {"systems": systems, "measures": measures, **(roles or {"rivals": [0, 1, 2, 3, 4]})}
    said = {
        "design": design,
        "metric": "Accuracy" if higher else "Q",
        "confidence": confidence,
        "groups": [group],
    }
    answer, faults = parse_answer(json.dumps({"tables": {"t1": said}}))
    assert not faults
    return with_pairs(with_meaning(paper, paper.scores, [Layer(answer, CORRECTED)]))


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ({}, "None of the systems"),
        ({"design": "contest", "confidence": 0.2, "own": [1], "rivals": [0, 2, 3, 4]}, "unclear which"),
        ({"systems": "columns", "rivals": [1, 2]}, "None of the systems"),
    ],
)
def test_ours_settles_a_table_that_was_passed_over(guess, reason):
    paper = interpreted(**guess)
    assert reason in passed_over(paper)[0].reason
    settled = settle(paper, Settled(["lark"], {}, None))
    assert [(one.system, one.baseline, one.gain) for one in settled.comparisons if one.primary][:2] == [
        ("Lark-XL", "Larkspur", pytest.approx(2.5)),
        ("Lark-XL", "Larkspur", pytest.approx(3.1)),
    ]
    assert passed_over(settled) == ()


def test_a_table_with_no_direction_says_so():
    (table,) = passed_over(interpreted("contest", higher=False, own=[4], rivals=[0, 1, 2, 3]))
    assert "higher or lower" in table.reason


def test_a_comparison_with_no_direction_is_listed_without_a_gain():
    dataset = Dataset.from_extractions([interpreted("contest", higher=False, own=[4], rivals=[0])])
    grid = compact_grid(judged_gains(main_gains(dataset), ["p"])["p"])
    assert grid.rows[0][2:] == ("Lark-XL 66.4", "Ash 61.2", "–", "Unknown")


def test_sizes_go_to_their_data_sets_and_runs_to_all():
    settled = settle(interpreted(), Settled(["Lark"], {"marsh": 900}, 5))
    assert [(one.dataset, one.n, one.runs) for one in settled.comparisons[:2]] == [
        ("Dune", None, 5),
        ("Marsh", 900, 5),
    ]


@pytest.mark.parametrize(
    ("ours", "sizes", "cure"),
    [
        (["Wren"], {}, "Lark-XL"),
        (["Lark"], {"": 500}, "NAME=500"),
        ([], {"Reef": 500}, "Dune, Marsh"),
        ([], {"Dune": 0}, "from 1 up"),
        (["("], {}, "needs a name"),
    ],
)
def test_what_cannot_be_settled_is_refused(ours, sizes, cure):
    with pytest.raises(InputError, match=cure):
        settle(interpreted(), Settled(ours, sizes, None))


@pytest.mark.parametrize(("value", "slips"), [(66.4, 0), (61.2, 1)])
def test_rejecting_a_number_removes_the_slip_that_rests_on_it(value, slips):
    paper = interpreted()
    score = next(one for one in paper.scores if one.value == value)
    rejection = Correction(
        sha256="ab" * 32, page=1, box=whole_points(score.box), record="score", action="reject"
    )
    assert len(CorrectedPaper(paper, [rejection]).extraction().slips) == slips


def test_a_paper_that_proposes_no_system_gets_its_rankings(models, cli, tmp_path):
    (paper := tmp_path / "survey.tex").write_text(source("Survey"))
    measures = [{"at": [1], "metric": "Error", "higher": False}]
    ranked = {"design": "evaluation", "groups": [{"rivals": [0, 1, 2], "measures": measures}]}
    models.script(Said({"tables": {"t1": ranked}, "headline": None}))
    checked = sigaudit.check_paper(paper, **models.options())
    assert [(one.system_value, one.baseline_value) for one in checked.rankings] == [(84.0, 88.2)]
    assert checked.passed_over == ()
    shown = " ".join(cli("check", paper, *models.flags()).stdout.split())
    assert "Leader Runner-up Lead" in shown and "↓" in shown
