"""Gains across papers: the share that is retained, and their pooled mean on a common scale."""

import numpy as np
import pandas as pd
import scipy
from scipy import special

from sigaudit.analysis.domains.gains import best_in_domain, contrasts
from sigaudit.analysis.domains.results import Forest, Pooled, Retention, RetentionVerdict, Scale
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS, around, bootstrap_mean, ratio_of_means
from sigaudit.analysis.stats.levels import Z_95, t_95

MOST_HIDDEN_RUNS = 10
_RAMP = 2.0  # standard errors over which a contest's weight rises from 0 to 1
_HIGHEST_BAR = 2.0  # no paper is taken to need more than significance


def forest(rows: pd.DataFrame, seed: int) -> Forest | None:
    """Pool each paper's gain of best against best, from the competing rows of one kind of metric.

    Both are picked in domain, so the picking adds no luck to the gain out of domain.
    """
    rows = rows.loc[best_in_domain(rows)]
    positive = (rows[["in_value", "out_value"]] > 0).all(axis=None)
    scale: Scale = "probit" if rows["bounded"].all() else "log_ratio" if positive else "printed"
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
    from statsmodels.stats.meta_analysis import combine_effects  # slow to import

    papers = len(effects)
    with np.errstate(divide="ignore", invalid="ignore"):  # its own I², unused here, divides by a Q of 0
        model = combine_effects(effects, variances, method_re="iterated", maxiter=200)
    mean, tau2, se = float(model.mean_effect_re), float(model.tau2), float(model.sd_eff_w_re)
    new_paper = t_95(papers - 2) * float(np.sqrt(tau2 + se**2))
    weights = 1 / variances
    typical_variance = (papers - 1) * weights.sum() / (weights.sum() ** 2 - weights @ weights)
    q = max(float(model.q), 0.0)
    return Pooled(
        method="random_effects",
        papers=papers,
        mean=around(mean, max(se, np.sqrt(model.var_hksj_re)), papers - 1),
        se=se,
        prediction_interval=(mean - new_paper, mean + new_paper),
        tau2=tau2,
        i2=float(tau2 / (tau2 + typical_variance)),
        q=q,
        q_p=float(scipy.stats.chi2.sf(q, papers - 1)),
    )


def bootstrap_papers(effects: Floats, seed: int) -> Pooled:
    """Pool without standard errors. Noise cannot be told from heterogeneity: the prediction holds both."""
    papers, mean, spread = len(effects), float(effects.mean()), float(effects.std(ddof=1))
    new_paper = t_95(papers - 1) * spread * float(np.sqrt(1 + 1 / papers))
    return Pooled(
        method="bootstrap",
        papers=papers,
        mean=bootstrap_mean(effects, seed),
        se=spread / float(np.sqrt(papers)),
        prediction_interval=(mean - new_paper, mean + new_paper),
    )


def retention(contests: pd.DataFrame) -> Retention | None:
    """The share of a gain that is kept out of domain: a ratio of means, as a mean of ratios can explode.

    A system that was picked for winning in domain has luck there only, so the ratio as printed is too low.
    """
    papers = contests["paper_id"].nunique()
    if papers < FEWEST_PAPERS:
        return None
    as_printed = _ratio(contests, contests["out_gain"], contests["in_gain"])
    known = contests.dropna(subset=["margin"])
    known_papers = known["paper_id"].nunique()
    adjusted = _adjusted(known) if known_papers >= FEWEST_PAPERS else None
    runs = _runs_to_explain(known) if _below_one(adjusted) else None
    return Retention(
        papers=papers,
        as_printed=as_printed,
        adjusted=adjusted,
        adjusted_papers=known_papers,
        runs_to_explain=runs,
        verdict=_verdict(as_printed, adjusted, runs),
    )


def _ratio(contests: pd.DataFrame, top: pd.Series, bottom: pd.Series) -> Estimate | None:
    """The ratio of means, in which each paper counts once, however many contests it has."""
    parts = contests[["out_shared", "in_shared"]].fillna(0).assign(top=top, bottom=bottom)
    papers = parts.groupby(contests["paper_id"]).mean()
    shared = papers["out_shared"].mean() / len(papers), papers["in_shared"].mean() / len(papers)
    return ratio_of_means(papers["top"].to_numpy(), papers["bottom"].to_numpy(), shared)


def _adjusted(contests: pd.DataFrame, luck: float = 0.0) -> Estimate | None:
    """The share, unbiased even if papers appear only when they win in domain, or win significantly.

    Take a weight w(margin) that is zero up to the bar that papers had to clear. By Stein's lemma,
    w * gain - w' * cov(gain, margin) has the mean of w * true gain, whether or not losers are seen.
    """
    bar = np.clip(contests["margin"].min(), 0, _HIGHEST_BAR)
    height = ((contests["margin"] - bar) / _RAMP).round(9)
    weight = height.clip(0, 1)
    slope = ((height > 0) & (height < 1)) / _RAMP
    true_gain = weight * (contests["in_gain"] - luck * contests["own_se"])
    return _ratio(contests, weight * contests["out_gain"], true_gain - slope * contests["margin_covariance"])


def _runs_to_explain(contests: pd.DataFrame) -> int | None:
    for runs in range(2, MOST_HIDDEN_RUNS + 1):
        luck = special.ndtri((runs - 0.375) / (runs + 0.25))  # Blom's expected maximum of normal draws
        if not _below_one(_adjusted(contests, luck)):
            return runs
    return None


def _below_one(share: Estimate | None) -> bool:
    return share is not None and share.high is not None and share.high < 1 - 1e-9


def _verdict(as_printed: Estimate | None, adjusted: Estimate | None, runs: int | None) -> RetentionVerdict:
    if _below_one(adjusted):
        return RetentionVerdict.SHRINKS if runs is None else RetentionVerdict.SHRINKS_OR_PICKED
    if as_printed is None or as_printed.low is None:
        return RetentionVerdict.UNDETERMINED
    if as_printed.low > 1 + 1e-9:
        return RetentionVerdict.GROWS
    unchecked = adjusted is None or adjusted.low is None
    doubtful = unchecked and _below_one(as_printed)
    return RetentionVerdict.SHRINKS_OR_PICKED if doubtful else RetentionVerdict.NO_SHRINKAGE_SHOWN
