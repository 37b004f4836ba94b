"""One folder under review. corrections.csv is read afresh for each request, so it alone holds the state."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.review_order import rank_numbers
from sigaudit.api.extract import load
from sigaudit.corpus.corrections.apply import CorrectedPaper, apply_corrections
from sigaudit.corpus.corrections.csv_file import add_correction, read_corrections, withdraw_correction
from sigaudit.corpus.corrections.model import Correction, whole_points
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.input_formats import format_of
from sigaudit.corpus.location import Box, Location
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.sources.fetch import stored_file
from sigaudit.corpus.terms import InputFormat, PaperStatus
from sigaudit.review.form import typed_changes
from sigaudit.review.items import paper_items

Json = dict[str, Any]
QUEUE_LENGTH = 500  # undecided numbers; any other is reached through its paper


class Session:
    def __init__(self, folder: Path) -> None:
        self._extracted = load(folder, corrected=False)
        self.folder = self._extracted.folders[0]
        self._original = lru_cache(maxsize=64)(self._read_paper)
        corrected = load(folder)
        findings = (*audit_gains(corrected).findings, *audit_curves(corrected).findings)
        # Ranked once, so that the list does not move under the reader's hands.
        self._ranking = rank_numbers(corrected, findings)

    def queue(self) -> Json:
        corrections = read_corrections(self.folder)
        ranked = self._ranking.head(QUEUE_LENGTH + len(corrections))
        papers = self._extracted.papers
        wanted = {
            *ranked["paper_id"],
            *papers.loc[papers["sha256"].isin({c.sha256 for c in corrections}), "paper_id"],
        }
        originals = self._extracted.extractions(wanted)
        items = {
            item["id"]: item for paper in originals for item in paper_items(_correct(paper, corrections))
        }
        reasons = dict(zip(ranked["record_id"], ranked["reason"], strict=True))
        readable = papers[papers["status"] == PaperStatus.OK].fillna({"title": "", "pages": 1})
        return {
            "folder": str(self.folder),
            "papers": readable[["paper_id", "title", "pages"]].to_dict("records"),
            "items": [items[key] | {"reason": reason} for key, reason in reasons.items() if key in items],
            "decisions": len(corrections),
            "unmatched": list(map(str, apply_corrections(originals, corrections)[1].unmatched)),
        }

    def paper(self, paper_id: str) -> Json:
        corrections = read_corrections(self.folder)
        items = paper_items(_correct(self._original(paper_id), corrections))
        return {"paper": paper_id, "items": items, "decisions": len(corrections)}

    def pdf(self, paper_id: str) -> Path:
        paper = self._original(paper_id).paper
        path = stored_file(paper.source_path, paper.sha256)
        if path is None:
            raise InputError(f"{paper.source_path} is gone or has changed. Extract the papers again.")
        if format_of(path) == InputFormat.TEXT:
            raise InputError(f"{path.name} is plain text, so it has no page to show.")
        return path

    def decide(self, paper_id: str, record_id: str, action: str, form: Mapping[str, str]) -> Json:
        paper = self._corrected(paper_id)
        record = self._record(paper, record_id)
        earlier = paper.decisions.get(record_id)
        was = earlier[0].was if earlier else record.text
        kind = "score" if isinstance(record, Score) else "pvalue"
        changes = _as_read(record) if action == "confirm" else typed_changes(kind, form)
        self._write(paper_id, record.location, record=kind, action=action, changes=changes, was=was)
        return self.paper(paper_id)

    def supply(self, paper_id: str, page: int, box: Box, record: str, form: Mapping[str, str]) -> Json:
        """The answer's `id` names the new number."""
        changes = typed_changes(record, form)
        added = self._write(paper_id, Location(page, box), record=record, action="add", changes=changes)
        decisions = self._corrected(paper_id).decisions
        return self.paper(paper_id) | {
            "id": next((key for key in decisions if added in decisions[key]), None)
        }

    def undo(self, paper_id: str, record_id: str) -> Json:
        """Withdraw the latest decision on one number."""
        decisions = self._corrected(paper_id).decisions.get(record_id)
        if not decisions:
            raise InputError("There is no decision on this number to undo.")
        withdraw_correction(self.folder, decisions[-1])
        return self.paper(paper_id)

    def _write(self, paper_id: str, at: Location, **decision: Any) -> Correction:
        sha256 = self._original(paper_id).paper.sha256 or ""
        made = Correction(
            sha256=sha256,
            paper_id=paper_id,
            page=at.page,
            box=at.box and whole_points(at.box),
            locator=at.locator,
            **decision,
        )
        add_correction(self.folder, made)
        return made

    def _corrected(self, paper_id: str) -> CorrectedPaper:
        return _correct(self._original(paper_id), read_corrections(self.folder))

    def _read_paper(self, paper_id: str) -> Extraction:
        found = self._extracted.extractions([paper_id])
        if not found:
            raise InputError(f"The dataset has no paper {paper_id!r}. Reload the page.")
        return found[0]

    @staticmethod
    def _record(paper: CorrectedPaper, record_id: str) -> Score | PValue:
        record = paper.scores.get(record_id) or paper.pvalues.get(record_id)
        if record is None:
            raise InputError("That number is no longer in the dataset. Reload the page.")
        return record


def _correct(paper: Extraction, corrections: Sequence[Correction]) -> CorrectedPaper:
    return CorrectedPaper(paper, [one for one in corrections if one.sha256 == paper.paper.sha256])


def _as_read(record: Score | PValue) -> dict[str, Any]:
    """A confirmation keeps the value, in case a later release reads it otherwise."""
    if record.value is None:
        return {}
    sign = {"comparator": record.comparator} if isinstance(record, PValue) else {}
    return {"value": record.value, "decimals": max(record.decimals or 0, 0), **sign}
