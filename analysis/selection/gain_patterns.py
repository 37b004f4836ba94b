"""Marks of selection in the tables' scores, where p-values are scarce."""

from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.frames import is_true, main_comparisons, sift
from sigaudit.analysis.noise.estimates import estimate_gains
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.selection.results import GainPatterns, Pattern, Step, verdict_of
from sigaudit.analysis.selection.steps import MIN_NEAR, MIN_PAPERS, find_step, narrowed
from sigaudit.analysis.stats.intervals import share_by_paper, wilson
from sigaudit.analysis.stats.levels import ROUNDED_Z
from sigaudit.analysis.stats.multiplicity import holm
from sigaudit.corpus.terms import Role

PLACEBOS = ("baseline_pairs", "shuffled_roles")
MIN_ON_EACH_SIDE = 5
_WIDEST_GAP = 0.05
_ENOUGH_NARROW, _ENOUGH_Z = 100, 100  # gains in a window

_NARROW_WINS = (
    "Authors tune their own system until it passes the baseline, and then stop.",
    "Reviewers, not authors, turn down the papers that lose.",
    "Authors choose the data sets and metrics that suit their method, or omit the baselines that beat it.",
    "The own system contains the baseline, so it can hardly do worse.",
    "Some of the authors’ own lesser variants were taken for baselines.",
)
_IMPLIED_Z = (
    "Authors enlarge the test set, or improve the system, until the gain looks convincing.",
    "A few shared benchmarks give many papers the same test size and similar gains.",
    "Each σ is a prediction, so a true cutoff would be blurred.",
)
_TESTING_BY_GAIN = (
    "Fields with small, noisy test sets have both larger gains and a habit of testing.",
    "Authors run a test but mention it only when it succeeds.",
    "Papers with human evaluations test more often, and their scales give different gains.",
)


def with_noise(comparisons: pd.DataFrame) -> pd.DataFrame:
    """The main comparisons, with `noise`: σ in the printed unit, for wins and losses alike."""
    gains = main_comparisons(comparisons).reset_index(drop=True)
    sigma = estimate_gains(gains.assign(gain=gains["gain"].abs()))["sigma"]
    return gains.assign(noise=(sigma * gains["scale"] / 100).where(sigma > 0).astype(float))


def find_gain_patterns(
    gains: pd.DataFrame, entries: pd.DataFrame, papers: pd.DataFrame, seed: int
) -> GainPatterns:
    """Seek the three patterns in the gains that `with_noise` gives.

    `entries` has each score's `contest`, `role`, `value` and `cited`;
    `papers` has `paper_id` and `uses_test`.
    """
    found = {
        "narrow_wins": narrow_wins(gains, entries, seed),
        "implied_z": implied_z(gains),
        "testing_by_gain": testing_by_gain(gains, papers),
    }
    for name, p in holm({name: pattern.p for name, pattern in found.items()}).items():
        found[name] = replace(found[name], adjusted_p=p, verdict=verdict_of(p))
    return GainPatterns(**found)


def narrow_wins(gains: pd.DataFrame, entries: pd.DataFrame, seed: int) -> Pattern:
    """Test for a step in the gains at zero. Progress and the best of several variants only tilt them.

    A gain is measured in σ or, where that is unknown, in the mean gap between its table's baselines.
    Weak baselines lie far apart, so that gap counts for at most a twentieth of the best one's score.
    """
    baselines = entries[entries["role"] == Role.BASELINE]
    spread = baselines.groupby("contest")["value"].agg(["min", "max", "size"])
    gap = (spread["max"] - spread["min"]) / (spread["size"] - 1)
    widest_gap = _WIDEST_GAP * gains["baseline_value"].abs().replace(0, np.inf)
    gains = gains.assign(
        unit=gains["noise"].fillna(np.minimum(gains["contest"].map(gap[gap > 0]).astype(float), widest_gap)),
        rivals=gains["contest"].map(spread["size"]).astype(float),
    )
    faults = {
        "direction of the metric unknown": gains["higher_is_better"].isna(),
        "fewer than two distinct baselines": gains["unit"].isna(),
    }
    kept, dropped = sift(gains, faults)
    own = kept[["paper_id", "comparison_id", "gain", "unit"]].assign(
        unit_from=np.where(kept["noise"].notna(), "sigma", "gap_between_baselines"),
        **_sized(kept["gain"], kept["unit"], kept["baseline_value"]),
    )
    rng = np.random.default_rng(seed)
    samples = {
        "all_pairs": own,
        "stated_pairs": own[is_true(kept["roles_stated"])],
        "cited_rivals": _against(kept, baselines[is_true(baselines["cited"])]),
        "baseline_pairs": _dealt_at_random(kept, baselines, rng),
        "shuffled_roles": _dealt_at_random(kept, entries, rng),
    }
    decided = own[own["x"] != 0]
    widest = min(1.0, float(decided["x"].abs().median())) if len(decided) else 1.0
    width = narrowed(widest, decided["x"], _ENOUGH_NARROW)
    steps = {name: find_step(rows, width) for name, rows in samples.items()}
    step, placebo = steps["all_pairs"], steps["baseline_pairs"]
    needs, estimates = _needs(step, "narrow wins or losses"), {}
    if not needs:
        lift = kept["own_variants"] / (kept["own_variants"] + kept["rivals"])
        estimates = {
            "win_share": share_by_paper(decided["x"] > 0, decided["paper_id"]),
            "win_share_from_lift": Estimate(float(lift.groupby(kept["paper_id"]).mean().mean()), None, None),
            "narrow_win_share": step.share_over,
            "baseline_narrow_win_share": placebo.share_over,
            "missing_losses": step.missing,
        }
    return Pattern(
        verdict=verdict_of(step.p),
        p=step.p,
        estimates={name: estimate for name, estimate in estimates.items() if estimate},
        counts={
            "narrow_wins": step.over,
            "narrow_losses": step.under,
            "baseline_narrow_wins": placebo.over,
            "baseline_narrow_losses": placebo.under,
            "ties": len(own) - len(decided),
            "in_sigma": int(kept["noise"].notna().sum()),
        },
        steps=steps,
        explanations=_NARROW_WINS,
        needs=needs,
        basis=replace(_basis(kept, dropped, needs, window=width), seed=seed),
        values=pd.concat([own.assign(kind="own"), samples["baseline_pairs"].assign(kind="baseline")]),
    )


