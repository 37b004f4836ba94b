"""The level of significance, its critical values, and what bounds on a p-value prove at that level."""

from enum import auto

import numpy as np
from scipy import special

from sigaudit.analysis.stats import Floats
from sigaudit.corpus.printed_p import CONVENTIONAL_LEVEL
from sigaudit.corpus.terms import Term

ALPHA = CONVENTIONAL_LEVEL
Z_95 = float(special.ndtri(1 - ALPHA / 2))
ROUNDED_Z = 1.96  # as authors know it, and as the caliper test defines it


class Verdict(Term):
    SUPPORTED = auto()
    DEPENDS_ON_PAIRING = auto()
    TOO_SMALL = auto()
    NOT_ASSESSABLE = auto()


def t_95(degrees: int) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return float(special.stdtrit(degrees, 1 - ALPHA / 2))


def verdict_between(p_min: Floats, p_max: Floats) -> np.ndarray:
    """The verdict on each gain whose p-value lies between these bounds. NaN is not assessable."""
    cases = [p_max <= ALPHA, p_min <= ALPHA, p_min > ALPHA]
    verdicts = [Verdict.SUPPORTED, Verdict.DEPENDS_ON_PAIRING, Verdict.TOO_SMALL]
    return np.select(cases, verdicts, Verdict.NOT_ASSESSABLE)
