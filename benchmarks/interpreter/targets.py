"""The right outcome of each step's cases, by a paper's answer. None means that the answer does not say."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product

from score import squash

from sigaudit.corpus.registry.benchmarks import benchmark_id
from sigaudit.corpus.registry.metrics import look_up_metric
from sigaudit.extract.interpreters.builtin.layout.sheets import DESIGNS, MEASURE, NEITHER, OWN, RIVAL
from sigaudit.extract.interpreters.builtin.measures.contests import by_sheet
from sigaudit.extract.interpreters.builtin.measures.domains import SIDES
from sigaudit.extract.interpreters.builtin.measures.named_in_labels import dataset_in, metric_in
from sigaudit.extract.interpreters.builtin.measures.spreads import SPREAD_CHOICES
from sigaudit.extract.interpreters.builtin.sizes.counts import OTHER, TESTED, TOTAL

SLACK = 0.03  # of a test size


class Targets:
    """One paper's. Each public method is named after a step, and takes what a case is about."""

    def __init__(self, paper):
        self._paper, self._tables = paper, paper.answer.tables
        self._groups, self._measure = cache(self._groups), cache(self._measure)
        self._contests = cache(lambda: by_sheet(paper.study))
        measures = [entry.measure for entries in paper.entries.values() for entry in entries]
        stated = [one for one in measures if one.n and one.n_source != "catalogue"]
        self._sizes, self._totals = {one.n for one in stated}, {one.n_from[0] for one in stated if one.n_from}
        self._units = defaultdict(set)
        for one in stated:
            self._units[one.n].update((one.n_unit or "").lower().split())

    def _groups(self, sheet):
        """The answer's groups in a sheet, if they all lie along one axis."""
        key = sheet.table.key
        places = ((row.index, *place) for row in sheet.rows.lines for place in row.numbers)
        groups = {
            id(one.group): one.group for place in places for one in self._paper.entries.get((key, *place), ())
        }
        return list(groups.values()) if len({one.systems for one in groups.values()}) == 1 else []

    def _aligned(self, sheet):
        """The groups, if the model has found their axis."""
        groups = self._groups(sheet)
        return groups if groups and (groups[0].systems == "columns") == sheet.systems.is_columns else []

    def _entries(self, contest, systems=None):
        sheet = contest.sheet
        places = (sheet.place(system, contest.line) for system in systems or contest.numbers)
        return [
            one
            for place in places
            for one in self._paper.entries.get((sheet.table.key, *place, contest.part), ())
        ]

    def _measure(self, contest):
        """The answer's measure for most of a contest's numbers."""
        measures = [entry.measure for entry in self._entries(contest)] if self._aligned(contest.sheet) else []
        commonest = Counter(map(id, measures)).most_common(1)
        return next((one for one in measures if id(one) == commonest[0][0]), None)

    def _known(self, contests):
        return [(one, measure) for one in contests if (measure := self._measure(one))]

    def _is_measure(self, sheet, line, part=None):
        crossings = (key for key in line.numbers if part in (None, key[1]))
        places = (
            (index, line.index, its) if line in sheet.columns.lines else (line.index, index, its)
            for index, its in crossings
        )
        return any((sheet.table.key, *place) in self._paper.entries for place in places)

    def line(self, about):
        sheet, axis, line = about
        if not (groups := self._groups(sheet)):
            return None
        if (groups[0].systems == "columns") == axis.is_columns:
            return _role(line, groups)
        return MEASURE if self._is_measure(sheet, line) else NEITHER

    def axis(self, sheet):
        return int(groups[0].systems == "columns") if (groups := self._groups(sheet)) else None

    def design(self, sheet):
        table = self._tables.get(sheet.table.key)
        is_elsewhere = table and table.groups and not self._groups(sheet)
        return DESIGNS.index(table.design) if table and table.design and not is_elsewhere else None

    def role(self, about):
        sheet, line = about
        groups = self._aligned(sheet)
        return _role(line, groups) if groups and self._tables[sheet.table.key].design == "contest" else None

    def result(self, about):
        sheet, line, part = about
        return int(self._is_measure(sheet, line, part)) if self._aligned(sheet) else None

    def group(self, about):
        """How nearly the blocks let the same systems compete as the answer's groups do."""
        sheet, blocks = about
        if not (groups := self._aligned(sheet)):
            return None
        roles = {line.index: _role(line, groups) for line in sheet.systems.lines}
        wanted = {
            pair for one in groups for pair in _pairs([index for index in one.lines if index in roles], roles)
        }
        found = {pair for block in blocks for pair in _pairs([line.index for line in block], roles)}
        return (len(wanted & found) / len(wanted | found)) ** 3 if wanted else None

    def label(self, about):
        sheet, label = about
        context = self._paper.study.context
        known = self._known(one for one in self._contests()[sheet] if label in one.labels)
        if not known:
            return None
        metric = sum(
            likeness(metric_in(label, one, context).name, its.metric, "metric") > 0 for one, its in known
        )
        dataset = sum(likeness(dataset_in(label, context), its.dataset, "dataset") > 0 for _, its in known)
        return (2 * metric > len(known)) + 2 * (2 * dataset > len(known))

    def dataset(self, option):
        lacking = self._known(option.contests)
        scores = [
            likeness(option.name, getattr(measure, option.field), option.field) for _, measure in lacking
        ]
        return sum(scores) / len(scores) if scores else None

    metric = dataset

    def direction(self, about):
        return next(
            (int(one.higher) for _, one in self._known(about[0]) if one.higher in (True, False)), None
        )

    def runs(self, about):
        known = self._known(about[0])
        return sum(measure.runs == about[1] for _, measure in known) / len(known) if known else None

    def spread(self, about):
        kinds = [measure.spread for _, measure in self._known(about[0]) if measure.spread]
        return SPREAD_CHOICES.index(None if kinds[0] == "unknown" else kinds[0]) if kinds else None

    def domain(self, about):
        if known := self._known(about[0]):
            return SIDES.index(known[0][1].domain or None)
        table = self._tables.get(about[0][0].sheet.table.key)
        return 0 if table and table.design == "ablation" and not table.groups else None

    def count(self, count):
        if not self._paper.entries:
            return None
        if count.n in self._sizes and count.n % 10 == 0 and not self._is_spoken_of_as_items(count):
            return None  # a round number comes up in other senses too
        return TESTED if count.n in self._sizes else TOTAL if count.n in self._totals else OTHER

    def _is_spoken_of_as_items(self, count):
        near = f"{count.before[-40:]} {count.after[:50]}"
        return count.split > 0 or any(word[:5] in near for word in self._units[count.n])

    def size(self, option):
        # An answer may know that a set is the standard one, but not which split the catalogue has.
        known = [
            pair
            for pair in self._known(option.contests)
            if pair[1].n or not (option.entry and pair[1].standard_set)
        ]
        hits = [bool(one.n) and abs(option.n - one.n) <= SLACK * one.n for _, one in known]
        return sum(hits) / len(hits) if hits else None

    def confidence(self, contest):
        """Whether the pair is the answer's. Scores give this outcome, and are no part of the signs."""
        table = self._tables.get(contest.sheet.table.key)
        if not table or (table.design == "contest" and not table.groups):
            return None
        if table.design != "contest" or not self._aligned(contest.sheet):
            return 0
        own, rival = (
            _best(contest, [one for one in contest.numbers if one.role == camp], contest.higher)
            for camp in (OWN, RIVAL)
        )
        lines = {line.index: line for line in contest.sheet.systems.lines}
        for measure, group, _ in self._entries(contest, [own[1]]):
            camps = ([lines[index] for index in camp if index in lines] for camp in (group.own, group.rivals))
            wanted = [_best(contest, camp, measure.higher, measure.at) for camp in camps]
            if None not in wanted and (wanted[0][0], wanted[1][0]) == (own[0], rival[0]):
                return int({measure.higher, contest.higher} != {True, False})
        return 0

    def headline_table(self, sheet):
        headline = self._paper.answer.headline
        return (
            None
            if headline is not None and not headline
            else int(bool(headline) and headline.table == sheet.table.key)
        )

    def headline_measure(self, contest):
        return (
            int(any(one.is_headline for one in self._entries(contest)))
            if self.headline_table(contest.sheet)
            else None
        )


