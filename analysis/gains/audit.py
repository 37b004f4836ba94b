"""The audit of a dataset's gains, from sizes to consistency checks."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.frames import main_comparisons
from sigaudit.analysis.gains import accuracy_checks, pvalue_checks
from sigaudit.analysis.gains.detectable import POWER, benchmarks
from sigaudit.analysis.gains.methods.runs import HIGHEST_RUN_CORRELATION
from sigaudit.analysis.gains.results import ConsistencyCheck, GainsAudit, MethodName
from sigaudit.analysis.gains.summary import gain_sizes, verdict_shares, verdicts_by_noise
from sigaudit.analysis.gains.verdicts import judge
from sigaudit.analysis.results import Basis
from sigaudit.analysis.stats.levels import ALPHA, Verdict
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.terms import PracticeName, Split

_PAPERS_AT_ONCE = 10_000
_ASSUMPTIONS = (
    "Tests are two-sided at .05, and every printed number stands for its rounding interval.",
    "Items are taken to be independent; where they share documents or speakers, fewer gains are supported.",
    "A verdict from accuracies ignores randomness in training; one from runs ignores the choice of items.",
)
_SHORTFALL = (
    "A verdict needs two accuracies and the size of their test set, "
    "or two means with their spreads and the number of runs."
)


class CheckedGains(NamedTuple):
    """The part of the audit that also holds for one paper."""

    primary: pd.DataFrame
    verdicts: pd.DataFrame
    checks: tuple[ConsistencyCheck, ...]
    findings: tuple[Finding, ...]
    passes_by_rounding: pd.DataFrame


def check_gains(dataset: Dataset) -> CheckedGains:
    primary = main_comparisons(dataset.comparisons).reset_index(drop=True)
    verdicts = judge(primary)
    too_small = (verdicts["verdict"] == Verdict.TOO_SMALL) & (verdicts["method"] == MethodName.MCNEMAR_BOUNDS)
    recomputed = pvalue_checks.recompute(dataset.pvalues, _papers_with(dataset, PracticeName.CORRECTION))
    checks, findings = _ask(dataset, recomputed, primary[too_small])
    return CheckedGains(primary, verdicts, checks, findings, pvalue_checks.passes_by_rounding(recomputed))


def audit_gains(dataset: Dataset, seed: int = DEFAULT_SEED) -> GainsAudit:
    primary, verdicts, checks, findings, passes_by_rounding = check_gains(dataset)
    assessed = verdicts[verdicts["verdict"] != Verdict.NOT_ASSESSABLE]
    return GainsAudit(
        basis=Basis(
            used=len(assessed),
            dropped={str(reason): int(n) for reason, n in verdicts["reason"].value_counts().items()},
            papers=assessed["paper_id"].nunique(),
            assumptions=_ASSUMPTIONS,
            settings={"alpha": ALPHA, "power": POWER, "highest_run_correlation": HIGHEST_RUN_CORRELATION},
            seed=seed,
            shortfall=_SHORTFALL if assessed.empty else None,
        ),
        comparisons=len(primary),
        papers=primary["paper_id"].nunique(),
        sizes=gain_sizes(verdicts),
        counts={verdict: int((verdicts["verdict"] == verdict).sum()) for verdict in Verdict},
        shares=verdict_shares(assessed),
        by_noise=verdicts_by_noise(assessed),
        benchmarks=benchmarks(primary),
        checks=checks,
        findings=findings,
        passes_by_rounding=passes_by_rounding,
        verdicts=verdicts,
    )


def _papers_with(dataset: Dataset, practice: PracticeName) -> set[str]:
    practices = dataset.table("practices", columns=["paper_id", "practice"])
    return set(practices.loc[practices["practice"] == practice, "paper_id"])


def _granularity(dataset: Dataset, passed_over: set[str]) -> pd.DataFrame:
    """The accuracies that GRIM can test. They are few, and a large corpus's scores do not fit in memory."""
    papers = dataset.papers.loc[~dataset.papers["paper_id"].isin(passed_over), "paper_id"].to_numpy()
    batches = np.array_split(papers, 1 + len(papers) // _PAPERS_AT_ONCE)
    scores = (dataset.table("scores", accuracy_checks.SCORE_COLUMNS, batch) for batch in batches)
    return pd.concat(map(accuracy_checks.granularity, scores), ignore_index=True)


def _ask(
    dataset: Dataset, recomputed: pd.DataFrame, too_small: pd.DataFrame
) -> tuple[tuple[ConsistencyCheck, ...], tuple[Finding, ...]]:
    """Run the checks and gather their questions. Unlike a verdict, any doubt about n or means stops one."""
    averaging = _papers_with(dataset, PracticeName.SEVERAL_RUNS)
    tested = _granularity(dataset, averaging)
    doubtful, misfits = accuracy_checks.doubtful_sizes(tested), tested.loc[~tested["fits"], "score_id"]

    def beyond_doubt(rows: pd.DataFrame) -> pd.DataFrame:
        misfit = rows["system_score_id"].isin(misfits) | rows["baseline_score_id"].isin(misfits)
        return rows[~rows["paper_id"].isin(averaging) & ~rows["contest"].isin(doubtful) & ~misfit]

    floor = accuracy_checks.check_floor(beyond_doubt(dataset.comparisons))
    checks = (
        pvalue_checks.check_statistics(recomputed),
        pvalue_checks.check_impossible(dataset.pvalues),
        accuracy_checks.check_granularity(tested),
        floor,
    )
    asked = {finding.score_ids[0] for finding in floor.findings}
    # No conclusion rests on a development set, and one question about a score is enough.
    passed_over = too_small["split"].isin([Split.TRAIN, Split.DEV]) | too_small["system_score_id"].isin(asked)
    small = accuracy_checks.ask_about_small_gains(beyond_doubt(too_small[~passed_over]))
    return checks, (*(finding for check in checks for finding in check.findings), *small)
