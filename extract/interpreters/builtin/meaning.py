"""All that the steps decided, as an Interpretation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sigaudit.corpus.citations import bare
from sigaudit.corpus.interpretation.measures import Place
from sigaudit.corpus.interpretation.model import (
    Group,
    Interpretation,
    Measure,
    OtherNumbers,
    System,
    TableMeaning,
)
from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.metrics import look_up_metric, scale_of
from sigaudit.corpus.terms import Design, MetricFamily, ScoreKind, TableKind
from sigaudit.extract.document import Table
from sigaudit.extract.interpreters.builtin.context.paper import PaperContext
from sigaudit.extract.interpreters.builtin.layout.results import part_labels
from sigaudit.extract.interpreters.builtin.layout.sheets import (
    CONTEST,
    DESIGNS,
    NEITHER,
    NO_RESULTS,
    OWN,
    RIVAL,
    Line,
    Sheet,
    Study,
)
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.measures.runs import drop_doubtful_runs
from sigaudit.extract.interpreters.builtin.measures.spreads import spread_named
from sigaudit.extract.interpreters.builtin.roles.systems import parents_of
from sigaudit.extract.interpreters.builtin.sizes.choice import take_stated_sizes
from sigaudit.extract.language.patterns import has

_BY_MODEL = Decision(Rule.MODEL, "its labels and caption")
_NO_SYSTEM = re.compile(
    r"(?i)\W*(?:[Δ∆]|(?:\w+\.? )?(?:delta|diff|gain|impr|gap)|(?:avg|average|mean|total|sd|std|n)\W*$|# ?\w)"
)
_LEAST_CHANCE = 0.5  # of a design; below it, that is unknown


def interpretation_of(study: Study) -> Interpretation:
    take_stated_sizes(study)
    drop_doubtful_runs(study)
    sheets: dict[str, list[Sheet]] = defaultdict(list)
    for sheet in study.sheets:
        sheets[sheet.table.key].append(sheet)
    contests = by_sheet(study)
    return Interpretation(
        tables={
            table.key: _table(table, sheets[table.key], contests, study.context)
            for table in study.context.document.tables
        }
    )


def _table(
    table: Table, sheets: Sequence[Sheet], contests: dict[Sheet, list[Contest]], context: PaperContext
) -> TableMeaning:
    if not sheets:
        return TableMeaning(design=Design.OTHER, holds=TableKind.TEXT) if table.rows else TableMeaning()
    others: dict[ScoreKind | None, list[Place]] = defaultdict(list)
    groups: list[Group] = []
    for sheet in sheets:
        for place, kind in _other_numbers(sheet, contests.get(sheet, []), context):
            others[kind].append(place)
        groups += _groups(sheet, contests.get(sheet, []), context)
    leading = min(sheets, key=lambda sheet: (sheet.design, -sheet.designs[sheet.design]))
    is_sure = leading.designs[leading.design] >= _LEAST_CHANCE or leading.design == CONTEST
    commonest = max(others, key=lambda kind: len(others[kind]), default=None)
    holds = {ScoreKind.PVALUE: TableKind.PVALUES, ScoreKind.HYPERPARAMETER: TableKind.HYPERPARAMETERS}
    return TableMeaning(
        design=Design.OTHER if not groups else DESIGNS[leading.design] if is_sure else None,
        holds=TableKind.RESULTS
        if groups
        else holds.get(commonest or ScoreKind.STATISTIC, TableKind.STATISTICS),
        groups=tuple(groups),
        numbers=tuple(
            OtherNumbers(kind=kind, cells=tuple(cells), why=_BY_MODEL) for kind, cells in others.items()
        ),
    )


def _other_numbers(
    sheet: Sheet, contests: Sequence[Contest], context: PaperContext
) -> Iterator[tuple[Place, ScoreKind | None]]:
    """The place and kind of each number that is no result."""
    results = {
        (system, one.line, one.part)
        for one in contests
        for system in one.numbers
        if not _is_no_system(system)
    }
    is_setup = sheet.design == NO_RESULTS and has("hyperparameters_caption", sheet.around.opening)
    systems = {line.index: line for line in sheet.systems.lines}
    for line in sheet.measures.lines:
        labelled = {
            part: context.labels.read_all(part_labels(line, part, sheet)).kind
            for part in {its for _, its in line.numbers}
        }
        for (index, part), number in line.numbers.items():
            if (systems[index], line, part) in results:
                continue
            place, kind = (
                sheet.place(systems[index], line),
                labelled[part] or context.labels.read(systems[index].name).kind,
            )
            if place in sheet.pvalues and number.value <= 1:
                kind = ScoreKind.PVALUE
            elif is_setup:
                kind = ScoreKind.HYPERPARAMETER
            elif sheet.design != NO_RESULTS and (number.signed or systems[index].name.startswith(("↑", "↓"))):
                kind = ScoreKind.DIFFERENCE
            elif sheet.design != NO_RESULTS and number.unit not in (None, "%"):
                kind = kind or ScoreKind.COST
            yield (*place, part), kind or ScoreKind.STATISTIC


def _is_no_system(line: Line) -> bool:
    """Whether a line among the systems holds their differences, their mean or a count."""
    return line.name.startswith(("↑", "↓")) or (
        line.role == NEITHER and _NO_SYSTEM.match(line.name) is not None
    )


def _groups(sheet: Sheet, contests: Sequence[Contest], context: PaperContext) -> Iterator[Group]:
    parents = parents_of(sheet.systems.lines)
    for group in sheet.groups:
        if own := [contest for contest in contests if contest.group is group]:
            lines = [line for line in group.lines if not _is_no_system(line)]
            camps = [
                tuple(line.index for line in lines if line.role == camp) for camp in (OWN, RIVAL, NEITHER)
            ]
            yield Group(
                systems="columns" if sheet.systems.is_columns else "rows",
                own=camps[OWN],
                rivals=camps[RIVAL],
                neither=camps[NEITHER],
                about={line.index: _system(line, parents.get(line), group.labels, sheet) for line in lines},
                measures=tuple(_measure(contest, own, context) for contest in own),
            )


def _system(line: Line, parent: Line | None, shared: Sequence[str], sheet: Sheet) -> System:
    """Its name leaves out its group's and camp's labels. "+ copying" under "LSTM" is "LSTM + copying"."""
    outer = [
        bare(label)
        for label in line.labels[not sheet.systems.is_columns :]
        if not any(one.endswith(label) for one in shared)
    ]
    kept = [
        label
        for label in outer[:-1]
        if label not in outer[-1] and not has("baseline_label", label) and not has("own_group", label)
    ]
    name = " ".join([*(kept or [parent.name] if parent and not kept else kept), *outer[-1:]]) or line.name
    said = " ".join((*line.labels, *line.remarks.values()))
    says_ours = line.role == OWN and has("own_label", said) and not has("rerun_label", said)
    if sheet.design != CONTEST and line.role != NEITHER:
        reason = (
            "the table compares the authors’ own variants"
            if line.role == OWN
            else "the table has no proposed system"
        )
    elif says_ours or (line.role == RIVAL and line.is_cited):
        reason = "the label says “ours”" if says_ours else "the label has a citation"
    else:
        reason = "its label, its place and the prose around its name"
    return System(
        name=name,
        cited=line.is_cited,
        citation=next(iter(line.citations), None),
        chance=round(
            max(line.chances) * (1 if line.role == NEITHER else max(sheet.designs[sheet.design], 0.5)), 3
        ),
        stated=says_ours,
        why=Decision(Rule.MODEL, reason),
    )


def _measure(contest: Contest, beside: Sequence[Contest], context: PaperContext) -> Measure:
    metric, size, numbers = contest.metric, contest.size, contest.numbers.values()
    percent = (
        contest.facets.percent
        or any(one.unit == "%" for one in numbers)
        or "%" in contest.sheet.around.opening
    )
    scale = scale_of([number.value for number in numbers], metric, percent=percent)
    family = metric.family if metric else None
    spreads = _spread_line(contest, context)
    return Measure(
        at=(contest.line.index,),
        part=contest.part,
        spread_at=spreads.index if spreads else None,
        mean_of=_parts(contest, beside),
        dataset=contest.dataset,
        metric=metric.name if metric else None,
        higher=contest.higher,
        family=None if family == MetricFamily.PROPORTION and scale is None else family,
        scale=scale,
        split=contest.split,
        setting=_setting(contest, context),
        domain=contest.domain,
        n=size.n if size else None,
        n_unit=size.unit if size else None,
        n_source=size.source if size else None,
        runs=contest.runs,
        averaged=contest.averaged,
        spread=spread_named(spreads.labels[-1]) if spreads else contest.spread,
        confidence=contest.confidence,
        prominence=contest.prominence,
        why={"kind": _BY_MODEL, **contest.why},
    )


def _setting(contest: Contest, context: PaperContext) -> str | None:
    """The words of its labels that its metric, data set, split and domain do not account for."""
    left = []
    for label in contest.labels:
        facets = context.labels.read(label)
        if label not in contest.named_by:
            is_told = not facets.rest and (facets.split or (facets.domain and contest.domain))
            left += (
                [] if is_told or (contest.metric and contest.metric.name.endswith(label)) else [bare(label)]
            )
        elif facets.metric and facets.rest and facets.rest not in (contest.dataset or ""):
            left.append(facets.rest)
    groups = contest.sheet.groups
    if len(groups) > 1 and not contest.group.labels:
        left.insert(0, f"block {groups.index(contest.group) + 1}")
    return " ".join(left) or None


def _parts(contest: Contest, beside: Sequence[Contest]) -> tuple[int, ...]:
    """What an average is over: the measures of its metric, under its own header if that has several."""
    if not contest.facets.mean or look_up_metric(contest.line.name).id:
        return ()
    parts = [
        at
        for at, one in enumerate(beside)
        if not one.facets.mean and one.metric == contest.metric and one.part == contest.part
    ]
    nearer = [at for at in parts if beside[at].line.labels[:-1] == contest.line.labels[:-1]]
    return tuple(nearer if len(nearer) > 1 else parts if len(parts) > 1 else ())


def _spread_line(contest: Contest, context: PaperContext) -> Line | None:
    """A line headed "SD" holds the spread of the one before it."""
    following = next(
        (one for one in contest.sheet.measures.lines if one.index == contest.line.index + 1), None
    )
    return following if following and context.labels.read(following.labels[-1]).is_spread else None
