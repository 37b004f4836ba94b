"""Selective reporting in an audited corpus or a user's table: a verdict for each group of results."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import first_that_holds, is_true, shaped
from sigaudit.analysis.progress import Track, untracked
from sigaudit.analysis.results import Basis
from sigaudit.analysis.selection import weighted_caliper
from sigaudit.analysis.selection.checks import bounds_caution, general_cautions, run_checks
from sigaudit.analysis.selection.gain_patterns import find_gain_patterns, with_noise
from sigaudit.analysis.selection.results import Counts, GroupResult, SelectionResult, verdict_of
from sigaudit.analysis.selection.values import from_printed
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.multiplicity import holm
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.terms import Comparator, PValueFlag, PValueKind, Role, ScoreKind

_PVALUE_COLUMNS = (
    *("pvalue_id", "paper_id", "comparator", "value", "decimals", "kind", "flag"),
    *("test", "sides", "correction", "statistic", "df1", "df2"),
)
_SPLITS = {
    "papers": ("venue", "year", "retracted"),
    "pvalues": ("where", "test", "sides", "correction", "statistic"),
}
WHOLE, UNKNOWN_GROUP = "all", "unknown"
MOST_GROUPS = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportedValue:
    paper: str
    p: float | None
    low: float  # of the range that the print allows
    high: float
    exact: bool
    pvalue_id: str | None = None
    group: str = WHOLE
    dropped: str = ""  # the reason for leaving it out
    df1: float = np.nan  # of its statistic, taken as an F
    df2: float = np.nan
    test: str = ""
    one_sided: bool = False
    corrected: bool = False


@dataclass(frozen=True, slots=True)
class Reported:
    rows: pd.DataFrame  # of ReportedValue
    notes: tuple[str, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    groups: tuple[str, ...] = ()  # those to show even if they have no rows
    doubt: str | None = None  # why the input may be at fault if there is too little data


def competing_scores(dataset: Dataset) -> pd.DataFrame:
    """The results of own systems and of baselines, once for each contest that they are in."""
    columns = ["contest", "table_id", "also_in", "value", "role", "cited", "kind", "comparator"]
    scores = dataset.table("scores", columns).dropna(subset="contest")
    is_result = (scores["kind"] == ScoreKind.RESULT) & (scores["comparator"] == Comparator.EQUAL)
    scores = scores[is_result & scores["role"].isin([Role.PROPOSED, Role.BASELINE])]
    shared = scores.explode("also_in").dropna(subset="also_in")
    shared["contest"] = shared["table_id"] + ":" + shared["also_in"].astype("str")
    return pd.concat([scores, shared], ignore_index=True)


def audit_selection(
    dataset: Dataset, seed: int = DEFAULT_SEED, *, by: str | None = None, track: Track = untracked
) -> SelectionResult:
    """The p-values, whole or split by a column of papers or pvalues, and the gain patterns of the whole."""
    printed = dataset.table("pvalues", _PVALUE_COLUMNS)
    reported = Reported(_rows(printed))
    if by is not None:
        by = by.strip().lower()
        reported = _split(reported, dataset, by)
    patterns = find_gain_patterns(
        with_noise(dataset.comparisons),
        competing_scores(dataset),
        dataset.table("papers", ["paper_id", "uses_test"]),
        seed,
    )
    return SelectionResult(groups=analyse_groups(reported, seed, track), by=by, gain_patterns=patterns)


def _rows(printed: pd.DataFrame) -> pd.DataFrame:
    rows = from_printed(printed)
    impossible = ~(rows["high"] > rows["low"] - 1e-15) | (rows["p"] < 0) | (rows["p"] > 1)
    reasons = {
        "thresholds and legends": printed["kind"] != PValueKind.RESULT,
        "quoted from other work": printed["flag"] == PValueFlag.QUOTED,
        "impossible or doubtfully read": printed["flag"].notna() | impossible,
    }
    like_t, is_f, is_chi2 = (printed["statistic"].isin(names) for names in (["t", "r"], ["F"], ["chi2"]))
    first, second = (printed[name].astype(float).where(printed[name] > 0) for name in ("df1", "df2"))
    return rows.assign(
        paper=printed["paper_id"],
        pvalue_id=printed["pvalue_id"],
        dropped=first_that_holds(reasons).fillna(""),
        df1=np.select([like_t & first.notna(), (is_f & second.notna()) | is_chi2], [1, first], np.nan),
        df2=np.select([like_t, is_f & first.notna()], [first, second], np.nan),
        test=printed["test"],
        one_sided=is_true(printed["sides"] == 1),
        corrected=printed["correction"].notna(),
    )


def _split(reported: Reported, dataset: Dataset, by: str) -> Reported:
    table = next((name for name, columns in _SPLITS.items() if by in columns), None)
    if table is None:
        choices = ", ".join(column for columns in _SPLITS.values() for column in columns)
        raise InputError(f"An audit's p-values cannot be split by {by!r}. Choose from {choices}.")
    source = dataset.table(table, ["paper_id", by])
    labels = source[by].astype("string").fillna(UNKNOWN_GROUP).astype(str)
    if table == "pvalues":
        return replace(reported, rows=reported.rows.assign(group=labels))
    group = reported.rows["paper"].map(dict(zip(source["paper_id"], labels, strict=True)))
    return replace(reported, rows=reported.rows.assign(group=group), groups=tuple(labels.unique()))


def analyse_groups(reported: Reported, seed: int, track: Track = untracked) -> tuple[GroupResult, ...]:
    rows = shaped(reported.rows, ReportedValue)
    places = rows.groupby("group").indices
    names = sorted({*places, *reported.groups} or {WHOLE}, key=_natural_order)
    if len(names) > MOST_GROUPS:
        raise InputError(
            f"--by makes {len(names):,} groups, over the limit of {MOST_GROUPS:,}. A verdict needs many "
            "papers, so choose a column that they share, such as venue or year."
        )
    groups = [
        _analyse(name, rows.iloc[places.get(name, [])], reported, seed)
        for name in track(names, "Testing groups")
    ]
    adjusted = holm({group.group: group.primary.p for group in groups})
    if len(adjusted) > 1:
        groups = [replace(group, adjusted_p=adjusted.get(group.group)) for group in groups]
    return tuple(groups)


def count_values(values: pd.DataFrame) -> Counts:
    usable = weighted_caliper.usable_rows(values)
    exact = values["exact"].to_numpy(bool)
    return Counts(
        given=len(values),
        exact=int(exact.sum()),
        bounds=int((~exact).sum()),
        usable=int(usable.sum()),
        papers=values["paper"].nunique(),
        papers_with_exact=values["paper"][exact].nunique(),
        papers_with_usable=values["paper"][usable].nunique(),
    )


def _analyse(name: str, rows: pd.DataFrame, reported: Reported, seed: int) -> GroupResult:
    kept = rows["dropped"] == ""
    values = rows[kept].reset_index(drop=True)
    counts, cautions = count_values(values), general_cautions(values)
    scores = weighted_caliper.score_papers(values) if len(values) else None
    check = weighted_caliper.primary_check(values, scores, counts, (*bounds_caution(values), *cautions))
    # Seeded by its name, a group's result does not depend on which other groups there are.
    rng = np.random.default_rng([seed, zlib.crc32(name.encode(errors="replace"))])
    return GroupResult(
        group=name,
        verdict=verdict_of(check.p),
        counts=counts,
        primary=check,
        power=weighted_caliper.power(scores, counts) if scores else None,
        influence=weighted_caliper.influence(values, scores, counts) if scores else None,
        tests=tuple(run_checks(values, cautions, rng)),
        basis=Basis(
            used=counts.given,
            dropped=rows["dropped"][~kept].value_counts().sort_index().to_dict(),
            papers=counts.papers,
            assumptions=(weighted_caliper.ASSUMES, *reported.notes),
            settings={"level": ALPHA, "window": weighted_caliper.WINDOW, **reported.settings},
            seed=seed,
            shortfall=check.shortfall and " ".join(filter(None, [reported.doubt, check.shortfall])),
        ),
        values=values,
    )


def _natural_order(name: str) -> tuple[float, str]:
    return (int(name) if name.isdecimal() else np.inf), name.casefold() + name
