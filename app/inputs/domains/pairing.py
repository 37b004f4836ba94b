"""Each system's out-of-domain score beside its in-domain score, as in the dataset's domain_pairs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sigaudit.analysis.domains.gains import MOST_PAIRS, TEST_COLUMNS
from sigaudit.analysis.domains.options import Pair, named, resolve_pairs
from sigaudit.analysis.domains.scales import FULL_SCORE
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.terms import Domain, MetricFamily, Role, SpreadKind
from sigaudit.corpus.user_csv import UserTable

MOST_IN_ALL = 500_000  # pairs of any one kind
_COMPETING = (Role.PROPOSED, Role.BASELINE)
_SYSTEM = ["paper_id", "metric", "system"]
_OF_SYSTEM = ["role", "metric_family", "higher_is_better"]
_OF_SCORE = ["dataset", "value", "n", "spread", "score_id"]


def pair_rows(
    table: UserTable, rows: pd.DataFrame, pairs: Sequence[Pair]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The pairs, and the rows that should have had a partner and have none."""
    rows = _in_points(rows)
    if pairs:
        sides = [
            (_side(rows, inside, Domain.OUT), _side(rows, outside, Domain.IN))
            for inside, outside in resolve_pairs(pairs, rows["dataset"].unique())
        ]
        met = pd.concat([_meet(*side) for side in sides], ignore_index=True)
        wanted = rows.loc[sorted({row for side in sides for part in side for row in part.index})]
    else:
        met, wanted = _by_domain(table, rows), rows
    met = met[met["in_score_id"] != met["out_score_id"]]
    sizes = met.value_counts(["paper_id", "metric", "in_dataset", "out_dataset"])
    _check_count((sizes * (sizes - 1) // 2).clip(upper=MOST_PAIRS).sum(), "pairs of systems")
    own, baselines = (met[met["role"] == role].value_counts(sizes.index.names) for role in _COMPETING)
    _check_count(own.mul(baselines).sum(), "pairs of an own system and a baseline")
    alone = wanted[~wanted["score_id"].isin(pd.concat([met["in_score_id"], met["out_score_id"]]))]
    shaped = met.assign(
        in_contest=met["metric"] + "\n" + met["in_dataset"],
        out_contest=met["out_dataset"],
        scale=np.where(met["metric_family"] == MetricFamily.OTHER, np.nan, FULL_SCORE),
        spread_kind=SpreadKind.SE,
        runs=np.nan,
        page=None,
    )
    return shaped, alone


def _check_count(pairs: float, what: str) -> None:
    if pairs > MOST_IN_ALL:
        raise InputError(
            f"The table makes {pairs:,.0f} {what}, over the limit of {MOST_IN_ALL:,}. "
            "Keep fewer systems or data sets, or add a column paper_id to compare them only within papers."
        )


def stated_tests(rows: pd.DataFrame) -> pd.DataFrame:
    """The tests that the table states: each own system's p, against the best baseline on its data set."""
    contest = ["paper_id", "metric", "dataset", "domain"]
    rows = _in_points(rows)
    rows["merit"] = rows["value"].where(rows["higher_is_better"], -rows["value"])
    best = rows[rows["role"] == Role.BASELINE].sort_values("merit").drop_duplicates(contest, keep="last")
    own = rows[(rows["role"] == Role.PROPOSED) & rows["p_high"].notna()]
    tests = own.merge(best[[*contest, "score_id"]], on=contest)
    return tests.rename(columns={"score_id_x": TEST_COLUMNS[0], "score_id_y": TEST_COLUMNS[1]})[TEST_COLUMNS]


def _in_points(rows: pd.DataFrame) -> pd.DataFrame:
    """Scores and standard errors out of 100. A given standard error is the whole of it, so it drops n."""
    factor = (FULL_SCORE / rows["scale"]).fillna(1)
    return rows.assign(
        value=rows["value"] * factor,
        spread=rows["se"].fillna(rows["sd"] / np.sqrt(rows["runs"].fillna(1))) * factor,
        n=rows["n"].where(rows["se"].isna()),
        score_id=rows.index.astype(str),
    )


def _side(rows: pd.DataFrame, dataset: str, rather_not: Domain) -> pd.DataFrame:
    """One data set's rows for a named pair. The domain column counts only if the set is in both domains."""
    chosen = rows[rows["dataset"] == dataset]
    return chosen.loc[(chosen["domain"] == rather_not).sort_values(kind="stable").index].drop_duplicates(
        _SYSTEM
    )


def _meet(inside: pd.DataFrame, outside: pd.DataFrame) -> pd.DataFrame:
    _check_count(inside.value_counts(_SYSTEM).mul(outside.value_counts(_SYSTEM)).sum(), "pairs of data sets")
    left = inside[_SYSTEM + _OF_SYSTEM].join(inside[_OF_SCORE].add_prefix("in_"))
    return outside[_SYSTEM].join(outside[_OF_SCORE].add_prefix("out_")).merge(left, on=_SYSTEM)


def _by_domain(table: UserTable, rows: pd.DataFrame) -> pd.DataFrame:
    heading = table.require("domain")
    if (blank := rows["domain"] == "").any():
        fault = "says neither in nor out. Fill it in, or name the pairs with --pair"
        raise table.error(blank.idxmax(), heading, fault)
    met = _meet(rows[rows["domain"] == Domain.IN], rows[rows["domain"] == Domain.OUT])
    # A data set with an in-domain and an out-of-domain part pairs with itself.
    same = met["in_dataset"] == met["out_dataset"]
    met = met[same | ~same.groupby(met["out_score_id"]).transform("any")]
    if len(several := met[met.duplicated("out_score_id", keep=False)]):
        first = several.iloc[0]
        paper = f" in {first['paper_id']!r}" if first["paper_id"] else ""
        choices = several.loc[several["out_score_id"] == first["out_score_id"], "in_dataset"]
        raise InputError(
            f"{table.source} has several in-domain data sets{paper}: {named(choices)}. Name each pair, as in "
            f"--pair '{first['in_dataset']}:{first['out_dataset']}'."
        )
    return met
