"""Voodoo performance differences: marks of selection in the tables' scores, where p-values are scarce."""

import numpy as np
import pandas as pd
from scipy import stats

from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.selection.groups import verdict_of
from sigaudit.analysis.selection.results import GainPatterns, Pattern
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.clusters import design_effect
from sigaudit.analysis.stats.intervals import wilson
from sigaudit.analysis.stats.levels import ROUNDED_Z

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
    """`baselines` has each baseline's `contest` and `value`; `papers` has `paper_id` and `uses_test`."""
    gains = comparisons[comparisons["primary"].fillna(False).astype(bool)].reset_index(drop=True)
    return GainPatterns(
        narrow_wins=narrow_wins(gains, baselines, seed),
        implied_z=implied_z(gains),
        testing_by_gain=testing_by_gain(gains, papers),
    )


def narrow_wins(gains: pd.DataFrame, baselines: pd.DataFrame, seed: int) -> Pattern:
    """Real progress and the best of several variants tilt the gains; selection puts a step at zero."""
    spread = baselines.groupby("contest")["value"].agg(["min", "max", "size"])
    gap = (spread["max"] - spread["min"]) / (spread["size"] - 1)
    gains = gains.assign(
        gap=gains["contest"].map(gap[gap > 0]).astype(float),
        rivals=gains["contest"].map(spread["size"]).astype(float),
    )
    kept, dropped = _sift(
        gains,
        {
            "direction of the metric unknown": gains["higher_is_better"].isna(),
            "fewer than two distinct baselines": gains["gap"].isna(),
        },
    )
    own = pd.DataFrame({"paper_id": kept["paper_id"], "x": (kept["gain"] / kept["gap"]).astype(float)})
    own["percent"] = _in_percent(kept["gain"], kept["baseline_value"])
    placebo = _baselines_against_baselines(kept, baselines, np.random.default_rng(seed))
    decided = own[own["x"] != 0]
    width = _narrowed(
        min(1.0, float(decided["x"].abs().median())) if len(decided) else 1.0, decided["x"], _ENOUGH_NARROW
    )
    near, placebo_near = (
        part[(part["x"] != 0) & (part["x"].abs() < width - 1e-9)] for part in (own, placebo)
    )
    shortfall = _shortfall(near, "narrow wins or losses")
    estimates = {}
    if not shortfall:
        lift = kept["own_variants"] / (kept["own_variants"] + kept["rivals"])
        estimates = {
            "win_share": _share(decided),
            "win_share_from_lift": Estimate(float(lift.mean()), None, None),
            "narrow_win_share": _share(near),
            **({"baseline_narrow_win_share": _share(placebo_near)} if len(placebo_near) else {}),
        }
    p = None if shortfall else step_test(near, width)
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
        basis=_basis(kept, dropped, shortfall, {"window": width}, seed),
        values=pd.concat([own.assign(kind="own"), placebo.assign(kind="baseline")])[["kind", "percent"]],
    )


def implied_z(gains: pd.DataFrame) -> Pattern:
    """Each accuracy gain as an unpaired z, from the two scores and the size of the test set."""
    shares = gains[["system_value", "baseline_value"]].div(gains["scale"], axis=0).astype(float)
    variance = (shares * (1 - shares)).sum(axis=1, skipna=False) / gains["n"].astype(float)
    kept, dropped = _sift(
        gains,
        {
            "not a share of test items": ~gains["metric_family"].isin(["proportion"]),
            "a mean over runs or data sets": gains["averaged"].fillna(False).astype(bool),
            "test size or scale unknown": ~(np.isfinite(variance) & (variance > 0)),
        },
    )
    z = (kept["gain"] / kept["scale"]).astype(float) / np.sqrt(variance[kept.index])
    centred = pd.DataFrame({"paper_id": kept["paper_id"], "x": z - ROUNDED_Z})
    width = _narrowed(1.0, centred["x"], _ENOUGH_Z)
    near = centred[centred["x"].abs() <= width]
    shortfall = _shortfall(near, "accuracy gains with an implied z between 1 and 3")
    p = None if shortfall else step_test(near, width)
    return Pattern(
        verdict=verdict_of(p),
        p=p,
        estimates={} if shortfall else {"share_over": _share(near)},
        counts=_sides(near, "just_over", "just_under"),
        explanations=_IMPLIED_Z,
        basis=_basis(kept, dropped, shortfall, {"window": width}),
        values=pd.DataFrame({"z": z}),
    )


