"""One paper to its records, in two steps: reading what is printed, and interpreting it."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sigaudit.corpus.derived.paper import derive
from sigaudit.corpus.derived.scores import Layer
from sigaudit.corpus.fingerprint import fingerprint
from sigaudit.corpus.interpretation.answers import Answer
from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.records.papers import Extraction, Paper
from sigaudit.corpus.registry.benchmarks import load_catalogue
from sigaudit.corpus.terms import BUILTIN, PaperStatus
from sigaudit.extract.document import Document
from sigaudit.extract.formats import read_document
from sigaudit.extract.interpreters.answers import usable_part
from sigaudit.extract.interpreters.builtin.interpret import interpret
from sigaudit.extract.printed import printed_numbers, table_records
from sigaudit.extract.reading import Reading, without_boxes
from sigaudit.extract.settings import ExtractSettings
from sigaudit.extract.slips.find import find_slips
from sigaudit.extract.statements.legends import find_marks
from sigaudit.extract.statements.practice import find_practices, summarise_tests
from sigaudit.extract.statements.pvalues import find_pvalues

_BY_MODEL = Decision(Rule.MODEL, "the built-in model")


def read_file(path: Path, paper_id: str, settings: ExtractSettings) -> Reading:
    """Read what a file prints. Raises UnreadablePaper, with the status to record."""
    return reading_of(read_document(path, settings), paper_id, settings)


def reading_of(document: Document, paper_id: str, settings: ExtractSettings) -> Reading:
    numbers, pvalues = printed_numbers(document, paper_id), find_pvalues(document, paper_id)
    marks = find_marks(document, numbers, pvalues)
    practices = find_practices(document, paper_id, pvalues, numbers, marks)
    uses_test, tests = summarise_tests(practices, pvalues)
    paper = Paper(
        paper_id=paper_id,
        title=document.title,
        status=PaperStatus.OK,
        reason=document.gap,
        format=document.format,
        venue=document.venue,
        year=document.year,
        pages=document.pages,
        reader=settings.reader if document.pages else None,
        uses_test=uses_test,
        tests=tuple(tests),
        slips_sought=True,
        fingerprint=fingerprint(one.text for one in document.passages if one.kind in ("abstract", "body")),
    )
    printed = Extraction(
        paper,
        tables=table_records(document, paper_id),
        marks=tuple(marks),
        pvalues=tuple(pvalues),
        practices=tuple(practices),
        slips=find_slips(document, paper_id),
    )
    return Reading(without_boxes(document), printed, numbers=tuple(numbers))


def with_builtin(reading: Reading, settings: ExtractSettings, code: str) -> Reading:
    """The reading with the built-in interpretation of this version of the code."""
    by = f"{code} {zlib.crc32(settings.catalogue.encode())}"
    if reading.builtin_by == by:
        return reading
    return replace(
        reading, builtin=interpret(reading.document, load_catalogue(settings.catalogue)), builtin_by=by
    )


def interpret_reading(
    reading: Reading, settings: ExtractSettings, answers: Sequence[Answer] = ()
) -> Extraction:
    """All of a paper's records: by the built-in model, and then by each answer in turn."""
    document, paper = reading.document, reading.printed.paper
    catalogue = load_catalogue(settings.catalogue)
    builtin = reading.builtin or interpret(document, catalogue)
    layers, faults, interpreter = [Layer(builtin, _BY_MODEL)], [], BUILTIN
    for answer in answers:
        usable, its_faults = usable_part(answer, document, catalogue)
        faults += its_faults
        if usable.tables or not its_faults:
            layers.append(Layer(usable, answer.source))
            interpreter = answer.interpreter
    printed = replace(
        reading.printed, paper=replace(paper, interpreter=interpreter, answer_faults=tuple(faults))
    )
    return derive(printed, reading.numbers or printed_numbers(document, paper.paper_id), layers)


def records_of(document: Document, paper_id: str, settings: ExtractSettings) -> Extraction:
    return interpret_reading(reading_of(document, paper_id, settings), settings)


def extract_paper(path: Path, paper_id: str, settings: ExtractSettings) -> Extraction:
    return interpret_reading(read_file(path, paper_id, settings), settings)
