"""The decisions, in their order. Each has a model of its own, whose signs may use those before it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sigaudit.corpus.registry.benchmarks import Catalogue
from sigaudit.extract.document import Document
from sigaudit.extract.interpreters.builtin.claims import confidence, headline
from sigaudit.extract.interpreters.builtin.context.paper import PaperContext
from sigaudit.extract.interpreters.builtin.layout import designs, lines, results
from sigaudit.extract.interpreters.builtin.layout.sheets import Study, sheets_of
from sigaudit.extract.interpreters.builtin.measures import (
    directions,
    domains,
    named_elsewhere,
    named_in_labels,
    runs,
    spreads,
)
from sigaudit.extract.interpreters.builtin.models import Case, Chances
from sigaudit.extract.interpreters.builtin.roles import groups, systems
from sigaudit.extract.interpreters.builtin.sizes import choice, counts, options


class Step(NamedTuple):
    cases: Callable[[Study], list[Case]]
    settle: Callable[[Study, Sequence[Any], Chances], None]  # takes what each case is about, and its chances


STEPS = {
    "line": Step(lines.cases, lines.settle),
    "axis": Step(designs.axis_cases, designs.settle_axes),
    "design": Step(designs.design_cases, designs.settle_designs),
    "role": Step(systems.cases, systems.settle),
    "result": Step(results.cases, results.settle),
    "group": Step(groups.cases, groups.settle),
    "label": Step(named_in_labels.cases, named_in_labels.settle),
    "dataset": Step(named_elsewhere.dataset_cases, named_elsewhere.settle),
    "metric": Step(named_elsewhere.metric_cases, named_elsewhere.settle),
    "direction": Step(directions.cases, directions.settle),
    "runs": Step(runs.cases, runs.settle),
    "spread": Step(spreads.cases, spreads.settle),
    "domain": Step(domains.cases, domains.settle),
    "count": Step(counts.cases, counts.settle),
    "size": Step(options.cases, choice.keep_chances),
    "size again": Step(choice.review_cases, choice.settle),
    "confidence": Step(confidence.cases, confidence.settle),
    "headline table": Step(headline.table_cases, headline.settle_tables),
    "headline measure": Step(headline.measure_cases, headline.settle_measures),
}


def study_of(document: Document, catalogue: Catalogue) -> Study:
    context = PaperContext(document, catalogue)
    return Study(context, [sheet for table in document.tables for sheet in sheets_of(table, context)])
