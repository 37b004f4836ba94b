"""How the report was made, in words that a paper could reuse."""

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from sigaudit.analysis.audit import AuditResults
from sigaudit.analysis.domains.results import DomainResults
from sigaudit.analysis.selection.results import GroupResult
from sigaudit.corpus.corrections.model import CorrectionReport
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Bullets, Grid, Paragraph, Section, section_of
from sigaudit.reports.phrases import listing, prose
from sigaudit.reports.sections import curves, domains, gains, practice, selection, venues

_LIBRARIES = ("pypdfium2", "pdfplumber", "pandas", "numpy", "scipy", "statsmodels", "seaborn")
_READERS = {"pdfium": "PDFium", "pdfplumber": "pdfplumber"}
_STATSMODELS = (
    "Seabold, S. and Perktold, J. (2010). Statsmodels: Econometric and statistical modeling with Python. "
    "Proceedings of the 9th Python in Science Conference, 92–96."
)
_MOST_UNMATCHED = 20
_DECISION = ("manual confirmation or correction", "manual confirmations or corrections")
_GAIN_METHODS = {
    "mcnemar_bounds": "by the bounds that two accuracies and the size of their test set put on McNemar’s "
    "exact test (after Card et al. 2020)",
    "welch": "by Welch’s test where means, spreads and run counts were given",
}
_SENSITIVITY_CHECKS = {
    "Elliott et al. (2022)": ("binomial", "fisher", "concave_majorant"),
    "Cox and Shi (2023)": ("cox_shi_monotone", "cox_shi_bounded"),
    "Cattaneo et al. (2020)": ("discontinuity",),
    "Simonsohn et al. (2014, 2015)": ("pcurve_full", "pcurve_half"),
    "Bartoš and Schimmack (2022)": ("zcurve",),
}


def versions() -> dict[str, str]:
    return {name: version(name) for name in ("sigaudit", *_LIBRARIES)}


def section(
    results: AuditResults, dataset: Dataset, earlier_text: str, *, anonymous: bool = False
) -> Section:
    """The references are those that it, or the `earlier_text` of the report, cites."""
    paragraph = _paragraph(results, dataset) if results.coverage.read else ""
    references = _cited(f"{earlier_text} {paragraph}")
    return section_of(
        "Methods",
        Paragraph(paragraph) if paragraph else None,
        _settings(results.seed, dataset),
        *_unmatched(dataset.corrections, anonymous),
        section_of("References", Bullets(references)) if references else None,
    )


def _paragraph(results: AuditResults, dataset: Dataset) -> str:
    """It names only the analyses that had data to run on."""
    coverage, applied = results.coverage, len(dataset.corrections.applied)
    unread = coverage.papers - coverage.read
    left_out = f", after leaving out {unread:,} that could not be read" if unread else ""
    return prose(
        f"We analysed {count(coverage.read, 'paper')} with sigaudit {version('sigaudit')}{left_out}.",
        _selection_of_papers(dataset.provenance),
        "The tool extracts table scores, p-values and statements about method by rule, and treats each "
        "printed number as its rounding interval, each bound as censored, and no threshold as a result.",
        f"We applied {count(applied, *_DECISION)} to the extracted values."
        if applied
        else "The extracted values were not corrected by hand.",
        *_on_practice(results),
        *_on_gains(results),
        *_on_selection(results.selection.groups[0]),
        *_on_domains(results.domains),
        f"Statistics used SciPy and statsmodels (Seabold and Perktold 2010), with seed {results.seed}.",
    )


def _selection_of_papers(manifests: Sequence[Mapping[str, Any]]) -> str | None:
    some = "Papers" if len(manifests) == 1 else "Some papers"
    if any(manifest.get("sample") for manifest in manifests):
        return f"{some} were drawn at random from their source."
    return (
        f"{some} were taken from the start of their source’s list."
        if any(m.get("limit") for m in manifests)
        else None
    )


def _on_practice(results: AuditResults) -> Iterator[str]:
    if results.coverage.read > 1:
        yield "Rates of practice are shares of eligible papers, with the 95% intervals of Wilson (1927)."
    steps = []
    if results.venues and any(one.p is not None for one in results.venues.differences.values()):
        steps.append("compared between venues by exact or permutation tests")
    if results.trends and any(one.odds_ratio for one in results.trends.practices.values()):
        steps.append("regressed on the year with a logistic link")
    if steps:
        yield f"They were {listing(steps)}, with p-values adjusted across practices (Holm 1979)."


