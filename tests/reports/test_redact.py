"""Redacted results hold nothing of a paper, so no section can show it."""

from dataclasses import fields, is_dataclass, replace

import pandas as pd
import pytest

from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.audit_results import Corrections
from sigaudit.reports.blocks import Chart, Paragraph, walk
from sigaudit.reports.redact import redact
from sigaudit.reports.report import compose
from support import gains
from support.venues import column, held, invented_venue, paper

MARK = "Zyzzyva"


@pytest.fixture(scope="module")
def results():
    systems = [f"{MARK}{row}" for row in range(4)]
    scores = column(MARK, [80, 70, 66, 61], dataset=f"{MARK}Bank", domain="in", systems=systems)
    scores += column(MARK, [70, 64, 55, 52], 1, dataset=f"{MARK}Web", domain="out", systems=systems)
    scores = [replace(score, metric=f"{MARK}Score", metric_family="bounded") for score in scores]
    claims = gains.dataset(
        *gains.on_curve(),
        *gains.on_curve(dataset=f"{MARK} set", paper=f"{MARK}own"),
        gains.contest("80.10", "80.00", paper=f"{MARK}odd", claim=(0, 0.001)),
        gains.pvalue("= .050", "t", "2.0", df1=30, paper=f"{MARK}odd"),
    )
    papers = [
        *invented_venue(12, MARK),
        *claims.extractions(claims.papers["paper_id"]),
        paper(MARK, ("language", MARK), scores=scores),
        paper(f"{MARK}lost", status="damaged", reason=MARK),
    ]
    return replace(
        audit_dataset(held(*papers)),
        corrections=Corrections(1, (MARK,), 0),
        notes=(MARK,),
        answer_faults=(MARK,),
    )


def marked(value, path=""):
    """The paths at which MARK stands, in any field or frame."""
    if isinstance(value, pd.DataFrame):
        return [path] * (MARK in value.to_csv())
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return [found for name, part in parts.items() for found in marked(part, f"{path}.{name}")]
    if isinstance(value, dict | list | tuple):
        items = value.items() if isinstance(value, dict) else value
        return [found for item in items for found in marked(item, path)]
    return [path] * (isinstance(value, str) and MARK in value)


def test_no_field_or_frame_names_a_paper(results):
    assert len(set(marked(results))) > 25
    assert marked(redact(results)) == []


def test_the_anonymous_report_keeps_its_findings_and_figures(results, monkeypatch):
    monkeypatch.setattr("sigaudit.reports.sections.domains.FEWEST_PAPERS", 3)
    full, anonymous = compose(results), compose(redact(results))
    said = [[one for one in r.sections[0].blocks if isinstance(one, Paragraph)] for r in (full, anonymous)]
    assert said[0] == said[1] != []
    charts = [[one.name for one in walk(r.sections) if isinstance(one, Chart)] for r in (full, anonymous)]
    assert charts[0] == charts[1] and "domains-forest" in charts[0]
    assert "1 applied, 1 not matched" in repr(anonymous.sections[-1])
