"""Corrections applied to papers' records, from the top of the file down."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sigaudit.corpus.corrections.additions import host_table, supplied_pvalue, supplied_score
from sigaudit.corpus.corrections.edits import changed_claim, changed_pvalue, changed_scores
from sigaudit.corpus.corrections.match import record_at
from sigaudit.corpus.corrections.model import Correction, CorrectionReport, Unmatched
from sigaudit.corpus.derived.mark_claims import mark_claims
from sigaudit.corpus.records.legends import MarkClaim
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.terms import Design, PaperStatus


class CorrectedPaper:
    """One paper's records as its corrections leave them. Rejected ones are kept, since a later row may
    restore them."""

    def __init__(self, extraction: Extraction, corrections: Iterable[Correction]) -> None:
        self._original = extraction
        self.tables = {table.table_id: table for table in extraction.tables}
        self.scores = {score.score_id: score for score in extraction.scores}
        self.pvalues = {pvalue.pvalue_id: pvalue for pvalue in extraction.pvalues}
        self.decisions: dict[str, list[Correction]] = {}  # by record id, oldest first
        self.unmatched: list[Unmatched] = []
        self._is_contest: dict[str, bool] = {}  # for the tables whose design was corrected
        for correction in corrections:
            self._apply(correction)

    def extraction(self) -> Extraction:
        rejected = {key for key, made in self.decisions.items() if made[-1].action == "reject"}
        scores = tuple(
            score if self._is_contest.get(score.table_id, True) else replace(score, confidence=0.0)
            for key, score in self.scores.items()
            if key not in rejected
        )
        legends = tuple(legend for legend in self._original.legends if legend.score_id not in rejected)
        claims = {claim.claim_id: claim for claim in (*self._claims(rejected), *mark_claims(scores, legends))}
        return replace(
            self._original,
            tables=tuple(self.tables.values()),
            scores=scores,
            legends=legends,
            pvalues=tuple(pvalue for key, pvalue in self.pvalues.items() if key not in rejected),
            mark_claims=tuple(claims.values()),
        )

    def _claims(self, rejected: set[str]) -> Iterator[MarkClaim]:
        """Those that no stored legend gives again."""
        for claim in self._original.mark_claims:
            if claim.legend_id or not rejected.isdisjoint(
                (claim.score_id, claim.against_id, claim.pvalue_id)
            ):
                continue
            if claim.pvalue_id is None or claim.pvalue_id not in self.decisions:
                yield claim
            elif changed := changed_claim(claim, self.pvalues[claim.pvalue_id]):
                yield changed

    def _apply(self, correction: Correction) -> None:
        paper = self._original.paper
        if paper.status != PaperStatus.OK:
            self.unmatched.append(Unmatched(correction, f"the paper was not read ({paper.status})"))
        elif paper.pages is not None and (correction.page or 0) > paper.pages:
            self.unmatched.append(Unmatched(correction, f"the paper ends on page {paper.pages}"))
        elif key := (self._score if correction.record == "score" else self._pvalue)(correction):
            self.decisions.setdefault(key, []).append(correction)
        else:
            noun = "score" if correction.record == "score" else "p-value"
            self.unmatched.append(Unmatched(correction, f"no {noun} is extracted at that place"))

    def _score(self, correction: Correction) -> str | None:
        score = record_at(correction, self.scores.values())
        if score is None and correction.action == "add":
            table = host_table(correction, self._original.paper.paper_id, list(self.tables.values()))
            score = supplied_score(correction, table, list(self.scores.values()))
            self.tables[table.table_id] = table
            self.scores[score.score_id] = score
        if score is not None and correction.action != "reject":
            self.scores = changed_scores(self.scores, score, correction.changes, correction.format)
            if design := correction.changes.get("design"):
                self.tables[score.table_id] = replace(self.tables[score.table_id], design=Design(design))
                self._is_contest[score.table_id] = design == Design.CONTEST
        return score.score_id if score else None

    def _pvalue(self, correction: Correction) -> str | None:
        pvalue = record_at(correction, self.pvalues.values())
        if pvalue is None and correction.action == "add":
            pvalue = supplied_pvalue(correction, self._original.paper.paper_id)
        if pvalue is not None and correction.action != "reject":
            self.pvalues[pvalue.pvalue_id] = changed_pvalue(pvalue, correction.changes)
        return pvalue.pvalue_id if pvalue else None


def apply_corrections(
    extractions: Iterable[Extraction], corrections: Sequence[Correction]
) -> tuple[list[Extraction], CorrectionReport]:
    """The papers with their corrections applied, in the order given, and what became of each correction."""
    by_file: dict[str | None, list[Correction]] = defaultdict(list)
    for correction in corrections:
        by_file[correction.sha256].append(correction)
    corrected, seen = [], set()
    reasons: dict[int, str] = {}
    for extraction in extractions:
        paper = CorrectedPaper(extraction, by_file.get(extraction.paper.sha256, ()))
        corrected.append(paper.extraction())
        seen.add(extraction.paper.sha256)
        reasons |= {id(miss.correction): miss.reason for miss in paper.unmatched}
    absent = "no paper in the dataset has that hash, so its file was changed or removed"
    reasons |= {id(correction): absent for correction in corrections if correction.sha256 not in seen}
    return corrected, CorrectionReport(
        tuple(correction for correction in corrections if id(correction) not in reasons),
        tuple(Unmatched(c, reasons[id(c)]) for c in corrections if id(c) in reasons),
    )