def _on_gains(results: AuditResults) -> Iterator[str]:
    methods = set(results.gains.verdicts["method"].dropna())
    if ways := [way for method, way in _GAIN_METHODS.items() if method in methods]:
        yield f"Gains were judged {', or '.join(ways)}."
    checked = {check.kind for check in results.gains.checks if check.checked}
    if "p_mismatch" in checked:
        yield "Printed p-values were recomputed from their statistics (after Nuijten et al. 2016)."
    if "impossible_accuracy" in checked:
        yield "Accuracies were checked against the size of their test set (after Brown and Heathers 2017)."
    if results.curves.curves:
        yield (
            "Normal null CDFs were fitted to reported gains and p-values (after Berg-Kirkpatrick et al. "
            "2012), by a censored likelihood with weak priors; σ is its posterior median."
        )


def _on_selection(group: GroupResult) -> Iterator[str]:
    if group.verdict == "too_little_data":
        return
    yield (
        "Selective reporting was judged for the papers together, by a weighted caliper test at p = .05 "
        "(after Gerber and Malhotra 2008) that was fixed in advance and allows for dependence within papers."
    )
    ran = {check.name for check in group.tests if check.shortfall is None}
    if sources := [source for source, names in _SENSITIVITY_CHECKS.items() if ran & set(names)]:
        yield f"Sensitivity checks follow {listing(sources)}."


def _on_domains(result: DomainResults) -> Iterator[str]:
    if any(fit.ols_slope is not None for fit in result.fits):
        yield "Out-of-domain scores were regressed on in-domain scores (after Taori et al. 2020)."
    if any(kind.retention for kind in result.metrics):
        yield (
            "The share of gains retained has the interval of Fieller (1954), and allows for winners having "
            "been picked in domain (after Stein 1981)."
        )
    if any(kind.forest and kind.forest.out_gain for kind in result.metrics):
        yield (
            "Gains were pooled over papers with random effects where standard errors were known (Paule and "
            "Mandel 1982; Knapp and Hartung 2003), and otherwise by a bootstrap."
        )


def _cited(text: str) -> tuple[str, ...]:
    def is_cited(reference: str) -> bool:
        surname, year = reference.partition(",")[0], re.findall(r"\((\d{4})", reference)[0]
        return bool(re.search(rf"\b{re.escape(surname)}\b.{{0,30}}{year}", text))

    known = {one for part in (practice, gains, curves, selection, domains, venues) for one in part.REFERENCES}
    return tuple(sorted(filter(is_cited, {*known, _STATSMODELS}), key=str.casefold))


def _settings(seed: int, dataset: Dataset) -> Grid:
    corrections = dataset.corrections
    rows = {
        "Extraction": "; ".join(dict.fromkeys(map(_extraction, dataset.provenance))),
        "Analysis": ", ".join(f"{name} {number}" for name, number in versions().items()),
        "Seed": str(seed),
        "Corrections": f"{len(corrections.applied):,} applied, {len(corrections.unmatched):,} not matched"
        if corrections.applied or corrections.unmatched
        else "none",
    }
    caption = "Versions and settings. results.json holds every result, with the settings of its method."
    return Grid(caption, ("Step", "Setting"), tuple((name, value) for name, value in rows.items() if value))


def _extraction(manifest: Mapping[str, Any]) -> str:
    parts: Sequence[str | None] = (
        f"sigaudit {manifest.get('version', 'of an unknown version')}",
        manifest.get("reader") and f"read with {_READERS.get(manifest['reader'], manifest['reader'])}",
        manifest.get("own_catalogue") and "the user’s catalogue of test sizes",
        manifest.get("limit") and f"limited to the first {count(manifest['limit'], 'paper')}",
        manifest.get("sample") and f"a random sample of {manifest['sample']:,} (seed {manifest.get('seed')})",
    )
    return ", ".join(filter(None, parts))


def _unmatched(corrections: CorrectionReport, anonymous: bool) -> list[Block]:
    if anonymous or not corrections.unmatched:
        return []
    items = [str(one) for one in corrections.unmatched[:_MOST_UNMATCHED]]
    if more := len(corrections.unmatched) - len(items):
        items.append(f"results.json lists {more:,} more.")
    return [section_of("Corrections that no longer match", Bullets(tuple(items)))]
