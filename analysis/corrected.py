"""The summary's shares, corrected for misreading by a random sample of papers that were checked."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.answers import DECIDED
from sigaudit.analysis.gains.table import main_gains
from sigaudit.analysis.practice.rates import outcomes, profile_papers
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.prediction_powered import powered_share
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import PERSON, Split

FEWEST_CHECKED = 50
HEADLINE = "headline"  # begins the names of the shares that rest on it alone
_LEAST_DONE = 0.9  # of the sample: those who stop early may have left the hard papers
_PRACTICES = ("several_runs", "test_size")  # those that rest on what the tables mean


@dataclass(frozen=True, slots=True)
class CheckedPapers:
    drawn: tuple[str, ...]
    checked_by: Mapping[str, str]  # for each of those that is checked: an interpreter's name, or "person"
    as_read: Dataset | None  # every paper that was changed, as it was before; None if that is not known
    settled: frozenset[str] = frozenset()  # a person checked their headlines, and perhaps nothing else

    def covering(self, share: str) -> set[str]:
        """The papers whose checks cover all that a share rests on."""
        return {*self.checked_by, *(self.settled if share.startswith(HEADLINE) else ())}


@dataclass(frozen=True, slots=True, kw_only=True)
class CorrectedShares:
    drawn: int
    checked: int  # as a whole
    headlines: int  # those, and the papers of which only the headline is checked
    checkers: tuple[str, ...]
    # Named as in `paper_shares`. One is left out if too few of the checked papers have a value.
    shares: Mapping[str, Estimate]
    shortfall: str | None  # why there are none


def paper_shares(gains: pd.DataFrame, profiles: pd.DataFrame) -> pd.DataFrame:
    """Return each paper's own value of each share, from 0 to 1. It is NaN where the paper has none."""
    judged = gains[gains["answer"].isin(DECIDED) & ~is_true(gains["split"] == Split.DEV)]
    columns = {
        f"{name}_{answer}": (rows["answer"] == answer).groupby(rows["paper_id"]).mean()
        for name, rows in (("wins", judged), (HEADLINE, judged[is_true(judged["headline"])]))
        for answer in DECIDED
    }
    columns |= {name: outcomes(profiles, name) for name in _PRACTICES}
    return pd.DataFrame({name: one.astype(float).reindex(profiles.index) for name, one in columns.items()})


def correct_shares(sample: CheckedPapers, gains: pd.DataFrame, profiles: pd.DataFrame) -> CorrectedShares:
    """`gains` and `profiles` are those of the whole corpus as it now stands, with the checks applied."""
    shares, shortfall = {}, _shortfall(sample)
    if sample.as_read and not shortfall:
        now = paper_shares(gains, profiles)
        before = paper_shares(main_gains(sample.as_read), profile_papers(sample.as_read))
        read = pd.concat([now.drop(before.index), before]).reindex(now.index)
        for name in now:
            is_checked = now.index.isin(sample.covering(name))
            if not is_enough(len(sample.drawn), int(is_checked.sum())):
                continue
            parts = now.loc[is_checked, name], read.loc[is_checked, name], read.loc[~is_checked, name]
            if share := powered_share(*map(numbers, parts)):
                shares[name] = share
    return CorrectedShares(
        drawn=len(sample.drawn),
        checked=len(sample.checked_by),
        headlines=len(sample.covering(HEADLINE)),
        checkers=tuple(sorted({*sample.checked_by.values(), *[PERSON] * bool(sample.settled)} - {""})),
        shares=shares,
        shortfall=shortfall,
    )


def is_enough(drawn: int, checked: int) -> bool:
    return checked >= max(FEWEST_CHECKED, _LEAST_DONE * drawn)


def _shortfall(sample: CheckedPapers) -> str | None:
    drawn, checked = len(sample.drawn), len(sample.covering(HEADLINE))
    if not is_enough(drawn, checked):
        return (
            f"Correcting the shares takes {FEWEST_CHECKED} checked papers, and {_LEAST_DONE:.0%} of the "
            f"sample. Of its {drawn:,} papers, {checked:,} {'is' if checked == 1 else 'are'} checked."
        )
    if sample.as_read is None:
        return "Correcting the shares takes the papers’ text, but the audit’s documents folder is not whole."
    return None
