"""The metric and the data set of the contests whose labels name none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.benchmarks import CAMPAIGN, benchmark_id, usual_metric
from sigaudit.corpus.registry.languages import find_language_pair
from sigaudit.corpus.registry.metrics import Metric, completed_by, find_metrics, look_up_metric
from sigaudit.extract.interpreters.builtin.context.metrics import measure_phrases, metrics_meant
from sigaudit.extract.interpreters.builtin.context.paper import (
    CAPTION,
    LABEL,
    PARAGRAPH,
    REFERENCE,
    PaperContext,
)
from sigaudit.extract.interpreters.builtin.context.words import bag, beside, shape
from sigaudit.extract.interpreters.builtin.layout.sheets import Sheet, Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.measures.named_in_labels import as_printed
from sigaudit.extract.interpreters.builtin.measures.shared_metrics import metric_told, share_out_metrics
from sigaudit.extract.interpreters.builtin.models import Case, Chances, vector

Field = Literal["metric", "dataset"]
_PROPER = re.compile(
    r"(?<![\w-])(?:[a-z\d]*[A-Z][\w+]*(?:[-/.][\w+]+)*)(?: (?:[A-Z]|v?\d)[\w+]*(?:[-/.][\w+]+)*){0,3}"
)
_DESCRIBED = re.compile(
    r"\b(?:on|for|in) (?:the |an? |our )?(?!(?:the|each|all|both|different|various|two|three|four|five|six) )"
    r"((?:[a-z][a-z-]+ ){1,3}?(?:data ?set|data|corpus|cohort|task)s?)\b"
)
_MOST_FROM_PAPER = 6
_LEAST_CHANCE = 0.2


class Option(NamedTuple):
    contests: Sequence[Contest]
    field: Field
    name: str
    metric: Metric | None
    cue: Decision


def metric_cases(study: Study) -> list[Case]:
    for contests in by_sheet(study).values():
        _join_campaigns(contests)
        share_out_metrics([one for one in contests if one.metric is None])
    return _cases(study, "metric")


def dataset_cases(study: Study) -> list[Case]:
    return _cases(study, "dataset")


def settle(_: Study, options: Sequence[Option], chances: Chances) -> None:
    ranked: dict[Contest, list[tuple[float, Option]]] = defaultdict(list)
    for option, chance in zip(options, chances[:, 1].tolist(), strict=True):
        ranked[option.contests[0]].append((chance, option))
    for its in ranked.values():
        chance, option = max(its, key=lambda pair: pair[0])
        for contest in option.contests:
            contest.chances[option.field] = chance
            if chance < _LEAST_CHANCE:
                continue
            contest.why[option.field] = option.cue
            if option.metric:
                contest.metric = completed_by(option.metric, "".join(contest.labels[-1:])) or option.metric
            else:
                contest.dataset = option.name


def _join_campaigns(contests: Sequence[Contest]) -> None:
    """A translation test set is a year's campaign and a pair of languages, which tables print apart."""
    in_caption = {one[0] for one in CAMPAIGN.finditer(contests[0].sheet.around.opening)}
    for contest in (one for one in contests if one.facets.language_pair and one.dataset):
        named = {
            one[0] for one in CAMPAIGN.finditer(" ".join((contest.dataset or "", *contest.labels)))
        } or in_caption
        label, pair = next(
            ((one, found) for one in contest.labels if (found := find_language_pair(one))), ("", None)
        )
        if pair and len(named) == 1:
            contest.dataset = f"{next(iter(named))} {label[pair.start : pair.end]}"
            contest.named_by.add(label)


