"""Whether wins are real, unclear or noise: the opening of the section on gains."""

from collections.abc import Iterator

import pandas as pd

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.gains.answers import DECIDED, Answer, Missing
from sigaudit.analysis.gains.wins import Group as PaperGroup
from sigaudit.analysis.gains.wins import Shares, WinsAudit
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import Block, Chart, Group, Link, Paragraph, Row, grid_of, group_of
from sigaudit.reports.figures.noise import draw_answers
from sigaudit.reports.numbers import decimal, percent, says_something, some, span, with_interval
from sigaudit.reports.phrases import basis_note, be, prose, sentence_case
from sigaudit.reports.sections.misreading import corrected

FEWEST_PAPERS = 5  # for a share to say anything of a venue
_FEWEST_TO_DRAW = 10
_KINDS = {
    "headline": "Headline gain",
    "all_gains": "Gain",
    "development": "Development-set gain",
    "by_ceiling": "Gain against a ceiling",
}
_ROWS = {
    "headline": "Headline",
    "all_gains": "All on test sets",
    "development": "On development sets",
    "by_ceiling": "Judged by a ceiling on the noise",
}
_ONLY = {"headline": "headline", "by_ceiling": "ceiling"}  # the column that marks a kind's rows
_LACKED_BY = {"paper": "Not found in the paper", "tool": "Beyond sigaudit, or missed by it"}
_MISSING = {
    Missing.TEST_SIZE: "The size of the test set",
    Missing.RUN_COUNT: "The number of runs behind a spread",
    Missing.NOISE_MODEL: "A model of the metric’s noise",
    Missing.METRIC: "The metric’s name",
    Missing.SCALE: "The scores’ scale",
}


def gains_with(wins: WinsAudit, kind: str, answer: str) -> Group:
    """The gains that one of the audit's shares counts. `kind` is the name of those shares, or a basis."""
    rows = wins.points[wins.points["answer"] == answer]
    rows = rows[rows["development"] == (kind == "development")]
    if kind not in _KINDS:
        return _group(f"Gain over {_in_words(kind)}: {answer}", rows[rows["basis"] == kind], "")
    return _group(f"{_KINDS[kind]}: {answer}", rows[rows[_ONLY[kind]]] if kind in _ONLY else rows)


def counts_in_words(found: Shares) -> dict[Answer, str]:
    """The parts of a list such as "30 are real, 13 unclear and 8 noise"."""
    counts = {kind: found.counts[kind] for kind in Answer if found.counts[kind]}
    return {
        kind: f"{number:,} {kind}" if at else f"{number:,} {be(number)} {kind}"
        for at, (kind, number) in enumerate(counts.items())
    }


def has_shares(found: Shares) -> bool:
    """Whether enough papers were judged for the shares to say anything."""
    return found.papers >= FEWEST_PAPERS and says_something(found.shares[Answer.REAL])


def headline(audit: AuditResults) -> Paragraph:
    top, every = audit.wins.headline, audit.wins.all_gains
    better = corrected(audit, "wins_real")
    if every.papers >= FEWEST_PAPERS and says_something(real := better or every.shares[Answer.REAL]):
        text = (
            f"{'Corrected for misreading, in' if better else 'In'} the average paper, "
            f"{with_interval(real, percent)} of the judged wins over the best baseline are real: they clear "
            f"all the noise that can be measured. {_judged(every)}"
        )
        links = [Link("are real", gains_with(audit.wins, "all_gains", Answer.REAL))]
        if top.papers >= FEWEST_PAPERS:
            parts = counts_in_words(top)
            text += f" Of {sum(top.counts.values()):,} headline wins, {listing(list(parts.values()))}."
            links += (Link(words, gains_with(audit.wins, "headline", kind)) for kind, words in parts.items())
        shares = {kind: share for kind in DECIDED if (share := corrected(audit, f"headline_{kind}"))}
        if shares:
            each = [f"{span(share, percent)} {kind}" for kind, share in shares.items()]
            text += f" Corrected, those that can be judged are {listing(each)}."
        return Paragraph(text, links=tuple(links))
    if not audit.gains.comparisons:
        return Paragraph("No paper was seen to compare its own system with a baseline.")
    found = f"{count(audit.gains.comparisons, 'main comparison')} in {count(audit.gains.papers, 'paper')}"
    used = audit.wins.basis.used
    return Paragraph(
        f"Of {found}, {some(used)} can be set against noise."
        + " That is too few papers for a share." * bool(used),
        links=(Link(found, all_comparisons(audit)),),
    )


def all_comparisons(audit: AuditResults) -> Group:
    return _group("Has a main comparison", audit.gain_table)


