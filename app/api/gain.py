"""`sigaudit.judge_gain`."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pandas as pd

from sigaudit.analysis.noise.estimates import estimate_gains, explain_estimate
from sigaudit.analysis.noise.model import Likelihood, counted_class, readings
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.registry.metrics import MetricKind, look_up_metric

_METRICS = "accuracy, error, EM, F1, macro-F1, BLEU, chrF, ROUGE-L, LAS, Pearson, MRR, nDCG, AUROC or recall"


@dataclass(frozen=True, slots=True)
class GainEstimate:
    gain: float  # in points; negative for a loss
    estimate: Likelihood | None  # None without n, or for a metric whose noise cannot be predicted
    sigma: Estimate | None  # the standard error of the difference, in points
    n_needed: int | None  # the test size at which the difference would be likely real
    reason: str


def judge_gain(
    system: float, baseline: float, *, metric: str, n: int | None = None, unit: str | None = None
) -> GainEstimate:
    """Estimate whether the difference between two scores is more than noise from the choice of test items.

    Args:
        system: One system's score, in points (0 to 100; for a correlation, -100 to 100).
        baseline: The other's.
        metric: As papers name it, such as accuracy, macro-F1 or BLEU.
        n: The size of the test set. Without it, the answer is the size that the difference needs.
        unit: What `n` counts, where that matters: "sentences" or "tokens" for attachment scores,
            "questions" for the F1 of answers, "positives" for AUROC, precision, recall and binary F1,
            "negatives" for specificity and the false positive rate.

    >>> judge_gain(85.4, 85.2, metric="accuracy", n=1000).estimate
    'likely_noise'
    """
    known = look_up_metric(metric)
    unit = unit or ("queries" if (known.id or "").partition("@")[0] == "map" else None)
    _check(
        system,
        baseline,
        n,
        least=-100 if known.kind == MetricKind.CORRELATION else 0 if known.range else -math.inf,
    )
    gain = round(float(system - baseline) * (-1 if known.higher_is_better is False else 1), 9) + 0.0
    if not readings(known, unit):
        return GainEstimate(
            gain, None, None, None, f"The noise of {metric!r} cannot be predicted. Name one of {_METRICS}."
        )
    places = max(-int(Decimal(repr(float(score))).as_tuple().exponent) for score in (system, baseline))
    # A loss is as real as the same gain would be, and a tie has the σ of the least gain.
    printed = {
        "system_value": system / 100,
        "baseline_value": baseline / 100,
        "gain": abs(gain) / 100 or 1e-12,
        "decimals": places + 2,
    }
    conditions = {"metric": known.name, "n": n, "n_unit": unit, "scale": 1, "higher_is_better": True}
    given = pd.DataFrame([printed | conditions]).assign(system_error=np.nan, baseline_error=np.nan)
    (row,) = given.join(estimate_gains(given)).itertuples()
    sigma = Estimate(row.sigma, row.sigma_low, row.sigma_high) if pd.notna(row.estimate) else None
    if gain == 0:
        return GainEstimate(
            gain, Likelihood.LIKELY_NOISE, sigma, None, "The two scores tie, so there is no gain to test."
        )
    reason = "The system loses, and the answer is about that loss. " * (gain < 0) + str(explain_estimate(row))
    if n and (counted := counted_class(known)) not in (None, unit):
        reason += f" For an estimate, give the number of {row.needed_unit} as n, with the unit “{counted}”."
    return GainEstimate(gain, Likelihood(row.estimate) if sigma else None, sigma, int(row.n_needed), reason)


def _check(system: float, baseline: float, n: int | None, *, least: float) -> None:
    for name, score in (("system", system), ("baseline", baseline)):
        is_number = isinstance(score, int | float | np.number) and math.isfinite(score)
        if not is_number or (math.isfinite(least) and not least <= score <= 100):
            raise InputError(
                f"{name} is {score!r}. Give a score in points, from {max(least, -100):g} to 100."
            )
    if n is not None and not (isinstance(n, int | float | np.number) and 1 <= n <= 10**15 and n % 1 == 0):
        raise InputError(f"n is {n!r}. Give the number of test items, or leave it out for the size needed.")
