"""One paper's checklist: whether each practice was found, and where."""

import pandas as pd

from sigaudit.analysis.findings import location_of
from sigaudit.analysis.practice.rates import PROMISED, STATED_SIZES, is_exact, profile_papers
from sigaudit.analysis.practice.results import POPULATIONS, ChecklistItem
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import PracticeName, ScoreKind
from sigaudit.corpus.text import any_of

ITEMS = (
    *("test", "correction", "exact_p", "several_runs", "spread", "confidence_interval", "test_size"),
    *("several_datasets", "out_of_domain", "language", "code_released", "outputs_released"),
)
_OF_LANGUAGE = any_of(
    [
        r"\w*lingu\w+|languages?|NLP|LLMs?|\w*ACL|EMNLP|COLING|texts?|words?|sentences?|corpus|corpora|speech",
        r"dialog\w*|summari[sz]ation|machine translation|question answering|sentiment|BLEU|ROUGE|\w*BERT\w*",
    ]
)


def checklist(dataset: Dataset) -> tuple[ChecklistItem, ...]:
    """Whether each practice was found, and where, for a dataset of one paper that was read."""
    profile = profile_papers(dataset).iloc[0]
    applies = {practice: bool(profile[POPULATIONS[practice]]) for practice in ITEMS}
    applies["language"] = _is_about_language(dataset)
    return tuple(_item(dataset, practice, profile[practice], applies[practice]) for practice in ITEMS)


def _is_about_language(dataset: Dataset) -> bool:
    """Whether the paper deals with language, going by its title, venue, captions and labels."""
    words = (*dataset.papers[["title", "venue"]].iloc[0].dropna(), *dataset.tables["caption"])
    labels = dataset.table("scores", ["row_label", "column_label"]).stack().unique()
    return _OF_LANGUAGE.search(" ".join((*words, *labels))) is not None


def _item(dataset: Dataset, practice: str, found: bool, expected: bool) -> ChecklistItem:
    said = dataset.practices
    promises = said[(said["practice"] == practice) & (said["detail"] == PROMISED)]
    rows = _evidence(dataset, practice) if found else promises
    pages, details, quotations = (
        list(dict.fromkeys(rows[column].dropna().tolist())) if column in rows else []
        for column in ("page", "detail", "quotation")
    )
    return ChecklistItem(
        practice=practice,
        status="found" if found else "not_found" if expected else "not_applicable",
        details=tuple(map(str, details)),
        page=pages[0] if pages else None,
        place=str(location_of(rows.iloc[0])) if len(rows) and "locator" in rows else None,
        quotation=quotations[0] if quotations else None,
    )


def _evidence(dataset: Dataset, practice: str) -> pd.DataFrame:
    """Rows with a page, and perhaps a detail and a quotation."""
    if practice == "exact_p":
        return dataset.pvalues[is_exact(dataset.pvalues)].rename(columns={"context": "quotation"})
    said = dataset.practices
    if practice == PracticeName.TEST_SIZE and not (said["practice"] == practice).any():
        scores = dataset.scores
        sized = scores[(scores["kind"] == ScoreKind.RESULT) & scores["n_source"].isin(STATED_SIZES)]
        return pd.DataFrame({"detail": [f"{n:,}" for n in sized["n"].dropna()]})
    if practice == "out_of_domain":
        return dataset.domain_pairs.rename(columns={"out_dataset": "detail"})
    name = PracticeName.DATASET if practice == "several_datasets" else practice
    return said[(said["practice"] == name) & (said["detail"] != PROMISED)]
