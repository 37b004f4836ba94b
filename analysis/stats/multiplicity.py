"""Many tests at once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import special

from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.errors import InputError

CORRECTIONS = {"holm": "Holm", "bh": "Benjamini-Hochberg", "bonferroni": "Bonferroni"}
_ALIASES = {"fdr": "bh", "fdr_bh": "bh", "benjamini-hochberg": "bh"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Adjustment:
    method: str
    adjusted: tuple[float, ...]
    significant_before: int
    significant: int
    threshold: float  # Bonferroni's level for each test
    combined_p: float  # by Fisher's method, which holds only for independent tests
    warning: str | None


def correction_named(name: str) -> str:
    method = _ALIASES.get(str(name).lower(), str(name).lower())
    if method not in CORRECTIONS:
        raise InputError(f"There is no correction named {name!r}. Choose from {', '.join(CORRECTIONS)}.")
    return method


def holm(p: Mapping[str, float | None]) -> dict[str, float]:
    """Holm's adjustment of those p-values that are not None."""
    tested = {name: value for name, value in p.items() if value is not None}
    adjusted = adjust(np.array(list(tested.values())), "holm").adjusted if tested else ()
    return dict(zip(tested, adjusted, strict=True))


def adjust(p: Floats, method: str, alpha: float = ALPHA) -> Adjustment:
    from statsmodels.stats.multitest import multipletests  # slow to import, and seldom asked for

    adjusted = multipletests(p, method="fdr_bh" if method == "bh" else method)[1]
    before, after = int((p <= alpha).sum()), int((adjusted <= alpha).sum())
    with np.errstate(divide="ignore"):
        combined = float(special.chdtrc(2 * len(p), -2 * np.log(p).sum()))
    # A few significant results among many are what chance gives, and what a correction is for.
    wiped_out = not after and before > 1 and before >= len(p) / 2
    warning = (
        f"{before} of {len(p)} tests are significant at {alpha:g}, and none is after {CORRECTIONS[method]}'s "
        "correction. If they repeat one hypothesis, on several splits or data sets, correcting destroys "
        "power and is no evidence against an effect: judge the gains together, by their distribution or a "
        "sign test."
    )
    return Adjustment(
        method=method,
        adjusted=tuple(adjusted.tolist()),
        significant_before=before,
        significant=after,
        threshold=alpha / len(p),
        combined_p=combined,
        warning=warning if wiped_out else None,
    )
