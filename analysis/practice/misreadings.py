"""Questions to authors whose words go beyond their tests."""

from collections import defaultdict
from typing import Any

import pandas as pd

from sigaudit.analysis.findings import Finding, FindingKind, location_of
from sigaudit.analysis.practice.results import MISREADINGS
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.text import listing

_MOST_QUOTATIONS = 3
# For each misreading: the question, and its innocent explanations.
_WORDING = {
    FindingKind.SIGNIFICANT_WITHOUT_TEST: (
        "A result is called significant {where}, but no test was found in the paper. Was one run?",
        "The word may be meant in its everyday sense of “large”.",
        "The test may be in a figure or a supplement, or described in words that were not recognised.",
    ),
    FindingKind.NONSIGNIFICANCE_AS_EQUIVALENCE: (
        "A non-significant difference seems to be read as no difference {where}. "
        "Would an interval, or an equivalence test, rule out a difference that matters?",
        "The sample may be large enough to exclude any difference of interest.",
        "The sentence may be shorthand for “no difference was detected”.",
    ),
    FindingKind.DIFFERENCE_IN_SIGNIFICANCE: (
        "One significant and one non-significant result seem to be read as differing from each other "
        "{where}. Was the difference between them tested?",
        "The contrast or interaction may be tested elsewhere in the paper.",
        "The sentence may list two results without meaning to compare them.",
    ),
    FindingKind.P_AS_PROBABILITY: (
        "A p-value seems to be described as the probability of a hypothesis {where}. "
        "Is the probability of such data under the null hypothesis what is meant?",
        "The wording may be informal, and the analysis itself sound.",
        "The number may come from a Bayesian analysis, where this reading is right.",
    ),
}


def practice_findings(dataset: Dataset) -> list[Finding]:
    """One question for each paper and kind of misreading, however often it occurs there."""
    said = dataset.table("practices", ["paper_id", "practice_id", "practice", "page", "locator"])
    places: dict[tuple[str, FindingKind], list[Any]] = defaultdict(list)
    for row in said[said["practice"].isin(MISREADINGS)].itertuples():
        places[row.paper_id, FindingKind(row.practice)].append(row)
    return [_finding(paper_id, kind, rows[:_MOST_QUOTATIONS]) for (paper_id, kind), rows in places.items()]


def _finding(paper_id: str, kind: FindingKind, rows: list[Any]) -> Finding:
    question, *explanations = _WORDING[kind]
    pages = [str(page) for page in sorted({row.page for row in rows if pd.notna(row.page)})]
    where = f"on page{'s' * (len(pages) > 1)} {listing(pages)}" if pages else f"at {location_of(rows[0])}"
    return Finding(
        finding_id=f"{paper_id}:{kind}",
        paper_id=paper_id,
        kind=kind,
        question=question.format(where=where),
        explanations=tuple(explanations),
        practice_ids=tuple(row.practice_id for row in rows),
    )
