"""The roles that no label states, from the prose and from where a system stands in its table."""

import re
from collections import Counter
from collections.abc import Sequence

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.terms import Role
from sigaudit.extract.claims.conditions.conditions import Scored
from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.roles.names import Names
from sigaudit.extract.claims.roles.relatives import beside_own, cited_places, name_words
from sigaudit.extract.claims.roles.side_studies import side_study
from sigaudit.extract.claims.roles.stated import (
    BASELINE,
    OTHER,
    PROPOSED,
    RoleDecision,
    identity,
    is_addition,
    is_common,
    is_modifier,
    is_removal,
    parents_of,
    standing_of,
)
from sigaudit.extract.claims.scores.context import TableContext
from sigaudit.extract.claims.scores.layout import System

_SETTING = re.compile(r"(?:\S+ ?= ?)?[\d.,]+ ?[%kKM]?")
_MANY_CONTESTS = 16

_NO_ROLE = RoleDecision(OTHER, "")
_Roles = dict[System, RoleDecision]


def complete_roles(
    scored: Sequence[Scored],
    systems: Sequence[System],
    stated: _Roles,
    settled: dict[str, RoleDecision],
    names: Names,
    *,
    around: TableContext,
    may_guess: bool,
    may_vary: bool,
    is_new_data: bool,
) -> _Roles:
    """`settled` holds the roles that other tables give to names.

    `may_vary`: the rows could be settings. `is_new_data`: no table has shown rivals on their data set.
    """
    roles = dict(stated)
    # Beside "Our Wren", a plain "Wren" is someone else's.
    twins = {identity(system) for system in stated if has("own_label", system.name)}
    for system in (each for each in systems if each not in stated and not is_modifier(each)):
        lent = None if identity(system) in twins else _from_other_tables(system, settled)
        if role := lent or _from_prose(system, names):
            roles[system] = role
    may_guess = may_guess or any(standing_of(system, names).points >= 2.5 for system in systems)
    parents, guessed = parents_of(systems), {}
    settings = sum(is_removal(system) or bool(_SETTING.fullmatch(system.name)) for system in systems)
    if has("ablation_caption", around.opening) or 2 * settings > len(systems):
        roles |= _ablated(systems, roles)
    if may_guess or (may_vary and not has("part_of_test_set", around.opening)):
        roles |= side_study(systems, roles, settled, names, around, is_new_data=is_new_data)
    # A few uncited systems under very many conditions are a study of the conditions.
    is_factorial = len(scored) > _MANY_CONTESTS and not stated and len({each.name for each in roles}) < 3
    has_no_own = is_factorial or has("baselines_caption", around.opening.rstrip("."))
    if not _any(roles, PROPOSED) and may_guess and not has_no_own:
        guessed = {
            system.name: role for system, role in _likely_own(scored, systems, roles, parents, names).items()
        }
        roles |= {
            each: guessed[each.name] for each in systems if each.name in guessed and _may_be_own(each, roles)
        }
    for system, parent in parents.items():
        if system not in roles and parent in roles and roles[parent].role == PROPOSED:
            roles[system] = RoleDecision(PROPOSED, "a variant of the own system above it", firm=False)
        elif system not in roles and is_removal(system) and roles.get(parent, _NO_ROLE).cited:
            roles[system] = RoleDecision(BASELINE, "a variant of the cited system above it", firm=False)
    if _any(roles, PROPOSED):
        roles |= beside_own(systems, roles, names, is_guess=bool(guessed))
    return roles


def _any(roles: _Roles, role: Role) -> bool:
    return any(each.role == role for each in roles.values())


def _from_other_tables(system: System, settled: dict[str, RoleDecision]) -> RoleDecision | None:
    """A baseline is still one in another size or as an ensemble; an own system, with something added."""
    if role := settled.get(identity(system)):
        return role
    if role := settled.get(key_of(system.name.partition("(")[0])):
        return role
    role = settled.get(key_of(system.name.partition("+")[0]))
    return role if role and role.role == PROPOSED else None


def _from_prose(system: System, names: Names) -> RoleDecision | None:
    standing = standing_of(system, names)
    if standing.points <= -2:
        return RoleDecision(BASELINE, standing.why, firm=False, points=0 if is_common(system) else -1)
    if is_common(system) and standing.points <= 0:
        return RoleDecision(BASELINE, "a common architecture", firm=False)
    return None


def _ablated(systems: Sequence[System], roles: _Roles) -> _Roles:
    """An ablation study lists the authors' variants, unless it says that a row is something else."""
    variant = RoleDecision(PROPOSED, "a row of an ablation study", firm=False)
    plain = (
        [] if cited_places(systems, roles) else [each for each in systems if has("plain_label", each.name)]
    )
    return {system: variant for system in systems if _may_be_own(system, roles) or system in plain}


