"""A paper's main comparisons, with the answer on each."""

from collections.abc import Callable, Sequence

from sigaudit.analysis.findings import places_printed
from sigaudit.analysis.gains.answers import DECIDED
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.corpus.terms import Split
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Grid, Group, Link, Paragraph, Row, Section, grid_of
from sigaudit.reports.numbers import decimal
from sigaudit.reports.phrases import curl_apostrophes, sentence_case, shorten

_LONGEST_NAME, _SHORT_NAME = 48, 27


def headline_sentence(gain: JudgedGain) -> Paragraph:
    row = _row(gain, "")
    own, rival = _contestants(gain, _LONGEST_NAME)
    measured = "" if row["Data and metric"] == "–" else f" ({row['Data and metric']})"
    text = f"{own} against {rival}{measured}. {curl_apostrophes(gain.explanation)}"
    return Paragraph(text, lead=f"Table {gain.table}.")


def compact_grid(
    gains: Sequence[JudgedGain], sides: Sequence[str] = ("Yours", "Best rival", "Gain")
) -> Grid | None:
    """A line for each, narrow enough for a terminal."""

    def line(gain: JudgedGain) -> Row:
        row, (own, rival) = _row(gain, ""), _contestants(gain, _SHORT_NAME)
        outcome = "–" if gain.gain is None else "Loss" if gain.gain < 0 else "Tie"
        return {
            "Table": gain.table,
            "Data and metric": f"{row['Data and metric']}{' ↓' * is_lower_better(gain)}",
            **dict(zip(sides, (own, rival, row["Gain"]), strict=True)),
            "Answer": sentence_case(gain.answer or outcome),
        }

    return grid_of("", map(line, gains))


def is_lower_better(gain: JudgedGain) -> bool:
    """Whether the lower score is the one that wins."""
    return (gain.gain or 0) * (gain.system_value - gain.baseline_value) < 0


def _abridged(name: str, longest: int) -> str:
    """Cut in the middle, because a long name often opens with its group's and ends with its own."""
    return name if len(name) <= longest else f"{name[: longest // 3]}…{name[longest // 3 + 1 - longest :]}"


def _contestants(gain: JudgedGain, longest: int) -> list[str]:
    """Both systems, each with its score and any spread."""
    sides = (
        (gain.system, gain.system_value, gain.system_spread),
        (gain.baseline, gain.baseline_value, gain.baseline_spread),
    )
    return [
        f"{_abridged(name or '–', longest)} {decimal(value, places)}"
        + ("" if spread is None else f"±{decimal(spread, places_printed(spread, places))}")
        for (name, value, spread), places in zip(sides, _places(gain), strict=True)
    ]


def foremost(gains: Sequence[JudgedGain], limit: int) -> list[JudgedGain]:
    """In their own order. Beyond the limit, the headline and those with an answer stay."""
    kept = set(sorted(gains, key=_precedence)[:limit])
    return [gain for gain in gains if gain in kept]


def _precedence(gain: JudgedGain) -> tuple[bool, ...]:
    """The headline, then the wins that can be judged, then the other wins."""
    return not gain.headline, gain.answer not in DECIDED, not gain.answer


def ranking_section(leads: Sequence[JudgedGain], limit: int) -> Section | None:
    """The first two of each contest in the tables that propose no system."""
    shown = foremost(leads, limit)
    more = Paragraph(f"Listed are {len(shown)}; rankings.csv has them all.", aside=True)
    blocks = *comparison_blocks(shown, _ranking_row), more if len(shown) < len(leads) else None
    return Section(count(len(leads), "ranking"), tuple(filter(None, blocks)), folded=True) if leads else None


def _ranking_row(lead: JudgedGain, note: str) -> Row:
    names = {"Own system": "Leader", "Baseline": "Runner-up", "Gain": "Lead"}
    cells = {names.get(heading, heading): cell for heading, cell in _row(lead, note).items()}
    return {"Table": lead.table, **cells, "Scores": _scores(lead)}


def comparison_blocks(
    shown: Sequence[JudgedGain], row_of: Callable[[JudgedGain, str], Row] | None = None
) -> list[Block | None]:
    """A table and its notes."""
    # An explanation is long, so it stands under the table.
    explanations = dict.fromkeys(gain.explanation for gain in shown if gain.answer)
    notes = {explanation: f"[{at}]" for at, explanation in enumerate(explanations, start=1)}
    grid = grid_of("", ((row_of or _row)(gain, notes.get(gain.explanation, "")) for gain in shown))
    lines = (Paragraph(curl_apostrophes(f"{note} {text}"), aside=True) for text, note in notes.items())
    return [grid, *lines] if shown else []


def _places(gain: JudgedGain) -> list[int]:
    return [places_printed(value, gain.decimals) for value in (gain.system_value, gain.baseline_value)]


def _scores(gain: JudgedGain) -> str:
    return " v ".join(map(decimal, (gain.system_value, gain.baseline_value), _places(gain)))


def _row(gain: JudgedGain, note: str) -> Row:
    def name(text: str | None) -> str:
        return shorten(text, _LONGEST_NAME) if text else "–"

    measured = (gain.dataset, gain.split if gain.split != Split.TEST else None, gain.setting, gain.metric)
    lead = "–" if gain.gain is None else "+" * (gain.gain > 0) + decimal(gain.gain, max(_places(gain)))
    return {
        "Data and metric": ", ".join(name(part) for part in dict.fromkeys(measured) if part) or "–",
        "Own system": name(gain.system),
        "Baseline": name(gain.baseline),
        "Scores": Link(_scores(gain), Group("", (gain.comparison_id,))),
        "Gain": lead,
        "Answer": f"{sentence_case(gain.answer or '–')}\u00a0{note}".strip() + ", headline" * gain.headline,
    }
