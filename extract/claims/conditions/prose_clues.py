"""Where the prose ties a table's numbers to a data set or a metric without naming the table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.lexicon import Found, Meaning, key_of
from sigaudit.corpus.registry.metrics import Metric, find_metrics
from sigaudit.extract.claims.conditions.datasets import is_language
from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.language.sentences import sentence_at, sentences_with
from sigaudit.extract.claims.roles.names import is_name_like, stems
from sigaudit.extract.claims.scores.context import PARAGRAPH, SECTION, PaperContext, TableContext
from sigaudit.extract.claims.scores.labels import Facets
from sigaudit.extract.claims.scores.layout import Contest

_NEAR = 30  # characters between a number and a name that belongs to it
_GENERIC = stems("results performance comparison experiments evaluation test set task accuracy scores")
_ALSO_PLAIN_WORDS = ("Recall", "Precision", "Sensitivity", "Specificity", "Kappa")
_RECURRING = 4  # mentions that show a metric to be one of the paper's own
_ANOTHER_NUMBER = re.compile(r"\d\.\d")


def named_with_score(
    contest: Contest, context: PaperContext, find: Callable[[str], Sequence[Found[Meaning]]]
) -> Meaning | None:
    """What "we reach 91.2 F1 on Quarry" says of the column that holds 91.2."""
    named = set()
    for text, start, end in _quotations(contest, context):
        found = find(text)
        if len({each.meaning for each in found}) > 1:
            found = [each for each in found if _is_next_to(each, text, start, end)]
        if len({each.meaning for each in found}) == 1:
            named.add(found[0].meaning)
    return named.pop() if len(named) == 1 else None


def metric_in_discussion(
    around: TableContext, context: PaperContext
) -> tuple[Metric | None, Decision | None]:
    """The only metric in the paragraph or section that discusses a table, or else the paper's main one."""
    for passage in (sentence.passage for sentence in around.references[:1]):
        for cue, text in ((PARAGRAPH, passage.text), (SECTION, context.section_text(passage.section))):
            named = find_metrics(text)
            if len({found.meaning for found in named}) == 1:
                metric, start, end = named[0]
                if metric.name not in _ALSO_PLAIN_WORDS and context.text.count(text[start:end]) >= _RECURRING:
                    return metric, cue
    main = context.main_metric if has("results_caption", around.opening) else None
    return main, Decision(Rule.PROSE, "the paper’s main metric")


def metric_defined_as(short: str, texts: Sequence[str]) -> Metric | None:
    """The metric that a header abbreviates: "ROUGE-L (R)", "R: ROUGE-L" or "R(OUGE-L)"."""
    for text in texts:
        if (at := text.find(f"({short})")) >= 0:
            before = text[max(at - 40, 0) : at].rstrip()
            ending = (found.meaning for found in find_metrics(before) if found.end == len(before))
            if metric := next(ending, None):
                return metric
        for joint, kept in ((": ", ""), (" = ", ""), ("(", short)):
            if (at := text.find(f" {short}{joint}")) >= 0:
                after = kept + text[at + 1 + len(short + joint) :][:40]
                if metric := next((found.meaning for found in find_metrics(after) if not found.start), None):
                    return metric
    return None


def metrics_paired_with(caption: str, column: Facets, context: PaperContext) -> list[Metric]:
    """A column's own metrics in "Accuracy for tagging and F1 for NER" or "For NER, we report F1"."""
    wanted = key_of(column.dataset or column.rest)
    clauses = _metrics_by_clause(caption) if len(wanted) > 1 else []
    for metrics, subjects in clauses:
        if column.dataset in context.datasets.names_in(subjects) or wanted in key_of(subjects):
            return metrics
    return next(
        (metrics for metrics, subjects in clauses if column.dataset and "other" in subjects.split()), []
    )


@lru_cache(maxsize=64)
def _metrics_by_clause(caption: str) -> list[tuple[list[Metric], str]]:
    """Metrics, and the words that say what they are for. Empty unless the caption names several."""
    if len({found.meaning for found in find_metrics(caption)}) < 2:
        return []
    clauses = []
    for sentence in re.split(r"[.;] ", caption):
        if not (found := find_metrics(sentence)):
            continue
        if sentence.startswith(("For ", "On ")):
            clauses.append(([each.meaning for each in found], sentence[: found[0].start]))
            continue
        metrics: list[Metric] = []
        for each, end in zip(found, [*(each.start for each in found[1:]), len(sentence)], strict=True):
            metrics.append(each.meaning)
            if clause := re.match(r"(?: \w+){0,3}? (?:for|on) (.*)", sentence[each.end : end]):
                clauses.append((metrics, clause[1]))
                metrics = []
    return clauses


def is_called_a_metric(name: str, context: PaperContext) -> bool:
    """Whether the prose speaks of an unlisted header as "the CHAIR metric" or "metrics such as CHAIR"."""
    if len(name) < 3 or not is_name_like(name) or name not in context.text:
        return False
    spelling = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
    said = re.compile(
        rf"{spelling}\)? (?:metric|measure)\b|\b(?:metrics?|measures?)\b[^.;]{{0,60}}{spelling}"
    )
    return any(said.search(sentence.text) for sentence in sentences_with(context.passages, name.lower()))


def dataset_of_task(task: str, context: PaperContext) -> str | None:
    """The data set in the section that is headed like a caption or a column: "Answer selection"."""
    wanted = stems(task) - _GENERIC
    headings = dict.fromkeys(passage.section for passage in context.body) if wanted else {}
    alike = [
        section
        for section in headings
        if (heading := stems(section.rpartition("/")[2]) - _GENERIC)
        and len(heading & wanted) >= min(2, len(wanted))
    ]
    text = "\n".join(map(context.section_text, alike))
    return context.datasets.dominant(text, at_least=1) if alike else None


def dataset_of_column(word: str, context: PaperContext) -> str | None:
    """The data set that sentences name together with a column's task or language, such as NER."""
    if not ((word.isupper() and word.isalpha() and len(word) >= 3) or is_language(word)):
        return None
    together: Counter[str] = Counter()
    for sentence in sentences_with(context.body, word.lower()):
        if word in sentence.text and len(names := context.datasets.names_in(sentence.text)) == 1:
            together[names[0]] += 1
    return next(iter(together)) if len(together) == 1 else None


def _quotations(contest: Contest, context: PaperContext) -> Iterator[tuple[str, int, int]]:
    """Sentences that repeat a bold or last score of a contest, with the score's place in each."""
    numbers = [entry.number for entry in contest.entries if entry.number.bold] or [contest.entries[-1].number]
    for number in numbers[-2:]:
        printed = f"{number.value:.{max(number.decimals, 0)}f}"
        if number.decimals < 1 or len(printed.lstrip("0")) < 4 or printed not in context.text:
            continue
        for passage in (each for each in context.body if printed in each.text):
            for quoted in re.finditer(rf"(?<![\d.]){re.escape(printed)}(?!\d)", passage.text):
                sentence = sentence_at(passage, quoted.start())
                yield sentence.text, quoted.start() - sentence.start, quoted.end() - sentence.start


def _is_next_to(name: Found[Meaning], text: str, start: int, end: int) -> bool:
    between = text[end : name.start] if name.start >= end else text[name.end : start]
    return (
        len(between) <= _NEAR
        and not _ANOTHER_NUMBER.search(between)
        and not re.search(r"[,;]| and ", between)
    )
