"""`sigaudit.audit` and `sigaudit.report`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

import pandas as pd

from sigaudit.analysis.audit import audit_dataset
from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.findings import Question
from sigaudit.analysis.practice.venue_names import venue_labels
from sigaudit.analysis.results import jsonable
from sigaudit.api.extract import ExtractionOptions, load
from sigaudit.corpus.corrections.sample import read_sample
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.dataset.reader import StoredDataset
from sigaudit.corpus.dataset.writer import locked
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.files import install
from sigaudit.corpus.seeds import DEFAULT_SEED, check_seed
from sigaudit.corpus.sources.entries import Source
from sigaudit.corpus.user_csv import write_csv
from sigaudit.evidence.questions import gather_evidence, not_shown
from sigaudit.reports.publish import FORMATS, publish
from sigaudit.reports.redact import redact
from sigaudit.reports.report import compose
from sigaudit.reports.sections.methods import versions
from sigaudit.reports.sections.papers import shown_findings
from sigaudit.run.checking import checked_papers
from sigaudit.run.options import RunOptions
from sigaudit.run.pooling import deposit
from sigaudit.run.progress import Display

RESULTS_FORMAT = 1
POOLED = Path("sigaudit-pooled")
OPTIONS_FILE = ".report{}-options.json"  # by the report's suffix; the review page rebuilds with them


@dataclass(frozen=True, slots=True)
class Audit:
    """What was found, and where it was written."""

    results: AuditResults = field(repr=False)
    questions: tuple[Question, ...] = field(repr=False)
    dataset: Dataset
    folder: Path
    files: tuple[Path, ...] = ()  # the reports, in the order of their formats
    moved_aside: tuple[Path, ...] = ()  # the user's own or edited files that stood in the way
    problems: tuple[str, ...] = ()  # the papers on which a language model gave no whole answer, and why

    @property
    def gains(self) -> pd.DataFrame:
        """What gains.csv holds: a row for each main comparison, with its answer."""
        return self.results.gain_table

    def as_json(self) -> dict[str, Any]:
        """What results.json holds."""
        results, questions = jsonable(self.results), jsonable(self.questions)
        return {"format": RESULTS_FORMAT, "versions": versions(), **results, "questions": questions}


def audit(
    sources: Source | Iterable[Source],
    out: str | PathLike[str],
    *,
    formats: str | Iterable[str] = "html",
    anonymous: bool = False,
    list_papers: bool = False,
    title: str | None = None,
    seed: int = DEFAULT_SEED,
    llm: str | None = None,
    llm_url: str | None = None,
    llm_requests: int | None = None,
    llm_context: int | None = None,
    **options: Unpack[ExtractionOptions],
) -> Audit:
    """Read papers, analyse them, and write their dataset, results.json, figures and report to `out`.

    `sources` and `options` are those of `extract_papers`. `formats`, `list_papers`, `title` and `seed` are
    those of `report`, and `seed` also draws the `sample`. With `anonymous`, the anonymous report is written
    too. `llm`, `llm_url`, `llm_requests` and `llm_context` are those of `interpret`.

    >>> done = audit("sigaudit-demo/papers", "my-audit", formats="md", limit=2)
    >>> done.results.coverage.read, done.files[0].name
    (2, 'report.md')
    """
    # Late, because `report` reads no papers and asks no model.
    from sigaudit.api.interpret import Interpreted, interpret_anew
    from sigaudit.extract.interpreters.llm.model import choose_model
    from sigaudit.run.interpreting import StoredPapers
    from sigaudit.run.pipeline import extraction

    chosen, seed = _checked_formats(formats), check_seed(seed)
    model = choose_model(llm, llm_url, llm_requests, llm_context)
    folder, jobs = Path(out).expanduser(), options.get("jobs")
    with extraction(sources, folder, RunOptions(seed=seed, **options)) as dataset:
        done = Interpreted(dataset)
        if model:
            display = Display(shown=options.get("progress", False))
            with display.showing():
                done = interpret_anew(StoredPapers(folder), (), model, jobs, display)
        found = replace(
            _analyse(done.dataset, folder, seed, evidence=True, jobs=jobs), problems=done.problems
        )
        return _write(found, chosen, title, full=True, anonymous=anonymous, list_papers=list_papers)


def report(
    folder: str | PathLike[str],
    *more: str | PathLike[str],
    out: str | PathLike[str] | None = None,
    formats: str | Iterable[str] = "html",
    anonymous: bool = False,
    list_papers: bool = False,
    title: str | None = None,
    seed: int = DEFAULT_SEED,
    progress: bool = False,
) -> Audit:
    """Analyse the dataset that `audit` or `extract_papers` wrote to `folder`, and write its report.

    The folder's corrections are applied, and `more` folders are pooled with it and compared. `out` is by
    default the folder itself, or sigaudit-pooled for several. It then also gets the pooled, corrected
    dataset, unless it has an audit's own. `formats` are any of html, pdf, md and tex, `list_papers` adds the
    list of papers to a PDF, `title` replaces the report's own, `seed` fixes all resampling, and `progress`
    shows remarks on standard error. With `anonymous`, only report-anonymous.* and figures-anonymous/ are
    written, with no paper's title, id, words, systems or pages.

    >>> import sigaudit
    >>> _ = sigaudit.extract_papers("sigaudit-demo/papers", "two-papers", limit=2)
    >>> sigaudit.report("two-papers", out="my-report", formats="md").files[0].name
    'report.md'
    """
    chosen, seed = _checked_formats(formats), check_seed(seed)
    target, display = _target([folder, *more], out), Display(shown=progress)
    with locked(target, lambda: display.say_waiting(target)):
        dataset = load(folder, *more)
        if len(dataset.folders) > 1:
            display.say_some(dataset.notes, f"In all, {len(dataset.notes):,} papers repeat another.")
        found = _analyse(dataset, target, seed, evidence=not anonymous)
        written = _write(
            found, chosen, title, full=not anonymous, anonymous=anonymous, list_papers=list_papers
        )
        if not anonymous and (
            note := deposit(dataset, venue_labels(dataset)["venue"].dropna().to_dict(), target)
        ):
            display.say(note)
        return written


def _checked_formats(formats: str | Iterable[str]) -> list[str]:
    """Check the formats before any long work starts, and return them as a list."""
    chosen = list(dict.fromkeys([formats] if isinstance(formats, str) else formats))
    if not chosen or not set(chosen) <= set(FORMATS):
        given = next((repr(name) for name in chosen if name not in FORMATS), "given")
        raise InputError(f"There is no format {given}. Choose from {', '.join(FORMATS)}.")
    return chosen


def _target(given: Sequence[str | PathLike[str]], out: str | PathLike[str] | None) -> Path:
    folders = [StoredDataset(Path(one).expanduser()).folder for one in given]
    default = folders[0] if len({one.resolve() for one in folders}) == 1 else POOLED
    target = default if out is None else Path(out).expanduser()
    if target.exists() and not target.is_dir():
        raise InputError(f"{target} is a file. Give --out a folder for the report and its figures.")
    return target


def _analyse(dataset: Dataset, folder: Path, seed: int, *, evidence: bool, jobs: int | None = None) -> Audit:
    # Each of several pooled folders has a sample of its own, and together they are no random one.
    sample = read_sample(dataset.folders[0]) if len(dataset.folders) == 1 else []
    results = audit_dataset(dataset, seed, sample, checked_papers(dataset, jobs))
    shown = gather_evidence(dataset, shown_findings(results), jobs=jobs) if evidence else []
    known = {question.finding_id: question for question in shown}
    others = not_shown(dataset, [one for one in results.findings if one.finding_id not in known])
    known |= {question.finding_id: question for question in others}
    questions = tuple(known[finding.finding_id] for finding in results.findings)
    return Audit(results, questions, dataset, folder)


def _write(
    found: Audit, formats: Sequence[str], title: str | None, *, full: bool, anonymous: bool, list_papers: bool
) -> Audit:
    """Draft the files elsewhere and then move them in, so that a failure leaves the last report whole."""
    with TemporaryDirectory(prefix="sigaudit-") as scratch:
        draft, names = Path(scratch), []
        if anonymous:
            names += publish(compose(redact(found.results), (), title), draft, formats, suffix="-anonymous")
        if full:
            names += publish(
                compose(found.results, found.questions, title, found.folder),
                draft,
                formats,
                list_papers=list_papers,
            )
            with (draft / "results.json").open("w", encoding="utf-8", newline="\n") as file:
                json.dump(found.as_json(), file, indent=2)
                file.write("\n")
            write_csv(found.results.papers, draft / "paper-summary.csv")
            write_csv(found.gains, draft / "gains.csv")
            write_csv(found.results.ranking_table, draft / "rankings.csv")
        options = json.dumps({"title": title, "seed": found.results.seed, "list_papers": list_papers})
        for suffix in [""] * full + ["-anonymous"] * anonymous:
            (draft / OPTIONS_FILE.format(suffix)).write_text(options, encoding="utf-8")
        moved = install(draft, found.folder)
    return replace(found, files=tuple(found.folder / name for name in names), moved_aside=tuple(moved))
