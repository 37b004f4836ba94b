"""Counts of wins that a table does not give: "best on 4 of 5 data sets", "outperforms Ash on every task"."""

import re
from collections.abc import Iterator, Sequence

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.bold import COST, OUT_OF_CONTEST, Contest, Reading, reading_of_bold
from sigaudit.extract.slips.claims.mentions import Mentions
from sigaudit.extract.slips.formulas import CHANGE, SUMMARY
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Entry, Grid, Line

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = rf"(?:\d{{1,2}}|{'|'.join(_NUMBERS)})"
SCOPE = re.compile(
    rf" (?:on|in|across|for) (?P<claim>(?P<won>{_COUNT}) (?:out )?of (?:the )?(?P<of>{_COUNT})\b"
    rf"|(?:all|every)\b(?: of)?(?: the)?(?: (?P<all>{_COUNT})\b)?)(?: (?!and\b)[\w-]+){{0,2}}?"
    r" (?P<what>data ?set|benchmark|task|metric|language|domain|setting|categor|scenario|case|measure"
    r"|environment)"
)
_VERB = re.compile(
    r"(?:(?:outperform|surpass|beat|exceed)(?:s|ed|es|ing)? (?P<rivals>[^,;:]{2,70}?)"
    r"|(?:achiev|obtain|attain|yield|deliver|ha|show)\w* (?:the |a new |new )?"
    r"(?:best|highest|state-of-the-art|SOTA) (?:performances?|results?|scores?|accuracy)"
    r"|performs (?:the )?best|is (?:the )?best|ranks first)$"
)
_EVERYONE = re.compile(
    r"(?:(?:all|every|of|the|other|existing|previous|prior|compared|competing|baseline|state-of-the-art"
    r"|SOTA) )*(?:baselines|methods|models|approaches|competitors|others)"
)
_HEDGE = re.compile(
    r"(?i)\b(?:except\w*|almost|nearly|average|comparable|competitive|second|but|only|among|or|apart|when"
    r"|under|with|without|not|no|none|neither|generally|most|in terms of|overall|Fig\w*|these|those|at|if)\b"
)
_NO_CONTEST = (SUMMARY, CHANGE, COST)

Loss = tuple[Entry, Entry]  # the system's score, and the one that beats it


def wrong_wins(said: Mentions, grids: Sequence[Grid]) -> Iterator[Found]:
    """The sentence must cite one table, name one system in it, and speak of all its contests."""
    text = said.text
    if not (scope := SCOPE.search(text)) or not (verb := _VERB.search(text, 0, scope.start())):
        return
    cited = [grid for grid in grids if said.is_about(grid)]
    if _HEDGE.search(text) or len(cited) != 1 or not (reading := reading_of_bold(cited[0])):
        return
    measures, systems = list(cited[0].both_ways())[reading.kept[0].line.is_row]
    own = said.part(0, verb.start()).subjects(systems)
    is_against_all = not verb["rivals"] or _EVERYONE.fullmatch(verb["rivals"])
    rivals = None if is_against_all else list(said.part(*verb.span("rivals")).named(systems))
    contests = [one for one in reading.kept if not any(words.search(one.line.text) for words in _NO_CONTEST)]
    entered = [(one, entry) for one in contests for entry in one.entries if one.side(entry) in own]
    lines = [one.line for one, _ in entered]
    is_one_system = len({id(one) for one, _ in entered}) == len(entered) > 0
    if not is_one_system or not _is_about_all(scope, lines, names_some=bool(said.named(measures))):
        return
    losses = [loss for one, entry in entered if (loss := _loss(entry, one, reading, rivals))]
    if found := too_few_wins(said, scope, len(lines), losses):
        yield found


def too_few_wins(said: Mentions, scope: re.Match[str], contests: int, losses: Sequence[Loss]) -> Found | None:
    """The slip of claiming more wins. Where most contests are lost, others were meant."""
    claimed, won = count_of(scope["won"]) if scope["won"] else contests, contests - len(losses)
    if not (losses and contests / 2 <= won < claimed):
        return None
    entries, start = [entry for loss in losses for entry in loss], scope.start("claim")
    return Found(SlipForm.WINS, scope["claim"], f"{won} of {contests}", entries, won, said.sentence, start)


def _is_about_all(scope: re.Match[str], lines: Sequence[Line], *, names_some: bool) -> bool:
    """Whether a claim counts just these contests. "All data sets" may hold for one of several metrics."""
    if total := scope["of"] or scope["all"]:
        return count_of(total) == len(lines)
    return not names_some and (scope["what"] == "metric" or all(len(line.labels) < 2 for line in lines))


def _loss(own: Entry, contest: Contest, reading: Reading, rivals: Sequence[Line] | None) -> Loss | None:
    way, system = reading.ways[contest.line], contest.side(own)
    if rivals is None:
        others = [one for one in contest.bold if _is_rival(contest.side(one), system)]
    else:
        others = [one for one in contest.entries if contest.side(one) in rivals]
    return next(
        ((own, one) for one in others if way * (one.value - own.value) > max(one.step, own.step) / 2), None
    )


def _is_rival(line: Line, own: Line) -> bool:
    """Whether a line is another system, and no variant of the authors' own."""
    return (
        not line.is_ours
        and not any(key in "".join(line.keys) for key in own.keys[-1:])
        and not OUT_OF_CONTEST.search(line.text)
    )


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word.lower()) + 1
