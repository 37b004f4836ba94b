"""Tables that compare only the authors' own variants, although nothing calls them ablations."""

from collections.abc import Sequence

from sigaudit.extract.claims.language.citations import is_cited
from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.roles.names import Names
from sigaudit.extract.claims.roles.relatives import is_stranger
from sigaudit.extract.claims.roles.stated import (
    BASELINE,
    PROPOSED,
    RoleDecision,
    identity,
    is_common,
    standing_of,
)
from sigaudit.extract.claims.scores.context import TableContext
from sigaudit.extract.claims.scores.layout import System

_VARIANT = RoleDecision(PROPOSED, "in a table with none of the paper’s baselines", firm=False)


def side_study(
    systems: Sequence[System],
    roles: dict[System, RoleDecision],
    settled: dict[str, RoleDecision],
    names: Names,
    around: TableContext,
    *,
    is_new_data: bool,
) -> dict[System, RoleDecision]:
    """Once another table has shown who the rivals are, one without any of them compares own variants."""
    rivals = {name for name, role in settled.items() if role.role == BASELINE} - set(map(identity, systems))
    if not rivals or _names_rivals(around):
        return {}
    # Beside the own system, "different encoders" are its rivals.
    has_own = any(role.role == PROPOSED for role in roles.values())
    varies = has("study_caption", around.opening) or (
        has("variation_caption", around.opening) and not has_own
    )
    known = {
        system: role
        for system, role in roles.items()
        if not _may_be_a_choice(system, role, varies=varies, has_own=has_own)
    }
    if any(role.role == BASELINE for role in known.values()):
        return {}
    others = [system for system in systems if system not in known and system.labels]
    may_have_new_rivals = _sets_ours_apart(systems) or (
        has_own and (is_new_data or _has_stranger(systems, known, names))
    )
    if may_have_new_rivals and not (varies or has("dev", around.opening)):
        return {}
    return dict.fromkeys(others, _VARIANT) if varies or not _has_rival(others, list(known), names) else {}


def _names_rivals(around: TableContext) -> bool:
    return (
        is_cited(around.caption)
        or has("baseline_label", around.caption)
        or has("rivals_caption", around.opening)
    )


def _has_stranger(systems: Sequence[System], known: dict[System, RoleDecision], names: Names) -> bool:
    return any(is_stranger(system, list(known), names) for system in systems if system not in known)


def _may_be_a_choice(system: System, role: RoleDecision, *, varies: bool, has_own: bool) -> bool:
    """Under "different embeddings", GloVe and Random are options that the authors tried."""
    if role.role != BASELINE or role.lent:
        return False
    if varies:
        return not role.firm or has("plain_label", system.name)
    return not has_own and is_common(system)


def _sets_ours_apart(systems: Sequence[System]) -> bool:
    labels = (" ".join(system.labels) for system in systems)
    return any(has("own_label", label) and not has("complete_label", label) for label in labels)


def _has_rival(others: Sequence[System], own: Sequence[System], names: Names) -> bool:
    """Whether the prose credits one of the systems, or a word of its name, to someone else."""
    uncommon = [system for system in others if not is_common(system)]
    own_words = {word for system in own for word in system.name.split()}
    new_words = {word for system in uncommon for word in system.name.split()} - own_words
    return any(standing_of(system, names).points <= -1 for system in uncommon) or any(
        names.standing(word).points <= -2 and not has("common_system", word) for word in new_words
    )
