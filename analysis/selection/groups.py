"""From a table of reported results to a verdict for each group."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from sigaudit.analysis.results import Basis
from sigaudit.analysis.selection import weighted_caliper
from sigaudit.analysis.selection.cautions import bounds_caution, find_strains
from sigaudit.analysis.selection.checks import run_checks
from sigaudit.analysis.selection.results import Counts, GroupResult, SensitivityTest, Verdict
from sigaudit.analysis.stats.levels import ALPHA

WHOLE, UNKNOWN_GROUP = "all", "unknown"
_OPTIONAL = {
    "group": WHOLE,
    "dropped": "",
    "df1": np.nan,
    "df2": np.nan,
    "test": "",
    "one_sided": False,
    "corrected": False,
}


@dataclass(frozen=True, slots=True)
class Reported:
    """`rows` has `paper`, `p`, `low`, `high`, `exact`, and any of the optional columns.

    `dropped` gives the reason for leaving a row out.
    """

    rows: pd.DataFrame
    notes: tuple[str, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    groups: tuple[str, ...] = ()  # those to show even if they have no rows


def with_defaults(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(**{name: value for name, value in _OPTIONAL.items() if name not in rows})


def analyse_groups(reported: Reported, seed: int) -> tuple[GroupResult, ...]:
    rows = with_defaults(reported.rows)
    places = rows.groupby("group").indices
    names = sorted({*places, *reported.groups} or {WHOLE}, key=_natural_order)
    groups = [_analyse(name, rows.iloc[places.get(name, [])], reported, seed) for name in names]
    judged = [index for index, group in enumerate(groups) if group.primary.p is not None]
    if len(judged) > 1:
        adjusted = multipletests([groups[index].primary.p for index in judged], method="holm")[1]
        for index, p in zip(judged, adjusted, strict=True):
            groups[index] = replace(groups[index], adjusted_p=float(p))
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


def verdict_of(p: float | None) -> Verdict:
    if p is None:
        return "too_little_data"
    return "evidence" if p < ALPHA else "no_evidence"


def _analyse(name: str, rows: pd.DataFrame, reported: Reported, seed: int) -> GroupResult:
    kept = rows["dropped"] == ""
    values = rows[kept].reset_index(drop=True)
    counts, strains = count_values(values), find_strains(values)
    shortfall = weighted_caliper.shortfall(counts)
    scores = weighted_caliper.score_papers(values) if len(values) else None
    if shortfall or scores is None:
        check = SensitivityTest(
            name=weighted_caliper.NAME, used=counts.usable, papers=counts.papers_with_usable
        )
        check, influence = replace(check, assumes=weighted_caliper.ASSUMES, shortfall=shortfall), None
    else:
        check = weighted_caliper.primary_check(
            values, scores, counts, (*bounds_caution(values), *strains.general)
        )
        influence = weighted_caliper.influence(values, scores, check.p or 0.0)
    # Seeded by its name, a group's result does not depend on which other groups there are.
    rng = np.random.default_rng([seed, zlib.crc32(name.encode(errors="replace"))])
    return GroupResult(
        group=name,
        verdict=verdict_of(check.p),
        counts=counts,
        primary=check,
        power=weighted_caliper.power(scores, counts) if scores else None,
        influence=influence,
        tests=tuple(run_checks(values, strains, rng)),
        basis=Basis(
            used=counts.given,
            dropped=rows["dropped"][~kept].value_counts().sort_index().to_dict(),
            papers=counts.papers,
            assumptions=(weighted_caliper.ASSUMES, *reported.notes),
            settings={"level": ALPHA, "window": weighted_caliper.WINDOW, **reported.settings},
            seed=seed,
            shortfall=shortfall,
        ),
        values=values,
    )


def _natural_order(name: str) -> tuple[float, str]:
    return (int(name) if name.isdecimal() else np.inf), name.casefold() + name