def _cases(study: Study, field: Field) -> list[Case]:
    context, sheets = study.context, by_sheet(study)
    # One choice for a table; but a data set in its caption or the registry may have its own metric.
    lacking: dict[tuple[Sheet, object], list[Contest]] = defaultdict(list)
    usual_metric_of = cache(lambda dataset: _usual_metric(dataset, context))
    for one in (one for its in sheets.values() for one in its if getattr(one, field) is None):
        is_named = one.dataset and one.dataset in one.sheet.around.caption
        lacking[one.sheet, one.dataset if is_named else usual_metric_of(one.dataset)].append(one)
    if not lacking:
        return []
    named = {sheet: set(_labelled(its, field)) for sheet, its in sheets.items()}
    labelled = Counter(name for names in named.values() for name in sorted(names))
    in_prose = context.metric_mentions if field == "metric" else context.datasets.mentions
    captions = [one.around.caption for one in study.sheets]
    found = []
    for (sheet, _), contests in lacking.items():
        texts = _texts(sheet, context)
        usual = Counter(known.name for contest in contests if (known := usual_metric_of(contest.dataset)))
        options: dict[str, Option] = {}
        for option in _options(
            contests,
            field,
            texts,
            context,
            [*usual, *dict(labelled.most_common(4)), *dict(in_prose.most_common(_MOST_FROM_PAPER))],
        ):
            if option.metric or not _is_only_pretrained_on(option.name, context.text):
                options.setdefault(option.name, option)
        counts = [[_count(option, text) for _, text in texts] for option in options.values()]
        totals = [sum(map(bool, column)) for column in zip(*counts, strict=True)]
        systems = " ".join(label for line in sheet.systems.lines for label in line.labels)
        own_labels = " ".join(dict.fromkeys(label for one in contests for label in one.labels))
        decimals = max(one.decimals for one in contests[0].numbers.values())
        for option, its in zip(options.values(), counts, strict=True):
            name, usage = option.name, context.mentions.of(option.name)
            signs = [
                *(*its, *totals, sheet.around.caption.find(name), len(name), len(name.split())),
                *(
                    in_prose[name],
                    in_prose[name] / max([1, *in_prose.values()]),
                    len(in_prose),
                    labelled[name],
                    len(labelled),
                ),
                *(
                    name in named[sheet],
                    len(named[sheet]),
                    len(contests) / len(sheets[sheet]),
                    usual[name] / len(contests),
                ),
                *(sum(name in caption for caption in captions), name in systems, name in own_labels),
                bool(option.metric.id if option.metric else benchmark_id(name)),
                any(name != other and name in other for other in options if other in sheet.around.caption),
                any(name != other and other in name for other in options),
                context.datasets.is_name(name),
                decimals,
                texts[0][1].lower().find(name.lower()),
                _distance(name, contests[0].dataset, sheet.around.caption),
                bool(option.metric and usual)
                and not any(option.metric and option.metric.id == look_up_metric(one).id for one in usual),
            ]
            words = (
                (*bag(name), shape(name), *beside(name, sheet.around.caption)),
                usage.words,
                [
                    f"{name.lower()} {word}"
                    for word in (*bag(f"{own_labels[:150]} {context.document.title}"), decimals)
                ]
                if option.metric
                else (),
            )
            found.append(Case(option, vector(signs, usage.signs), words))
    return found


def _usual_metric(dataset: str | None, context: PaperContext) -> Metric | None:
    """The metric that the prose, or else the registry, gives a data set."""
    if not dataset:
        return None
    said = (one.text for one, _ in context.about_metrics if dataset in one.text)
    told = {metric_told(text, dataset) for text in said} - {None}
    names = context.datasets.names_in(dataset)
    return told.pop() if len(told) == 1 else usual_metric(names[0]) if names else None


def _labelled(contests: Iterable[Contest], field: Field) -> Iterator[str]:
    names = (one.dataset if field == "dataset" else one.metric and one.metric.name for one in contests)
    return (str(name) for name in names if name)


def _texts(sheet: Sheet, context: PaperContext) -> list[tuple[Decision, str]]:
    """The words about a table, the nearest first."""
    around = sheet.around
    passage = around.references[0].passage if around.references else sheet.table.caption
    return [
        (CAPTION, around.opening),
        (CAPTION, around.caption[len(around.opening) :]),
        (LABEL, " ".join(sheet.rows.titles)),
        (REFERENCE, " ".join(one.text for one in around.references[:2])),
        (PARAGRAPH, f"{passage.section.rpartition('/')[2]}. {passage.text[:1500]}"),
        (Decision(Rule.SECTION, "the section about the table"), context.section_text(passage.section)),
    ]


def _options(
    contests: Sequence[Contest],
    field: Field,
    texts: Sequence[tuple[Decision, str]],
    context: PaperContext,
    from_paper: Sequence[str],
) -> Iterator[Option]:
    elsewhere = Decision(Rule.PROSE, "the rest of the paper")
    if field == "metric":
        for cue, text in (*texts[:-1], *((elsewhere, name) for name in from_paper)):
            listed = find_metrics(text, in_label=cue in (LABEL, elsewhere))
            meant = [one.meaning for one in listed] if cue in (LABEL, elsewhere) else metrics_meant(text)
            metrics = [
                as_printed(metric, text[start:end]) for metric, start, end in listed if metric in meant
            ]
            if cue == CAPTION or (cue == elsewhere and not listed):
                metrics += map(Metric, [text] if cue == elsewhere else measure_phrases(text))
            yield from (Option(contests, field, metric.name, metric, cue) for metric in metrics)
        return
    for cue, text in texts[:-1]:
        names = [text[start:end] for _, start, end in context.datasets.find(text)]
        if cue in (CAPTION, LABEL):
            proper = (one for one in _PROPER.findall(text[:300]) if not context.datasets.is_plain_word(one))
            names += [*proper, *_DESCRIBED.findall(text[:300])]
        yield from (Option(contests, field, name, None, cue) for name in names if len(name) > 1)
    yield from (Option(contests, field, name, None, elsewhere) for name in from_paper)


def _is_only_pretrained_on(name: str, prose: str) -> bool:
    return (
        0
        < sum(prose.count(f"{verb} on {name}") for verb in ("pre-trained", "pretrained"))
        == prose.count(name)
    )


def _distance(name: str, dataset: str | None, caption: str) -> int:
    """How many characters after the data set a caption names the metric."""
    places = [caption.lower().find(one.lower()) for one in (name, dataset or "\n")]
    return places[0] - places[1] if min(places) >= 0 else 999


def _count(option: Option, text: str) -> int:
    return (
        text.lower().count(option.name.lower())
        if len(option.name) > 4 and option.metric
        else text.count(option.name)
    )