def _role(line, groups):
    camps = ((OWN, "own"), (RIVAL, "rivals"))
    return next(
        (role for role, camp in camps if any(line.index in getattr(one, camp) for one in groups)), NEITHER
    )


def _pairs(lines, roles):
    """Those that compete: each own system with each rival, or all with all where there is one camp."""
    if {OWN, RIVAL} <= set(roles.values()):
        return product(*([one for one in lines if roles[one] == camp] for camp in (OWN, RIVAL)))
    return combinations(sorted(one for one in lines if roles[one] != NEITHER), 2)


def _best(contest, lines, higher, at=None):
    numbers = (
        (line.numbers.get((index, contest.part)), line)
        for line in lines
        for index in at or [contest.line.index]
    )
    values = [(number.value, line) for number, line in numbers if number]
    return (min if higher is False else max)(values, key=lambda pair: pair[0], default=None)


@cache
def _id(name, field):
    return benchmark_id(name) if field == "dataset" else look_up_metric(name).id


def likeness(found, wanted, field):
    """1 for the same name, less where one is part of the other, and else 0."""
    if not wanted or not squash(found):
        return 0
    a, b = squash(found), squash(wanted)
    if a == b or (_id(found, field) and _id(found, field) == _id(wanted, field)):
        return 1
    is_part = set(re.findall(r"\w+", found.lower())) <= set(re.findall(r"\w+", wanted.lower())) or (
        len(a) > 2 and b.startswith(a)
    )
    return 0.7 if len(a) > 1 and (is_part or (len(b) > 2 and b in a and len(a) <= len(b) + 20)) else 0
