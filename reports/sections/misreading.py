"""How far the summary can be trusted: its correction by checked papers, or else the known error rates."""

import json
from functools import cache
from importlib.resources import files

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.corrected import HEADLINE
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.terms import BUILTIN, PERSON
from sigaudit.corpus.text import count, listing
from sigaudit.reports.numbers import percent, says_something
from sigaudit.reports.phrases import prose
from sigaudit.reports.sections.interpreters import name_interpreter

FEWEST_MARKED = 20  # for a corpus's own error rate to say more than ours


@cache
def measured_accuracy() -> dict[str, dict[str, float]]:
    return dict(json.loads((files("sigaudit.extract") / "accuracy.json").read_text(encoding="utf-8")))


def corrected(results: AuditResults, name: str) -> Estimate | None:
    """The named share as the checked sample corrects it, if that says anything."""
    share = results.corrected.shares.get(name) if results.corrected else None
    return share if share and says_something(share) else None


def error_rate(results: AuditResults) -> str:
    """A sentence on how often a gain rests on the wrong pair of scores."""
    if not results.gains.comparisons:
        return ""
    own = results.sample and results.sample.errors.get("comparison")
    if own and own.marked >= FEWEST_MARKED:
        return f"In a random sample of these papers’ comparisons, {percent(own.share.value)} were wrong."
    if 2 * results.coverage.interpreters.get(BUILTIN, 0) < results.coverage.read:
        return "How often this interpreter compares the wrong scores has not been measured."
    measured = measured_accuracy()["recent"]
    wrong, missed = (percent(1 - measured[name]) for name in ("pair_precision", "pair_recall"))
    return (
        f"On other papers, many from workshops, {wrong} of the comparisons that it made were wrong, and it "
        f"missed {missed} of the right ones."
    )


def correction_note(results: AuditResults) -> str:
    """What a person has settled, and what “corrected” means in the summary, or why nothing is."""
    number = results.corrections.headlines
    settled = f"A person settled the headline comparison of {count(number, 'paper')}." * bool(number)
    if not (found := results.corrected) or found.shortfall:
        return prose(settled, found and found.shortfall)
    checkers = ["a person" if name == PERSON else name_interpreter(name) for name in found.checkers]
    is_whole = any(not name.startswith(HEADLINE) for name in found.shares)
    papers = f"{found.checked:,}" if is_whole else f"the headlines of {found.headlines:,}"
    return prose(
        settled,
        f"“Corrected” shares take the check of {papers} random papers, by {listing(checkers) or 'no one'}, "
        "to be right. The other numbers and the figures are not corrected."
        if found.shares
        else "Too few of the checked papers have a result for any share to be corrected.",
    )
