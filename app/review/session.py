"""One folder under review. corrections.csv is looked at for each request, so it alone holds the state."""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from sigaudit.analysis.sample import draw_sample
from sigaudit.api.extract import load
from sigaudit.corpus.corrections.apply import CorrectedPaper
from sigaudit.corpus.corrections.csv_file import (
    FILE_NAME,
    add_correction,
    read_corrections,
    withdraw_correction,
)
from sigaudit.corpus.corrections.headline import acceptance
from sigaudit.corpus.corrections.model import MARKS, Correction, Drawn, whole_points
from sigaudit.corpus.corrections.sample import change_sample, read_sample
from sigaudit.corpus.errors import DatasetError, InputError
from sigaudit.corpus.input_formats import format_of
from sigaudit.corpus.location import Box, Location
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.sources.fetch import stored_file
from sigaudit.corpus.terms import InputFormat
from sigaudit.extract.reading import Reading
from sigaudit.review.contests import claim_in, paper_contests
from sigaudit.review.decisions import Reviewed, decision_item, effects, key_of, paper_decisions
from sigaudit.review.form import question_slips, typed_changes
from sigaudit.review.items import paper_items
from sigaudit.review.listing import Listing
from sigaudit.review.rebuild import rebuild_reports
from sigaudit.review.tables import Json, paper_answers, paper_gains, paper_tables
from sigaudit.run.documents import Documents

_LONGEST_ABSTRACT = 2500


