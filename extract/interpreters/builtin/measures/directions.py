"""Whether a higher score is better: by an arrow, the paper's words or the registry. Never by who won."""

import re
from collections.abc import Sequence
from functools import cache

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.extract.interpreters.builtin.context.paper import CAPTION, PaperContext
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.models import Case, Chances
from sigaudit.extract.language.patterns import has

_LEAST_CHANCE = 0.85
_OVERRULES = 0.95
_DIRECTIONS = (
    (False, re.compile(r"(?i)\b(?:lower|smaller|less)\b[^.;,]{0,25}\b(?:better|best)\b")),
    (True, re.compile(r"(?i)\b(?:higher|larger|greater)\b[^.;,]{0,25}\b(?:better|best)\b")),
)
_COMPARATIVE = re.compile(r"\b(?:(lower|smaller|less)|higher|larger|greater)\b")
_APPROVAL = re.compile(r"\b(?:better|best|prefer\w+|desir\w+|superior)\b")


def cases(study: Study) -> list[Case]:
    context, found = study.context, []
    title = bag(context.document.title or "", "title ")
    listed_in_paper = [one.higher_is_better for _, metrics in context.about_metrics for one in metrics]
    in_prose = cache(lambda name: _in_prose(name, context))
    for sheet, contests in by_sheet(study).items():
        alike: dict[tuple[object, ...], list[Contest]] = {}
        for contest in contests:
            alike.setdefault(
                (contest.metric, contest.line, contest.part, contest.facets.higher_is_better), []
            ).append(contest)
        caption = sheet.around.caption
        arrows = [one.facets.higher_is_better for one in contests]
        listed = [one.metric and one.metric.higher_is_better for one in contests]
        shared = [
            *(
                group.count(way) / max(len(group), 1)
                for group in (arrows, listed, listed_in_paper)
                for way in (True, False)
            ),
            *("↑" in caption, "↓" in caption, has("fault_label", sheet.around.opening)),
        ]
        for same in alike.values():
            contest = same[0]
            name, label = contest.metric.name if contest.metric else "", " ".join(contest.labels)
            said = (
                contest.facets.higher_is_better,
                _stated(caption, f"{contest.facets.rest} {name}"),
                in_prose(name),
                contest.metric.higher_is_better if contest.metric else None,
                _by_wording(name, context),
            )
            signs = [
                *(0 if one is None else 2 * one - 1 for one in said),
                *shared,
                contest.chances["metric"],
                bool(name),
                max(one.decimals for one in contest.numbers.values()),
            ]
            signs += [has(kind, text) for kind in ("fault_label", "merit_label") for text in (name, label)]
            words = (
                *bag(name, pairs=True),
                f"ends {name.lower()[-2:]}",
                f"ends {name.lower()[-1:]}",
                *bag(label, "label "),
            )
            found.append(
                Case(
                    (same, said),
                    signs,
                    (words, (*bag(sheet.around.opening), *title), context.mentions.of(name).words),
                )
            )
    return found


def settle(
    _: Study, about: Sequence[tuple[list[Contest], tuple[bool | None, ...]]], chances: Chances
) -> None:
    cues = (
        Decision(Rule.LABEL, "an arrow in the label"),
        CAPTION,
        Decision(Rule.PROSE, "a sentence about the metric"),
        Decision(Rule.REGISTRY, "the metric"),
        Decision(Rule.LABEL, "the words of the metric’s name"),
    )
    for (contests, said), chance in zip(about, chances[:, 1].tolist(), strict=True):
        # An arrow decides. Other statements, if they agree, yield only to a model that is sure.
        ways = set(said) - {None}
        stated = ways.pop() if len(ways) == 1 else None
        if said[0] is not None:
            chance = float(said[0])
        elif stated is not None and abs(chance - stated) < _OVERRULES:
            chance = max(chance, 0.6) if stated else min(chance, 0.4)
        higher, sureness = chance > 0.5, max(chance, 1 - chance)
        backing = next((cue for cue, one in zip(cues, said, strict=True) if one == higher), None)
        for contest in contests:
            contest.chances["higher"] = sureness
            if sureness >= _LEAST_CHANCE or backing:
                contest.higher = higher
                contest.why["higher_is_better"] = backing or Decision(
                    Rule.MODEL, "the words of its labels and caption"
                )


def _stated(caption: str, column: str) -> bool | None:
    """Whether a caption says that higher is better, of all columns or ("for the gap, ...") of this one."""
    own_words = set(re.findall(r"[^\W\d]{4,}|[A-Z]{2,}", column))
    directions = set()
    for clause in re.split(r"[.;] ", caption) if "be" in caption else ():
        limited = re.search(r"(?i)\bfor\b", clause) and not re.search(r"(?i)for (?:all|both|each)", clause)
        if not limited or any(word.lower() in clause.lower() for word in own_words):
            directions |= {higher for higher, said in _DIRECTIONS if said.search(clause)}
    return directions.pop() if len(directions) == 1 else None


def _by_wording(name: str, context: PaperContext) -> bool | None:
    """What the last word of a name says, or that of "mean wing error (MWE)" for an abbreviation."""
    at = context.text.find(f" ({name})") if len(name) > 1 else -1
    last = "".join((context.text[max(at - 40, 0) : at] if at > 0 else name).split()[-1:])
    if has("fault_label", last) or re.search(r"(?:MSE|MAE)$", name):
        return False
    return True if has("merit_label", last) and not has("vague_word", last) else None


def _in_prose(name: str, context: PaperContext) -> bool | None:
    """What "a lower JIT is better" and "JIT (↓)" say."""
    directions = set()
    for sentence in (one for one in context.about_directions if len(name) > 1 and name.lower() in one.lower):
        for clause in re.split(r";|,? (?:while|whereas|but) ", sentence.lower):
            if re.search(rf"(?<![\w-]){re.escape(name.lower())}(?![\w-])", clause):
                if arrow := re.search(rf"{re.escape(name.lower())} ?\(?([↑↓])", clause):
                    directions.add(arrow[1] == "↑")
                elif _APPROVAL.search(clause):
                    directions |= {not lower for lower in _COMPARATIVE.findall(clause)}
    return directions.pop() if len(directions) == 1 else None
