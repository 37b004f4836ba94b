"""What the check of one paper returns."""

from dataclasses import dataclass

from sigaudit.analysis.findings import Question
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.analysis.passed_over import PassedOver
from sigaudit.analysis.practice.results import ChecklistItem


@dataclass(frozen=True, slots=True, kw_only=True)
class PaperCheck:
    paper_id: str
    title: str | None
    retracted: bool | None
    file: str  # the one that was read; for a LaTeX project, its main file
    gaps: tuple[str, ...]  # what could not be read, and why: files, text and tables
    notes: tuple[str, ...]  # on the files that were left out
    interpreter: str  # builtin, or a language model's name
    answer_faults: tuple[str, ...]  # what the model did not answer, or what of its answer is not used
    tables: int
    unread_tables: tuple[str, ...]  # their numbers, as printed
    pvalues: int
    checklist: tuple[ChecklistItem, ...]
    comparisons: tuple[JudgedGain, ...]
    rankings: tuple[JudgedGain, ...]  # the first two of each contest, in tables that propose no system
    passed_over: tuple[PassedOver, ...]
    questions: tuple[Question, ...]  # gravest first
    linked: tuple[str, ...]  # the finding_id of each question that rests on a language model's link
    remarks: tuple[str, ...]  # worth knowing, but no question: a p-value that passes only by rounding
