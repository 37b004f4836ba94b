"""What a release offered is still there. Additions are free; the stored records are never edited."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from released import surface

RELEASES = {path.stem: json.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("*.json")}


def test_nothing_that_was_released_has_gone(demo_audit, tmp_path):
    today = surface.surface(demo_audit, tmp_path)
    gone = [
        f"{release}, {section}: {fact}"
        for release, sections in RELEASES.items()
        for section, facts in sections.items()
        for fact in sorted(set(facts) - set(today[section]))
    ]
    assert RELEASES
    assert not gone, "\n".join(gone)


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda a, b=1, *, c=2, d=3: None, False),
        (lambda a, b=1, c=2: None, False),
        (lambda a, b=1: None, True),
        (lambda a, x=1, *, c=2: None, True),
        (lambda a, *, b=1, c=2: None, True),
        (lambda a, b=5, *, c=2: None, True),
        (lambda a, b=1, *, c=2, d: None, True),
    ],
)
def test_only_a_change_that_breaks_a_call_loses_a_fact(later, breaks):
    released = set(surface.call("f", lambda a, b=1, *, c=2: None))
    assert bool(released - set(surface.call("f", later))) == breaks


def test_the_fields_of_a_part_that_is_none_are_recorded():
    @dataclass
    class Part:
        __module__ = "sigaudit"
        low: float

    @dataclass
    class Result:
        __module__ = "sigaudit"
        parts: tuple[Part, ...] | None

    assert set(surface.attributes("f()", Result(None))) == {"f().parts", "f().parts[].low"}
