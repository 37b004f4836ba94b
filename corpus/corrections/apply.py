"""Corrections applied to papers' records, from the top of the file down."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from sigaudit.corpus.corrections import headline
from sigaudit.corpus.corrections.additions import host_table, supplied_pvalue, supplied_score
from sigaudit.corpus.corrections.edits import CORRECTED, changed_pvalue, changed_score
from sigaudit.corpus.corrections.layout import along, with_block_joined, with_block_started
from sigaudit.corpus.corrections.match import record_at
from sigaudit.corpus.corrections.meaning import interpretation_of
from sigaudit.corpus.corrections.model import Correction, CorrectionReport, Unmatched
from sigaudit.corpus.dataset.upgrade import with_axis, with_stored_claims
from sigaudit.corpus.derived.paper import with_meaning, with_pairs
from sigaudit.corpus.derived.scores import Layer, interpreted
from sigaudit.corpus.records.papers import Extraction, TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import Slip
from sigaudit.corpus.terms import Design, PaperStatus, Role

_as_printed = attrgetter("value", "decimals", "change", "bold")


class CorrectedPaper:
    """One paper's records as its corrections leave them. Rejected ones are kept, since a later row may
    restore them."""

    def __init__(self, extraction: Extraction, corrections: Iterable[Correction]) -> None:
        self._original, self.paper_id = extraction, extraction.paper.paper_id
        self.tables = {table.table_id: with_axis(table, extraction.scores) for table in extraction.tables}
        self.scores = {score.score_id: score for score in extraction.scores}
        self.pvalues = {pvalue.pvalue_id: pvalue for pvalue in extraction.pvalues}
        self.decisions: dict[str, list[Correction]] = {}  # by record id, oldest first
        self.unmatched: list[Unmatched] = []
        self.headline: str | None = None  # a score of its contest, or the paper's id if it has none
        self._designed: set[str] = set()  # the tables whose design was corrected
        for correction in corrections:
            self._apply(correction)

    def is_rejected(self, record_id: str) -> bool:
        return record_id in self.decisions and self.decisions[record_id][-1].action == "reject"

    def extraction(self) -> Extraction:
        rejected = set(filter(self.is_rejected, self.decisions))
        printed = replace(
            self._original,
            tables=tuple(self.tables.values()),
            pvalues=tuple(pvalue for key, pvalue in self.pvalues.items() if key not in rejected),
            slips=self._standing_slips(rejected),
        )
        scores = [score for key, score in self.scores.items() if key not in rejected]
        if self.headline:
            chosen = self.scores[self.headline].contest if self.headline in self.scores else None
            scores = [
                replace(one, prominence=1.0 if chosen and one.contest == chosen else None) for one in scores
            ]
        return with_pairs(with_stored_claims(with_meaning(printed, scores, ()), self._original))

    def _standing_slips(self, rejected: set[str]) -> tuple[Slip, ...]:
        """The slips that rest on no number which was misread."""
        misread = rejected | {
            was.score_id
            for was in self._original.scores
            if _as_printed(was) != _as_printed(self.scores[was.score_id])
        }
        slips = self._original.slips
        return tuple(one for one in slips if misread.isdisjoint(f"{one.paper_id}:{c}" for c in one.cells))

    def _apply(self, correction: Correction) -> None:
        paper = self._original.paper
        if paper.status != PaperStatus.OK:
            self.unmatched.append(Unmatched(correction, f"the paper was not read ({paper.status})"))
        elif paper.pages is not None and (correction.page or 0) > paper.pages:
            self.unmatched.append(Unmatched(correction, f"the paper ends on page {paper.pages}"))
        elif key := self._record(correction):
            self.decisions.setdefault(key, []).append(correction)
        else:
            noun = "score" if correction.record == "score" else "p-value"
            where = "that place" + ", or at its rival’s" * ("against" in correction.changes)
            self.unmatched.append(Unmatched(correction, f"no {noun} is extracted at {where}"))

    def _record(self, correction: Correction) -> str | None:
        """Apply a correction to the record that it points at, and return that record's id."""
        if correction.record == "paper":
            self.headline = self.paper_id
            return self.paper_id
        return (self._score if correction.record == "score" else self._pvalue)(correction)

    def _score(self, correction: Correction) -> str | None:
        score = record_at(correction, self.scores.values())
        if score is not None and "against" in correction.changes:
            return self._accept(correction, score)
        if score is None and correction.action == "add":
            table = host_table(correction, self._original.paper.paper_id, list(self.tables.values()))
            score = supplied_score(correction, table, list(self.scores.values()))
            self.tables[table.table_id] = table
            self.scores[score.score_id] = score
        if score is not None and correction.action != "reject":
            self.scores[score.score_id] = changed_score(score, correction.changes)
            self._rearrange(correction, self.scores[score.score_id])
            self._reinterpret(correction, self.scores[score.score_id])
        return score.score_id if score else None

    def _accept(self, correction: Correction, own: Score) -> str | None:
        """Make a pair the headline, and restore whatever of it is now interpreted otherwise."""
        rival = headline.rival_of(correction, self._beside(own))
        if rival is None or rival is own:
            return None
        self._keep(*headline.with_shared_contest(own, rival, self.tables[own.table_id], self._beside(own)))
        host = headline.shared_contest(own, rival, self._beside(own))[0]
        # In turn, as a metric brings its direction. A condition that still holds keeps its source.
        for name in ("headline", *headline.CONDITIONS):
            said = correction.changes.get(name)
            if said and said != headline.conditions_of(self.scores[own.score_id]).get(name):
                self._reinterpret(replace(correction, changes={name: said}), self.scores[host.score_id])
        pair = self.scores[own.score_id], self.scores[rival.score_id]
        self._keep(self.tables[own.table_id], headline.with_pair_foremost(*pair, self._beside(own)))
        return own.score_id

    def _beside(self, target: Score) -> list[Score]:
        """The scores of its table."""
        return [score for score in self.scores.values() if score.table_id == target.table_id]

    def _keep(self, table: TableRecord, scores: Iterable[Score]) -> None:
        self.tables[table.table_id] = table
        self.scores |= {score.score_id: score for score in scores}

    def _rearrange(self, correction: Correction, target: Score) -> None:
        table, scores = self.tables[target.table_id], self._beside(target)
        if axis := correction.changes.get("systems"):
            [table], scores = interpreted([table], scores, [Layer(along(axis, table, scores), CORRECTED)])
        if block := correction.changes.get("block"):
            change = with_block_started if block == "start" else with_block_joined
            scores = change(target, scores, bool(table.transposed))
        self._keep(table, scores)

    def _reinterpret(self, correction: Correction, target: Score) -> None:
        table, in_table = self.tables[target.table_id], self._beside(target)
        said = interpretation_of(correction, target, table, in_table)
        [table], scores = interpreted([table], in_table, [Layer(said, CORRECTED)])
        if "headline" in correction.changes:
            self.headline = target.score_id
        if "design" in correction.changes:
            self._designed.add(table.table_id)
        elif "headline" in correction.changes:
            table = replace(table, design=Design.CONTEST)
        elif {"role", "baseline"} & correction.changes.keys() and table.table_id not in self._designed:
            # Someone who sets own systems against rivals has said that the table is a contest.
            has_both = {Role.PROPOSED, Role.BASELINE} <= {score.role for score in scores}
            table = replace(table, design=Design.CONTEST) if has_both and table.design else table
        self._keep(table, scores)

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