def _likely_own(
    scored: Sequence[Scored],
    systems: Sequence[System],
    roles: _Roles,
    parents: dict[System, System],
    names: Names,
) -> _Roles:
    """No label says which system is the authors'. The rules are tried from the surest down."""
    open_systems = [system for system in systems if system not in roles]
    wins = _wins(scored, [each for each in systems if each not in roles or roles[each].role != OTHER])
    uncited = _among_citations(systems, roles)
    blocks = (
        _block_after_citations(systems, roles),
        _only_open_block(systems, roles),
        _short_last_block(open_systems, systems, wins),
    )
    candidates = (
        ("the prose speaks of it as the authors’", _favoured_by_prose(open_systems, systems, names)),
        ("uncited, in a block after the cited systems", blocks[0]),
        ("the only block with no baseline", blocks[1]),
        ("uncited, among cited systems", uncited),
        ("it echoes the title", _echoes_title(systems, roles, names)),
        ("uncited, after the baselines", _after_baselines(systems, roles)),
        (
            "adds to the system above it",
            [each for each in open_systems if each in parents and is_addition(each)],
        ),
        ("the only label in bold", _bold_labels(open_systems, systems)),
        ("the only uncited system", open_systems if len(open_systems) == 1 and len(roles) > 1 else []),
        ("the short last block, with the best scores", blocks[2]),
        ("listed last, with the best scores", _last(systems, roles, wins)),
    )
    for why, chosen in candidates:
        # A guess that is almost never the best is far more often a mistake than a negative result.
        stands_out = any(chosen is block for block in blocks) or (
            chosen is uncited and 3 * len(chosen) <= len(cited_places(systems, roles))
        )
        if chosen and (stands_out or 4 * sum(wins[system] for system in chosen) >= wins.total()):
            return dict.fromkeys(chosen, RoleDecision(PROPOSED, why, firm=False, points=1))
    return {}


def _favoured_by_prose(candidates: Sequence[System], systems: Sequence[System], names: Names) -> list[System]:
    points = {system: standing_of(system, names).points for system in candidates}
    best = max(points.values(), default=0)
    favoured = [system for system in candidates if points[system] >= max(1.5, 0.6 * best)]
    return favoured if len(favoured) < len(systems) else []


def _among_citations(systems: Sequence[System], roles: _Roles) -> list[System]:
    """Authors who cite their rivals leave their own rows bare, even those named after an architecture."""
    cited = cited_places(systems, roles)
    if len(cited) < 2:
        return []
    closing = [system for system in systems[cited[-1] + 1 :] if _may_be_own(system, roles)]
    between = [system for system in systems[cited[0] : cited[-1]] if system not in roles]
    between = between if len(between) <= len(cited) else []  # else not all the rivals are cited
    akin = [system for system in between if not closing or name_words([system]) & name_words(closing)]
    if any(system not in roles for system in closing) or not between:
        akin += [system for system in closing if system not in roles] or closing
    return akin or [system for system in systems[: cited[0]] if system not in roles]


def _block_after_citations(systems: Sequence[System], roles: _Roles) -> list[System]:
    cited = cited_places(systems, roles)
    if len(cited) < 2:
        return []
    later = [system for system in systems[cited[-1] + 1 :] if _may_be_own(system, roles)]
    apart = [system for system in later if system.block != systems[cited[-1]].block]
    last = [system for system in apart if system.block == apart[-1].block]
    stems = {_stem(system) for system in last} - {""}
    return [system for system in apart if system in last or _stem(system) in stems]


def _stem(system: System) -> str:
    """The CNN of "CNN-static"."""
    stem, hyphen, _ = system.name.partition("-")
    return stem if hyphen else ""


def _only_open_block(systems: Sequence[System], roles: _Roles) -> list[System]:
    rivals = [system for system in systems if system in roles and roles[system].role == BASELINE]
    taken = {system.block for system in systems if system in roles}
    others = [system for system in systems if system.block not in taken]
    is_one_block = len({system.block for system in others}) == 1
    return others if len(rivals) > 1 and is_one_block and others[0] is not systems[0] else []


def _echoes_title(systems: Sequence[System], roles: _Roles, names: Names) -> list[System]:
    """The label that shares the most words with the title, if most labels share fewer."""
    overlaps = {system: names.title_overlap(system.name) for system in systems}
    most = max(overlaps.values())
    echoes = [system for system in systems if overlaps[system] == most > 0]
    if 2 * len(echoes) > len(systems):
        return []
    return [each for each in echoes if each not in roles or (most > 1 and _may_be_own(each, roles))]


def _after_baselines(systems: Sequence[System], roles: _Roles) -> list[System]:
    rivals = [k for k, system in enumerate(systems) if system in roles and roles[system].role == BASELINE]
    if len(rivals) < 2 and not any(roles[systems[k]].firm for k in rivals):
        return []
    return [system for system in systems[rivals[-1] + 1 :] if system not in roles]


def _may_be_own(system: System, roles: _Roles) -> bool:
    return system not in roles or not (roles[system].firm or roles[system].lent)


def _bold_labels(candidates: Sequence[System], systems: Sequence[System]) -> list[System]:
    bold = [system for system in candidates if system.bold_label]
    return bold if 2 * sum(system.bold_label for system in systems) <= len(systems) else []


def _short_last_block(
    candidates: Sequence[System], systems: Sequence[System], wins: Counter[System]
) -> list[System]:
    last = [system for system in systems if system.block == systems[-1].block]
    is_short = len({system.block for system in systems}) == 2 and 2 * len(last) <= len(systems)
    is_best = 2 * sum(wins[system] for system in last) > wins.total()
    return last if is_short and is_best and set(last) <= set(candidates) else []


def _last(systems: Sequence[System], roles: _Roles, wins: Counter[System]) -> list[System]:
    final = [system for system in systems if system not in roles or roles[system].role != OTHER][-1:]
    last = [system for system in systems if final and system.name == final[0].name and system not in roles]
    is_best = 2 * sum(wins[system] for system in last) > wins.total()
    return (
        last if is_best and (_any(roles, BASELINE) or len(systems) <= 4) and len(last) < len(systems) else []
    )


def _wins(scored: Sequence[Scored], systems: Sequence[System]) -> Counter[System]:
    """How many contests each system wins."""
    entrants = set(systems)
    wins: Counter[System] = Counter()
    for contest, _, conditions in scored:
        pick = min if conditions.higher_is_better is False else max
        if entries := [entry for entry in contest.entries if entry.system in entrants]:
            wins[pick(reversed(entries), key=lambda entry: entry.number.value).system] += 1
    return wins
