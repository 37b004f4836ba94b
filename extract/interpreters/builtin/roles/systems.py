"""Each system's role, in view of the first guesses at its neighbours and at its namesakes in other tables."""

from collections import defaultdict
from collections.abc import Sequence

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.extract.interpreters.builtin.context.system_names import (
    invented_words,
    is_addition,
    is_removal,
    stems,
)
from sigaudit.extract.interpreters.builtin.layout.sheets import (
    ABLATION,
    CONTEST,
    NEITHER,
    OWN,
    RIVAL,
    Line,
    Sheet,
    Study,
)
from sigaudit.extract.interpreters.builtin.models import Case, Chances, summary, vector
from sigaudit.extract.language.patterns import has

_MOST_NAMESAKES = 40


def cases(study: Study) -> list[Case]:
    by_name: dict[str, list[tuple[Sheet, Line]]] = defaultdict(list)
    by_word: dict[str, list[Line]] = defaultdict(list)
    ablated: dict[str, float] = defaultdict(float)
    for sheet in study.scored:
        for line in sheet.systems.lines:
            by_name[_identity(line)].append((sheet, line))
            for word in _words(line):
                by_word[word].append(line)
                ablated[word] += sheet.designs[ABLATION] / len(sheet.systems.lines)
    word_totals = {word: (sum(map(_own, lines)), len(lines)) for word, lines in by_word.items()}
    # The two words that most surely name the authors' method, and how much ablations use each word.
    ranked_words = sorted(
        word_totals, key=lambda word: -(word_totals[word][0] ** 3) / word_totals[word][1] ** 2
    )
    proposed = [*ranked_words, "", ""][:2]
    found = []
    for sheet in (one for one in study.scored if one.design == CONTEST):
        lines, parents = sheet.systems.lines, parents_of(sheet.systems.lines)
        own = list(map(_own, lines))
        ranked = [*sorted(own, reverse=True), 0]
        keys = [key_of(line.name) for line in lines]
        words = [set(_words(line)) for line in lines]
        crossed = _crossed_signs(lines, own)
        for at, line in enumerate(lines):
            namesakes = by_name[_identity(line)][:_MOST_NAMESAKES]
            elsewhere = [(other, one) for other, one in namesakes if other is not sheet]
            totals = (word_totals[word] for word in _words(line))
            nearby = range(max(at - 30, 0), min(at + 30, len(lines)))
            signs = [
                *(
                    *line.guess,
                    own[at],
                    own[at] - ranked[own[at] == ranked[0]],
                    own[at] - ranked[-2],
                    *summary(own),
                ),
                *(own[at + step] if 0 <= at + step < len(own) else -1 for step in (-2, -1, 1, 2)),
                *(max(own[:at], default=-1), max(own[at + 1 :], default=-1)),
                _own(parents[line]) if line in parents else -1,
                *summary([own[k] for k in nearby if lines[k].block == line.block and k != at]),
                *summary([own[k] for k in nearby if lines[k].labels[:-1] == line.labels[:-1] and k != at]),
                *summary([_own(one) for other, one in namesakes if other is sheet]),
                *summary([_own(one) for _, one in elsewhere]),
                *summary([(total - own[at]) / (count - 1) for total, count in totals if count > 1]),
                max((other.designs[ABLATION] for other, _ in elsewhere), default=-1),
                len(elsewhere),
                *summary([own[k] for k in nearby if keys[k] != keys[at] and keys[k] and keys[k] in keys[at]]),
                *summary(
                    [own[k] for k in nearby if keys[k] != keys[at] and keys[at] and keys[at] in keys[k]]
                ),
                *summary([own[k] for k in nearby if k != at and words[k] & words[at]]),
                *(word in words[at] for word in proposed),
                max((ablated[word] for word in words[at]), default=-1),
                *sheet.designs,
                *crossed[at],
            ]
            found.append(Case((sheet, line), vector(signs, line.signs)))
    return found


def _crossed_signs(lines: Sequence[Line], own: Sequence[float]) -> list[tuple[float, ...]]:
    """Where names are crossed with variants, how much of each guess goes with the one and with the other."""
    names, variants = [line.name for line in lines], [line.variant for line in lines]
    by_name, by_variant = _means_by(names, own), _means_by(variants, own)
    leads = (
        _means_by(labels, [chance - mean for chance, mean in zip(own, others, strict=True)])
        for labels, others in ((names, by_variant), (variants, by_name))
    )
    return list(zip(by_name, by_variant, *leads, strict=True))


def _means_by(labels: Sequence[str], values: Sequence[float]) -> list[float]:
    alike = defaultdict(list)
    for label, value in zip(labels, values, strict=True):
        alike[label].append(value)
    means = {label: sum(its) / len(its) for label, its in alike.items()}
    return [means[label] for label in labels]


def settle(_study: Study, about: Sequence[tuple[Sheet, Line]], chances: Chances) -> None:
    for (_, line), its in zip(about, chances.tolist(), strict=True):
        if has("rerun_label", line.labels[-1]):  # "our implementation" of another's system
            its[OWN], its[RIVAL] = 0, its[OWN] + its[RIVAL]
        line.decide(its)


def parents_of(lines: Sequence[Line]) -> dict[Line, Line]:
    """For each line such as "+ attention" or "w/o copying", the system above it that it changes."""
    parents, parent = {}, None
    for line in lines:
        if not (is_addition(line.name) or is_removal(line.name)):
            parent = line
        elif parent is not None:
            parents[line] = parent
    return parents


def _own(line: Line) -> float:
    """The first guess that it is the authors', given that it is a system."""
    return line.guess[OWN] / max(line.guess[OWN] + line.guess[RIVAL] + line.guess[NEITHER], 1e-3)


def _identity(line: Line) -> str:
    return key_of(line.name).removesuffix("ours") + "+" * line.name.count("+") or key_of(line.name)


def _words(line: Line) -> list[str]:
    invented = {word.lower() for word in invented_words(line.name)}
    return sorted((invented or stems(line.name)) | ({"ours"} if "our" in line.name.lower() else set()))
