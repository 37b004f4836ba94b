"""Whether a system is the authors' own, a baseline, or neither."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.terms import Role
from sigaudit.extract.claims.language.citations import bare, is_cited, marks_in
from sigaudit.extract.claims.language.patterns import has, words
from sigaudit.extract.claims.roles.names import CONVINCING, Names, Standing
from sigaudit.extract.claims.roles.own_names import coined_name_in, own_name_in, parts_of
from sigaudit.extract.claims.scores.layout import System

PROPOSED, BASELINE, OTHER = Role

_ADDITION = re.compile(r"\s*(?:\+|w/(?!o)|with\b)", re.IGNORECASE)
_REMOVAL = re.compile(r"\s*(?:[-–−—]\s*[^\W\d]|w/o|w\.o\b|without\b|no\b|minus\b|remov|rm\b)", re.IGNORECASE)
_SIZE_SUFFIX = re.compile(r"(?i)(?<=\w{3})[-_]?(?:base|large|small|xx?l|\d+b)$")
_OWN_KEY = re.compile(
    r"(?i)(?:([*†‡⋆])|\[([\d, ]+)\]):? ?(?:(?:indicates?|denotes?|marks?|are|is) )?"
    r"(?:this (?:work|paper)|ours\b|our (?:proposed )?(?:model|method|system|approach))"
)
_OWN_PLACE = re.compile(
    r"\b[Oo]ur (?:proposed )?\w+ (?:\(|(?:is|are) (?:\w+ )?(?:at|in|on) the )"
    r"(top|above|upper|bottom|below|lower|last)\b"
)
_COMBINATION = re.compile(r"\+|\bw/(?!o)|\bwith\b")
_OURS_TAG = re.compile(
    r"\s*[(\[](?:ours?|proposed|this (?:work|paper))\b[^()\[\]]*[)\]]|^ours?\W+", re.IGNORECASE
)


class RoleDecision(NamedTuple):
    role: Role
    why: str
    firm: bool = True  # whether the table itself says so
    points: float = 0  # the evidence for it; a role with none is not lent to other tables
    cited: bool = False  # the table gives a citation for it
    lent: bool = False  # another table states it

    @property
    def decision(self) -> Decision:
        return Decision(
            Rule.OTHER_TABLE if self.lent else Rule.LABEL if self.firm else Rule.POSITION, self.why
        )


def stated_roles(systems: Sequence[System], names: Names, caption: str) -> dict[System, RoleDecision]:
    """The roles that labels, sections and the paper's own names settle."""
    roles = {}
    keyed = _own_keys(caption)
    placed = _placed_by_caption(systems, caption)
    past_section = _past_their_section(systems)
    for system in systems:
        if any(key in label for key in keyed for label in system.labels):
            roles[system] = RoleDecision(PROPOSED, "the caption’s key")
        elif (
            role := _marked_as_oracle(system, caption)
            or _under_own_title(system)
            or _from_label(system, names)
            or (None if system in past_section else _from_section(system, names))
            or _from_remarks(system)
            or _from_mark(system, caption)
            or placed.get(system)
        ):
            roles[system] = role
    return _without_weak_names(roles)


def settled_names(tables: Sequence[dict[System, RoleDecision]]) -> dict[str, RoleDecision]:
    """A name that has one role wherever a table states it has that role in the other tables too."""
    found: dict[str, set[Role]] = {}
    for roles in tables:
        for system, role in roles.items():
            if not is_modifier(system):
                found.setdefault(identity(system), set()).add(role.role)
    return {
        name: RoleDecision(roles.pop(), "its role in another table", firm=False, lent=True)
        for name, roles in found.items()
        if len(roles) == 1 and name
    }


def parents_of(systems: Sequence[System]) -> dict[System, System]:
    """For each "+ x" or "w/o x", the system that it changes."""
    parents, parent = {}, None
    for system in systems:
        if not is_modifier(system):
            parent = system
        elif parent is not None:
            parents[system] = parent
    return parents


def full_names(systems: Sequence[System]) -> dict[System, str]:
    """ "+ copying" under "LSTM" is "LSTM + copying"."""
    parents = parents_of(systems)
    return {
        system: f"{parents[system].name} {system.name}"
        if system in parents and len(system.labels) == 1
        else system.name
        for system in systems
    }


