"""`sigaudit.judge_gain`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sigaudit.analysis.gains.answers import Answer, Missing, answer_gains
from sigaudit.analysis.gains.reasons import explain_answer
from sigaudit.analysis.noise.model import Likelihood
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.registry.metrics import look_up_metric
from sigaudit.inputs.gains import is_column, read_gains

Numbers = float | Iterable[float] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class GainAnswer:
    gain: float  # in points, or in the metric's own unit if it has no full score; negative for a loss
    answer: Answer | None  # None for a tie or a loss
    basis: str | None  # the noise that the answer covers: items, runs, or items+runs
    reason: str
    noise_low: float | None  # a gain is noise up to this, and real from noise_high
    noise_high: float | None
    ceiling: bool  # only the most that the noise can be is known, so the answer cannot be noise
    n_needed: int | None  # the test size at which the difference would clear the items' noise
    estimate: Likelihood | None  # these two are of the items alone, and hold for a loss too
    sigma: Estimate | None  # the standard error of the difference


def judge_gain(
    system: Numbers,
    baseline: Numbers,
    *,
    metric: str | Iterable[str],
    n: Numbers = None,
    unit: str | Iterable[str] | None = None,
    scale: Numbers = None,
    system_spread: Numbers = None,
    baseline_spread: Numbers = None,
    runs: Numbers = None,
    spread_kind: str | Iterable[str] | None = None,
    folds: bool | Iterable[bool] = False,
    higher_is_better: bool | Iterable[bool] | None = None,
) -> "GainAnswer | pd.DataFrame":
    """Answer whether a gain is real, unclear or noise, given its test size, its spreads over runs, or both.

    Any argument may be a column. The result is then a DataFrame with a row for each gain.

    Args:
        system: One system's score, out of `scale`. A correlation may be negative.
        baseline: The other's.
        metric: As papers name it, such as accuracy, macro-F1 or BLEU. With spreads and runs, any will do.
        n: The size of the test set. Without it, `n_needed` is the size that the difference needs.
        unit: What `n` counts, where that matters: "sentences" or "tokens" for attachment scores,
            "questions" for the F1 of answers, "positives" for AUROC, precision, recall and binary F1,
            "negatives" for specificity and the false positive rate.
        scale: A full score: 1 or 100. It is 100 if either score is over 1, and 1 for correlations that
            are not. Other scores up to 1 could be shares or points, so they need it. Give it for an
            unlisted metric that is a mean of scores by item, and its noise gets a ceiling.
        system_spread, baseline_spread, runs: The ± of each score, and how many runs it is over.
        spread_kind: "sd" (the default), "se", or "ci95" for half of a 95% interval.
        folds: The runs are folds or random splits, so that their spread holds the items' noise too.
        higher_is_better: By default as the metric's name says, and else true.

    >>> judge_gain(85.4, 85.2, metric="accuracy", n=1000).answer
    'noise'
    >>> judge_gain([91.0, 86.8], 85.2, metric="accuracy", n=1000)["answer"].tolist()
    ['real', 'noise']
    """
    given = dict(locals())
    rows = read_gains(given)
    # A loss is as real as the same gain would be, and a tie has the σ of the least gain.
    sizes = rows["gain"].abs().clip(lower=1e-12)
    judged = answer_gains(rows.assign(gain=sizes, higher_is_better=True).reset_index(drop=True))
    answers = [_answer(*both) for both in zip(judged.itertuples(), rows.itertuples(), strict=True)]
    if not any(map(is_column, given.values())):
        return answers[0]
    table = pd.DataFrame(
        [[getattr(one, name) for name in GainAnswer.__slots__] for one in answers],
        rows.index,
        GainAnswer.__slots__,
    )
    kinds = dict.fromkeys(("answer", "basis", "estimate"), "str") | {"n_needed": "Int64"}
    return table.assign(sigma=judged["sigma"].array).astype(kinds | {"noise_low": float, "noise_high": float})


def _answer(row: Any, given: Any) -> GainAnswer:
    def known(value: Any, holds: bool = given.gain > 0) -> Any:
        return value if holds and pd.notna(value) else None

    return GainAnswer(
        gain=given.gain,
        answer=known(Answer(row.answer)),
        basis=known(row.basis),
        reason=_reason(row, given),
        noise_low=known(row.noise_low),
        noise_high=known(row.noise_high),
        ceiling=bool(row.ceiling and given.gain > 0),
        n_needed=int(row.n_needed) if pd.notna(row.n_needed) else None,
        estimate=Likelihood.LIKELY_NOISE
        if given.gain == 0
        else known(row.estimate, True) and Likelihood(row.estimate),
        sigma=Estimate(row.sigma, row.sigma_low, row.sigma_high) if pd.notna(row.estimate) else None,
    )


def _reason(row: Any, given: Any) -> str:
    if given.gain == 0:
        return "The two scores tie, so there is no gain to judge."
    reason = explain_answer(row, from_user=True)
    if row.missing == Missing.TEST_SIZE and pd.notna(row.n):
        unit = row.needed_unit if pd.notna(row.needed_unit) else "items"
        reason += f" Give the number of {unit} as n, and name its unit."
    if pd.isna(given.higher_is_better) and look_up_metric(row.metric).higher_is_better is None:
        reason += " Higher is taken to be better."
    return f"The system loses, so this is about the baseline’s lead. {reason}" if given.gain < 0 else reason
