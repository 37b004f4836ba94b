"""The numbers of a sentence, and whether each is worded as a score or as a gain."""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

UNIT = r" ?(?:%|pp\b|p\.p\.)?"
GAIN_WORD = (
    r"(?:improve|gain|increas|boost|drop|decreas|reduc|declin|margin|gap|lead|rise|degrad|difference|lift"
    r"|advantage|enhancement|jump|upswing)\w*"
)
_NUMBER = re.compile(
    r"(?=[\d+−-])(?<![\w.,@^])(?<!\d:)(?<![\w%]-)(?<![<>≤≥±∼~≈] )(?<![<>≤≥±∼~≈§–])"
    r"[+−-]?(?P<digits>\d{1,4}\.(?P<decimals>\d{1,4}))"
    r"(?![\w]|-(?!point)|\.\d| ?(?:[xBMK]|GB|ms|times|billion|million)\b|%? ?[×∼~–])"
)
_NAMES_IT = re.compile(
    r"(?i)\b(?:tables?|tab|fig|figures?|sec|sections?|appendix|eq|equation|theorem|version|llama|gpt|qwen"
    r"|gemini|claude|llava|p ?=|p-values? ?=?)\.? ?$"
)
_ROUGHLY = re.compile(
    r"(?i)\b(?:about|around|approximately|nearly|almost|roughly|over|than|least|most|under|below|above|within"
    r"|exceeding|up to) $"
)
_BEFORE_GAIN = re.compile(
    rf"(?i)(?:\b(?:by|{GAIN_WORD}(?: of| is| was| are| being)?|(?:cost|expense) of)"
    r"|\b(?:outperform|outrun|surpasse?|beat)s (?-i:[A-Z])\S+|[↑↓+])"
    r" ?(?:(?:up to|about|over|more than|nearly|at least|around|approximately) )?"
    r"(?:(?:an?|only|just|absolute|relative|average|of) ){0,4}$"
)
_AFTER_GAIN = re.compile(
    rf"(?i){UNIT}(?:[ -](?!(?:to|and|with|an?|the|while|which|but|on|in|for|is|at)\b)[\w@.-]+){{0,3}}"
    rf" (?:{GAIN_WORD}(?<!ing)|higher|lower|better|worse|less|fewer|more|above|below|ahead|behind)\b"
    r"|%? ?[↑↓]"
)
# "by 1.2 on Dune and 3.4 on Reef", "by 1.2 (from 70.1 to 71.3) and 3.4"
_AND_ANOTHER = re.compile(rf"{UNIT}(?: (?!to\b|achiev|reach|obtain)[\w@.+-]+){{0,6}}(?:,|,? and) ")
_IN_LIST = re.compile(rf"{UNIT}(?: ?/ ?|, (?:and )?| and )")


@dataclass(frozen=True, slots=True)
class Figure:
    """A number with decimals in a sentence."""

    printed: str
    value: float
    step: float
    start: int
    end: int
    is_gain: bool  # worded as a gap between two scores
    is_exact: bool  # not "about 3.5"
    run: int  # the figures of "1.2, 3.4 and 5.6" share one

    @property
    def digits(self) -> int:
        return len(self.printed.replace(".", "").lstrip("0"))

    def fits(self, value: float, room: float = 0) -> bool:
        """Whether it is this value, rounded. `room` is how far the value itself may be off."""
        return abs(self.value - abs(value)) <= self.step / 2 + min(room, self.step) + 1e-9

    def may_be(self, value: float, room: float = 0) -> bool:
        """Whether it may be this value, rounded or cut off, perhaps as a percentage."""
        scales = (1, 100) if abs(value) <= 1 and 100 * room <= self.value / 2 else (1,)
        return any(abs(self.value - abs(value) * by) <= self.step + room * by + 1e-9 for by in scales)

    def like(self, value: float) -> str:
        """Another value, to as many places."""
        return f"{abs(value):.{len(self.printed.partition('.')[2])}f}"


def figures_in(text: str) -> list[Figure]:
    found = [one for one in _NUMBER.finditer(text) if not _before(_NAMES_IT, text, one)]
    breaks = (not _IN_LIST.fullmatch(text, one.end(), other.start()) for one, other in pairwise(found))
    runs = list(accumulate(breaks, initial=0))
    figures: list[Figure] = []
    for one, run in zip(found, runs, strict=False):
        first, last = found[runs.index(run)], found[runs.index(run) + runs.count(run) - 1]
        is_gain = bool(
            one[0][0] in "+−-" or _before(_BEFORE_GAIN, text, first) or _AFTER_GAIN.match(text, last.end())
        )
        if figures and figures[-1].is_gain and _AND_ANOTHER.fullmatch(text, figures[-1].end, one.start()):
            is_gain = True
        if text.endswith(" to ", 0, one.start()) and not text.endswith("up to ", 0, one.start()):
            is_gain = one[0][0] in "+−-"  # where a change ends, whatever word comes next
        is_exact = not _before(_ROUGHLY, text, first)
        value, step = float(one["digits"]), 10.0 ** -len(one["decimals"])
        figures.append(Figure(one["digits"], value, step, *one.span(), is_gain, is_exact, run))
    return figures


def _before(words: re.Pattern[str], text: str, number: re.Match[str]) -> bool:
    return words.search(text, max(number.start() - 45, 0), number.start()) is not None