def testing_by_gain(gains: pd.DataFrame, papers: pd.DataFrame) -> Pattern:
    """Do papers that run a test have larger gains, relative to their baselines, than those that do not?"""
    tested = papers.drop_duplicates("paper_id").set_index("paper_id")["uses_test"]
    kept, dropped = _sift(
        gains,
        {
            "direction of the metric unknown": gains["higher_is_better"].isna(),
            "a baseline of zero": gains["baseline_value"] == 0,
            "use of tests unknown": gains["paper_id"].map(tested).isna(),
        },
    )
    size = (kept["gain"] / kept["baseline_value"].abs()).astype(float).groupby(kept["paper_id"]).median()
    tests = tested[size.index].astype(bool)
    counts = {"papers_with_test": int(tests.sum()), "papers_without_test": int((~tests).sum())}
    larger = size > size.median()
    p, estimates, shortfall = None, {}, None
    if min(counts.values()) < MIN_ON_EACH_SIDE or not larger.any():
        shortfall = (
            f"It needs {MIN_ON_EACH_SIDE} papers with a gain and a test, and {MIN_ON_EACH_SIDE} with a gain "
            f"and none ({counts['papers_with_test']:,} and {counts['papers_without_test']:,} found)."
        )
    else:
        p = float(stats.mannwhitneyu(size[tests], size[~tests], alternative="greater").pvalue)
        for name, half in (("larger", tests[larger]), ("smaller", tests[~larger])):
            estimates[f"tested_with_{name}_gain"] = wilson(float(half.mean()), len(half))
            counts |= {f"papers_with_{name}_gain": len(half), f"tested_with_{name}_gain": int(half.sum())}
    return Pattern(
        verdict=verdict_of(p),
        p=p,
        estimates=estimates,
        counts=counts,
        explanations=_TESTING_BY_GAIN,
        basis=_basis(kept, dropped, shortfall, {}),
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


def _sift(gains: pd.DataFrame, faults: dict[str, pd.Series]) -> tuple[pd.DataFrame, dict[str, int]]:
    kept, dropped = pd.Series(True, gains.index), {}
    for reason, faulty in faults.items():
        dropped[reason] = int((kept & faulty).sum())
        kept &= ~faulty
    return gains[kept], dropped


def _shortfall(near: pd.DataFrame, what: str) -> str | None:
    papers = near["paper_id"].nunique()
    if len(near) >= MIN_NEAR and papers >= MIN_PAPERS:
        return None
    found = f"{len(near):,} found" + (f", in {papers:,} papers" if papers > 1 else "")
    return f"It needs {MIN_NEAR} {what}, from {MIN_PAPERS} papers ({found})."


def _sides(near: pd.DataFrame, over: str, under: str) -> dict[str, int]:
    return {over: int((near["x"] > 0).sum()), under: int((near["x"] <= 0).sum())}


def _share(rows: pd.DataFrame) -> Estimate:
    over = (rows["x"] > 0).to_numpy(float)
    return wilson(float(over.mean()), len(over) / design_effect(over, pd.factorize(rows["paper_id"])[0]))


def _basis(
    kept: pd.DataFrame,
    dropped: dict[str, int],
    shortfall: str | None,
    settings: dict[str, object],
    seed: int | None = None,
) -> Basis:
    papers = kept["paper_id"].nunique()
    return Basis(
        used=len(kept), dropped=dropped, papers=papers, settings=settings, seed=seed, shortfall=shortfall
    )