def is_modifier(system: System) -> bool:
    """ "+ attention" and "w/o copying" change the system above them."""
    return is_addition(system) or is_removal(system)


def is_addition(system: System) -> bool:
    return bool(system.labels and _ADDITION.match(bare(system.labels[-1])))


def is_removal(system: System) -> bool:
    return bool(system.labels and _REMOVAL.match(bare(system.labels[-1])))


def is_common(system: System) -> bool:
    return words("common_system").fullmatch(_SIZE_SUFFIX.sub("", system.name)) is not None


def standing_of(system: System, names: Names) -> Standing:
    """What the prose says of a label as a whole, or failing that of its most telling part."""
    standings = [names.standing(part) for label in system.labels for part in parts_of(bare(label))]
    whole = names.standing(system.name)
    if abs(whole.points) >= 2 or not standings:
        return whole
    best = max(standings)
    if best.points > 0 or _COMBINATION.search(system.name):
        return best
    return names.standing(system.name.partition("(")[0].strip())


def identity(system: System) -> str:
    return key_of(_OURS_TAG.sub("", system.name)) + "+" * system.name.count("+")


def _own_keys(caption: str) -> list[str]:
    """The marks and numbers that a caption gives to the authors' rows: "† our models", "[2,7] This work"."""
    keys = []
    for marks, numbers in _OWN_KEY.findall(caption):
        keys += [marks] if marks else [f"[{number}]" for number in re.findall(r"\d+", numbers)]
    return keys


def _placed_by_caption(systems: Sequence[System], caption: str) -> dict[System, RoleDecision]:
    """ "Our models (bottom)" gives a role to a whole block."""
    place = _OWN_PLACE.search(caption)
    if not place or len({system.block for system in systems}) < 2:
        return {}
    block = systems[0 if place[1] in ("top", "above", "upper") else -1].block
    return {
        each: RoleDecision(PROPOSED, f"the caption says “{place[0]}”")
        for each in systems
        if each.block == block
    }


def _past_their_section(systems: Sequence[System]) -> set[System]:
    """A last block with no title of its own need not belong to the "Baselines" above it."""
    titled = [system for system in systems if system.section == systems[-1].section]
    is_apart = titled and titled[0].block != titled[-1].block and has("baseline_label", titled[0].section)
    return {system for system in titled if is_apart and system.block == titled[-1].block}


def _marked_as_oracle(system: System, caption: str) -> RoleDecision | None:
    for mark in sorted({*system.marks, *marks_in(" ".join(system.labels))}):
        if re.search(rf"{re.escape(mark)}(?:(?![*†‡]|[.;] ).){{0,40}}\b(?:oracle|upper.bound)", caption):
            return RoleDecision(OTHER, f"the caption calls {mark} an oracle")
    return None


def _under_own_title(system: System) -> RoleDecision | None:
    """Under "Our models", "Base" is no baseline, and a citation after a plus sign credits only a part."""
    if not has("own_label", system.section) or has("baseline_label", system.section):
        return None
    first, *added = _COMBINATION.split(" ".join(system.labels))
    is_own = has("plain_label", system.name) or (any(map(is_cited, added)) and not is_cited(first))
    return RoleDecision(PROPOSED, f"under “{system.section}”") if is_own else None


def _from_label(system: System, names: Names) -> RoleDecision | None:
    label, name = " ".join(system.labels), system.name
    if any(has("reference_label", bare(each).partition("(")[0].strip()) for each in (*system.labels, name)):
        return RoleDecision(OTHER, "a human or oracle row")
    if re.search(r"(?i)\((?:oracle|upper.?bound|(?:w/|with) gold [^()]*)\)", name):
        return RoleDecision(OTHER, "a human or oracle row")
    if re.search(r"\w (?:vs\.?|versus) \w", name):
        return RoleDecision(OTHER, "a match between two systems")
    own = own_name_in(name, names) or own_name_in(bare("".join(system.labels[-1:])), names)
    last_part = _COMBINATION.split(name)[-1]
    if has("rerun_label", label) and not (own or last_part != name):
        return RoleDecision(BASELINE, "the authors’ run of a baseline")
    if re.search(r"(?i)\bbaselines?\b", last_part) and not (own and not has("own_label", label)):
        return RoleDecision(BASELINE, "the label says baseline")
    if has("own_label", label) and not has("rerun_label", label):
        return RoleDecision(PROPOSED, f"the label says “{_first('own_label', label)}”")
    if own and not _is_removed(name, own.start) and not _is_credited_to_others(system, names):
        return RoleDecision(PROPOSED, own.standing.why, points=own.standing.points)
    if any(has("variants_label", group) for group in system.labels[:-1]) and not is_cited(label):
        return RoleDecision(PROPOSED, "in a group of variants")
    is_variant = is_removal(system) or (is_addition(system) and not is_cited(label))
    return None if is_variant else _as_baseline(system, last_part)


