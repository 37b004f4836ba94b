"""How the report was made, in words that a paper could reuse."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.corpus.terms import BUILTIN, FROM_FILES
from sigaudit.corpus.text import count
from sigaudit.reports.analyses import parts_of
from sigaudit.reports.blocks import Bullets, Grid, Paragraph, Section, details, section_of
from sigaudit.reports.phrases import prose
from sigaudit.reports.references import REFERENCES, Citing
from sigaudit.reports.sections.interpreters import interpreted_by

_LIBRARIES = ("pypdfium2", "pdfplumber", "pandas", "numpy", "scipy", "statsmodels", "seaborn")
_READERS = {"pdfium": "PDFium", "pdfplumber": "pdfplumber"}
_MOST_UNMATCHED = 20
_DECISION = ("manual confirmation or correction", "manual confirmations or corrections")


def versions() -> dict[str, str]:
    return {name: version(name) for name in ("sigaudit", *_LIBRARIES)}


def section(results: AuditResults) -> Section:
    """The methods, with references for the works that they name."""
    sentences = list(_sentences(results)) if results.coverage.read else []
    keys = {key for sentence in sentences for key in sentence[1:]}
    works = tuple(sorted((REFERENCES[key] for key in keys), key=str.casefold))
    return section_of(
        "Methods",
        Paragraph(prose(*(sentence[0] for sentence in sentences))) if sentences else None,
        _unmatched([sentence for sentence in results.corrections.unmatched if sentence]),
        details(
            _settings(results), section_of("References", Bullets(works, hanging=True)) if works else None
        ),
    )


def _sentences(results: AuditResults) -> Iterator[Citing]:
    """The Methods paragraph, which names only the analyses that had data to run on."""
    coverage, applied = results.coverage, results.corrections.applied
    applied += sum(manifest.get("corrections_applied", 0) for manifest in results.extraction)  # when pooled
    unread = coverage.papers - coverage.read
    left_out = f", after leaving out {unread:,} that could not be read" if unread else ""
    opening = prose(
        f"We analysed {count(coverage.read, 'paper')} with sigaudit {version('sigaudit')}{left_out}.",
        _selection_of_papers(results.extraction),
        "It extracts scores, p-values and statements about method by rule, and takes each printed number "
        "for its rounding interval.",
        interpreted_by(coverage.interpreters),
        "That model finds the authors’ own systems without seeing a score."
        if set(coverage.interpreters) == {BUILTIN}
        else "No model was shown the scores." * bool(coverage.interpreters.keys() - {BUILTIN, FROM_FILES}),
        f"We applied {count(applied, *_DECISION)}." if applied else "Nothing was corrected by hand.",
    )
    yield (opening,)
    for analysis, part in parts_of(results):
        yield from analysis.methods(part)
    text = f"Statistics used SciPy and statsmodels (Seabold and Perktold 2010), with seed {results.seed}."
    yield text, "seabold2010"


def _selection_of_papers(manifests: Sequence[Mapping[str, Any]]) -> str | None:
    manifests = [one for manifest in manifests for one in manifest.get("pooled", [manifest])]
    some = "Papers" if len(manifests) == 1 else "Some papers"
    if any(manifest.get("sample") for manifest in manifests):
        return f"{some} were drawn at random from their source."
    if any(manifest.get("limit") for manifest in manifests):
        return f"{some} were taken from the start of their source’s list."
    return None


def _settings(results: AuditResults) -> Grid:
    applied, unmatched = results.corrections.applied, len(results.corrections.unmatched)
    rows = {
        "Extraction": "; ".join(dict.fromkeys(map(_extraction, results.extraction))),
        "Analysis": ", ".join(f"{name} {number}" for name, number in versions().items()),
        "Seed": str(results.seed),
        "Corrections": f"{applied:,} applied, {unmatched:,} not matched" if applied or unmatched else "none",
    }
    caption = "Versions and settings. results.json holds every result, with the settings of its method."
    return Grid(caption, ("Step", "Setting"), tuple((name, value) for name, value in rows.items() if value))


def _extraction(manifest: Mapping[str, Any]) -> str:
    parts: Sequence[str | None] = (
        f"sigaudit {manifest.get('version', 'of an unknown version')}",
        manifest.get("reader") and f"{_READERS.get(manifest['reader'], manifest['reader'])} for any PDFs",
        manifest.get("own_catalogue") and "the user’s catalogue of test sizes",
        manifest.get("limit") and f"limited to the first {count(manifest['limit'], 'paper')}",
        manifest.get("sample") and f"a random sample of {manifest['sample']:,} (seed {manifest.get('seed')})",
    )
    return ", ".join(filter(None, parts))


def _unmatched(sentences: Sequence[str]) -> Section | None:
    items = tuple(sentences[:_MOST_UNMATCHED])
    if more := len(sentences) - len(items):
        items += (f"results.json lists {more:,} more.",)
    return section_of("Corrections that no longer match", Bullets(items)) if items else None
