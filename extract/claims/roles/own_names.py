"""Finding a paper's own names inside a table's labels."""

import re
from functools import lru_cache
from typing import NamedTuple

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.roles.names import CONVINCING, Names, Standing

_JOINT = re.compile(r"\s*(?:[+(),;:&\[\]]|\bw/o?|\bwith(?:out)?\b|\s[-–−]\s)\s*")


class OwnName(NamedTuple):
    standing: Standing
    start: int


def own_name_in(label: str, names: Names) -> OwnName | None:
    """The best-attested own name in a label: Lark in "600D Lark-XL" and in "BERT + Lark"."""
    found = [coined] if (coined := coined_name_in(label, names)) else []
    found += [
        OwnName(standing, label.find(part))
        for part in parts_of(label)
        if (standing := names.standing(part)).points >= CONVINCING and not has("baseline_label", part)
    ]
    best = max(found, default=None)
    # "Lark w/ LSTM" may itself be what the paper calls a baseline.
    return (
        best if best and best.standing.points + min(names.standing(label).points, 0) >= CONVINCING else None
    )


def coined_name_in(label: str, names: Names) -> OwnName | None:
    key = key_of(label)
    found = ((name, _pattern(name).search(label)) for name in names.own if key_of(name)[:-1] in key)
    return max((OwnName(names.standing(name), at.start()) for name, at in found if at), default=None)


@lru_cache(maxsize=4096)
def parts_of(label: str) -> tuple[str, ...]:
    """The label, then its components: "A + B (large)" has A, B and large."""
    parts = (label, label.partition("(")[0], *_JOINT.split(label))
    return tuple(dict.fromkeys(filter(None, (part.strip(" -–−") for part in parts))))


@lru_cache(maxsize=1024)
def _pattern(name: str) -> re.Pattern[str]:
    """A subscript runs on from a name (LarkBASE), but a longer word does not hold it (Larking)."""
    stem = name[:-1] if re.search(r"[A-Z]s$", name) else name
    spelling = r"[-\s_]?".join(map(re.escape, re.findall(r"[^\W_]+|\+", stem)))
    if len(stem) <= 2:
        return re.compile(rf"(?<![^\W_]){spelling}(?![A-Z]{{1,3}}(?![a-z]))(?![a-z]{{1,2}}\b)")
    ending = "(?![a-z])" if stem[-1].islower() else ""
    loosely = rf"|(?i:{spelling})(?![a-z])" if len(stem) > 3 else ""
    return re.compile(rf"(?:(?<![^\W_])|(?<=[a-z])(?=[A-Z]))(?:{spelling}{ending}{loosely})")
