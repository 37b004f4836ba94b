"""Invented venues as records, with enough in them to fill every section of a report."""

import hashlib
from dataclasses import replace

import numpy as np
from scipy import stats

from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.dataset.json_rows import pack, unpack
from sigaudit.corpus.dataset.writer import write_dataset
from sigaudit.corpus.derived.paper import with_pairs
from sigaudit.corpus.records.legends import MarkClaim
from sigaudit.corpus.records.papers import Extraction, Paper, TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import Practice, PValue

PLACE = {"page": 1, "x0": 10.0, "top": 10.0, "x1": 60.0, "bottom": 20.0}
_SIZE = 2000
_CHANCES = {"spread": 0.3, "code_released": 0.5, "standard_split": 0.4, "language": 0.6}


def paper(paper_id, *practices, scores=(), pvalues=(), **columns):
    """A practice is a name, or (name, detail). Naming "test" makes it a paper that runs one."""
    named = [one if isinstance(one, tuple) else (one, None) for one in practices]
    quotation = columns.pop("quotation", "The words that show it.")
    said = tuple(
        Practice(
            paper_id=paper_id,
            practice_id=f"{paper_id}:s{at}",
            practice=name,
            detail=detail,
            quotation=quotation,
            cue="",
            **PLACE,
        )
        for at, (name, detail) in enumerate(named)
    )
    tests = tuple(detail or "other" for name, detail in named if name == "test")
    columns = {"status": "ok", "sha256": hashlib.sha256(paper_id.encode()).hexdigest(), **columns}
    record = Paper(paper_id=paper_id, uses_test=bool(tests), tests=tests, **columns)
    table = TableRecord(
        paper_id=paper_id, table_id=f"{paper_id}:t1", number="1", caption=quotation, status="read", **PLACE
    )
    tables = (table,) if scores else ()
    return with_pairs(Extraction(record, tables, tuple(scores), pvalues=tuple(pvalues), practices=said))


def column(paper_id, values, at=0, *, systems=None, **columns):
    """Accuracies that compete; the first is the paper's own system's."""
    columns = {"dataset": "Widgets", "metric": "accuracy", "n": _SIZE, "n_source": "prose", **columns}
    return [
        Score(
            paper_id=paper_id,
            score_id=f"{paper_id}:t1:r{row}c{at}",
            table_id=f"{paper_id}:t1",
            contest=f"{paper_id}:t1:c{at}",
            row=row,
            column=at,
            text=f"{value:.1f}",
            value=round(float(value), 1),
            decimals=1,
            kind="result",
            system=systems[row] if systems else f"System {row}",
            row_label=systems[row] if systems else f"System {row}",
            role="baseline" if row else "proposed",
            metric_family="proportion",
            scale=100.0,
            averaged=False,
            **{**PLACE, "higher_is_better": True, **columns},
        )
        for row, value in enumerate(values)
    ]


def pvalue(paper_id, value, at=0, **columns):
    columns = {"comparator": "=", "kind": "result", "where": "text", "context": "", **PLACE, **columns}
    text = f"p {columns['comparator']} {value:.3f}"
    return PValue(
        paper_id=paper_id,
        pvalue_id=f"{paper_id}:p{at}",
        text=text,
        value=round(value, 3),
        decimals=3,
        **columns,
    )


def invented_paper(number, mark="", **columns):
    """`mark` is put into the id, the title, and every quotation and system name."""
    rng = np.random.default_rng(number)
    paper_id = f"{mark}id{number}"
    systems = [f"{mark}Net{number}.{row}" for row in range(5)]
    inside = rng.uniform(75, 90) - np.cumsum([0.1, rng.normal(1.2, 1.0), *rng.exponential(1.5, 3)])
    outside = 0.9 * inside - 5 + rng.normal(0, 0.5, 5)
    scores = column(paper_id, inside, systems=systems, domain="in" if number % 3 == 0 else None)
    practices = [(name, "English" if name == "language" else None) for name in _CHANCES]
    practices = [one for one in practices if rng.random() < _CHANCES[one[0]]] + [("dataset", "Widgets")]
    if number % 3 == 0:
        scores += column(paper_id, outside, 1, systems=systems, dataset="Gadgets", domain="out")
        practices.append(("dataset", "Gadgets"))
    if number % 2:
        practices += ["significant_without_test"] * (number % 4 == 1) + ["several_runs"] * (number % 6 == 3)
        pvalues = []
    else:
        practices.append(("test", "bootstrap"))
        drawn = 2 * stats.norm.sf(np.abs(rng.normal(1.7, 1, 6)))
        pvalues = [pvalue(paper_id, p, at, context=f"{mark} said") for at, p in enumerate(drawn)]
    columns = {"title": f"{mark}Study {number} of Widgets", "venue": "WIDGET", "year": 2024, **columns}
    made = paper(
        paper_id, *practices, scores=scores, pvalues=pvalues, quotation=f"{mark} wrote this.", **columns
    )
    return with_pairs(replace(made, mark_claims=_marks(scores, pvalues)))


def _marks(scores, pvalues):
    own, baseline = scores[:2]
    if not pvalues or own.value <= baseline.value:
        return ()
    low, high = (0.0, 0.05) if own.value - baseline.value > 1.2 else (0.05, 1.0)
    ids = {"claim_id": f"{own.paper_id}:m", "score_id": own.score_id, "against_id": baseline.score_id}
    return (MarkClaim(paper_id=own.paper_id, p_low=low, p_high=high, legend="", **ids),)


def invented_venue(papers, mark="", *, start=0, **columns):
    return [invented_paper(number, mark, **columns) for number in range(start, start + papers)]


def held(*extractions):
    return Dataset.from_extractions(extractions)


def stored(folder, extractions):
    """The folder, as `extract` would leave it."""
    folder.mkdir(parents=True, exist_ok=True)
    write_dataset(folder, (unpack(pack(one)) for one in extractions), {"version": "0.0", "reader": "pdfium"})
    return folder
