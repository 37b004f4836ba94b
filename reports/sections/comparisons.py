"""A paper's main comparisons, with the verdict on each."""

from collections.abc import Sequence

from sigaudit.analysis.findings import places_printed
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.terms import Split
from sigaudit.reports.blocks import Block, Paragraph, Row, grid_of
from sigaudit.reports.numbers import decimal
from sigaudit.reports.phrases import curl_apostrophes, in_words, prose, sentence_case, shorten

_LONGEST_NAME = 48


def comparison_blocks(gains: Sequence[JudgedGain], limit: int, *, narrow: bool = False) -> list[Block | None]:
    """A table and its notes. Beyond the limit, those with a verdict stay. `narrow` names no systems."""
    kept = set(sorted(gains, key=lambda gain: gain.verdict == Verdict.NOT_ASSESSABLE)[:limit])
    shown = [gain for gain in gains if gain in kept]
    # An explanation is long and often repeats, so each is given once, under the table.
    explanations = dict.fromkeys(gain.explanation for gain in shown)
    notes = {explanation: f"[{at}]" for at, explanation in enumerate(explanations, start=1)}
    grid = grid_of("", (_row(gain, notes[gain.explanation], narrow) for gain in shown))
    more = f"These are {len(shown)} of its {len(gains):,} main comparisons." * (len(shown) < len(gains))
    text = prose(more, *(f"{note} {explanation}" for explanation, note in notes.items()))
    return [grid, Paragraph(curl_apostrophes(text), aside=True)]


def _row(gain: JudgedGain, note: str, narrow: bool) -> Row:
    def name(text: str | None) -> str:
        return shorten(text, _LONGEST_NAME) if text else "–"

    measured = (gain.dataset, gain.split if gain.split != Split.TEST else None, gain.setting, gain.metric)
    places = [places_printed(value, gain.decimals) for value in (gain.system_value, gain.baseline_value)]
    lead = "+" * (gain.gain > 0) + decimal(gain.gain, max(places))
    verdict = "None" if gain.verdict == Verdict.NOT_ASSESSABLE else sentence_case(in_words(gain.verdict))
    return {
        "Table": gain.table,
        "Data and metric": ", ".join(name(part) for part in dict.fromkeys(measured) if part) or "–",
        "Own system": None if narrow else name(gain.system),
        "Baseline": None if narrow else name(gain.baseline),
        "Scores": f"{decimal(gain.system_value, places[0])} v {decimal(gain.baseline_value, places[1])}",
        "Gain": "–" if gain.higher_is_better is None else lead,
        "Verdict": f"{verdict}\u00a0{note}",
    }