def implied_z(gains: pd.DataFrame) -> Pattern:
    """Test for a step at 1.96 in the gains, each divided by its σ."""
    faults = {
        "direction of the metric unknown": gains["higher_is_better"].isna(),
        "test size or scale unknown": gains["noise"].isna(),
    }
    kept, dropped = sift(gains, faults)
    rows = kept[["paper_id", "comparison_id"]].assign(z=(kept["gain"] / kept["noise"]).astype(float))
    centred = rows.assign(x=rows["z"] - ROUNDED_Z)
    width = narrowed(1.0, centred["x"], _ENOUGH_Z)
    step = find_step(centred, width)
    needs = _needs(step, "gains of 1 to 3 σ")
    return Pattern(
        verdict=verdict_of(step.p),
        p=step.p,
        estimates={"share_over": step.share_over} if step.share_over and step.p is not None else {},
        counts={"just_over": step.over, "just_under": step.under},
        steps={"all_pairs": step},
        explanations=_IMPLIED_Z,
        needs=needs,
        basis=_basis(kept, dropped, needs, window=width),
        values=rows,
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
        p = float(scipy.stats.mannwhitneyu(size[tests], size[~tests], alternative="greater").pvalue)
        for name, half in (("larger", tests[larger]), ("smaller", tests[~larger])):
            estimates[f"tested_with_{name}_gain"] = wilson(float(half.mean()), len(half))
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


def _against(gains: pd.DataFrame, rivals: pd.DataFrame) -> pd.DataFrame:
    """Each own system against the best of only these rivals."""
    sign = gains["higher_is_better"].astype(float) * 2 - 1
    values = rivals.groupby("contest")["value"]
    best = (
        gains["contest"].map(values.max()).where(sign > 0, gains["contest"].map(values.min())).astype(float)
    )
    lead = (gains["gain"] + sign * (gains["baseline_value"] - best)).round(9)
    return gains[["paper_id"]].assign(x=(lead / gains["unit"]).astype(float)).dropna()


def _dealt_at_random(gains: pd.DataFrame, entries: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Make a placebo, in which random entries pose as the own variants, in the table's proportion."""
    contests = gains.drop_duplicates("contest").set_index("contest")
    rows = entries[entries["contest"].isin(contests.index)].sample(frac=1, random_state=rng)
    size = rows.groupby("contest").size().reindex(contests.index).astype(float)
    share = (contests["own_variants"] / (contests["own_variants"] + contests["rivals"])).astype(float)
    posing = (size * share).round().clip(1, (size - 1).clip(lower=1))
    poses = rows.groupby("contest").cumcount() < rows["contest"].map(posing).astype(float)
    sign = contests["higher_is_better"].astype(float) * 2 - 1
    merit = rows["value"] * rows["contest"].map(sign).astype(float)
    best_posing, best_other = (merit[side].groupby(rows["contest"][side]).max() for side in (poses, ~poses))
    lead, beaten = ((best_posing - best_other).reindex(contests.index), best_other.reindex(contests.index))
    sized = contests[["paper_id"]].join(_sized(lead, contests["unit"], beaten))
    return sized.dropna(subset="x").reset_index(drop=True)


def _sized(gain: pd.Series, unit: pd.Series, baseline: pd.Series) -> pd.DataFrame:
    """Each gain in its unit (`x`), and as a `percent` of its baseline."""
    return pd.DataFrame(
        {"x": gain / unit, "percent": 100 * gain / baseline.abs().where(baseline != 0)}, dtype=float
    )


def _needs(step: Step, what: str) -> str | None:
    if step.p is not None:
        return None
    found = f"{step.over + step.under:,} found" + (f", in {step.papers:,} papers" if step.papers > 1 else "")
    return f"{MIN_NEAR} {what}, from {MIN_PAPERS} papers ({found})"


def _basis(kept: pd.DataFrame, dropped: dict[str, int], needs: str | None, **settings: float) -> Basis:
    papers, shortfall = kept["paper_id"].nunique(), needs and f"It needs {needs}."
    return Basis(used=len(kept), dropped=dropped, papers=papers, settings=settings, shortfall=shortfall)