class Session:
    def __init__(self, folder: Path) -> None:
        self._extracted = load(folder, corrected=False)
        self.folder = self._extracted.folders[0]
        self._original = lru_cache(maxsize=64)(self._read_paper)
        self._abstract = lru_cache(maxsize=64)(self._read_abstract)
        self._parsed = lru_cache(maxsize=1)(lambda _content: read_corrections(self.folder))
        self._reviewed_at = lru_cache(maxsize=16)(self._review)
        self.listing = Listing(self.folder, load(folder), self._corrections)

    def decisions(self) -> Json:
        """Every row of corrections.csv, the latest first, with its paper or else why it matches nothing."""
        corrections = self._corrections()
        listed = {
            made["line"]: made
            for paper in self._extracted.extractions(self._papers_of(corrections))
            for made in paper_decisions(_correct(paper, corrections))
        }
        lost = {"paper": None, "problem": "It matches no number in the dataset, and is not applied."}
        return {
            "decisions": [listed.get(one.line) or decision_item(one) | lost for one in reversed(corrections)]
        }

    def withdraw(self, key: str) -> Json:
        corrections = self._corrections()
        made = next((one for one in corrections if key_of(one) == key), None)
        if made is None:
            raise DatasetError("That decision has been withdrawn already, perhaps in another tab.")
        paper_id = next(iter(self._papers_of([made])), None)
        before = self._reviewed(paper_id) if paper_id else None
        withdraw_correction(self.folder, made)
        answer = self._changed(paper_id, before) if paper_id and before else {"effects": []}
        return answer | {"withdrawn": decision_item(made)["text"]}

    def withdraw_latest(self, paper_id: str) -> Json:
        made = paper_decisions(self._reviewed(paper_id).corrected)
        if not made:
            raise InputError("No decision has been made on this paper. Press d for all of them.")
        return self.withdraw(made[-1]["key"])

    def mark(self, record_id: str, mark: str | None, was: str | None) -> Json:
        """Mark one record of the sample. `was` is the mark that the page showed."""
        if mark not in (*MARKS, None):
            raise InputError(f"The mark is {mark!r}. Use right or wrong.")

        def marked(sample: list[Drawn]) -> list[Drawn]:
            if [one.mark for one in sample if one.record_id == record_id] != [was]:
                raise DatasetError("Its mark was changed elsewhere, so yours was not saved. Look again.")
            return [replace(one, mark=mark) if one.record_id == record_id else one for one in sample]

        change_sample(self.folder, marked)
        return {"sample": list(map(asdict, read_sample(self.folder)))}

    def draw(self, size: int, seed: int) -> None:
        change_sample(self.folder, lambda earlier: draw_sample(load(self.folder), size, seed, earlier))

    def rebuild(self) -> Json:
        """Write the reports again. Decisions may go on meanwhile, and `is_current` says whether none did."""
        before = read_corrections(self.folder), read_sample(self.folder)
        reports = list(map(str, rebuild_reports(self.folder)))
        is_current = before == (read_corrections(self.folder), read_sample(self.folder))
        return {"reports": reports, "is_current": is_current}

    def version(self, paper_id: str) -> str:
        """A hash of the paper's decisions."""
        sha256 = self._original(paper_id).paper.sha256
        return key_of(*(one for one in self._corrections() if one.sha256 == sha256))

    def paper(self, paper_id: str) -> Json:
        original, (paper, kept, gains) = self._original(paper_id), self._reviewed(paper_id)
        return {
            "paper": paper_id,
            "title": original.paper.title or paper_id,
            "pages": original.paper.pages if original.paper.format in (InputFormat.PDF, None) else None,
            "items": paper_items(paper),
            "abstract": (abstract := self._abstract(original.paper.document)),
            "claim": claim_in(abstract),
            "tables": paper_tables(paper, gains),
            "contests": paper_contests(kept),
            "settled": paper.headline and ("none" if paper.headline == paper_id else "accepted"),
            "made": paper_decisions(paper),
            "version": self.version(paper_id),
        }

    def answers(self, paper_id: str) -> Json:
        return paper_answers(self._reviewed(paper_id).kept)

    def pdf(self, paper_id: str) -> Path:
        paper = self._original(paper_id).paper
        path = stored_file(paper.source_path, paper.sha256)
        if path is None:
            raise InputError(f"{paper.source_path} is gone or has changed. Extract the papers again.")
        if paper.format not in (InputFormat.PDF, None) or format_of(path) == InputFormat.TEXT:
            raise InputError(f"{path.name} is no PDF, so it has no page to show.")
        return path

    def decide(
        self, paper_id: str, record_id: str, action: str, form: Mapping[str, str], *, is_sure: bool = False
    ) -> Json:
        before = self._reviewed(paper_id)
        paper = before.corrected
        record = self._record(paper, record_id)
        earlier = paper.decisions.get(record_id)
        if action == "edit" and earlier and earlier[-1].action == "reject":
            raise InputError(
                "This number is rejected. Withdraw that, or confirm the number, before you change it."
            )
        was = earlier[0].was if earlier else record.text
        kind = "score" if isinstance(record, Score) else "pvalue"
        changes = _as_read(record) if action == "confirm" else typed_changes(kind, form)
        if action == "edit" and isinstance(record, Score) and not is_sure:
            question_slips(changes, record, paper.scores.values())
        self._write(paper_id, record.location, record=kind, action=action, changes=changes, was=was)
        return self._changed(paper_id, before, record_id)

    def settle(self, paper_id: str, score_id: str | None) -> Json:
        """Make the pair of a score's contest the paper's headline, or with no score say that it has none."""
        paper, kept, _ = self._reviewed(paper_id)
        if score_id is None:
            self._write(paper_id, Location(), record="paper", action="edit", changes={"headline": "no"})
        else:
            contest = next((one for one in paper_contests(kept) if one["id"] == score_id), None)
            if contest is None or contest["lack"]:
                raise InputError(contest["lack"] if contest else "The table has changed. Look at it again.")
            own, rival = (paper.scores[cell] for cell in contest["cells"])
            changes = acceptance(own, rival)
            self._write(paper_id, own.location, record="score", action="edit", changes=changes, was=own.text)
        self.listing.record_sample()
        return self.paper(paper_id) | {"effects": []}

    def supply(self, paper_id: str, page: int, box: Box, record: str, form: Mapping[str, str]) -> Json:
        """Add a number that was missed. The answer's `id` names it."""
        changes, before = typed_changes(record, form), self._reviewed(paper_id)
        added = self._write(paper_id, Location(page, box), record=record, action="add", changes=changes)
        decisions = self._reviewed(paper_id).corrected.decisions
        return self._changed(paper_id, before) | {
            "id": next((key for key in decisions if added in decisions[key]), None)
        }

    def _changed(self, paper_id: str, before: Reviewed, record_id: str | None = None) -> Json:
        return self.paper(paper_id) | {"effects": effects(before, self._reviewed(paper_id), record_id)}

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

    def _papers_of(self, corrections: Sequence[Correction]) -> list[str]:
        papers = self._extracted.papers
        return list(papers.loc[papers["sha256"].isin({one.sha256 for one in corrections}), "paper_id"])

    def _corrections(self) -> list[Correction]:
        """The file's rows, which are parsed again only if its bytes have changed."""
        file = self.folder / FILE_NAME
        return self._parsed(file.read_bytes() if file.exists() else b"")

    def _reviewed(self, paper_id: str) -> Reviewed:
        return self._reviewed_at(paper_id, self.version(paper_id))

    def _review(self, paper_id: str, _version: str) -> Reviewed:
        corrected = _correct(self._original(paper_id), self._corrections())
        kept = corrected.extraction()
        return Reviewed(corrected, kept, paper_gains(kept))

    def _read_abstract(self, name: str | None) -> str:
        """Empty where the audit does not keep the paper's text in a form that this release reads."""
        with suppress(zlib.error, ValueError):
            passages = Reading.from_bytes(Documents(self.folder).get(name) or b"").document.passages
            return " ".join(one.text for one in passages if one.kind == "abstract")[:_LONGEST_ABSTRACT]
        return ""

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