def finding(wins: WinsAudit) -> Iterator[Block | None]:
    every = wins.all_gains
    if every.papers >= FEWEST_PAPERS:
        if has_shares(every):
            parts = {kind: f"{percent(every.shares[kind].value)} {kind}" for kind in DECIDED}
            answers = f"Weighing the papers equally gives {listing(list(parts.values()))}."
        else:
            parts = {kind: words for kind, words in counts_in_words(every).items() if kind in DECIDED}
            answers = f"Of those, {listing(list(parts.values()))}. The papers are too few for a share."
        bounded = wins.by_ceiling.gains
        yield Paragraph(
            prose(
                _judged(every),
                answers,
                "A test would probably succeed for a real win, and fail for noise. For an unclear win, only "
                "the systems’ outputs could tell.",
                f"For {bounded:,} of the judged wins, only a ceiling on the noise is known, so the answer "
                "cannot be “noise”." * bool(bounded),
            ),
            links=tuple(Link(words, gains_with(wins, "all_gains", kind)) for kind, words in parts.items()),
        )
    data = wins.points[wins.points["noise"] > 0].drop(columns=["ceiling", "missing", "lacked_by"])
    if len(data) >= _FEWEST_TO_DRAW:
        yield Chart(
            name="gains-estimates",
            caption="Each mark is a win on a metric that runs from 0 to 100. Its noise is known only as a "
            "range, whose middle is drawn. So near the dashed line, the answer depends on how alike the two "
            "systems are.",
            alt=f"Scatter plot of {len(data):,} gains against their noise, marked by answer.",
            data=data,
            draw=lambda: draw_answers(data),
        )


def detail(wins: WinsAudit) -> Iterator[Block | None]:
    kinds = {kind: getattr(wins, kind) for kind in _KINDS} | (
        dict(wins.by_basis) if len(wins.by_basis) > 1 else {}
    )
    caption = prose(
        "Numbers of wins, by answer. A headline win is the one on which the abstract’s claim seems to rest.",
        "Wins on development sets are in no other row. The tables of unknown answers and of judged papers "
        "include them." * any(wins.development.counts.values()),
    )
    yield grid_of(caption, (_row(wins, kind, found) for kind, found in kinds.items() if found.gains))
    yield grid_of(
        "Shares of the average paper’s judged wins, with 95% intervals. Each paper weighs the same, so they "
        "need not follow from the counts.",
        (_shares_row(kind, found) for kind, found in kinds.items() if has_shares(found)),
    )
    yield grid_of(
        prose(
            "What the unknown answers lack. What was not found in a paper may be stated there, and missed.",
            wins.median_needed
            and f"In the median paper, a win whose test size is unknown would be real on about "
            f"{float(f'{wins.median_needed:.2g}'):,.0f} items.",
        ),
        (
            _lack(Missing(lack), str(who), rows)
            for lack in wins.missing
            for who, rows in wins.points[wins.points["missing"] == lack].groupby("lacked_by")
        ),
    )
    if wins.judged.papers and wins.unjudged.papers:
        caption = "Papers that can be judged are no random sample. This is how they differ from the others."
        yield grid_of(caption, [_papers("Judged", wins.judged), _papers("Not judged", wins.unjudged)])
    yield basis_note(wins.basis, "answer") if wins.basis.used else None


def _judged(every: Shares) -> str:
    total = sum(every.counts.values())
    return f"Of {total:,} wins on test sets, {every.gains:,} can be judged, in {every.papers:,} papers."


def _group(label: str, rows: pd.DataFrame, menu: str = "Answer") -> Group:
    return group_of(label, rows.get("comparison_id", ()), menu)


def _in_words(basis: str) -> str:
    return listing(basis.replace("datasets", "data sets").split("+"))


def _row(wins: WinsAudit, kind: str, found: Shares) -> Row:
    cells: dict[str, Link | str] = {}
    for answer in Answer:
        text = f"{found.counts[answer]:,}"
        is_blank = answer == Answer.UNKNOWN and kind not in _KINDS
        is_blank |= kind == "by_ceiling" and answer in (Answer.NOISE, Answer.UNKNOWN)
        cells[sentence_case(answer)] = "–" if is_blank else Link(text, gains_with(wins, kind, answer))
    return {"Wins": _row_name(kind), "Papers judged": found.papers, **cells}


def _shares_row(kind: str, found: Shares) -> Row:
    cells = {sentence_case(answer): span(found.shares[answer], percent) for answer in DECIDED}
    return {"Wins": _row_name(kind), **cells, **({"Noise": "–"} if kind == "by_ceiling" else {})}


def _row_name(kind: str) -> str:
    return _ROWS.get(kind) or f"Judged over {_in_words(kind)}"


def _lack(lack: Missing, who: str, rows: pd.DataFrame) -> Row:
    return {
        "Missing": _MISSING[lack],
        "Where": _LACKED_BY[who],
        "Wins": Link(f"{len(rows):,}", _group(f"The {who} lacks {_MISSING[lack].lower()}", rows, "")),
    }


def _papers(name: str, group: PaperGroup) -> Row:
    return {
        "Papers with a win": name,
        "Number": group.papers,
        "Median win, in points": decimal(group.median_gain, 1),
        "Median year": "–" if group.median_year is None else f"{group.median_year:.0f}",
        "On a known benchmark": percent(group.share_on_known_benchmarks),
    }