def _as_baseline(system: System, last_part: str) -> RoleDecision | None:
    if any(is_cited(label) and not _extends_cited(label) for label in system.labels) and not is_addition(
        system
    ):
        return RoleDecision(BASELINE, "a citation in the label", cited=True)
    for label in (*map(bare, system.labels[:-1]), last_part.strip()):
        if has("baseline_label", label):
            return RoleDecision(BASELINE, f"the label says “{_first('baseline_label', label)}”")
    return None


def _extends_cited(label: str) -> bool:
    """ "Lee (2019) + reranking" may well be the authors' system."""
    return bool(re.search(r"[)\]]\s*\+\s*\w", label)) and not is_cited(label.rpartition("+")[2])


def _is_removed(name: str, start: int) -> bool:
    """ "BERT w/o Lark" is the system that Lark is meant to improve."""
    return bool(re.search(r"(?i)\w.*(?:w/o|without)\s*$", name[: max(start, 0)]))


def _is_credited_to_others(system: System, names: Names) -> bool:
    """An own name gives way to a citation that follows it directly, but not in "Lark + ELMo [3]"."""
    for label in filter(is_cited, system.labels):
        if not any(
            own_name_in(bare(part), names) and not is_cited(part) for part in _COMBINATION.split(label)
        ):
            return True
    return False


def _from_section(system: System, names: Names) -> RoleDecision | None:
    section = system.section
    if not section:
        return None
    why = f"under “{section}”"
    if has("rerun_label", section) or has("baseline_label", section) or is_cited(section):
        return RoleDecision(BASELINE, why)
    if has("own_label", section) or has("variants_label", section) or coined_name_in(section, names):
        return RoleDecision(PROPOSED, why)
    return RoleDecision(OTHER, why) if has("reference_label", section) else None


def _from_remarks(system: System) -> RoleDecision | None:
    if is_cited(system.remarks):
        return RoleDecision(BASELINE, "a citation in the row", cited=True)
    if has("own_label", system.remarks) and not has("rerun_label", system.remarks):
        return RoleDecision(PROPOSED, f"the row says “{_first('own_label', system.remarks)}”")
    return None


def _from_mark(system: System, caption: str) -> RoleDecision | None:
    """A mark that the caption ties to a source: "† taken from Lee (2019)", "Lee (2019)²"."""
    for mark in marks_in(" ".join(system.labels)):
        sign = re.escape(mark)
        if re.search(
            rf"\d[a-z]?[)\]]{sign}|{sign}(?:(?![*†‡]|\. ).){{0,70}}"
            r"\b(?:(?:taken|copied|retrieved|are|is) from|reported (?:by|in))\b",
            caption,
        ):
            return RoleDecision(BASELINE, f"the caption gives a source for {mark}")
    return None


def _without_weak_names(roles: dict[System, RoleDecision]) -> dict[System, RoleDecision]:
    """Beside a well-attested own name, a barely attested one is usually its backbone or its rival."""
    strongest = max((role.points for role in roles.values()), default=0)
    says_ours = any(role.role == PROPOSED and not role.points for role in roles.values())
    needed = max(min(strongest / 2, 2 * CONVINCING), 1.5 * CONVINCING if says_ours else 0)
    return {system: role for system, role in roles.items() if not 0 < role.points < needed}


def _first(list_name: str, text: str) -> str:
    found = words(list_name).search(text)
    return found[0] if found else text
