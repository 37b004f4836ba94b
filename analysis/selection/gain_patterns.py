"""Voodoo performance differences: marks of selection in the tables' scores, where p-values are scarce."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats

from sigaudit.analysis.frames import is_true, sift
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.selection.results import GainPatterns, Pattern, verdict_of
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.clusters import design_effect
from sigaudit.analysis.stats.intervals import wilson_at
from sigaudit.analysis.stats.levels import ROUNDED_Z
from sigaudit.corpus.terms import MetricFamily

COMPARISON_COLUMNS = (
    *("paper_id", "contest", "primary", "gain", "own_variants", "higher_is_better"),
    *("system_value", "baseline_value", "metric_family", "scale", "n", "averaged"),
)
MIN_NEAR, MIN_PAPERS, MIN_ON_EACH_SIDE = 20, 10, 5
# With more gains than this in a window, it narrows, so that the density's shape cannot mislead.
_ENOUGH_NARROW, _ENOUGH_Z = 25, 100

_NARROW_WINS = (
    "Authors tune their own system until it passes the baseline, and then stop.",
    "Reviewers, not authors, turn down the papers that lose.",
    "Authors choose the data sets and metrics that suit their method, or omit the baselines that beat it.",
    "The own system contains the baseline, so it can hardly do worse.",
)
_IMPLIED_Z = (
    "Authors enlarge the test set, or improve the system, until the gain looks convincing.",
    "A few shared benchmarks give many papers the same test size and similar gains.",
    "A paired test would give a larger z than the one implied here, so the true cutoff is blurred.",
)
_TESTING_BY_GAIN = (
    "Fields with small, noisy test sets have both larger gains and a habit of testing.",
    "Authors run a test but mention it only when it succeeds.",
    "Papers with human evaluations test more often, and their scales give different gains.",
)


def find_gain_patterns(
    comparisons: pd.DataFrame, baselines: pd.DataFrame, papers: pd.DataFrame, seed: int
) -> GainPatterns:
    """Seek the three patterns.

    `baselines` has each baseline's `contest` and `value`; `papers` has `paper_id` and `uses_test`.
    """
    gains = comparisons[is_true(comparisons["primary"])].reset_index(drop=True)
    return GainPatterns(
        narrow_wins=narrow_wins(gains, baselines, seed),
        implied_z=implied_z(gains),
        testing_by_gain=testing_by_gain(gains, papers),
    )


def narrow_wins(gains: pd.DataFrame, baselines: pd.DataFrame, seed: int) -> Pattern:
    """Test for a step in the gains at zero. Progress and the best of several variants only tilt them."""
    spread = baselines.groupby("contest")["value"].agg(["min", "max", "size"])
    gap = (spread["max"] - spread["min"]) / (spread["size"] - 1)
    gains = gains.assign(
        gap=gains["contest"].map(gap[gap > 0]).astype(float),
        rivals=gains["contest"].map(spread["size"]).astype(float),
    )
    faults = {
        "direction of the metric unknown": gains["higher_is_better"].isna(),
        "fewer than two distinct baselines": gains["gap"].isna(),
    }
    kept, dropped = sift(gains, faults)
    own = pd.DataFrame({"paper_id": kept["paper_id"], "x": (kept["gain"] / kept["gap"]).astype(float)})
    own["percent"] = _in_percent(kept["gain"], kept["baseline_value"])
    placebo = _baselines_against_baselines(kept, baselines, np.random.default_rng(seed))
    decided = own[own["x"] != 0]
    widest = min(1.0, float(decided["x"].abs().median())) if len(decided) else 1.0
    width = _narrowed(widest, decided["x"], _ENOUGH_NARROW)
    near, placebo_near = (one[one["x"].abs().between(0, width - 1e-9, "neither")] for one in (own, placebo))
    needs = _needs(near, "narrow wins or losses")
    p, estimates = None, {}
    if not needs:
        p = step_test(near, width)
        lift = kept["own_variants"] / (kept["own_variants"] + kept["rivals"])
        estimates = {
            "win_share": _share(decided),
            "win_share_from_lift": Estimate(float(lift.mean()), None, None),
            "narrow_win_share": _share(near),
            **({"baseline_narrow_win_share": _share(placebo_near)} if len(placebo_near) else {}),
        }
    return Pattern(
        verdict=verdict_of(p),
        p=p,
        estimates=estimates,
        counts={
            **_sides(near, "narrow_wins", "narrow_losses"),
            **_sides(placebo_near, "baseline_narrow_wins", "baseline_narrow_losses"),
            "ties": len(own) - len(decided),
        },
        explanations=_NARROW_WINS,
        needs=needs,
        basis=replace(_basis(kept, dropped, needs, window=width), seed=seed),
        values=pd.concat([own.assign(kind="own"), placebo.assign(kind="baseline")])[["kind", "percent"]],
    )


def implied_z(gains: pd.DataFrame) -> Pattern:
    """Test for a step at 1.96 in the unpaired z that each accuracy gain and its test set imply."""
    shares = gains[["system_value", "baseline_value"]].div(gains["scale"], axis=0).astype(float)
    variance = (shares * (1 - shares)).sum(axis=1, skipna=False) / gains["n"].astype(float)
    faults = {
        "not a share of test items": gains["metric_family"] != MetricFamily.PROPORTION,
        "a mean over runs or data sets": is_true(gains["averaged"]),
        "test size or scale unknown": ~(np.isfinite(variance) & (variance > 0)),
    }
    kept, dropped = sift(gains, faults)
    z = (kept["gain"] / kept["scale"]).astype(float) / np.sqrt(variance[kept.index])
    centred = pd.DataFrame({"paper_id": kept["paper_id"], "x": z - ROUNDED_Z})
    width = _narrowed(1.0, centred["x"], _ENOUGH_Z)
    near = centred[centred["x"].abs() <= width]
    needs = _needs(near, "accuracy gains with an implied z between 1 and 3")
    p = None if needs else step_test(near, width)
    return Pattern(
        verdict=verdict_of(p),
        p=p,
        estimates={} if needs else {"share_over": _share(near)},
        counts=_sides(near, "just_over", "just_under"),
        explanations=_IMPLIED_Z,
        needs=needs,
        basis=_basis(kept, dropped, needs, window=width),
        values=pd.DataFrame({"z": z}),
    )


def testing_by_gain(gains: pd.DataFrame, papers: pd.DataFrame) -> Pattern:
    """Test whether papers that run a test have larger gains, relative to their baselines, than others."""
    tested = papers.drop_duplicates("paper_id").set_index("paper_id")["uses_test"]
    faults = {
        "direction of the metric unknown": gains["higher_is_better"].isna(),
        "a baseline of zero": gains["baseline_value"] == 0,
        "use of tests unknown": gains["paper_id"].map(tested).isna(),
    }
    kept, dropped = sift(gains, faults)
    size = (kept["gain"] / kept["baseline_value"].abs()).astype(float).groupby(kept["paper_id"]).median()
    tests = tested[size.index].astype(bool)
    counts = {"papers_with_test": int(tests.sum()), "papers_without_test": int((~tests).sum())}
    larger = size > size.median()
    p, estimates, needs = None, {}, None
    if min(counts.values()) < MIN_ON_EACH_SIDE or not larger.any():
        needs = (
            f"{MIN_ON_EACH_SIDE} papers with a gain and a test, and {MIN_ON_EACH_SIDE} with a gain "
            f"and none ({counts['papers_with_test']:,} and {counts['papers_without_test']:,} found)"
        )
    else:
        p = float(stats.mannwhitneyu(size[tests], size[~tests], alternative="greater").pvalue)
        for name, half in (("larger", tests[larger]), ("smaller", tests[~larger])):
            estimates[f"tested_with_{name}_gain"] = wilson_at(float(half.mean()), len(half))
            counts |= {f"papers_with_{name}_gain": len(half), f"tested_with_{name}_gain": int(half.sum())}
    return Pattern(
        verdict=verdict_of(p),
        p=p,
        estimates=estimates,
        counts=counts,
        explanations=_TESTING_BY_GAIN,
        needs=needs,
        basis=_basis(kept, dropped, needs),
        values=pd.DataFrame({"relative_gain": size.to_numpy(), "uses_test": tests.to_numpy()}),
    )


def step_test(near: pd.DataFrame, width: float) -> float:
    """One-sided p for a step up at x = 0, clustered by paper. The kernel cancels any slope and any bend."""
    distance = near["x"].abs() / width
    scores = np.sign(near["x"]) * (1 - distance) * (1 - 2 * distance)
    totals: Floats = scores.groupby(near["paper_id"]).sum().to_numpy(float)
    return float(stats.t.sf(totals.sum() / np.sqrt(max(float(totals @ totals), 1e-12)), len(totals) - 1))


def _baselines_against_baselines(
    gains: pd.DataFrame, baselines: pd.DataFrame, rng: np.random.Generator
) -> pd.DataFrame:
    """Some baselines pose as the own variants, in the table's own proportion: best against best again."""
    contests = gains.drop_duplicates("contest").set_index("contest")
    rows = baselines[baselines["contest"].isin(contests.index)].sample(frac=1, random_state=rng)
    own, rivals = contests["own_variants"].astype(float), contests["rivals"].astype(float)
    posing = (rivals * own / (own + rivals)).round().clip(1, rivals - 1)
    poses = rows.groupby("contest").cumcount() < rows["contest"].map(posing).astype(float)
    sign = contests["higher_is_better"].astype(float) * 2 - 1
    merit = rows["value"] * rows["contest"].map(sign).astype(float)
    best_posing, best_other = (merit[side].groupby(rows["contest"][side]).max() for side in (poses, ~poses))
    gain = best_posing - best_other
    columns = {"x": (gain / contests["gap"]).astype(float), "percent": _in_percent(gain, best_other)}
    return pd.DataFrame({"paper_id": contests["paper_id"], **columns}).reset_index(drop=True)


