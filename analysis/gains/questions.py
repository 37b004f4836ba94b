"""Wording and tallies that the questions about gains share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.gains.results import ConsistencyCheck
from sigaudit.analysis.stats import Floats

_MOST_PLACES = 8
OTHER_TEST_SET = "The scores come from another number of items than the one used here."
UNSTATED_MEAN = "The scores are means over runs, folds or classes."


def gather(kind: str, checked: int, questioned: int, findings: Sequence[Finding]) -> ConsistencyCheck:
    papers = len({finding.paper_id for finding in findings})
    return ConsistencyCheck(
        kind=kind, checked=checked, questioned=questioned, papers=papers, findings=tuple(findings)
    )


def p_text(p: float) -> str:
    return f"{p:.3f}".removeprefix("0") if p >= 0.001 else f"{p:.2g}".removeprefix("0") or "0"


def is_rounded_value(low: Floats, high: Floats) -> np.ndarray:
    """A printed value's interval is one unit of its last place wide; a mark's lies between two levels."""
    with np.errstate(divide="ignore", invalid="ignore"):
        places = np.log10(high - low)
        return np.asarray((low > 0) & (high < 1) & ((high == low) | (np.abs(places - places.round()) < 1e-6)))


def claim_text(p_low: float, p_high: float) -> str:
    if p_low <= 0:
        return f"p < {p_high:.2g}".replace(" 0.", " .")
    if p_high >= 1:
        return f"p > {p_low:.2g}".replace(" 0.", " .")
    if is_rounded_value(np.array(p_low), np.array(p_high)):
        return f"p = {(p_low + p_high) / 2:.4g}".replace(" 0.", " .")
    return f"p between {p_low:.3g} and {p_high:.3g}".replace(" 0.", " .")


def scores_text(comparison: Any) -> str:
    """As in: 85.4 against 85.2 (accuracy, SST-2)."""
    values = " against ".join(
        f"{value:.{places_printed(value, comparison.decimals)}f}"
        for value in (comparison.system_value, comparison.baseline_value)
    )
    names = ", ".join(name for name in (comparison.metric, comparison.dataset) if pd.notna(name))
    return f"{values} ({names})" if names else values


def size_text(row: Any) -> str:
    origin = " (the benchmark's usual size)" if row.n_source == "catalogue" else ""
    return f"{row.n:,} items{origin}"


def places_printed(value: float, least: int) -> int:
    """`least` is that of a comparison's more coarsely printed score, so the other may need more."""
    enough = (places for places in range(max(least, 0), _MOST_PLACES) if round(value, places) == value)
    return next(enough, _MOST_PLACES)
