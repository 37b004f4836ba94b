"""What a check hands back, and what a slip of the pen looks like."""

from collections.abc import Sequence
from dataclasses import dataclass

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.language.sentences import Sentence
from sigaudit.extract.slips.grid import Entry


@dataclass(frozen=True, slots=True)
class Found:
    form: SlipForm
    printed: str
    expected: str
    # Unless it is a sentence that slips, the first is the number in doubt. The rest give the expected value.
    entries: Sequence[Entry]
    agreeing: int = 0  # how many like cases keep the rule that this one breaks
    sentence: Sentence | None = None
    start: int = 0  # where the sentence prints it
    operands: Sequence[str] = ()  # the sentence's own numbers, where they give the expected value


def is_typo(printed: str, expected: str, least_digits: int = 3) -> bool:
    """Whether two digits are swapped, or one of several is wrong."""
    if len(printed) != len(expected):
        return False
    wrong = sum(one != other for one, other in zip(printed, expected, strict=True))
    digits = len(expected.replace(".", "").lstrip("0"))
    return (wrong == 1 and digits >= least_digits) or (wrong == 2 and sorted(printed) == sorted(expected))