def _in_percent(gain: pd.Series, baseline: pd.Series) -> pd.Series:
    return (100 * gain / baseline.abs().where(baseline != 0)).astype(float)


def _narrowed(width: float, x: pd.Series, enough: int) -> float:
    return float(width * min(1, (enough / max((x.abs() <= width).sum(), 1)) ** 0.25))


def _needs(near: pd.DataFrame, what: str) -> str | None:
    papers = near["paper_id"].nunique()
    if len(near) >= MIN_NEAR and papers >= MIN_PAPERS:
        return None
    found = f"{len(near):,} found" + (f", in {papers:,} papers" if papers > 1 else "")
    return f"{MIN_NEAR} {what}, from {MIN_PAPERS} papers ({found})"


def _sides(near: pd.DataFrame, over: str, under: str) -> dict[str, int]:
    return {over: int((near["x"] > 0).sum()), under: int((near["x"] <= 0).sum())}


def _share(rows: pd.DataFrame) -> Estimate:
    over = (rows["x"] > 0).to_numpy(float)
    return wilson_at(float(over.mean()), len(over) / design_effect(over, pd.factorize(rows["paper_id"])[0]))


def _basis(kept: pd.DataFrame, dropped: dict[str, int], needs: str | None, **settings: float) -> Basis:
    papers, shortfall = kept["paper_id"].nunique(), needs and f"It needs {needs}."
    return Basis(used=len(kept), dropped=dropped, papers=papers, settings=settings, shortfall=shortfall)
