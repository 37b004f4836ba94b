"""`sigaudit.audit` and `sigaudit.report`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypedDict, Unpack

from sigaudit.analysis.audit import AuditResults, audit_dataset
from sigaudit.analysis.results import DEFAULT_SEED, jsonable
from sigaudit.api.extract import extract_papers, load
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.files import install
from sigaudit.corpus.sources.entries import Source
from sigaudit.corpus.user_csv import write_csv
from sigaudit.evidence.questions import gather_evidence
from sigaudit.extract.settings import Reader
from sigaudit.reports.publish import FORMATS, publish
from sigaudit.reports.report import compose
from sigaudit.reports.sections.methods import versions
from sigaudit.reports.sections.papers import shown_findings
from sigaudit.reports.sections.questions import Question, not_shown

RESULTS_FORMAT = 1
POOLED = Path("sigaudit-pooled")


class ExtractionOptions(TypedDict, total=False):
    """The options of `extract_papers`."""

    jobs: int | None
    cache: bool
    csv: bool
    reader: Reader
    catalogue: str | PathLike[str] | None
    limit: int | None
    sample: int | None
    refresh: bool
    timeout: float
    max_memory: int
    max_size: int
    max_pages: int
    scheduler: str | None
    progress: bool


class _Wishes(NamedTuple):
    formats: Sequence[str]
    title: str | None
    seed: int
    full: bool
    anonymous: bool
    jobs: int | None = None


@dataclass(frozen=True, slots=True)
class Audit:
    """What was found, and where it was written."""

    results: AuditResults = field(repr=False)
    questions: tuple[Question, ...] = field(repr=False)
    dataset: Dataset
    folder: Path
    files: tuple[Path, ...] = ()  # the reports, in the order of their formats
    moved_aside: tuple[Path, ...] = ()  # the user's own or edited files that stood in the way

    def as_json(self) -> dict[str, Any]:
        """What results.json holds."""
        corrections = self.dataset.corrections
        return {
            "format": RESULTS_FORMAT,
            "versions": versions(),
            "extraction": list(self.dataset.provenance),
            "corrections": {
                "applied": len(corrections.applied),
                "unmatched": [str(one) for one in corrections.unmatched],
            },
            **jsonable(self.results),
            "questions": jsonable(self.questions),
        }


def audit(
    sources: Source | Iterable[Source],
    out: str | PathLike[str],
    *,
    formats: str | Iterable[str] = "html",
    anonymous: bool = False,
    title: str | None = None,
    seed: int = DEFAULT_SEED,
    **options: Unpack[ExtractionOptions],
) -> Audit:
    """Read papers, analyse them, and write their dataset, results.json, the figures and the report.

    Sources and `options` are those of `extract_papers`; the rest is as in `report`, except that the
    anonymous report is written beside the full one. `seed` also draws the `sample`.
    """
    chosen = _checked(formats, seed)
    dataset = extract_papers(sources, out, seed=seed, **options)
    wishes = _Wishes(chosen, title, seed, full=True, anonymous=anonymous, jobs=options.get("jobs"))
    return _write(dataset, Path(out).expanduser(), wishes)


def report(
    folder: str | PathLike[str],
    *more: str | PathLike[str],
    out: str | PathLike[str] | None = None,
    formats: str | Iterable[str] = "html",
    anonymous: bool = False,
    title: str | None = None,
    seed: int = DEFAULT_SEED,
) -> Audit:
    """Analyse what `audit` or `extract_papers` wrote, with its corrections, and write the report.

    Several folders are pooled and compared. `out` is the folder itself by default, or sigaudit-pooled
    for several. Formats are html, pdf, md and tex. With `anonymous`, only report-anonymous.* and
    figures-anonymous/ are written; they hold no paper's title, id, words, systems or pages.
    """
    chosen = _checked(formats, seed)
    dataset = load(folder, *more)
    wishes = _Wishes(chosen, title, seed, full=not anonymous, anonymous=anonymous)
    return _write(dataset, _target(dataset, out), wishes)


def _checked(formats: str | Iterable[str], seed: int) -> list[str]:
    """Before any work, so that a slip does not surface after an hour's reading."""
    chosen = list(dict.fromkeys([formats] if isinstance(formats, str) else formats))
    if not chosen or not set(chosen) <= set(FORMATS):
        given = next((repr(name) for name in chosen if name not in FORMATS), "given")
        raise InputError(f"There is no format {given}. Choose from {', '.join(FORMATS)}.")
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"The seed is {seed!r}. Give a whole number, 0 or more.")
    return chosen


def _target(dataset: Dataset, out: str | PathLike[str] | None) -> Path:
    default = dataset.folders[0] if len(dataset.folders) == 1 else POOLED
    target = default if out is None else Path(out).expanduser()
    if target.exists() and not target.is_dir():
        raise InputError(f"{target} is a file. Give --out a folder for the report and its figures.")
    return target


def _write(dataset: Dataset, folder: Path, wishes: _Wishes) -> Audit:
    """All is drafted elsewhere first, so that a failure leaves the last report whole."""
    results = audit_dataset(dataset, wishes.seed)
    shown = gather_evidence(dataset, shown_findings(results), jobs=wishes.jobs) if wishes.full else []
    known = {question.finding_id: question for question in shown}
    questions = tuple(known.get(finding.finding_id) or not_shown(finding) for finding in results.findings)
    found = Audit(results, questions, dataset, folder)
    with TemporaryDirectory(prefix="sigaudit-") as scratch:
        draft, names = Path(scratch), []
        if wishes.anonymous:
            document = compose(results, dataset, (), title=wishes.title, anonymous=True)
            names += publish(document, draft, wishes.formats, suffix="-anonymous")
        if wishes.full:
            names += publish(compose(results, dataset, shown, title=wishes.title), draft, wishes.formats)
            with (draft / "results.json").open("w", encoding="utf-8", newline="\n") as file:
                json.dump(found.as_json(), file, indent=2)
                file.write("\n")
            write_csv(results.papers, draft / "paper-summary.csv")
        moved = install(draft, folder)
    return replace(found, files=tuple(folder / name for name in names), moved_aside=tuple(moved))
