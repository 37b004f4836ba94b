"""Whether the leaders of evaluations can be told from their runners-up."""

from sigaudit.analysis.gains.answers import DECIDED, Answer
from sigaudit.analysis.gains.rankings import RankingsAudit
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import Link, Paragraph, group_of
from sigaudit.reports.numbers import percent, some, with_interval
from sigaudit.reports.phrases import prose
from sigaudit.reports.sections.wins import counts_in_words, has_shares


def finding(result: RankingsAudit) -> Paragraph | None:
    if not result.contests:
        return None
    leads, rows = result.leads, result.points
    found = f"{count(result.contests, 'ranking')} in {count(result.papers, 'paper')}"
    parts = counts_in_words(leads)
    text = prose(
        f"Tables that evaluate systems and propose none hold {found}. They are counted apart from gains.",
        f"In {some(result.ties)}, the first two tie." * bool(result.ties),
        parts and f"Of the leads over the runner-up, {listing(list(parts.values()))}.",
        has_shares(leads)
        and f"Of the average paper’s leads that can be judged, "
        f"{with_interval(leads.shares[Answer.REAL], percent)} are real, "
        f"{listing([f'{percent(leads.shares[kind].value)} {kind}' for kind in DECIDED[1:]])}.",
    )
    links = [Link(found, group_of("Ranks systems", rows.get("comparison_id", ()), "Answer"))]
    for kind, words in parts.items():
        ids = rows[rows["answer"] == kind].get("comparison_id", ())
        links.append(Link(words, group_of(f"Lead in a ranking: {kind}", ids, "Answer")))
    return Paragraph(text, lead="Rankings.", links=tuple(links))
