"""The whole domain analysis, for an audit's dataset or for pairs made from a user's table."""

from collections import Counter

import pandas as pd

from sigaudit.analysis.domains.contrasts import contrasts
from sigaudit.analysis.domains.fits import MOST_FITS, fit_benchmarks
from sigaudit.analysis.domains.gains import (
    MOST_PAIRS,
    TEST_COLUMNS,
    all_pairs,
    competing_rows,
    own_over_baseline,
    winners_as_own,
)
from sigaudit.analysis.domains.meta_analysis import forest
from sigaudit.analysis.domains.pairs import prepare_pairs
from sigaudit.analysis.domains.results import FEWEST_SYSTEMS, DomainResults, MetricGains
from sigaudit.analysis.domains.retention import retention
from sigaudit.analysis.domains.scales import UNNAMED
from sigaudit.analysis.domains.signs import flips, signs
from sigaudit.analysis.results import DEFAULT_SEED, Basis
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS, RESAMPLES
from sigaudit.corpus.dataset.dataset import Dataset

_MOST_KINDS = 30
_LEADING_COLUMNS = [
    *("paper_id", "page", "in_dataset", "out_dataset", "metric", "system", "baseline"),
    *("system_in", "baseline_in", "system_out", "baseline_out", "in_gain", "in_se", "out_gain", "out_se"),
    *("retained", "retained_low", "retained_high"),
]
_SHORTFALL = (
    f"A line needs {FEWEST_SYSTEMS} systems with differing scores in and out of domain. Pooling needs "
    f"{FEWEST_PAPERS} papers that score their own system and a baseline in both, on one kind of metric."
)


def audit_domains(dataset: Dataset, seed: int = DEFAULT_SEED) -> DomainResults:
    return study_pairs(dataset.domain_pairs, reported_tests(dataset), seed=seed)


def reported_tests(dataset: Dataset) -> pd.DataFrame:
    return dataset.table("comparisons", TEST_COLUMNS, dataset.domain_pairs["paper_id"].unique())


def study_pairs(
    domain_pairs: pd.DataFrame,
    tests: pd.DataFrame,
    *,
    seed: int,
    from_user: bool = False,
    dropped: Counter[str] | None = None,
) -> DomainResults:
    """`domain_pairs` has the columns of the dataset's table, and `tests` has TEST_COLUMNS."""
    pairs, unusable = prepare_pairs(domain_pairs, trust_names=from_user)
    has_roles = not from_user or not competing_rows(pairs).empty
    rows = competing_rows(pairs) if has_roles else winners_as_own(pairs)
    gains = own_over_baseline(rows, tests) if has_roles else all_pairs(pairs, tests, seed)
    fits = fit_benchmarks(pairs)
    kinds = _kinds_by_evidence(gains)
    metrics = tuple(_metric_gains(kind, pairs, rows, gains, seed) for kind in kinds[:_MOST_KINDS])
    copies = Counter({"rows copied from another paper or table": int(pairs["copy"].sum())})
    enough = any(fit.ols_slope is not None for fit in fits) or any(kind.retention for kind in metrics)
    return DomainResults(
        fits=fits,
        gain_kind="own_over_baseline" if has_roles else "all_pairs",
        flips=flips(gains),
        metrics=metrics,
        leading_gains=gains.loc[gains["leading"].astype(bool), _LEADING_COLUMNS].reset_index(drop=True),
        gains=gains,
        basis=Basis(
            used=int((~pairs["copy"]).sum()),
            dropped=dict((dropped or Counter()) + unusable + copies),
            papers=int(pairs["paper_id"].nunique())
            if pairs["paper_id"].ne("").any() or pairs.empty
            else None,
            assumptions=_assumptions(pairs, len(kinds), sampled=not has_roles),
            settings={"resamples": RESAMPLES, "between_paper_variance": "Paule-Mandel"},
            seed=seed,
            shortfall=None if enough else _SHORTFALL,
        ),
    )


def _kinds_by_evidence(gains: pd.DataFrame) -> list[str]:
    sizes = gains.groupby("kind")["paper_id"].agg(["nunique", "size"])
    return sorted(sizes.index, key=lambda kind: (kind == UNNAMED, *(-sizes.loc[kind]), kind))


def _metric_gains(
    kind: str, pairs: pd.DataFrame, rows: pd.DataFrame, gains: pd.DataFrame, seed: int
) -> MetricGains:
    rows, gains = rows[rows["kind"] == kind], gains[gains["kind"] == kind]
    papers = int(gains["paper_id"].nunique())
    if kind == UNNAMED:  # they may be anything, so their sizes cannot be set side by side
        return MetricGains(
            metric=kind, gains=len(gains), papers=papers, signs=None, retention=None, forest=None
        )
    from_papers = rows["paper_id"].ne("").any()
    return MetricGains(
        metric=kind,
        gains=len(gains),
        papers=papers,
        signs=signs(gains, in_points=bool(pairs.loc[pairs["kind"] == kind, "bounded"].all())),
        retention=retention(contrasts(rows)) if from_papers else None,
        forest=forest(rows, seed) if from_papers else None,
    )


def _assumptions(pairs: pd.DataFrame, kinds: int, *, sampled: bool) -> tuple[str, ...]:
    systems = int(pairs.groupby("contest").size().max()) if len(pairs) else 0
    holding = {
        "Standard errors treat test items, and two systems' scores, as independent.": (
            pairs["in_se"].notna().any()
        ),
        "Where a metric's direction is unknown, higher is taken as better.": (
            pairs["higher_is_better"].isna().any()
        ),
        f"Lines are fitted to the {MOST_FITS:,} pairs of data sets with the most systems.": (
            pairs["benchmark"].nunique() > MOST_FITS
        ),
        f"Gains are summarised for the {_MOST_KINDS} commonest kinds of metric.": kinds > _MOST_KINDS,
        f"Up to {MOST_PAIRS:,} pairs of systems are drawn at random for each pair of data sets.": (
            sampled and systems * (systems - 1) // 2 > MOST_PAIRS
        ),
    }
    return tuple(sentence for sentence, holds in holding.items() if holds)
