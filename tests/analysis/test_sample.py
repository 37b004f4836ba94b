from collections import Counter
from dataclasses import replace

import pytest
from statsmodels.stats.proportion import proportion_confint

import sigaudit
from sigaudit.analysis.gains.table import main_gains
from sigaudit.analysis.sample import audit_sample, draw_sample
from sigaudit.corpus.corrections.sample import change_sample, read_sample
from support.venues import column, held, paper, stored

LARGE = paper("large", scores=[one for at in range(50) for one in column("large", [80, 70], at)])
PAPERS = [LARGE, *(paper(f"p{at}", scores=column(f"p{at}", [71 + at, 70])) for at in range(19))]


def test_every_paper_is_as_likely_however_much_it_prints():
    dataset = held(*PAPERS)
    drawn = Counter(one.paper_id for seed in range(60) for one in draw_sample(dataset, 10, seed))
    assert len(drawn) == 20 and 15 <= min(drawn.values()) <= max(drawn.values()) <= 45


def test_a_larger_sample_keeps_the_marked_one():
    dataset = held(*PAPERS)
    first = [replace(one, mark="right") for one in draw_sample(dataset, 5, 1)]
    larger = draw_sample(dataset, 12, 1, first)
    assert larger[:5] == first and len({one.paper_id for one in larger}) == 12
    assert len(draw_sample(dataset, 1000, 1)) == 69
    assert draw_sample(held(paper("empty")), 5, 1) == []


def test_the_error_rate_has_wilsons_interval_and_counts_only_what_is_marked(tmp_path):
    dataset = sigaudit.load(stored(tmp_path, PAPERS))
    sample = draw_sample(dataset, 20, 1)
    change_sample(tmp_path, lambda _: sample)
    assert audit_sample(read_sample(tmp_path), main_gains(dataset)) is None
    marks = ["wrong"] * 4 + ["right"] * 12 + [None] * 4
    change_sample(
        tmp_path, lambda _: [replace(one, mark=mark) for one, mark in zip(sample, marks, strict=True)]
    )
    found = audit_sample(read_sample(tmp_path), main_gains(dataset))
    rate = found.errors["comparison"]
    assert (rate.drawn, rate.marked, rate.wrong, found.sizes.gains) == (20, 16, 4, 12)
    assert (rate.share.low, rate.share.high) == pytest.approx(
        proportion_confint(4, 16, method="wilson"), abs=0.04
    )
