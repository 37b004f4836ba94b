"""A gain that a sentence prints beside its two scores: "by 5.2 points (71.4 vs. 68.9)"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.claims.figures import GAIN_WORD, UNIT, Figure
from sigaudit.extract.slips.claims.gaps import form_said, gap, gives, is_share_called_points
from sigaudit.extract.slips.claims.mentions import Mentions
from sigaudit.extract.slips.found import Found

_NAME = r" (?!and\b|while\b|but\b|whereas\b)[A-Za-z(][\w@()+-]*"
_WORD = r" (?!(?:and|while|but|whereas|with|compared)\b)[A-Za-z][\w@+-]*"
_TO = re.compile(rf"{UNIT}(?:{_NAME}){{0,3}} to ")
_FROM = re.compile(r"(?:(?<!ranging )(?<!range )(?<!ranges )from (?:an? [\w -]+ of )?|\()$")
# What may stand between a gain and the scores after it, and between the scores and a gain after them.
_GAIN_TO_PAIR = re.compile(rf"{UNIT}(?:{_WORD}){{0,8}},? ?(?:\((?:i\.e\.,? )?)?(?:from )?")
_PAIR_TO_GAIN = re.compile(
    rf"(?i){UNIT}(?:{_WORD}){{0,4}}\)?(?: ?\(|, | ?[—–] ?)(?:(?:i\.e\.,|which is|\w+ing) )?"
    rf"(?:an? (?:\w+ ){{0,2}})?(?:{GAIN_WORD} of |[↑↓+] ?)?"
)
_THAN = re.compile(rf"{UNIT}(?:{_WORD}){{0,3}} (?:than|over)(?:{_WORD}){{1,5}} \(")
_BY = re.compile(rf"{UNIT}\) by ")
_OVER_ANOTHER = re.compile(r"[^,;()]{0,40}\b(?:compared|over)\b[^,;()]*(?:$|[,;])")
_VERSUS = re.compile(rf"{UNIT}(?:{_NAME}){{0,2}} ?(?:vs?\.?|v\.s\.?|versus|→|->|⇒|compared (?:to|with)) ?")


def wrong_stated_gains(said: Mentions) -> Iterator[Found]:
    scores = [one for one in said.figures if not one.is_gain]
    for gain, one, other in (*_stated(said), *_over_a_rival(said)):
        form = form_said(said.text, gain)
        if is_share_called_points(said.text, gain, one, other):
            form = SlipForm.POINTS
        elif gives(said.text, gain, one, other) or any(
            gain.fits(a.value - b.value) for a, b in pairwise(scores)
        ):
            continue
        if size := gap(form if form == SlipForm.RELATIVE_GAIN else SlipForm.DIFFERENCE, other, one):
            yield replace(said.found(form, gain, size[0], ()), operands=(one.printed, other.printed))


def _over_a_rival(said: Mentions) -> Iterator[tuple[Figure, Figure, Figure]]:
    """The gain of "reaches 71.4, and beats Ash (68.9) by 2.5" or "71.4, 2.5 higher than Ash (68.9)"."""
    if len(said.figures) == 3 and not said.figures[0].is_gain:
        own, second, third = said.figures
        gain, rival = (second, third) if second.is_gain else (third, second)
        words = _THAN if second.is_gain else _BY
        is_like = own.step == rival.step and not rival.is_gain and said.text[rival.start - 1] == "("
        if (
            is_like
            and gain.is_gain
            and gain.is_exact
            and words.fullmatch(said.text, second.end, third.start)
            and own.run != second.run
        ):
            yield gain, rival, own


def _stated(said: Mentions) -> Iterator[tuple[Figure, Figure, Figure]]:
    """Each gain with the two scores that it is said to lie between."""
    text, figures = said.text, said.figures
    has_gain = any(one.is_gain for one in figures)
    for at, (one, other) in enumerate(pairwise(figures)):
        is_change = _TO.fullmatch(text, one.end, other.start) and _FROM.search(text, 0, one.start)
        if not (is_change or _VERSUS.fullmatch(text, one.end, other.start)) or len(said.run_of(one)) > 1:
            continue
        before = [gain for gain in figures[:at][-1:] if _GAIN_TO_PAIR.fullmatch(text, gain.end, one.start)]
        after = [
            gain for gain in figures[at + 2 :][:1] if _PAIR_TO_GAIN.fullmatch(text, other.end, gain.start)
        ]
        # In "by 1.2 (70.1 to 71.3) and 3.4 (60.2 to 63.6)", only its bracket shows the second to be a gain.
        gains = [
            gain
            for gain in before
            if gain.is_gain or (is_change and has_gain and "(" in text[gain.end : one.start])
        ]
        for gain in (gains or [gain for gain in after if gain.is_gain])[:1]:
            is_over_another = gain.start > other.start and _OVER_ANOTHER.match(text, gain.end)
            if (
                (gain.is_exact or "(" in text[gain.end : one.start])
                and len(said.run_of(gain)) == 1
                and not is_over_another
            ):
                yield gain, one, other
