"""An answer as one sentence: the gain, the noise, and where the test size or the runs came from."""

import math
from typing import Any

import pandas as pd

from sigaudit.analysis.findings import places_printed
from sigaudit.analysis.gains.answers import Answer, Missing
from sigaudit.corpus.terms import SizeSource, SpreadKind
from sigaudit.corpus.text import listing

_SIZE_SOURCES = {
    SizeSource.PROSE: " (as the paper’s text says)",
    SizeSource.TABLE: " (as a table in the paper says)",
    SizeSource.CATALOGUE: " (the benchmark’s usual size)",
    SizeSource.CORRECTION: " (as corrected)",
}
_LACKING = {
    Missing.RUN_COUNT: "the paper prints spreads, but its number of runs was not found",
    Missing.METRIC: "sigaudit could not tell which metric this is",
    Missing.SCALE: "sigaudit could not tell whether the scores are out of 1 or 100",
}


def explain_answer(row: Any, noun: str = "gain", *, from_user: bool = False) -> str:
    """Return the sentence for a row of `answer_gains`, whose numbers a paper printed or a user gave."""
    if row.missing == Missing.DIRECTION:
        return "Unknown: sigaudit could not tell whether higher or lower is better."
    if pd.isna(row.answer):
        is_loss = pd.notna(row.gain) and row.gain < 0
        return f"A loss of {_size(row)}, so there is no gain to judge." if is_loss else "A tie."
    if row.answer == Answer.UNKNOWN:
        return f"Unknown: the {noun} is {_size(row)}, and {_lacking(row, from_user)}."
    noise = " to ".join(dict.fromkeys(map(_two_digits, (row.noise_low, row.noise_high))))
    if row.ceiling:
        noise = f"at most {_two_digits(row.noise_high)}"
    gain = f"a {noun} of {_size(row)}, against noise of {noise}"
    return f"{row.answer.capitalize()}: {gain} from {listing(_sources(row))}{_remark(row)}."


def _size(row: Any) -> str:
    size, unit = round(abs(row.gain), 10), " points" if pd.notna(row.scale) and row.scale == 100 else ""
    return f"{size:.{places_printed(size, int(row.decimals))}f}{unit}"


def _sources(row: Any) -> list[str]:
    if row.ceiling and row.basis == "datasets":
        return [f"its differences on {row.subsets} data sets or subsets"]
    named = []
    if row.sigma_is_printed:
        named.append("the paper’s own errors over test items")
    elif pd.notna(row.parts_n) and "items" in row.basis:
        named.append(f"the {row.parts_n:,} test items of its {row.parts} parts")
    elif "items" in row.basis:
        unit = row.n_unit.removeprefix("test ") if isinstance(row.n_unit, str) else "items"
        named.append(f"{row.n:,.0f} test {unit}{_SIZE_SOURCES.get(row.n_source, '')}")
    if "runs" in row.basis and pd.isna(row.runs) and pd.isna(row.parts_runs):
        named.append(f"the paper’s {'standard errors' if row.spread_kind == SpreadKind.SE else 'intervals'}")
    elif "runs" in row.basis:
        whose, runs = ("the", row.runs) if pd.isna(row.parts_runs) else ("its parts’", row.parts_runs)
        named.append(f"{whose} spread over {runs:,.0f} {'runs or folds' if row.folds else 'runs'}")
    elif not row.sigma_is_printed and (pd.notna(row.system_spread) or pd.notna(row.baseline_spread)):
        named.append("spreads whose number of runs was not found")
    return [*named, _across_datasets(row)] if "datasets" in row.basis else named


def _across_datasets(row: Any) -> str:
    ends = row.difference_min, row.difference_max, row.difference_median, row.datasets_low, row.datasets_high
    least, most, median, low, high = (f"{one:z.{max(row.decimals, 1)}f}".replace("-", "−") for one in ends)
    return (
        f"its differences on {row.datasets} data sets (it wins {row.datasets_won}; they run from {least} to "
        f"{most}, with median {median}, and their mean’s 95% interval is {low} to {high})"
    )


def _remark(row: Any) -> str:
    """Why the answer is not what the numbers before it suggest, or else what would settle it."""
    if row.range_assumed:
        return f", if the metric is a mean of scores from 0 to {row.scale:g}"
    if row.ceiling and row.answer == Answer.UNCLEAR:
        return "; the true noise may be far less"
    if row.answer == Answer.NOISE and row.gain > row.noise_low:
        return "; no exact test could find so few items significant"
    if row.answer == Answer.REAL and row.gain < row.noise_high:
        return "; an exact test would succeed however the answers are paired"
    if row.answer == Answer.UNCLEAR and not row.noise_low < row.gain < row.noise_high:
        return "; the scores’ rounding leaves it open"
    if row.basis == "runs" and (pd.notna(row.runs) or pd.notna(row.parts_runs)):
        return "; noise from the test items is not counted"
    if row.basis != "items" or row.answer == Answer.REAL:
        return ""
    if row.answer == Answer.UNCLEAR:
        return "; a paired test on the outputs would settle it"
    return f"; it would take {_needed(row)}" if pd.notna(row.n_needed) and not row.sigma_is_printed else ""


def _lacking(row: Any, from_user: bool) -> str:
    if row.missing == Missing.NOISE_MODEL:
        return f"sigaudit cannot predict the noise of {row.metric}; a spread over runs would do instead"
    if row.missing != Missing.TEST_SIZE:
        return _LACKING[row.missing]
    if pd.notna(row.parts):
        return f"the sizes of its {row.parts} parts were not all found in the paper"
    who = "you did not give" if from_user else "sigaudit did not find"
    if pd.isna(row.needed_unit):
        return f"{who} the test set’s number of items"
    lack = f"{who} the test set’s number of {row.needed_unit}"
    if pd.isna(row.n_needed):
        return f"{lack}; it may be all rounding, so give more decimals too"
    return f"{lack}; it would be real on {_needed(row)}"


def _needed(row: Any) -> str:
    """The size at which the gain would be real, rounded up to two digits."""
    unit = 10 ** max(len(str(int(row.n_needed))) - 2, 0)
    return f"about {-(-int(row.n_needed) // unit) * unit:,} {row.needed_unit}"


def _two_digits(value: float) -> str:
    return f"{value:,.{max(0, 1 - math.floor(math.log10(value)))}f}" if value > 0 else "0"
