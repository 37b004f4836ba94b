import numpy as np
import pandas as pd
import pytest
from pytest import approx

from sigaudit import analyse_pvalues, extract_papers
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.records.papers import Extraction, Paper
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs.curves import read_claims
from sigaudit.inputs.pvalues import read_reported


def group_of(tmp_path, text, **options):
    path = tmp_path / "results.csv"
    path.write_text(text, encoding="utf-8")
    return analyse_pvalues(path, **options).groups[0]


@pytest.mark.parametrize(
    "text",
    [
        "p\n0.0278\n",
        "0.0278\n",
        "Paper ID;P-value\nA;p = 0,0278\n",
        "z\n-2.20\n",
        "estimate,se\n-0.550,0.250\n",
        "estimate,se\n-0.550**,(0.250)\n",
        "z\n2.20*\n",
        'statistic\n"z = 2.2, p < .05"\n',
        "yi,vi\n0.55,0.0625\n",
        "statistic\nZ = 2.2\n",
        'test\n"χ2(1, N = 80) = 4.84"\n',
        "statistic\nt(100000)=−2.2\n",
    ],
)
def test_every_kind_of_input_gives_the_same_p(tmp_path, text):
    values = group_of(tmp_path, text).values
    assert values["p"].item() == approx(0.0278, abs=1e-4)
    assert values["low"].item() <= values["p"].item() <= values["high"].item()


def test_operators_make_bounds(tmp_path):
    group = group_of(tmp_path, "p,operator\n.05,<\n.05,=\n.05,\n.1,≥\n<.01,\n,ns\n,<\n")
    assert group.values["exact"].tolist() == [False, True, True, False, False, False]
    assert group.values["low"].tolist() == approx([0, 0.045, 0.045, 0.1, 0, 0.05])
    assert group.basis.dropped == {"empty cells": 1}


def test_a_study_column_names_the_papers(tmp_path):
    assert group_of(tmp_path, "Study,p\nLee 2020,.03\nLee 2020,.2\n").counts.papers == 1


def test_a_series_is_the_column_of_p_values():
    counts = analyse_pvalues(pd.Series([".03", "<.05"], pd.Index(["a", "a"], name="paper"))).groups[0].counts
    assert (counts.exact, counts.bounds, counts.papers) == (1, 1, 1)


