"""One paper's practices, each with the place that shows it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from sigaudit.analysis.practice.profiles import POPULATIONS, PROMISED, STATED_SIZES, is_exact, profile_papers
from sigaudit.corpus.dataset.dataset import Dataset

ITEMS = (
    "test",
    "correction",
    "exact_p",
    "several_runs",
    "spread",
    "confidence_interval",
    "test_size",
    "several_datasets",
    "out_of_domain",
    "language",
    "code_released",
    "outputs_released",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ChecklistItem:
    practice: str
    status: str  # found, not_found, not_applicable
    details: tuple[str, ...] = ()  # the tests, sizes, data sets or languages; or "promised"
    page: int | None = None
    quotation: str | None = None


def checklist(dataset: Dataset) -> tuple[ChecklistItem, ...]:
    """For a dataset of one paper, which was read."""
    profile = profile_papers(dataset).iloc[0]
    return tuple(
        _item(name, "found", _evidence(dataset, name))
        if profile[name]
        else _item(
            name, "not_found" if profile[POPULATIONS[name]] else "not_applicable", _promise(dataset, name)
        )
        for name in ITEMS
    )


def _promise(dataset: Dataset, practice: str) -> pd.DataFrame:
    said = dataset.practices
    return said[(said["practice"] == practice) & (said["detail"] == PROMISED)]


def _evidence(dataset: Dataset, practice: str) -> pd.DataFrame:
    """Rows with a page, and perhaps a detail and a quotation."""
    if practice == "exact_p":
        return dataset.pvalues[is_exact(dataset.pvalues)].rename(columns={"context": "quotation"})
    said = dataset.practices
    if practice == "test_size" and not (said["practice"] == practice).any():
        scores = dataset.scores
        sized = scores[(scores["kind"] == "result") & scores["n_source"].isin(STATED_SIZES)]
        return pd.DataFrame({"detail": [f"{n:,}" for n in sized["n"].dropna()]})
    if practice == "out_of_domain":
        return dataset.domain_pairs.rename(columns={"out_dataset": "detail"})
    name = "dataset" if practice == "several_datasets" else practice
    return said[(said["practice"] == name) & (said["detail"] != PROMISED)]


def _item(practice: str, status: str, rows: pd.DataFrame) -> ChecklistItem:
    def values(column: str) -> list[Any]:
        return list(dict.fromkeys(rows[column].dropna().tolist())) if column in rows else []

    pages, quotations = values("page"), values("quotation")
    return ChecklistItem(
        practice=practice,
        status=status,
        details=tuple(map(str, values("detail"))),
        page=pages[0] if pages else None,
        quotation=quotations[0] if quotations else None,
    )
