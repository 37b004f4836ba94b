"""The whole domain analysis, for an audit's dataset or for pairs made from a user's table."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from sigaudit.analysis.domains.differences import dataset_differences
from sigaudit.analysis.domains.fits import MOST_FITS, fit_benchmarks
from sigaudit.analysis.domains.gains import (
    MOST_PAIRS,
    TEST_COLUMNS,
    all_pairs,
    competing_rows,
    contrasts,
    own_over_baseline,
    winners_as_own,
)
from sigaudit.analysis.domains.meta_analysis import forest, retention
from sigaudit.analysis.domains.options import DomainOptions, named, resolve_pairs, spelling_key
from sigaudit.analysis.domains.pairs import prepare_pairs
from sigaudit.analysis.domains.results import (
    FEWEST_SYSTEMS,
    DomainResults,
    Dominant,
    MetricGains,
    MetricGroup,
)
from sigaudit.analysis.domains.signs import flips, signs
from sigaudit.analysis.results import Basis
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS, RESAMPLES
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.registry.benchmarks import benchmark_id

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


def audit_domains(dataset: Dataset, options: DomainOptions) -> DomainResults:
    if options.lower_is_better:
        raise InputError("An audit knows its metrics' directions. Change one with: sigaudit review DIR")
    pairs = dataset.domain_pairs
    tests = dataset.table("comparisons", TEST_COLUMNS, pairs["paper_id"].unique())
    if options.pairs:
        names = pairs[["in_dataset", "out_dataset"]].fillna("")
        wanted = resolve_pairs(options.pairs, filter(None, pd.unique(names.to_numpy().ravel())))
        keys = pd.MultiIndex.from_frame(names.map(spelling_key))
        pairs = pairs[keys.isin([tuple(map(spelling_key, pair)) for pair in wanted])]
        if pairs.empty:
            raise InputError(f"No paper has these pairs. There are: {named(names.agg(':'.join, axis=1))}.")
    result = study_pairs(pairs, tests, seed=options.seed)
    return replace(result, differences=dataset_differences(dataset, options))


def study_pairs(
    domain_pairs: pd.DataFrame,
    tests: pd.DataFrame,
    *,
    seed: int,
    from_user: bool = False,
    dropped: Counter[str] | None = None,
) -> DomainResults:
    """Analyse rows like those of the dataset's `domain_pairs`, with p-values from `tests` (TEST_COLUMNS)."""
    pairs, unusable = prepare_pairs(domain_pairs, trust_names=from_user)
    rows = competing_rows(pairs)
    has_roles = not (from_user and rows.empty)
    rows = rows if has_roles else winners_as_own(pairs)
    gains = own_over_baseline(rows, tests) if has_roles else all_pairs(pairs, tests, seed)
    fits = fit_benchmarks(pairs)
    sizes = gains.groupby("kind")["paper_id"].agg(["nunique", "size"])
    kinds = sorted(sizes.index, key=lambda kind: (kind == MetricGroup.UNNAMED, *(-sizes.loc[kind]), kind))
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
            papers=None if set(pairs["paper_id"]) == {""} else pairs["paper_id"].nunique(),
            assumptions=tuple(_assumptions(pairs, len(kinds), sampled=not has_roles)),
            settings={"resamples": RESAMPLES, "between_paper_variance": "Paule-Mandel"},
            seed=seed,
            shortfall=None if enough else _SHORTFALL,
        ),
    )


def _metric_gains(
    kind: str, pairs: pd.DataFrame, rows: pd.DataFrame, gains: pd.DataFrame, seed: int
) -> MetricGains:
    rows, gains = rows[rows["kind"] == kind], gains[gains["kind"] == kind]
    papers = int(gains["paper_id"].nunique())
    if kind == MetricGroup.UNNAMED:  # they may be anything, so their sizes cannot be set side by side
        return MetricGains(metric=kind, gains=len(gains), papers=papers)
    from_papers = rows["paper_id"].ne("").any()
    return MetricGains(
        metric=kind,
        gains=len(gains),
        papers=papers,
        signs=signs(gains, in_points=bool(pairs.loc[pairs["kind"] == kind, "bounded"].all())),
        retention=retention(contrasts(rows)) if from_papers else None,
        forest=forest(rows, seed) if from_papers else None,
        dominant=_dominant(rows),
    )


def _dominant(rows: pd.DataFrame) -> Dominant | None:
    named = rows.dropna(subset="in_dataset")
    keys = named["in_dataset"].map(lambda name: benchmark_id(name) or spelling_key(name.split(" ")[0]))
    papers = named.groupby(keys)["paper_id"].nunique()
    if papers.empty or papers.max() < 2 or 3 * papers.max() <= rows["paper_id"].nunique():
        return None
    its_rows = named[keys == papers.idxmax()]
    others = rows[~rows["paper_id"].isin(its_rows["paper_id"])]
    without = retention(contrasts(others)) if len(others) else None
    return Dominant(its_rows["in_dataset"].mode()[0], int(papers.max()), without)


def _assumptions(pairs: pd.DataFrame, kinds: int, *, sampled: bool) -> Iterator[str]:
    if pairs["in_se"].notna().any():
        yield "Standard errors treat test items, and two systems' scores, as independent."
    if pairs["benchmark"].nunique() > MOST_FITS:
        yield f"Lines are fitted to the {MOST_FITS:,} pairs of data sets with the most systems."
    if kinds > _MOST_KINDS:
        yield f"Gains are summarised for the {_MOST_KINDS} commonest kinds of metric."
    if sampled and any(math.comb(size, 2) > MOST_PAIRS for size in pairs["contest"].value_counts()):
        yield f"Up to {MOST_PAIRS:,} pairs of systems are drawn at random for each pair of data sets."
