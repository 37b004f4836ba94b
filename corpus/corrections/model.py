"""What a person decides: a correction at one place in a paper, or a mark in a random sample."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.location import Box, Location
from sigaudit.corpus.terms import Comparator, Design, Domain, PValueKind, Role, ScoreKind

FORMAT_VERSION = 3
ACTIONS = ("confirm", "edit", "reject", "add")
SCORE_FIELDS = (
    *("value", "decimals", "spread", "n", "role", "baseline", "domain"),
    *("system", "dataset", "metric", "better", "kind", "design"),
    *("runs", "scope", "lines", "systems", "block", "headline", "against"),
)
FIELDS = {
    "score": SCORE_FIELDS,
    "pvalue": ("value", "decimals", "comparator", "kind"),
    "paper": ("headline",),
}
CHOICES: dict[str, tuple[str, ...]] = {
    "role": tuple(Role),
    "baseline": ("yes",),
    "domain": tuple(Domain),
    "design": tuple(Design),
    "better": ("higher", "lower"),
    "comparator": tuple(Comparator),
    "scope": ("table",),
    "systems": ("rows", "columns"),
    "block": ("start", "join"),
    "headline": ("yes", "no"),
}
KINDS: dict[str, tuple[str, ...]] = {
    "score": tuple(kind for kind in ScoreKind if kind != ScoreKind.PVALUE),
    "pvalue": tuple(PValueKind),
}
# The fields that a correction can set back to unknown.
CLEARABLE = frozenset({"spread", "n", "runs", "role", "domain", "system", "dataset", "metric", "better"})
# Each number's least and greatest value, and whether it is whole.
RANGES = {
    "value": (-math.inf, math.inf, False),
    "spread": (0, math.inf, False),
    "decimals": (0, 330, True),
    "n": (1, 10**15, True),
    "runs": (1, 10**6, True),
    "lines": (1, 10**6, True),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """One decision, keyed on the file's hash and a place in it, which outlast ids and new releases."""

    sha256: str
    page: int | None = None
    box: Box | None = None
    locator: str | None = None  # in place of those two, in a format without pages
    record: str  # score, pvalue, or paper, which has no place
    action: str
    changes: Mapping[str, Any] = field(default_factory=dict)  # None sets a field to unknown
    format: int = FORMAT_VERSION  # in format 1, a role reaches every row of the same name
    # For the person who reads the file.
    paper_id: str = ""
    was: str = ""
    note: str = ""
    line: int | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        _require_choice("record", self.record, tuple(FIELDS))
        _require_choice("action", self.action, ACTIONS)
        if (self.record == "paper") != (self.changes.get("headline") == "no"):
            raise InputError("Only a paper can have the headline 'no', and that is all it can have.")
        if self.page is None or self.box is None:
            if not self.locator and self.record != "paper":
                raise InputError(
                    "A correction needs a page and a box, or a locator. Copy them from the dataset."
                )
            if (self.record, self.action) == ("score", "add"):
                raise InputError("A score can be added only on a page. Correct the paper's source instead.")
        elif self.page < 1 or not (self.box.x0 < self.box.x1 and self.box.top < self.box.bottom):
            raise InputError("Pages count from 1, and a box needs x0 < x1 and top < bottom.")
        for name, value in self.changes.items():
            _check_change(self.record, name, value)
        if "lines" in self.changes and "role" not in self.changes:
            raise InputError("The lines say how far a role reaches. Fill in the role too.")
        if "against" in self.changes and "headline" not in self.changes:
            raise InputError("Only a headline is against a rival. Write yes under headline too.")
        if self.action == "add" and "value" not in self.changes:
            raise InputError("An added number needs its value. Fill it in.")
        if self.action == "edit" and not self.changes:
            raise InputError("This edit changes nothing. Fill in a field, or make the action 'confirm'.")

    @property
    def location(self) -> Location:
        return Location(self.page, self.box, self.locator)


@dataclass(frozen=True, slots=True)
class Unmatched:
    """A correction that stays in its file but has nothing to apply to."""

    correction: Correction
    reason: str

    def __str__(self) -> str:
        correction = self.correction
        line = "" if correction.line is None else f", line {correction.line}"
        was = f" of {correction.was}" if correction.was else ""
        paper = correction.paper_id or correction.sha256[:12]
        return (
            f"corrections.csv{line} ({correction.action}{was} in {paper}, {correction.location}) "
            f"was not applied: {self.reason}."
        )


@dataclass(frozen=True, slots=True)
class CorrectionReport:
    applied: tuple[Correction, ...] = ()
    unmatched: tuple[Unmatched, ...] = ()

    def __add__(self, other: "CorrectionReport") -> "CorrectionReport":
        return CorrectionReport(self.applied + other.applied, self.unmatched + other.unmatched)


RECORDS, MARKS = ("comparison", "pvalue"), ("right", "wrong")


@dataclass(frozen=True, slots=True)
class Drawn:
    """One record of a random sample, for a person to mark."""

    paper_id: str
    record: str  # one of RECORDS
    record_id: str
    shown: str  # as it was read when it was drawn
    mark: str | None = None


def headline_settled(corrections: Iterable[Correction]) -> set[str]:
    """The hashes of the papers whose headline these corrections settle."""
    return {one.sha256 for one in corrections if "headline" in one.changes}


def whole_points(box: Box) -> Box:
    """The box as the file keeps it: some spreadsheets would take 12.05 for a date."""
    x0, top, x1, bottom = (round(edge) for edge in box)
    return Box(x0, top, max(x1, x0 + 1), max(bottom, top + 1))


def _check_change(record: str, name: str, value: object) -> None:
    if name not in FIELDS[record]:
        raise InputError(f"A {record} has no {name}. Leave it blank.")
    if value is None:
        if name not in CLEARABLE:
            raise InputError(f"The {name} cannot be unknown. Leave it blank, or reject the number.")
    elif name == "kind":
        _require_choice(name, value, KINDS[record])
    elif name in CHOICES:
        _require_choice(name, value, CHOICES[name])
    elif name in RANGES:
        _require_range(name, value)


def _require_range(name: str, value: object) -> None:
    least, greatest, whole = RANGES[name]
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise InputError(f"The {name} is {value!r}. Give a number.")
    if not least <= value <= greatest or (whole and value != int(value)):
        wanted = f"a whole number from {least} to {greatest:,}" if whole else f"a number of {least} or more"
        raise InputError(f"The {name} is {value:g}. Give {wanted}.")


def _require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"The {name} is {value!r}. Use one of: {', '.join(choices)}.")