def test_a_coarse_standard_error_is_left_out(tmp_path):
    group = group_of(tmp_path, "coef,se\n0.002,0.001\n0.2,0.104\n")
    assert (group.basis.used, group.basis.dropped) == (1, {"standard error rounded too coarsely": 1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p\n.01\nsmall\n", "line 3, column 'p': 'small' is not a p-value"),
        ("p\n4.5\n-.1\n", r"line 2.*not between 0 and 1.*2 rows"),
        ("p,op\n.01,about\n", "line 2, column 'op'.*not an operator"),
        ("p,op\n<.01,>\n", "contradicts"),
        ("estimate,se\n1,-2\n", "line 2.*negative"),
        ("statistic\nt=2\n", r"line 2.*like t\(28\)"),
        ("name,score\na,1\n", "no column of results.*name, score.*--column"),
    ],
)
def test_faults_name_the_line_and_the_cure(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        group_of(tmp_path, text)


def test_groups_are_ordered_and_ignore_case():
    rows = pd.DataFrame({"mine": 0.03, "Venue": ["b", "B", "a", None, "10", "9"]})
    groups = analyse_pvalues(rows, by="venue", column="mine").groups
    assert [(g.group, g.counts.given) for g in groups] == [
        ("9", 1),
        ("10", 1),
        ("a", 1),
        ("b", 2),
        ("unknown", 1),
    ]


def test_holm_corrects_across_groups_without_changing_verdicts():
    rows = pd.DataFrame({"p": np.tile([0.041, 0.032], 30), "year": np.repeat([2020, 2021], 30)})
    for group in analyse_pvalues(rows, by="year").groups:
        assert (group.verdict, group.adjusted_p) == ("evidence", approx(2 * group.primary.p))


@pytest.fixture
def dataset():
    def printed(number, value, **more):
        place = {"paper_id": "a", "page": 1, "x0": 0, "top": 0, "x1": 1, "bottom": 1, "where": "text"}
        usual = {"text": "", "context": "", "comparator": "=", "decimals": 3, "kind": "result"}
        return PValue(pvalue_id=f"a:{number}", value=value, **place, **usual | more)

    pvalues = (
        printed(1, 0.026, statistic="t", df1=40),
        printed(2, None, comparator=">", decimals=None),
        printed(3, 0.05, comparator="<", kind="threshold"),
        printed(4, -0.04, flag="impossible"),
        printed(5, 0.01, flag="quoted"),
    )
    papers = [Paper(paper_id=name, status="ok", year=year) for name, year in (("a", 2020), ("b", 2021))]
    return Dataset.from_extractions([Extraction(papers[0], pvalues=pvalues), Extraction(papers[1])])


def test_an_audit_uses_only_its_own_sound_results(dataset):
    group = analyse_pvalues(dataset).groups[0]
    assert (group.counts.exact, group.counts.bounds) == (1, 1)
    assert list(group.basis.dropped.values()) == [1, 1, 1]
    assert group.values.loc[0, ["df1", "df2"]].tolist() == [1, 40]


def test_an_audit_splits_by_year_and_keeps_the_empty_year(dataset):
    groups = analyse_pvalues(dataset, by="year").groups
    assert [(group.group, group.counts.given) for group in groups] == [("2020", 2), ("2021", 0)]
    with pytest.raises(InputError, match="Choose from venue, year"):
        analyse_pvalues(dataset, by="colour")


def test_an_empty_dataset_has_too_little_data():
    result = analyse_pvalues(Dataset.from_extractions([]))
    assert [group.verdict for group in result.groups] == ["too_little_data"]
    assert result.gain_patterns.narrow_wins.verdict == "too_little_data"


@pytest.mark.shared
def test_one_small_venue_has_too_little_data(shared, tmp_path):
    group = analyse_pvalues(extract_papers(shared / "venues/sigdial2020", tmp_path, jobs=1)).groups[0]
    assert group.counts.exact > 40
    assert group.verdict == "too_little_data"


def test_thousands_separators_do_not_hide_an_estimates_rounding():
    plain, grouped = (
        read_reported(read_user_table(pd.DataFrame({"estimate": [estimate], "se": [error]}))).rows
        for estimate, error in [("-2234.56", "1010.25"), ("-2,234.56", "1 010.25")]
    )
    pd.testing.assert_frame_equal(plain, grouped)
    assert plain.low[0] < plain.p[0] < plain.high[0]


STATCHECK = "a,=,=,.03,.0312\na,=,<,.05,.0123\nb,<,ns,NA,.4567\n"


@pytest.mark.parametrize(
    "header",
    [
        "Source,Test.Comparison,Reported.Comparison,Reported.P.Value,Computed",
        "source,test_comp,p_comp,reported_p,computed_p",
        "paper,stat_sign,sign,p,p_recalculated",
    ],
)
def test_signs_belong_to_the_reported_p_alone(tmp_path, header):
    reported = group_of(tmp_path, f"{header}\n{STATCHECK}")
    assert (reported.values["exact"].tolist(), reported.counts.papers) == ([True, False, False], 2)
    computed = group_of(tmp_path, f"{header}\n{STATCHECK}", column=header.split(",")[-1]).values
    assert (computed["exact"].all(), computed["p"].tolist()) == (True, [0.0312, 0.0123, 0.4567])


def test_p_values_under_the_heading_z_are_pointed_out(cli, tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / "z.csv"
    for values, doubted in ((rng.random(200), True), (np.abs(rng.normal(size=20)), False)):
        pd.DataFrame({"z": values}).to_csv(path, index=False)
        assert ("look like p-values" in " ".join(cli("pvalues", path).stdout.split())) == doubted


def test_z_values_under_the_heading_p_are_pointed_out(tmp_path):
    with pytest.raises(InputError, match="If the column holds z-values"):
        group_of(tmp_path, "p\n1.96\n0.4\n2.5\n")


@pytest.mark.parametrize("gap", ["NA", "#N/A", "NULL", "-"])
def test_na_is_no_paper_and_no_group(gap):
    rows = pd.DataFrame({"p": 0.03, "paper_id": [gap, gap, "Na"], "correction": [gap, gap, "none"]})
    groups = analyse_pvalues(rows, by="correction").groups
    assert [(group.group, group.counts.papers) for group in groups] == [("none", 1), ("unknown", 2)]


def test_na_is_no_data_set_to_pool_papers_on():
    claims = pd.DataFrame({"paper_id": list("aabb"), "dataset": ["NA", "NA", "NA", "x"], "gain": 1, "p": 0.1})
    assert read_claims(read_user_table(claims), 1)[0]["curve"].nunique() == 3


def test_an_unlabelled_mean_is_no_result(tmp_path):
    assert group_of(tmp_path, "paper,p\na,.01\nb,.2\nc,.03\nd,.4\n,.16\n").counts.given == 4


def test_too_many_groups_are_refused():
    with pytest.raises(InputError, match="1,001 groups, over the limit of 1,000"):
        analyse_pvalues(pd.DataFrame({"p": 0.03, "paper_id": range(1001)}), by="paper_id")


def test_too_many_results_are_refused():
    with pytest.raises(InputError, match="over the limit of 2,000,000 rows"):
        analyse_pvalues(pd.DataFrame({"p": np.zeros(2_000_001)}))
