"""Which contests are in the training data's domain, and which are out of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.domains import DomainWord
from sigaudit.corpus.terms import Domain
from sigaudit.extract.interpreters.builtin.context.paper import LABEL
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import Sheet, Study
from sigaudit.extract.interpreters.builtin.measures import domain_rules as rules
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.models import Case, Chances
from sigaudit.extract.language.sentences import sentences_with

SIDES = (None, Domain.IN, Domain.OUT)
_CUES = (
    Decision(Rule.POSITION, "the only test set beside those out of domain"),
    Decision(Rule.TRANSFER, "the labels name the training set and the test set"),
    Decision(Rule.NAMED_SIDE, "the caption puts its data set on that side"),
    Decision(Rule.REGISTRY, "by convention, its data set is on that side"),
    Decision(Rule.NAMED_SIDE, "the prose puts its data set on that side"),
    Decision(Rule.NAMED_SIDE, "the words about the table say what the systems were trained on"),
    Decision(Rule.CAPTION, "the caption speaks of a domain"),
    Decision(Rule.MODEL, "its labels, beside those of the table’s other columns"),
)
_WORDS, _FROM_SENTENCES, _CAPTION = 0, (2, 4, 5, 6), 6  # their places among those
_LEAST_CHANCE = 0.15
_TOPICS = (
    ("domain", "domains"),
    ("ood", "out of distribution", "out of domain"),
    ("generalization", "generalize"),
    ("unseen",),
    ("external",),
    ("shift", "shifts"),
)
Proposals = tuple[Domain | None, ...]


def cases(study: Study) -> list[Case]:
    context, found = study.context, []
    said = sentences_with(context.body, "domain", "-distribution", "ood ", "ood)", "ternal")
    sentences = [(one.text, cues) for one in said if (cues := rules.domain_words(one.text))][:40]
    topics = [context.mentions.count(*phrases) for phrases in _TOPICS]
    trained = [one.text for one in sentences_with(context.body, "trained on", "train on", "tuned on")][:30]
    for sheet, contests in by_sheet(study).items():
        alike: dict[tuple[object, ...], list[Contest]] = {}
        for contest in contests:
            word = contest.facets.domain
            alike.setdefault(
                (_name(contest), word and word.word, rules.by_transfer(contest.labels, in_context=True)), []
            ).append(contest)
        firsts = [same[0] for same in alike.values()]
        proposals = _proposals(sheet, firsts, sentences, context.front)
        in_paper = (
            rules.by_training_set(trained, {_name(one) for one in firsts} - {""}) if len(firsts) > 1 else {}
        )
        shares = [
            column.count(side) / len(column) for column in zip(*proposals, strict=True) for side in Domain
        ]
        caption = bag(sheet.around.caption[:400], pairs=True)
        for at, (same, its) in enumerate(zip(alike.values(), proposals, strict=True)):
            contest = same[0]
            word = contest.facets.domain
            signs = [
                *map(SIDES.index, (*its, in_paper.get(_name(contest)))),
                *(
                    *shares,
                    *topics,
                    len(sentences),
                    at,
                    len(alike),
                    contest.facets.mean,
                    word.family if word else -1,
                ),
                *(
                    bool(word and word.alone),
                    len({one.dataset for one in firsts}),
                    sheet.transposed,
                    *sheet.designs,
                ),
                context.mentions.of(_name(contest)).signs[0],
            ]
            words = (
                bag(" ".join(contest.labels), pairs=True),
                caption,
                context.mentions.of(_name(contest)).words,
            )
            found.append(Case((same, its), signs, words))
    return found


def settle(study: Study, about: Sequence[tuple[list[Contest], Proposals]], chances: Chances) -> None:
    """The first rule to find both sides in a table decides. Where none does, the model may."""
    sheets: dict[Sheet, list[tuple[list[Contest], Proposals]]] = defaultdict(list)
    # A sentence may be about another table, so the model must find its sides possible.
    least = _LEAST_CHANCE if len(study.scored) > 1 else 0
    for (contests, proposals), its in zip(about, chances.tolist(), strict=True):
        credible = (
            None if at in _FROM_SENTENCES and its[SIDES.index(side)] < least else side
            for at, side in enumerate(proposals)
        )
        sheets[contests[0].sheet].append((contests, (*credible, SIDES[its.index(max(its))])))
    for sheet, entries in sheets.items():
        by_rule = list(zip(*(proposals for _, proposals in entries), strict=True))
        # One side alone can still pair with another table's.
        lone = next((at for at in (_WORDS, _CAPTION) if any(by_rule[at])), -1)
        rule = next((at for at, sides in enumerate(by_rule) if set(Domain) <= set(sides)), lone)
        for contests, proposals in entries if not rules.is_analysis(sheet.around.opening) else ():
            for contest in contests if proposals[rule] else ():
                word = contest.facets.domain if rule == _WORDS else None
                cue = Decision(Rule.LABEL, f"the label “{word.word}”") if word else _CUES[rule]
                contest.domain, contest.why["domain"] = proposals[rule], cue
        _name_sides([contest for contests, _ in entries for contest in contests])


def _name_sides(contests: Sequence[Contest]) -> None:
    """A data set that is on both sides gets its label's word: "SNIPS seen" and "SNIPS unseen"."""
    inside, outside = ({one.dataset for one in contests if one.domain == side} for side in Domain)
    for contest in contests:
        if (
            contest.dataset
            and contest.dataset in inside & outside
            and contest.domain
            and contest.facets.domain
        ):
            contest.dataset += f" {contest.facets.domain.spelt_out}"


def _name(contest: Contest) -> str:
    """What its own labels call its data."""
    return (contest.dataset if contest.why.get("dataset") == LABEL else contest.facets.rest) or ""


def _proposals(
    sheet: Sheet,
    contests: Sequence[Contest],
    sentences: Sequence[tuple[str, Sequence[DomainWord]]],
    front: str,
) -> list[Proposals]:
    """For each contest, the side that each rule gives it, in the order of _CUES."""
    around, names = sheet.around, {_name(one) for one in contests} - {""}
    votes = Counter(pair for text, cues in sentences for pair in rules.by_sentence(text, cues, names).items())
    by_name = (
        rules.by_sentence(around.caption, rules.domain_words(around.caption), names),
        rules.by_convention(names),
        dict(pair for pair, _ in reversed(votes.most_common())),
        rules.by_training_set((around.caption, *(one.text for one in around.references)), names),
    )
    in_caption = {word.side for word in rules.domain_words(around.opening)}
    of_table = in_caption.pop() if len(in_caption) == 1 else None
    in_context = rules.is_about_domains(f"{around.caption} {front}")
    by_rule = (
        rules.by_words([one.facets.domain for one in contests], in_context=in_context),
        [rules.by_transfer(one.labels, in_context=in_context) for one in contests],
        *([None if one.facets.mean else sides.get(_name(one)) for one in contests] for sides in by_name),
    )
    return list(
        zip(*(_with_remainder(sides, contests) for sides in by_rule), [of_table] * len(contests), strict=True)
    )


def _with_remainder(sides: Sequence[Domain | None], contests: Sequence[Contest]) -> Sequence[Domain | None]:
    """Beside out-of-domain columns, the one other test set is the in-domain one."""
    others = [one for one, side in zip(contests, sides, strict=True) if not side and not one.facets.mean]
    if set(sides) != {Domain.OUT, None} or len(set(map(_name, others))) != 1:
        return sides
    return [Domain.IN if one in others else side for one, side in zip(contests, sides, strict=True)]
