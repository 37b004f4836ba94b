"""The systems that are left over once the authors' own is known: its kin, or its rivals."""

import re
from collections.abc import Sequence

from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.roles.names import Names, is_name_like
from sigaudit.extract.claims.roles.stated import BASELINE, PROPOSED, RoleDecision, is_removal, standing_of
from sigaudit.extract.claims.scores.layout import System

_Roles = dict[System, RoleDecision]


def beside_own(systems: Sequence[System], roles: _Roles, names: Names, *, is_guess: bool) -> _Roles:
    """What is left is a rival, unless its name or its place sets it with the authors' systems."""
    camps = _Camps(systems, roles, is_guess=is_guess)
    inferred = {}
    for place, system in enumerate(systems):
        if system in roles or not system.labels:
            continue
        is_foreign = not (is_guess or camps.shares_own_block(system)) and is_stranger(
            system, camps.own, names
        )
        if why := camps.by_name(system, place) or (not is_foreign and camps.by_place(system, place)):
            inferred[system] = RoleDecision(PROPOSED, why, firm=False)
        elif is_foreign or not camps.is_afterthought(place):
            inferred[system] = RoleDecision(BASELINE, "listed beside the own system", firm=False, points=-1)
    return inferred


def is_stranger(system: System, own: Sequence[System], names: Names) -> bool:
    """It has an invented name of its own, which the prose never favours."""
    is_unrelated = name_words([system]).isdisjoint(name_words(own)) and not is_removal(system)
    return (
        is_unrelated
        and any(system.name.startswith(word) for word in _coinages([system]))
        and standing_of(system, names).points <= 0
    )


def cited_places(systems: Sequence[System], roles: _Roles) -> list[int]:
    return [k for k, system in enumerate(systems) if system in roles and roles[system].cited]


def name_words(systems: Sequence[System]) -> set[str]:
    return {word for system in systems for word in re.findall(r"[^\W\d]{3,}", system.name.lower())}


class _Camps:
    """Where the known own systems and the known rivals stand in a table."""

    def __init__(self, systems: Sequence[System], roles: _Roles, *, is_guess: bool) -> None:
        own, rivals = (
            [k for k, system in enumerate(systems) if system in roles and roles[system].role == role]
            for role in (PROPOSED, BASELINE)
        )
        self.own, self._rivals = [systems[k] for k in own], [systems[k] for k in rivals]
        self._first_own, self._last_own, self._last_rival = own[0], own[-1], max(rivals, default=-1)
        self._rivals_lead = bool(rivals) and rivals[-1] < own[0]
        self._has_citations = bool(cited_places(systems, roles))
        self._is_guess = is_guess
        self._own_blocks = {system.block for system in self.own}
        self._are_apart = bool(rivals) and self._own_blocks.isdisjoint(each.block for each in self._rivals)
        self._families = set(map(_family, self.own)) - set(map(_family, self._rivals)) - {None}
        self._coinages = _coinages(self.own) - _coinages(self._rivals) if is_guess else set()
        self._words = name_words(self.own)
        self._is_built_up = any(has("complete_label", system.name) for system in self.own)

    def by_name(self, system: System, place: int) -> str | None:
        follows = self._rivals_lead and place > self._first_own
        is_kin = _family(system) in self._families or _coinages([system]) & self._coinages
        if is_kin or (follows and name_words([system]) & self._words):
            return "named like an own system"
        return "an ablation" if is_removal(system) and place > self._first_own else None

    def by_place(self, system: System, place: int) -> str | None:
        if self.shares_own_block(system):
            return "in the block of the own systems"
        if self._rivals_lead and place > self._first_own and system.block <= self.own[-1].block:
            return "after the own system, which follows the baselines"
        is_variant = self._is_built_up or has("variant_label", system.name)
        if is_variant and self._has_citations and place > self._last_rival:
            return "a variant, after the cited systems"
        return None

    def shares_own_block(self, system: System) -> bool:
        """A rule between the rivals and the own systems says more than a name does."""
        return self._are_apart and system.block in self._own_blocks

    def is_afterthought(self, place: int) -> bool:
        """A last block may hold rivals, variants or upper bounds."""
        return bool(self._rivals) and place > self._last_own and (self._is_guess or self._rivals_lead)


def _family(system: System) -> str | None:
    """The LARK of "LARK-small"."""
    stem = re.fullmatch(r"([A-Z]\w*[A-Z]\w*)(?: ?-[\w-]+| \([Oo]urs?\))+", system.name)
    return stem[1] if stem and not has("common_system", stem[1]) and not has("field_name", stem[1]) else None


def _coinages(systems: Sequence[System]) -> set[str]:
    """The invented words in names, but for what stands before a plus sign: that is the backbone."""
    heads = (system.name.partition("(")[0].rpartition("+")[2] for system in systems)
    words = (word for head in heads for word in re.findall(r"\w{3,}", head))
    return {
        word
        for word in words
        if is_name_like(word) and not has("common_system", word) and not has("field_name", word)
    }
