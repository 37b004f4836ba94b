"""Gains on a common scale, pooled across papers."""

from typing import Literal

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.meta_analysis import combine_effects

from sigaudit.analysis.domains.contrasts import contrasts
from sigaudit.analysis.domains.gains import best_in_domain
from sigaudit.analysis.domains.results import Forest, Pooled
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS, bootstrap_mean
from sigaudit.analysis.stats.levels import Z_95, t_95


def forest(rows: pd.DataFrame, seed: int) -> Forest | None:
    """Best against best, from the competing rows of one kind of metric.

    Both are picked in domain, so the picking adds no luck to the gain out of domain.
    """
    rows = rows.loc[best_in_domain(rows)]
    scale = _common_scale(rows)
    effects = _paper_effects(contrasts(rows, scale))
    if effects.empty:
        return None
    with_errors = effects.dropna(subset=["out_se"])
    return Forest(
        scale=scale,
        effects=effects,
        in_gain=_pool(effects, "in", seed),
        out_gain=_pool(effects, "out", seed),
        out_gain_with_errors=_pool(with_errors, "out", seed) if len(with_errors) < len(effects) else None,
    )


def _common_scale(rows: pd.DataFrame) -> Literal["probit", "log_ratio", "printed"]:
    if rows["bounded"].all():
        return "probit"
    return "log_ratio" if (rows[["in_value", "out_value"]] > 0).all(axis=None) else "printed"


def _paper_effects(contests: pd.DataFrame) -> pd.DataFrame:
    """The mean over a paper's data sets. Contests on one data set are no more precise than one of them.

    Where only some of a paper's contests have standard errors, those stand for it: the others are
    mostly breakdowns of the same test sets.
    """
    known = contests["out_variance"].notna()
    contests = contests[known | ~known.groupby(contests["paper_id"]).transform("any")]
    effects = pd.DataFrame({"contests": contests.groupby("paper_id").size()})
    for side in ("in", "out"):
        errors = np.sqrt(contests[f"{side}_variance"] + contests[f"{side}_shared"])
        parts = pd.DataFrame({"gain": contests[f"{side}_gain"], "se": errors})
        by_set = parts.groupby([contests["paper_id"], contests[f"{side}_set"]]).mean(skipna=False)
        by_paper = by_set.assign(variance=by_set["se"] ** 2).groupby(level=0)
        effects[f"{side}_gain"] = by_paper["gain"].mean()
        effects[f"{side}_se"] = np.sqrt(by_paper["variance"].sum(skipna=False)) / by_paper.size()
    reach = Z_95 * effects["out_se"]
    effects = effects.assign(out_low=effects["out_gain"] - reach, out_high=effects["out_gain"] + reach)
    return effects.reset_index().sort_values("out_gain", ascending=False, kind="stable", ignore_index=True)


def _pool(effects: pd.DataFrame, side: str, seed: int) -> Pooled | None:
    gains, errors = effects[f"{side}_gain"].to_numpy(float), effects[f"{side}_se"].to_numpy(float)
    if len(gains) < FEWEST_PAPERS:
        return None
    return random_effects(gains, errors**2) if np.isfinite(errors).all() else bootstrap_papers(gains, seed)


def random_effects(effects: Floats, variances: Floats) -> Pooled:
    """Paule and Mandel's between-paper variance, with Knapp and Hartung's interval where it is the wider."""
    papers = len(effects)
    model = combine_effects(effects, variances, method_re="iterated", maxiter=200)
    mean, tau2, se = float(model.mean_effect_re), float(model.tau2), float(model.sd_eff_w_re)
    reach = t_95(papers - 1) * max(se, float(np.sqrt(model.var_hksj_re)))
    new_paper = t_95(papers - 2) * float(np.sqrt(tau2 + se**2))
    weights = 1 / variances
    typical_variance = (papers - 1) * weights.sum() / (weights.sum() ** 2 - weights @ weights)
    q = max(float(model.q), 0.0)
    return Pooled(
        method="random_effects",
        papers=papers,
        mean=Estimate(mean, mean - reach, mean + reach),
        se=se,
        prediction_interval=(mean - new_paper, mean + new_paper),
        tau2=tau2,
        i2=float(tau2 / (tau2 + typical_variance)),
        q=q,
        q_p=float(stats.chi2.sf(q, papers - 1)),
    )


def bootstrap_papers(effects: Floats, seed: int) -> Pooled:
    """Without standard errors, noise cannot be told from heterogeneity: the prediction holds both."""
    papers, mean, spread = len(effects), float(effects.mean()), float(effects.std(ddof=1))
    new_paper = t_95(papers - 1) * spread * float(np.sqrt(1 + 1 / papers))
    return Pooled(
        method="bootstrap",
        papers=papers,
        mean=bootstrap_mean(effects, seed),
        se=spread / float(np.sqrt(papers)),
        prediction_interval=(mean - new_paper, mean + new_paper),
    )
